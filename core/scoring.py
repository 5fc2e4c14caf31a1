"""Valuing a season's matches and saving them as a dataset."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from core import store
from core.data.fixtures import MatchFiles, Season
from core.errors import DataError
from core.manifest import DatasetManifest, Licence, ModelManifest, fingerprint
from core.parallel import per_match
from core.progress import say, track

if TYPE_CHECKING:
    from core.analysis.summaries import Summary

type Model = store.Entry[ModelManifest]
type Dataset = store.Entry[DatasetManifest]
# A match's decisions as a Parquet file and its summary, or why it cannot be read.
type Scored = tuple[bytes, Summary] | DataError

# Raise this when the same files and model would give other tables.
SCORING_VERSION = 1


def score_season(
    season: Season, name: str, model: Model, source: Path, licence: Licence
) -> Dataset:
    """Save the season as a dataset. Matches that have not changed keep their values."""
    prints = _match_prints(season, model)
    licences = sorted({licence, *model.manifest.licences})
    mark = fingerprint(prints, model.name, licences, str(source.resolve()))
    with store.datasets.writing(name) as draft:
        previous = draft.previous
        if (
            previous
            and previous.manifest.fingerprint == mark
            and previous.intact(*previous.manifest.files)
        ):
            _report_skipped(previous.manifest.skipped, season)
            return previous
        unchanged = _keep_unchanged(draft, prints)
        due = [files for files in season.matches if f"match-{files.match_id}" not in draft.files]
        results = per_match(_score, [(files, model) for files in due])
        # Only now, so that the workers start while pandas is imported.
        from core import tabulating

        summaries, skipped = _add_matches(draft, due, results)
        _report_skipped(skipped, season)
        decisions, valued = tabulating.add_match_summaries(draft, summaries, unchanged)
        if not valued:
            raise DataError(f"{source}: no match of {season.title} has 360 frames in three-sixty/")
        scored = {match: each for match, each in prints.items() if match not in skipped}
        tabulating.add_totals(draft, list(scored), model.table("team_vaep"))
        return draft.commit(
            DatasetManifest(
                sources=[str(source.resolve())],
                licences=licences,
                settings=model.manifest.settings,
                fingerprint=mark,
                title=season.title,
                country=season.country,
                model=model.name,
                model_fingerprint=model.manifest.fingerprint,
                matches=scored,
                skipped=skipped,
                decisions=decisions,
                valued=valued,
            )
        )


def _score(files: MatchFiles, model: Model) -> Scored:
    """A worker's job. It alone waits for torch's import."""
    from core.analysis.summaries import summarise
    from core.data.statsbomb.reader import read_match
    from core.dv.decisions import match_decisions
    from core.models import load_model

    try:
        match = read_match(files)
    except DataError as error:
        return error
    decisions = match_decisions(match)
    valued = load_model(model, gpu=True).value_decisions(decisions)
    return store.as_parquet(valued, **decisions.frames.as_columns()), summarise(match, valued)


def _keep_unchanged(draft: store.Draft[DatasetManifest], prints: dict[int, str]) -> list[int]:
    if not (previous := draft.previous):
        return []
    from core.analysis.summaries import PARTS

    unchanged = [
        match_id
        for match_id, mark in prints.items()
        if previous.manifest.matches.get(match_id) == mark and previous.intact(f"match-{match_id}")
    ] * previous.intact(*PARTS)
    for match_id in unchanged:
        draft.copy(f"match-{match_id}", previous)
    return unchanged


def _add_matches(
    draft: store.Draft[DatasetManifest], due: list[MatchFiles], results: Iterable[Scored]
) -> tuple[list[Summary], dict[int, str]]:
    """Add each match's decisions. Returns their summaries, and why any match was skipped."""
    from core.analysis.summaries import result_row

    summaries, skipped = [], {}
    for result, files in zip(track(results, f"Scoring {draft.name}", len(due)), due, strict=True):
        if isinstance(result, DataError):
            skipped[files.match_id] = str(result)
            summaries.append({"matches": result_row(files.fixture)})
        else:
            draft.add(f"match-{files.match_id}", ".parquet", result[0])
            summaries.append(result[1])
    return summaries, skipped


def _match_prints(season: Season, model: Model) -> dict[int, str]:
    of_match = partial(fingerprint, SCORING_VERSION, model.path("weights").name)
    with ThreadPoolExecutor() as threads:
        prints = threads.map(of_match, season.matches)
    return dict(zip((files.match_id for files in season.matches), prints, strict=True))


def _report_skipped(skipped: dict[int, str], season: Season) -> None:
    if len(skipped) == len(season.matches):
        raise DataError(f"No match of {season.title} could be read. {next(iter(skipped.values()))}")
    for files in season.matches:
        fixture = files.fixture
        if cause := skipped.get(fixture.match_id):
            say(f"Skipped {fixture.home} v {fixture.away} ({fixture.match_id}). {cause}")
