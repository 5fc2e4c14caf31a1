"""Results as text for the command line."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table

from core import store, strategies
from core.listing import Catalogue
from core.manifest import DatasetManifest, Manifest, strictest
from core.wording import spoken

if TYPE_CHECKING:
    import pandas as pd

    from core.data.publishers import OpenDataset
    from core.dv.verdict import Verdict


def _print(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*header, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, highlight=False, emoji=False)
    # A pipe has no width of its own, and must not get shortened names.
    console.width = console.width if console.is_terminal else 250
    console.print(table)


def _origin[M: Manifest](entry: store.Entry[M]) -> tuple[str, str, str]:
    terms = strictest(*entry.manifest.licences).short
    simulated = ", simulated" * (entry.manifest.simulated and terms != "simulated")
    return entry.name, "shipped" if entry.shipped else "own", terms + simulated


def print_catalogue(catalogue: Catalogue) -> None:
    _print(
        ("Dataset", "From", "Terms", "Matches", "Valued", "Model"),
        (
            (*_origin(d), str(len(d.manifest.matches)), f"{d.manifest.valued:,}", d.manifest.model)
            for d in catalogue.datasets
        ),
    )
    print()
    _print(
        ("Strategy", "From", "Terms", "Matches", "Teams", "Methods"),
        (
            (
                *_origin(s),
                str(len(s.manifest.matches)),
                str(s.manifest.teams),
                ", ".join(strategies.methods_in(s)),
            )
            for s in catalogue.strategies
        ),
    )
    print()
    _print(
        ("Model", "From", "Terms", "Method", "Trained on"),
        (
            (*_origin(m), m.manifest.settings.method, ", ".join(m.manifest.datasets))
            for m in catalogue.models
        ),
    )


def print_open_datasets(datasets: Sequence[OpenDataset]) -> None:
    _print(
        ("Name", "Publisher", "360 frames"),
        ((each.name, each.provider, "yes" if each.frames else "no") for each in datasets),
    )
    print("", *dict.fromkeys(each.terms for each in datasets), sep="\n")


def print_dataset(dataset: store.Entry[DatasetManifest]) -> None:
    manifest = dataset.manifest
    skipped = f" ({len(manifest.skipped)} skipped)" if manifest.skipped else ""
    print(
        f"{dataset.name}: {len(manifest.matches)} matches{skipped}, {manifest.decisions:,} "
        f"decisions, {manifest.valued:,} valued by {manifest.model}, "
        f"{manifest.decisions - manifest.valued:,} without a frame. {manifest.notice}"
    )


def print_strategy(entry: strategies.Stored) -> None:
    from core.analysis.strategy import league, sentences

    manifest, results = entry.manifest, strategies.strategy_results(entry.name)
    skipped = f" ({len(manifest.skipped)} skipped)" if manifest.skipped else ""
    print(
        f"{entry.name}: {len(manifest.matches)} matches{skipped}, {manifest.teams} teams, "
        f"{manifest.possessions:,} possessions. {manifest.notice}"
    )
    labels, cells = sentences.labels(results), league.grid_cells(results)
    _print(("Team", *labels.values()), cells.itertuples())
    print(sentences.MEANING[results.method], league.GRID_KEYS[results.method])
    if results.stand_in:
        print(sentences.STAND_IN_NOTE)
    print(f"{league.verdict(results).finding}.\n")


def print_verdict(title: str, verdict: Verdict) -> None:
    print(title)
    _print(
        ("", "Action", "DV", "Percentile", "Keep", "Goal value", ""),
        (
            (
                *(action.label, spoken(action.type), f"{action.dv:+.3f}"),
                *(f"{action.percentile:.0f}", f"{action.keep:.0%}", f"{action.goal_value:+.4f}"),
                action.remark,
            )
            for action in verdict.actions
        ),
    )
    print(f"{verdict.reason}\n")


def print_validation(report: pd.DataFrame) -> None:
    from core.validation.measures import MEASURES, OURS
    from core.validation.report import beside

    for section, measures in report.groupby("section", sort=False):
        _print(
            (str(section), OURS, "Target", "", "Beside"),
            (
                (
                    *(row["label"], MEASURES[row["measure"]].show(row[OURS]), row["target"]),
                    *({True: "met", False: "MISSED"}.get(row["met"], ""), beside(row)),
                )
                for _, row in measures.iterrows()
            ),
        )
        print()
