"""Valuing a season's matches and saving them as a dataset."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from core import store
from core.analysis import highlights, summaries
from core.data.fixtures import MatchFiles, Season
from core.data.statsbomb.reader import read_match
from core.dv.decisions import match_decisions
from core.errors import DataError
from core.manifest import DatasetManifest, Licence, ModelManifest, fingerprint
from core.parallel import per_match
from core.progress import say, track

# Raise this when the same files and model would give other tables.
SCORING_VERSION = 1


@dataclass(frozen=True)
class _Scored:
    decisions: pd.DataFrame
    summaries: dict[str, pd.DataFrame]


def score_season(
    season: Season, name: str, model: store.Entry[ModelManifest], source: Path, licence: Licence
) -> store.Entry[DatasetManifest]:
    """Save the season as a dataset. Matches that have not changed keep their values."""
    prints = {
        files.fixture.match_id: fingerprint(SCORING_VERSION, model.path("weights").name, files)
        for files in season.matches
    }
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
        unchanged = _unchanged(previous, prints)
        parts: dict[str, list[pd.DataFrame]] = {part: [] for part in summaries.PARTS}
        if previous and unchanged:
            for match_id in unchanged:
                draft.copy(f"match-{match_id}", previous)
            for part, tables in parts.items():
                tables.append(previous.table(part).query("match_id in @unchanged"))

        due = [files for files in season.matches if files.fixture.match_id not in unchanged]
        results = track(per_match(_score, [(f, model) for f in due]), f"Scoring {name}", len(due))
        skipped = {}
        for result, files in zip(results, due, strict=True):
            fixture = files.fixture
            if isinstance(result, DataError):
                skipped[fixture.match_id] = str(result)
                parts["matches"].append(summaries.result_row(fixture))
                continue
            draft.add_table(f"match-{fixture.match_id}", result.decisions)
            for part, table in result.summaries.items():
                parts[part].append(table)

        _report_skipped(skipped, season)
        joined = {
            part: pd.concat(tables).sort_values("match_id", kind="stable", ignore_index=True)
            for part, tables in parts.items()
        }
        decisions, valued = joined["matches"][["decisions", "valued"]].sum().tolist()
        if not valued:
            raise DataError(f"{source}: no match of {season.title} has 360 frames in three-sixty/")
        whole = summaries.finish(joined, model.table("team_vaep"))
        scored = (draft.table(f"match-{m}", highlights.NEEDS) for m in prints if m not in skipped)
        whole["highlights"] = highlights.highlights(scored, whole["totals"])
        for part, table in whole.items():
            draft.add_table(part, table)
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
                matches={match: mark for match, mark in prints.items() if match not in skipped},
                skipped=skipped,
                decisions=decisions,
                valued=valued,
            )
        )


def _unchanged(previous: store.Entry[DatasetManifest] | None, prints: dict[int, str]) -> list[int]:
    if previous is None or not previous.intact(*summaries.PARTS):
        return []
    return [
        match_id
        for match_id, mark in prints.items()
        if previous.manifest.matches.get(match_id) == mark and previous.intact(f"match-{match_id}")
    ]


def _report_skipped(skipped: dict[int, str], season: Season) -> None:
    if len(skipped) == len(season.matches):
        raise DataError(f"No match of {season.title} could be read. {next(iter(skipped.values()))}")
    for files in season.matches:
        fixture = files.fixture
        if cause := skipped.get(fixture.match_id):
            say(f"Skipped {fixture.home} v {fixture.away} ({fixture.match_id}). {cause}")


def _score(files: MatchFiles, model: store.Entry[ModelManifest]) -> _Scored | DataError:
    from core.models import load_model

    try:
        match = read_match(files)
    except DataError as error:
        return error
    decisions = match_decisions(match)
    valued = load_model(model, gpu=True).value_decisions(decisions)
    return _Scored(
        valued.assign(**decisions.frames.as_columns()), summaries.summarise(match, valued)
    )
