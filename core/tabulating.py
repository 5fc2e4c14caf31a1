"""A dataset's summary tables, from its scored matches."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import batched

import pandas as pd

from core import store
from core.analysis import highlights, summaries, totals
from core.analysis.adjusted import adjusted_totals
from core.manifest import DatasetManifest

type Draft = store.Draft[DatasetManifest]

# Enough to make pandas' overhead small, and few enough that memory does not grow with the dataset.
MATCHES_AT_ONCE = 64
COLUMNS = sorted({*summaries.TEAM_NEEDS, *totals.NEEDS, *highlights.COLUMNS} - {"dv_adjusted"})


def add_match_summaries(
    draft: Draft, fresh: list[summaries.Summary], unchanged: list[int]
) -> tuple[int, int]:
    """Those of the `unchanged` matches are kept. Returns the decisions, and how many are valued."""
    tables = {}
    for part in summaries.PARTS:
        rows = [summary[part] for summary in fresh if part in summary]
        if draft.previous and unchanged:
            rows.append(draft.previous.table(part).query("match_id in @unchanged"))
        tables[part] = pd.concat(rows).sort_values("match_id", kind="stable")
        draft.add_table(part, tables[part])
    return int(tables["matches"]["decisions"].sum()), int(tables["matches"]["valued"].sum())


def add_totals(draft: Draft, match_ids: list[int], team_vaep: pd.DataFrame) -> None:
    """Add what is worked out from the decisions that the draft holds."""

    @lru_cache(maxsize=1)
    def decisions(some: tuple[int, ...]) -> pd.DataFrame:
        return draft.joined((f"match-{match_id}" for match_id in some), COLUMNS)

    def batches() -> Iterator[pd.DataFrame]:
        return map(decisions, batched(sorted(match_ids), MATCHES_AT_ONCE, strict=False))

    sums = [(summaries.team_matches(batch), totals.totals(batch)) for batch in batches()]
    teams, cells = (pd.concat(tables, ignore_index=True) for tables in zip(*sums, strict=True))
    del sums
    cells = adjusted_totals(cells)
    draft.add_table("team_matches", teams.merge(team_vaep, "left", ["match_id", "team_id"]))
    draft.add_table("totals", cells)
    draft.add_table("highlights", highlights.highlights(batches(), cells))
