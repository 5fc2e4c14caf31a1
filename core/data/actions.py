"""A match as SPADL actions (Decroos et al., 2019), whoever provided it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from core.data.fixtures import Fixture
from core.errors import DataError

# In SPADL's own order, so that a code here is its id there.
TYPES = (
    *("pass", "cross", "throw_in", "freekick_crossed", "freekick_short", "corner_crossed"),
    *("corner_short", "take_on", "foul", "tackle", "interception", "shot", "shot_penalty"),
    *("shot_freekick", "keeper_save", "keeper_claim", "keeper_punch", "keeper_pick_up"),
    *("clearance", "bad_touch", "non_action", "dribble", "goalkick"),
)
RESULTS = ("fail", "success", "offside", "owngoal", "yellow_card", "red_card")
BODY_PARTS = ("foot", "head", "other", "head/other", "foot_left", "foot_right")
SHOTS = ("shot", "shot_penalty", "shot_freekick")
WORDS = {
    "type": pd.CategoricalDtype(TYPES),
    "result": pd.CategoricalDtype(RESULTS),
    "body_part": pd.CategoricalDtype(BODY_PARTS),
}


@dataclass(frozen=True)
class MatchActions:
    """One match, without its shoot-out.

    Attributes
    ----------
    actions
        In the order played: `event_id, period, seconds, team_id, player_id, type, result,
        body_part, x, y, end_x, end_y, goal`. An unknown player or place is missing. `goal` is 1
        where the action scores and -1 where it is an own goal. Carries that SPADL would infer
        from the gap between two actions are not among them.
    penalties
        The home and away team's goals in the shoot-out.
    """

    actions: pd.DataFrame
    penalties: tuple[int, int]


def action_table(columns: Mapping[str, Any], fixture: Fixture, source: Path) -> pd.DataFrame:
    """Checked actions, from arrays in which words are codes and player 0 is nobody."""
    if not (columns["type"] == TYPES.index("pass")).any():
        raise DataError(f"{source}: holds no passes of this match")
    if not set(columns["team_id"].tolist()) <= set(fixture.teams):
        raise DataError(f"{source}: its teams are not {fixture.home} and {fixture.away}")
    words = {name: pd.Categorical.from_codes(columns[name], dtype=WORDS[name]) for name in WORDS}
    players = columns["player_id"].astype("int64")
    known = pd.arrays.IntegerArray(players, players == 0)
    return pd.DataFrame({**columns, **words, "player_id": known})
