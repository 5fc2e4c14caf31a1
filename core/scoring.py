"""Valuing a season's matches and saving them as a dataset."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from core import store
from core.data.fixtures import Season
from core.errors import DataError
from core.manifest import DatasetManifest, Licence, ModelManifest, fingerprint
from core.progress import say

# Raise this when the same files and model would give other tables.
SCORING_VERSION = 1


def score_season(
    season: Season, name: str, model: store.Entry[ModelManifest], source: Path, licence: Licence
) -> store.Entry[DatasetManifest]:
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
        # Importing pandas would take as long as all of the above.
        from core import tabulating

        parts, skipped = tabulating.add_matches(draft, season, model, prints)
        _report_skipped(skipped, season)
        decisions, valued = tabulating.counts(parts)
        if not valued:
            raise DataError(f"{source}: no match of {season.title} has 360 frames in three-sixty/")
        scored = {match: each for match, each in prints.items() if match not in skipped}
        tabulating.add_summaries(draft, parts, model, list(scored))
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


def _match_prints(season: Season, model: store.Entry[ModelManifest]) -> dict[int, str]:
    of_match = partial(fingerprint, SCORING_VERSION, model.path("weights").name)
    with ThreadPoolExecutor() as threads:
        prints = threads.map(of_match, season.matches)
    return dict(zip((files.fixture.match_id for files in season.matches), prints, strict=True))


def _report_skipped(skipped: dict[int, str], season: Season) -> None:
    if len(skipped) == len(season.matches):
        raise DataError(f"No match of {season.title} could be read. {next(iter(skipped.values()))}")
    for files in season.matches:
        fixture = files.fixture
        if cause := skipped.get(fixture.match_id):
            say(f"Skipped {fixture.home} v {fixture.away} ({fixture.match_id}). {cause}")
