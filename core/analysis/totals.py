"""Counts and sums of valued decisions, which hold no coordinates, frames or sequences."""

import pandas as pd

from core import pitch

KEYS = [
    *("match_id", "team", "opponent", "player_id", "position", "type"),
    *("column", "band", "end_third", "restart", "under_pressure", "aerial"),
]
# The columns of a table of decisions that its totals come from.
NEEDS = [
    *("match_id", "team", "opponent", "player_id", "position", "type", "x", "y", "target_x"),
    *("restart", "under_pressure", "touch", "dv", "keep", "goal_value"),
]


def with_zones(decisions: pd.DataFrame) -> pd.DataFrame:
    """Add the columns of `KEYS` that a table of decisions lacks."""
    return decisions.assign(
        column=pitch.column(decisions["x"]).astype("int8"),
        band=pitch.band(decisions["y"]).astype("int8"),
        end_third=pitch.third(decisions["target_x"]).astype("int8"),
        aerial=decisions["touch"].isin(["header", "duel"]),
    )


def totals(decisions: pd.DataFrame) -> pd.DataFrame:
    """`actions`, and the sums of `dv`, its square, `keep` and `goal_value`, for each of `KEYS`."""
    valued = with_zones(decisions.dropna(subset="dv"))
    sums = ["dv", "dv_squared", "keep", "goal_value"]
    groups = valued.assign(actions=1, dv_squared=valued["dv"] ** 2).groupby(KEYS, as_index=False)
    return groups[["actions", *sums]].sum().astype(dict.fromkeys(sums, "float32"))
