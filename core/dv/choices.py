"""An action in a situation: all that the networks are ever told."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from core import pitch
from core.data.frames import Frames
from core.data.vocabulary import CARRY, PASS, RESTARTS, SHOT, TAKE_ON
from core.pitch import Array

# A pass that ends this many metres from a teammate, or fewer, is a pass to him.
RECEIVING_RANGE = 10.0
# Frames are traced from video, so a player this close to the line counts as level.
OFFSIDE_TOLERANCE = 0.5
NO_OFFSIDE_FROM = [RESTARTS.index(restart) for restart in ("throw_in", "corner", "goal_kick")]


@dataclass(frozen=True)
class Choices:
    """Rows of situation and action. Words are indices into `core.data.vocabulary`."""

    frames: Frames
    ball: Array
    restart: Array
    touch: Array
    type: Array
    target: Array
    height: Array

    def __len__(self) -> int:
        return len(self.ball)

    def __getitem__(self, rows: Array | slice | list[int]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        frames, *arrays = ([getattr(part, field.name) for part in parts] for field in fields(cls))
        return cls(Frames.concatenate(frames), *map(np.concatenate, arrays))

    def instead(self, kind: int | Array, target: Array | None = None) -> Self:
        """The same situations with another action, of no particular height."""
        return replace(
            self,
            type=np.full(len(self), kind),
            target=self.ball if target is None else target.astype(np.float32),
            height=np.zeros_like(self.height),
        )

    @property
    def aim(self) -> Array:
        """The target, but the goal for a shot and the ball itself for a take-on."""
        kind = self.type[:, None]
        goal = np.array(pitch.GOAL, np.float32)
        return np.where(kind == SHOT, goal, np.where(kind == TAKE_ON, self.ball, self.target))

    @property
    def on_the_run(self) -> Array:
        """Whether the player keeps the ball at his own feet."""
        running: Array = (self.type == CARRY) | (self.type == TAKE_ON)
        return running

    @property
    def unlawful(self) -> Array:
        """Running with a dead ball, or kicking a throw-in."""
        thrown = self.restart == RESTARTS.index("throw_in")
        unlawful: Array = ((self.restart > 0) & self.on_the_run) | (thrown & (self.type != PASS))
        return unlawful

    def nearest_teammate(self) -> tuple[Array, Array]:
        """Where the teammate nearest to the target stands, and how far from it (inf if none)."""
        places = self.frames.own[..., :2]
        gaps = np.nan_to_num(distance(places, self.target[:, None]), nan=np.inf)
        return places[np.arange(len(self)), gaps.argmin(1)], gaps.min(1)

    def snapped(self, share: float | Array = 1.0) -> Self:
        """With each pass to a teammate moved onto him, or a share of the way there."""
        teammate, gap = self.nearest_teammate()
        moved = self.target + (teammate - self.target) * np.reshape(share, (-1, 1))
        to_teammate = (self.type == PASS) & (gap <= RECEIVING_RANGE)
        target = np.where(to_teammate[:, None], moved, self.target)
        return replace(self, target=target.astype(np.float32))

    def offside(self) -> Array:
        """Passes whose receiver is beyond the ball, the halfway line and the last defender.

        The keeper is taken to be at home when he is not in the frame. A frame with no outfield
        opponent shows no line.
        """
        teammate, gap = self.nearest_teammate()
        x, keeper = self.frames.opponents[..., 0], self.frames.opponents[..., 2]
        unseen_keeper = np.where((keeper == 1).any(1), -np.inf, np.inf)
        depths = np.column_stack([np.nan_to_num(x, nan=-np.inf), unseen_keeper])
        second_last = np.sort(depths, axis=1)[:, -2]
        line = np.maximum(np.maximum(second_last, self.ball[:, 0]), pitch.LENGTH / 2)
        offside: Array = (
            (self.type == PASS)
            & (gap <= RECEIVING_RANGE)
            & (teammate[:, 0] > line + OFFSIDE_TOLERANCE)
            & (keeper == 0).any(1)
            & ~np.isin(self.restart, NO_OFFSIDE_FROM)
        )
        return offside


def distance(a: Array, b: Array) -> Array:
    """Metres between points (..., 2)."""
    metres: Array = np.sqrt((a[..., 0] - b[..., 0]) ** 2 + (a[..., 1] - b[..., 1]) ** 2)
    return metres
