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
NEEDS = [
    *COLUMNS[:-1],
    *("team", "position", "restart", "under_pressure", "touch", "x", "y", "target_x", "dv"),
]


def highlights(matches: Iterable[pd.DataFrame], totals: pd.DataFrame) -> pd.DataFrame:
    """From each match's valued decisions, and the dataset's adjusted totals.

    Shots are left out: their DV is their xG, so every tap-in would outrank every pass.
    """
    rows = totals.groupby("match_id").indices
    found = [
        _extremes(
            against(match, totals.iloc[rows[match["match_id"].iloc[0]]]).query("type != 'shot'")
        )
        for match in matches
        if match["dv"].count()
    ]
    extremes = _extremes(pd.concat(found, ignore_index=True))
    return extremes.astype({"seconds": int, "dv_adjusted": "float32"})


def _extremes(decisions: pd.DataFrame) -> pd.DataFrame:
    ordered = decisions[COLUMNS].dropna().sort_values("dv_adjusted", ascending=False, kind="stable")
    best = ordered[ordered["dv_adjusted"] > 0].groupby("player_id").head(EACH)
    worst = ordered[ordered["dv_adjusted"] < 0].groupby("player_id").tail(EACH)
    return pd.concat([best, worst])
