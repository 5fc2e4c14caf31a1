"""What a policy sees of a possession: the last ten actions before the one that ends it.

For the team on the ball, the ending is its own last action: the shot, or whatever it did instead.
For the other team, the ending is its answer to that action. So one row more serves both.
"""

import numpy as np
import pandas as pd

from core import pitch
from core.data.actions import TYPES
from core.girl.context import PERIOD_SECONDS, home_lead, seconds_left_in_period
from core.pitch import Array

STEPS = 10
SEEN_BY = {"offensive": slice(0, STEPS), "defensive": slice(1, STEPS + 1)}
BODY_PARTS = (("foot", "foot_left", "foot_right"), ("head", "head/other"), ("other",))
# The paper's columns come first. The default also sees whose action it was and where it went.
PAPER_COLUMNS = 6 + len(BODY_PARTS) + len(TYPES)
COLUMNS = PAPER_COLUMNS + 9


def states(actions: pd.DataFrame, possessions: pd.DataFrame, home_ids: pd.Series) -> Array:
    """(possessions, `STEPS` + 1, `COLUMNS`), latest last, with zeros before it began.

    Places and the score are as the team in possession sees them, for its opponent's touches too.
    """
    rows = possessions["last"].to_numpy()[:, None] + np.arange(-STEPS, 1)
    real = rows >= possessions["first"].to_numpy()[:, None]
    rows = rows[real]
    owner = np.repeat(possessions["team_id"].to_numpy(), real.sum(1))
    final = rows == np.repeat(possessions["last"].to_numpy(), real.sum(1))
    by_home = (actions["team_id"] == actions["match_id"].map(home_ids)).to_numpy()
    lead = home_lead(actions, by_home)[rows]

    steps, by_home = actions.iloc[rows], by_home[rows]
    own = steps["team_id"].to_numpy() == owner
    start, end = steps[["x", "y"]].to_numpy(), steps[["end_x", "end_y"]].to_numpy()
    # Where the last action ends is where the defender met it, which belongs to his answer.
    end = np.where(np.isnan(end) | final[:, None], start, end)
    start, end = (np.where(own[:, None], at, pitch.turn(at)) for at in (start, end))
    columns = [
        *_to_goal(start),
        seconds_left_in_period(steps) / PERIOD_SECONDS.max(),
        by_home,
        steps["result"] == "success",
        np.where(by_home == own, lead, -lead),
        *(steps["body_part"].isin(parts) for parts in BODY_PARTS),
        *(steps["type"] == kind for kind in TYPES),
        own,
        *_on_pitch(start),
        *_on_pitch(end),
        *_to_goal(end),
    ]
    padded = np.zeros((*real.shape, COLUMNS), np.float32)
    padded[real] = np.stack([np.asarray(column, np.float32) for column in columns], axis=1)
    return padded


def _to_goal(points: Array) -> tuple[Array, Array]:
    """The angle between the posts, and the distance, both scaled to about 1."""
    ahead, across = (pitch.GOAL - points).T
    distance = np.hypot(ahead, across)
    angle = np.arctan2(pitch.GOAL_WIDTH * ahead, distance**2 - (pitch.GOAL_WIDTH / 2) ** 2)
    return 3 * angle, distance / 30 - 2


def _on_pitch(points: Array) -> tuple[Array, Array, Array]:
    """How far forward, how wide, and whether in range of a shot."""
    forward, wide = (4 * (points / pitch.SIZE - 0.5)).T
    return forward, np.abs(wide), np.hypot(*(pitch.GOAL - points).T) < 25
