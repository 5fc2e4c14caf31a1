"""Reading stored datasets."""

from functools import lru_cache
from pathlib import Path

import pandas as pd

from core import store, strategies
from core.analysis.results import Results
from core.data.frames import COLUMNS, Frames
from core.dv.decisions import Decisions
from core.errors import DataError
from core.manifest import DatasetManifest, StrategyManifest, notice
from core.names import slug

LEADING = [
    *("match_id", "event_id", "team", "player_id", "player", "type", "x", "y"),
    *("dv", "keep", "goal_value", "dv_adjusted", "familiar"),
]
RESULT_PARTS = ("matches", "appearances", "team_matches", "totals", "highlights")


def label(dataset: store.Entry[DatasetManifest] | store.Entry[StrategyManifest]) -> str:
    """The title, with the name where that tells it from another dataset of the same season."""
    title = dataset.manifest.title
    marks = [dataset.name] * (dataset.name != slug(title)) + [
        "simulated"
    ] * dataset.manifest.simulated
    return f"{title} ({', '.join(marks)})" if marks else title


def open_dataset(name: str) -> store.Entry[DatasetManifest]:
    if name in strategies.shelf.names() and name not in store.datasets.names():
        raise DataError(
            f"{name} has strategy results only, since Decision Value needs 360 frames. "
            f"Its table is: touchline export {name} weights --out FILE"
        )
    return store.datasets.open(name)


def results(*names: str) -> Results:
    """The totals of one dataset, or of several that the same model valued."""
    opened = [open_dataset(name) for name in dict.fromkeys(names)]
    if len({dataset.manifest.model_fingerprint for dataset in opened}) > 1:
        models = ", ".join(f"{dataset.name} by {dataset.manifest.model}" for dataset in opened)
        raise DataError(f"Values from different models cannot share a ranking: {models}")
    match_ids = [match_id for dataset in opened for match_id in dataset.manifest.matches]
    if len(set(match_ids)) < len(match_ids):
        raise DataError(f"{' and '.join(names)} hold the same matches, which would count twice")
    return _results(tuple((d.name, d.folder, d.manifest.fingerprint) for d in opened))


@lru_cache(maxsize=4)
def _results(versions: tuple[tuple[str, Path, str], ...]) -> Results:
    opened = [store.datasets.open(name) for name, *_ in versions]
    tables = {
        part: pd.concat([dataset.table(part) for dataset in opened], ignore_index=True)
        for part in RESULT_PARTS
    }
    licences = [licence for dataset in opened for licence in dataset.manifest.licences]
    title = " and ".join(dataset.manifest.title for dataset in opened)
    return Results(title, opened[0].manifest.country, notice(*licences), **tables)


def on_disk(dataset: store.Entry[DatasetManifest]) -> bool:
    """Whether it holds decisions and frames. Shipped datasets have only totals."""
    return all(dataset.has(f"match-{match_id}") for match_id in dataset.manifest.matches)


def stored_match(dataset: store.Entry[DatasetManifest], match_id: int) -> Decisions:
    """One match's valued decisions, with their frames."""
    table = dataset.table(f"match-{match_id}")
    return Decisions(table.drop(columns=list(COLUMNS)), Frames.from_columns(table))


def decisions(name: str) -> pd.DataFrame:
    """Every decision of a dataset, in the order played. One with no frame has no values."""
    from core.analysis.adjusted import with_adjusted

    dataset = open_dataset(name)
    if not on_disk(dataset):
        raise DataError(
            f"{name}: the decisions table needs the matches on disk, and only their totals are "
            "shipped. Download StatsBomb's open data and run: touchline score FOLDER"
        )
    matches = [
        dataset.table(f"match-{match_id}").drop(columns=list(COLUMNS))
        for match_id in dataset.manifest.matches
    ]
    table = with_adjusted(pd.concat(matches, ignore_index=True))
    return table[[*LEADING, *table.columns.drop(LEADING)]]
