"""References to each player's best and worst decisions."""

from collections.abc import Iterable

import pandas as pd

from core.analysis.adjusted import against

EACH = 5
COLUMNS = [
    "player_id",
    "match_id",
    "opponent",
    "period",
    "seconds",
    "event_id",
    "type",
    "dv_adjusted",
]


def highlights(batches: Iterable[pd.DataFrame], cells: pd.DataFrame) -> pd.DataFrame:
    """From the valued decisions, some whole matches at a time, and the adjusted totals.

    Shots are left out: their DV is their xG, so every tap-in would outrank every pass.
    """
    found = []
    for decisions in batches:
        first, last = decisions["match_id"].agg(["min", "max"])
        adjusted = against(decisions, cells[cells["match_id"].between(first, last)])
        found.append(_extremes(adjusted.loc[adjusted["type"] != "shot", COLUMNS]))
    extremes = _extremes(pd.concat(found, ignore_index=True))
    return extremes.astype({"seconds": int, "dv_adjusted": "float32"})


def _extremes(decisions: pd.DataFrame) -> pd.DataFrame:
    ordered = decisions.dropna().sort_values("dv_adjusted", ascending=False, kind="stable")
    best = ordered[ordered["dv_adjusted"] > 0].groupby("player_id").head(EACH)
    worst = ordered[ordered["dv_adjusted"] < 0].groupby("player_id").tail(EACH)
    return pd.concat([best, worst])
