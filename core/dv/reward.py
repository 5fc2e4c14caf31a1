"""The paper's reward, and the steps between valued decisions that the critic learns from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.dv.control import UNKNOWN
from core.dv.decisions import Decisions
from core.pitch import Array

LOST = -1.0
DISCOUNT = 0.99


def possession_reward(change: Array, control: Array) -> Array:
    """A gain counts as far as we control the target, and a drop as far as we do not."""
    return np.where(change >= 0, change * control, change * (1 - control))


def rewards(table: pd.DataFrame, change: Array, control: Array) -> Array:
    """xG for a shot, -1 for losing the ball, and otherwise the possession reward.

    A clearance is never charged for losing the ball. Every other ending is, recorded or not.
    `change` is each decision's change in possession value, and `control` that of its target.
    """
    lost = table["ends_possession"] & (table["type"] != "clearance")
    return np.select(
        [table["type"] == "shot", lost],
        [table["xg"].fillna(0), LOST],
        possession_reward(change, control),
    )


def target_control(decisions: Decisions) -> Array:
    """The paper's pitch control at each decision's target."""
    from core.dv.control_map import control_map, pixel

    played, control = decisions.choices(), np.full(len(decisions), UNKNOWN)
    frames = played.frames
    for row in np.flatnonzero(decisions.table["has_frame"]):
        image = control_map(
            played.ball[row], frames.own[row], frames.opponents[row], frames.area[row]
        )
        control[row] = image[pixel(played.target[row])]
    return control


@dataclass(frozen=True)
class Transitions:
    """From each decision with a frame to its possession's next one, or to the possession's end.

    `reward` includes the discounted rewards of the frameless decisions on the way, which
    `steps` counts. Where `terminal`, `following` repeats `row`.
    """

    row: Array
    following: Array
    reward: Array
    steps: Array
    terminal: Array


def transitions(has_frame: Array, ends_possession: Array, reward: Array) -> Transitions:
    """Join decisions, which must be in the order played, into the critic's steps."""
    starts = has_frame | np.r_[True, ends_possession[:-1]]
    first = np.flatnonzero(starts)
    run = starts.cumsum() - 1
    total = np.bincount(run, reward * DISCOUNT ** (np.arange(len(run)) - first[run]))
    steps = np.bincount(run)
    terminal = ends_possession[first + steps - 1]
    following = np.where(terminal, first, first + steps)
    valued = has_frame[first]
    return Transitions(*(part[valued] for part in (first, following, total, steps, terminal)))
