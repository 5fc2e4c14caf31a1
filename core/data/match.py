"""A match as checked tables, whoever provided it."""

from dataclasses import dataclass

import pandas as pd
import pandera.pandas as pa

from core import pitch
from core.data.fixtures import Fixture
from core.data.frames import Frames
from core.data.vocabulary import ACTION_TYPES, HEIGHTS, POSITIONS, RESTARTS, TOUCHES

EVENT_TYPES = (*ACTION_TYPES, "own_goal", "other")
OUTCOMES = ("success", "fail", "unknown")
SHOOT_OUT = 5


def _words(words: tuple[str, ...]) -> pa.Column:
    return pa.Column(pd.CategoricalDtype(words))


def _between(low: float, high: float) -> pa.Column:
    return pa.Column(float, pa.Check.in_range(low, high), nullable=True)


EVENTS = pa.DataFrameSchema(
    {
        "event_id": pa.Column(str, unique=True),
        "period": pa.Column(int, pa.Check.in_range(1, SHOOT_OUT)),
        "seconds": pa.Column(float, pa.Check.ge(0)),
        "team_id": pa.Column(int),
        "player_id": pa.Column(int),
        "position": _words(POSITIONS),
        "type": _words(EVENT_TYPES),
        "outcome": _words(OUTCOMES),
        "restart": _words(RESTARTS),
        "height": _words(HEIGHTS),
        "touch": _words(TOUCHES),
        "under_pressure": pa.Column(bool),
        **{name: _between(0, pitch.LENGTH) for name in ("x", "end_x", "receipt_x")},
        **{name: _between(0, pitch.WIDTH) for name in ("y", "end_y", "receipt_y")},
        "xg": _between(0, 1),
        "obv": _between(-2, 2),
    },
    strict=True,
)


@dataclass(frozen=True)
class Match:
    """One match.

    Attributes
    ----------
    events
        What players did with the ball, in order (see `EVENTS`). `seconds` counts from the
        period's start. A shot succeeds by being a goal. An `own_goal` belongs to the team
        that gains by it. `receipt_x` and `receipt_y` are where a pass was meant to arrive.
    frames
        One row for each row of `events`.
    players
        `player_id, player, full_name, team_id, minutes` for everyone in the squads.
    """

    fixture: Fixture
    events: pd.DataFrame
    frames: Frames
    players: pd.DataFrame

    def goals(self) -> pd.DataFrame:
        """The events that are goals, own goals and the shoot-out's included."""
        events = self.events
        scored = (events["type"] == "shot") & (events["outcome"] == "success")
        return events[scored | (events["type"] == "own_goal")]
