"""The one feature function, for training, scoring and the board.

Every feature is the same when the pitch is mirrored left to right, so every value is too.
Distances enter as closeness, exp(-metres / scale), which settles at 0 far from the data.
"""

from typing import NamedTuple

import numpy as np

from core import pitch
from core.data.vocabulary import ACTION_TYPES, HEIGHTS, PASS, RESTARTS, TOUCHES
from core.dv.choices import Choices, distance
from core.dv.control import control_at
from core.pitch import Array

PLAYER_FEATURES = 20
CONTEXT_FEATURES = 46
MIDDLE = pitch.WIDTH / 2
GOAL = np.array(pitch.GOAL, np.float32)
OWN_GOAL = np.array([0, MIDDLE], np.float32)
# The target, then four spots around it: how many are in view tells how much may be hidden.
LOOKOUTS = np.array([(0, 0), (8, 0), (-8, 0), (0, 8), (0, -8)], np.float32)
# Metres to a receiver who is nowhere in the frame.
NOBODY = 40.0


class Features[T](NamedTuple):
    """The networks' input.

    `context` starts with the action's type, one-hot. A player's first feature is 1, and all are 0
    in an unused slot.
    """

    context: T
    control: T
    own: T
    opponents: T


def features(choices: Choices) -> Features[Array]:
    """Describe each choice, and each player relative to the ball, the target and the lane."""
    frames, ball, aim = choices.frames, choices.ball, choices.aim
    lane = Lane(ball, aim)
    receiver, receiver_gap = _receiver(choices, aim)
    seen = pitch.inside(aim[:, None] + LOOKOUTS, frames.area[:, None]).astype(np.float32)
    along, across = lane.place(receiver[:, None])
    ball_y, aim_y = (ball[:, 1] - MIDDLE) / MIDDLE, (aim[:, 1] - MIDDLE) / MIDDLE
    numbers = [
        ball[:, 0] / 52.5 - 1,
        aim[:, 0] / 52.5 - 1,
        np.abs(ball_y) * 2 - 1,
        np.abs(aim_y) * 2 - 1,
        ball_y * aim_y * 2,
        lane.length / 20 - 1,
        np.log1p(lane.length) - 2,
        lane.direction[:, 0],
        np.abs(lane.direction[:, 1]),
        lane.direction[:, 1] * ball_y,
        (aim[:, 0] - ball[:, 0]) / 20,
        _near(distance(ball, GOAL), 20) * 3,
        _near(distance(aim, GOAL), 20) * 3,
        _near(distance(ball, OWN_GOAL), 20) * 3,
        _near(distance(aim, OWN_GOAL), 20) * 3,
        goal_angle(aim).clip(max=1.5),
        _near(np.minimum(aim, pitch.SIZE.astype(np.float32) - aim).min(1).clip(min=-4), 3),
        _near(receiver_gap, 3),
        receiver_gap / 10 - 1,
        np.tanh((along[:, 0] - lane.length) / 8),
        np.tanh(np.abs(across[:, 0]) / 8),
        np.tanh((receiver[:, 0] - aim[:, 0]) / 8),
        seen[:, 0],
        seen[:, 1:].mean(1),
        seen[:, 0] * (receiver_gap / 10) ** 2 * ~choices.on_the_run / 2,
    ]
    words = [
        _one_hot(choices.type, ACTION_TYPES),
        _one_hot(choices.height * (choices.type == PASS), HEIGHTS),
        _one_hot(choices.restart, RESTARTS),
        _one_hot(choices.touch * ~choices.on_the_run, TOUCHES),
    ]
    players = np.concatenate([frames.own, frames.opponents], axis=1)
    described = _describe(players, lane, receiver, receiver_gap)
    teammates = frames.own.shape[1]
    return Features(
        context=np.column_stack([*words, *numbers]).astype(np.float32),
        control=control_at(aim, ball, frames, seen[:, 0])[:, None].astype(np.float32),
        own=described[:, :teammates],
        opponents=described[:, teammates:],
    )


def goal_angle(points: Array) -> Array:
    """Radians between the posts, as seen from each point."""
    ahead, aside = np.maximum(pitch.LENGTH - points[..., 0], 0.1), points[..., 1] - MIDDLE
    post = pitch.GOAL_WIDTH / 2
    angle: Array = np.arctan2(aside + post, ahead) - np.arctan2(aside - post, ahead)
    return angle


class Lane:
    """The straight line from the ball to the aim. With no length, it points up the pitch."""

    def __init__(self, ball: Array, aim: Array) -> None:
        self.ball, self.aim = ball, aim
        self.length = distance(aim, ball)
        still = (self.length < 0.01)[:, None]
        heading = (aim - ball) / np.maximum(self.length, 0.01)[:, None]
        self.direction = np.where(still, np.array([1, 0], np.float32), heading)

    def place(self, points: Array) -> tuple[Array, Array]:
        """Metres along and across the lane, for points (rows, slots, 2)."""
        x, y = points[..., 0] - self.ball[:, :1], points[..., 1] - self.ball[:, 1:]
        ahead, aside = self.direction[:, :1], self.direction[:, 1:]
        return x * ahead + y * aside, y * ahead - x * aside


def _receiver(choices: Choices, aim: Array) -> tuple[Array, Array]:
    """Who would take the ball on, and his distance from the aim.

    Teammates who are nearly as close as the nearest blend in, so values do not jump between two.
    """
    own = choices.frames.own[..., :2]
    gaps = np.nan_to_num(distance(own, aim[:, None]), nan=999)
    gap = gaps.min(1)
    weights = np.exp(np.maximum(2 * (gap[:, None] - gaps), -30)) * ~np.isnan(own[..., 0])
    total = weights.sum(1, keepdims=True)
    blend = (np.nan_to_num(own) * weights[..., None]).sum(1) / np.maximum(total, 1e-6)
    receiver = np.where(choices.on_the_run[:, None], choices.ball, np.where(total > 0, blend, aim))
    return receiver, np.minimum(
        np.where(choices.on_the_run, distance(choices.ball, aim), gap), NOBODY
    )


def _describe(players: Array, lane: Lane, receiver: Array, receiver_gap: Array) -> Array:
    present = ~np.isnan(players[..., 0])
    players = np.where(present[..., None], players, 0)
    x, y = players[..., 0], players[..., 1]
    ball, aim, length = lane.ball[:, None], lane.aim[:, None], lane.length[:, None]
    along, across = lane.place(players)
    across = np.abs(across)
    to_ball, to_aim = distance(players, ball), distance(players, aim)
    to_lane = np.sqrt((along - along.clip(0, length)) ** 2 + across**2)
    # The nudge gives a player who stands on the ball a definite bearing.
    bearing = np.arctan2(across, along + 0.01)
    described = np.stack(
        [
            np.ones_like(x),
            players[..., 2],
            x / 52.5 - 1,
            _near(to_ball, 2) * 3,
            _near(to_ball, 8) * 2,
            _near(to_aim, 3) * 3,
            _near(to_aim, 12) * 2,
            _near(to_lane, 1.5) * 3,
            _near(to_lane, 6) * 2,
            _near(distance(players, receiver[:, None]), 3) * 3,
            _near(bearing, 0.2) * 3,
            bearing / 1.5 - 1,
            np.tanh(along / 10),
            np.tanh((along - length) / 6),
            (along / (length + 1)).clip(-1, 2) - 0.5,
            np.tanh((to_aim - receiver_gap[:, None]) / 5),
            np.tanh((x - aim[..., 0]) / 10),
            np.tanh((x - receiver[:, :1]) / 4),
            np.tanh((np.abs(y - MIDDLE) - np.abs(aim[..., 1] - MIDDLE)) / 10),
            np.tanh((distance(players, GOAL) - distance(aim, GOAL)) / 10),
        ]
    )
    return np.ascontiguousarray(np.moveaxis(described * present, 0, -1), np.float32)


def _near(metres: Array, scale: float) -> Array:
    # The floor keeps clear of denormal numbers, which slow the networks' arithmetic severalfold.
    return np.exp(np.maximum(metres / -scale, -20))


def _one_hot(indices: Array, words: tuple[str, ...]) -> Array:
    return np.eye(len(words), dtype=np.float32)[indices]
