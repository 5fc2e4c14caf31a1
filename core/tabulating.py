"""Making a dataset's tables, from the matches that have changed and what it had of the others."""

from dataclasses import dataclass

import pandas as pd

from core import store
from core.analysis import highlights, summaries
from core.data.fixtures import MatchFiles, Season
from core.data.statsbomb.reader import read_match
from core.dv.decisions import match_decisions
from core.errors import DataError
from core.manifest import DatasetManifest, ModelManifest
from core.parallel import per_match
from core.progress import track

type Draft = store.Draft[DatasetManifest]
type Model = store.Entry[ModelManifest]
type Parts = dict[str, list[pd.DataFrame]]


@dataclass(frozen=True)
class _Scored:
    decisions: pd.DataFrame
    summaries: dict[str, pd.DataFrame]


def add_matches(
    draft: Draft, season: Season, model: Model, prints: dict[int, str]
) -> tuple[Parts, dict[int, str]]:
    """Add each match's decisions. Returns their summaries, and why any match was skipped."""
    previous = draft.previous
    unchanged = _unchanged(previous, prints)
    parts: Parts = {part: [] for part in summaries.PARTS}
    if previous and unchanged:
        for match_id in unchanged:
            draft.copy(f"match-{match_id}", previous)
        for part, tables in parts.items():
            tables.append(previous.table(part).query("match_id in @unchanged"))

    due = [files for files in season.matches if files.fixture.match_id not in unchanged]
    results = per_match(_score, [(files, model) for files in due])
    skipped = {}
    for result, files in zip(track(results, f"Scoring {draft.name}", len(due)), due, strict=True):
        fixture = files.fixture
        if isinstance(result, DataError):
            skipped[fixture.match_id] = str(result)
            parts["matches"].append(summaries.result_row(fixture))
            continue
        draft.add_table(f"match-{fixture.match_id}", result.decisions)
        for part, table in result.summaries.items():
            parts[part].append(table)
    return parts, skipped


def counts(parts: Parts) -> tuple[int, int]:
    """How many decisions there are, and how many of them have a value."""
    matches = pd.concat(parts["matches"])
    return int(matches["decisions"].sum()), int(matches["valued"].sum())


def add_summaries(draft: Draft, parts: Parts, model: Model, match_ids: list[int]) -> None:
    joined = {
        part: pd.concat(tables).sort_values("match_id", kind="stable", ignore_index=True)
        for part, tables in parts.items()
    }
    whole = summaries.finish(joined, model.table("team_vaep"))
    scored = (draft.table(f"match-{match_id}", highlights.NEEDS) for match_id in match_ids)
    whole["highlights"] = highlights.highlights(scored, whole["totals"])
    for part, table in whole.items():
        draft.add_table(part, table)


def _unchanged(previous: store.Entry[DatasetManifest] | None, prints: dict[int, str]) -> list[int]:
    if previous is None or not previous.intact(*summaries.PARTS):
        return []
    return [
        match_id
        for match_id, mark in prints.items()
        if previous.manifest.matches.get(match_id) == mark and previous.intact(f"match-{match_id}")
    ]


def _score(files: MatchFiles, model: Model) -> _Scored | DataError:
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
