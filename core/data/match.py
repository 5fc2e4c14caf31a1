"""A match as checked tables, whoever provided it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core.data.fixtures import Fixture
from core.data.frames import Frames
from core.data.vocabulary import ACTION_TYPES, HEIGHTS, POSITIONS, RESTARTS, TOUCHES
from core.pitch import Array

EVENT_TYPES = (*ACTION_TYPES, "own_goal", "other")
OUTCOMES = ("success", "fail", "unknown")
EVENT_WORDS = {
    "position": pd.CategoricalDtype(POSITIONS),
    "type": pd.CategoricalDtype(EVENT_TYPES),
    "outcome": pd.CategoricalDtype(OUTCOMES),
    "restart": pd.CategoricalDtype(RESTARTS),
    "height": pd.CategoricalDtype(HEIGHTS),
    "touch": pd.CategoricalDtype(TOUCHES),
}


@dataclass(frozen=True)
class Match:
    """One match.

    Attributes
    ----------
    events
        What players did with the ball, in order: `event_id, period, seconds, team_id, player_id`,
        the `EVENT_WORDS`, `under_pressure, x, y, end_x, end_y, receipt_x, receipt_y, xg, obv`.
        `seconds` counts from the period's start. A shot succeeds by being a goal. An `own_goal`
        belongs to the team that gains by it. The receipt is where a failed pass was meant to go.
    frames
        One row for each row of `events`.
    players
        `player_id, player, full_name, team_id, minutes` for everyone in the squads.
    """

    fixture: Fixture
    events: pd.DataFrame
    frames: Frames
    players: pd.DataFrame

    @cached_property
    def is_goal(self) -> Array:
        """For each event. Own goals and the shoot-out's count."""
        kind, outcome = self.events["type"].array, self.events["outcome"].array
        return np.asarray(((kind == "shot") & (outcome == "success")) | (kind == "own_goal"))

    def goals(self) -> pd.DataFrame:
        return self.events[self.is_goal]

    def names(self, player_ids: Array) -> pd.api.extensions.ExtensionArray:
        rows = pd.Index(self.players["player_id"].to_numpy()).get_indexer(player_ids)
        return self.players["player"].array.take(rows, allow_fill=True, fill_value="Unknown player")


def places(table: pd.DataFrame, prefix: str = "") -> Array:
    """(rows, 2), from the columns `x` and `y` that have this prefix."""
    return np.column_stack([table[f"{prefix}{axis}"].to_numpy() for axis in "xy"])
