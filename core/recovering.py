"""The strategy step: from a provider's folder to stored reward weights."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from core import extra, limits, store
from core.data.sources import Source, find_sources, picked
from core.errors import DataError, TouchlineError
from core.folders import as_folder
from core.girl.vocabulary import METHODS, Method
from core.manifest import Licence, StrategyManifest, fingerprint
from core.parallel import cluster
from core.progress import say, track
from core.strategies import SHARED_PARTS, Stored, parts_of, shelf

if TYPE_CHECKING:
    import pandas as pd

    from core.analysis.clubfile import ClubRow
    from core.girl.cloning import Progress
    from core.girl.examples import Examples
    from core.girl.recovery import Recovered

type Draft = store.Draft[StrategyManifest]

# Raise this when the same actions and seed would give other tables.
STRATEGY_VERSION = 1
LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class _Request:
    folder: Path
    seed: int
    method: Method
    licensed: bool
    values_file: str
    values: list[ClubRow]


def strategy(
    source: str | Path,
    *,
    name: str | None = None,
    seed: int = 0,
    method: Method = "default",
    only: Sequence[str] = (),
    market_values: str | Path | None = None,
    licensed: bool = False,
    scheduler: str | None = None,
) -> list[Stored]:
    """Recover each team's reward weights from a Wyscout or StatsBomb folder, season by season.

    A season whose matches and settings have not changed is skipped. Needs the `train` extra.

    Parameters
    ----------
    name
        The dataset's name, when there is one season. By default it is named after the season.
    method
        "paper" adds the weights as published, beside the default ones, and has exports give them.
    only
        The names of the seasons to take. By default, all.
    market_values
        A CSV of players and their values. Without it, player intention is a stand-in.
    licensed
        The matches are under the club's own licence, and not the provider's open data.
    scheduler
        The address of a Dask cluster that is to read the matches.
    """
    extra.require("strategy")
    if method not in METHODS:
        raise TouchlineError(f"method must be one of {', '.join(METHODS)}")
    if not 0 <= seed <= LARGEST_SEED:
        raise TouchlineError(f"seed must be between 0 and {LARGEST_SEED}")
    folder = as_folder(source)
    seasons = picked(find_sources(folder), folder, only, name)
    values = [] if market_values is None else _valued_rows(Path(market_values).expanduser())
    request = _Request(folder, seed, method, licensed, str(market_values or ""), values)
    with cluster(scheduler, folder):
        return [_recover_season(season, saved_as, request) for saved_as, season in seasons.items()]


def _valued_rows(path: Path) -> list[ClubRow]:
    from core.analysis.clubfile import parse_club_file

    try:
        with path.open("rb") as file:
            # One byte beyond the limit is enough for the parser to refuse it.
            rows = parse_club_file(file.read(limits.CSV_BYTES + 1), str(path))
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from error
    if not (valued := [row for row in rows if row.market_value is not None]):
        raise DataError(f"{path}: has no market values")
    return valued


def _recover_season(source: Source, name: str, request: _Request) -> Stored:
    mark = fingerprint(
        *(STRATEGY_VERSION, source.country, source.fixtures, source.files),
        *(request.seed, request.values),
    )
    labels = {
        "sources": [str(request.folder.resolve())],
        "licences": [_licence(source, request.licensed)],
        "title": source.title,
        "method": request.method,
    }
    with shelf.writing(name) as draft:
        previous = draft.previous
        current = previous if previous and previous.manifest.fingerprint == mark else None
        if current:
            for part in filter(current.intact, current.manifest.files):
                draft.copy(part, current)
        wanted = {*SHARED_PARTS, *parts_of("default"), *parts_of(request.method)}
        if current and wanted <= set(draft.files):
            say(f"{name} is up to date: its matches and settings have not changed.")
            manifest = current.manifest
        else:
            manifest = _fill(draft, source, request, mark, current)
        for cause in manifest.skipped.values():
            say(f"Skipped {cause}")
        for warning in manifest.warnings.values():
            say(warning)
        return draft.commit(msgspec.structs.replace(manifest, **labels))


def _fill(
    draft: Draft, source: Source, request: _Request, mark: str, current: Stored | None
) -> StrategyManifest:
    """Add the parts that the draft lacks. `current` is the stored entry, if it is up to date."""
    from core import converting
    from core.analysis.strategy import matchday, tables

    converted = converting.convert(source, draft.previous)
    actions, values = converted.actions, None
    if request.values:
        values = converting.player_values(request.values, request.values_file, source, actions)
    examples = converted.examples(values)
    spells = tables.spell_counts(examples)
    shared = {
        "actions": actions,
        "matches": converted.matches,
        "teams": tables.team_table(examples, source.country),
        "correlations": tables.attacking_correlations(examples),
        "spells": spells,
        "chances": matchday.fit_chances(spells),
    }
    for part, table in shared.items():
        draft.add_table(part, table)
    _add_default(draft, examples, request.seed, current)
    if request.method == "paper" and not set(parts_of("paper")) <= set(draft.files):
        _add_paper(draft, examples, request.seed)
    return StrategyManifest(
        sources=[],
        licences=[],
        fingerprint=mark,
        title=source.title,
        country=source.country,
        method=request.method,
        seed=request.seed,
        market_values=values is not None,
        matches=converted.prints,
        skipped=converted.skipped,
        warnings=converting.score_warnings(converted, source.fixtures),
        teams=len(examples.teams),
        possessions=len(examples.possessions),
    )


def _add_default(draft: Draft, examples: Examples, seed: int, current: Stored | None) -> None:
    from core.girl import cloning, quality, recovery

    if current and "default_policies" in draft.files:
        policies = cloning.restored(current.tensors("default_policies"), len(examples.teams))
    else:
        policies = cloning.clone(examples, seed, _progress("Cloning the teams' policies"))
        draft.add_tensors("default_policies", policies.state_dict())
    recovered = recovery.recover(examples, cloning.chances_at_start(policies, examples), seed)
    scores = quality.policy_scores(examples, cloning.chances_at_end(policies, examples))
    _add_results(draft, "default", recovered, scores)


def _add_paper(draft: Draft, examples: Examples, seed: int) -> None:
    from core.girl import paper, quality

    published = paper.run(examples, seed, _progress("Training the paper's networks"))
    draft.add_tensors("paper_policies", published.networks)
    scores = quality.policy_scores(examples, published.chances)
    _add_results(draft, "paper", published.recovered, scores)


def _add_results(draft: Draft, method: Method, found: Recovered, scores: pd.DataFrame) -> None:
    for part, table in zip(parts_of(method), (found.weights, found.rewards, scores), strict=True):
        draft.add_table(part, table)


def _progress(description: str) -> Progress:
    def tracked(steps: Iterable[int], total: int) -> Iterable[int]:
        return track(steps, description, total)

    return tracked


def _licence(source: Source, licensed: bool) -> Licence:
    if source.simulated:
        return Licence.SIMULATED
    if source.provider == "Wyscout":
        return Licence.WYSCOUT_LICENSED if licensed else Licence.WYSCOUT_OPEN
    return Licence.LICENSED if licensed else Licence.OPEN
