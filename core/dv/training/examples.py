"""What the networks learn from: real choices as a coach might draw them, and made-up ones."""

from dataclasses import dataclass, replace

import numpy as np

from core import pitch
from core.data.vocabulary import ACTION_TYPES, CARRY, PASS
from core.dv.choices import Choices, distance
from core.dv.returns import Flow
from core.pitch import Array

# How often a pass is shown snapped to its receiver, part of the way there, or with no height.
SNAPPED, PART_SNAPPED, ANY_HEIGHT = 0.25, 0.1, 0.35
AROUND_THE_BALL, INTO_SPACE, SPOTS = 0.25, 0.3, 5
MADE_UP_TYPES = dict(zip(ACTION_TYPES, (0.55, 0.2, 0.03, 0.1, 0.12), strict=True))


@dataclass(frozen=True)
class Examples:
    """Every decision in the order played, as arrays that are mapped from disk."""

    played: Choices
    flow: Flow
    has_frame: Array
    kept: Array
    ends_possession: Array
    fold: Array
    carry_lengths: Array

    def training_rows(self, fold: int) -> Array:
        """The decisions with frames that a fold's networks may see."""
        return np.flatnonzero(self.has_frame & (self.fold != fold))

    def as_drawn(self, rows: Array, rng: np.random.Generator) -> Choices:
        """These real choices, as a coach might have drawn them beforehand."""
        choices = _with_arrows(self.played[rows], rng)
        lost = (choices.type == CARRY) & ~self.kept[rows]
        return _carried_on(choices, lost, self.carry_lengths, rng)


def _with_arrows(choices: Choices, rng: np.random.Generator) -> Choices:
    """A coach's arrow ends on a teammate and has no height, so some real passes must too."""
    draw = rng.random(len(choices))
    partly = np.where(draw < SNAPPED + PART_SNAPPED, rng.random(len(choices)), 0)
    drawn = choices.snapped(np.where(draw < SNAPPED, 1, partly))
    return replace(drawn, height=drawn.height * (rng.random(len(choices)) >= ANY_HEIGHT))


def _carried_on(choices: Choices, lost: Array, lengths: Array, rng: np.random.Generator) -> Choices:
    """A lost carry is recorded as far as it got, which would make long carries look safest.

    It was meant to be as long as some carry that went at least that far.
    """
    if not lost.any():
        return choices
    ball, target = choices.ball[lost], choices.target.copy()
    reached = distance(target[lost], ball)
    meant = lengths[
        rng.integers(np.searchsorted(lengths, reached).clip(max=len(lengths) - 1), len(lengths))
    ]
    stretch = np.maximum(meant / np.maximum(reached, 0.01), 1)
    target[lost] = pitch.onto_pitch(ball + (target[lost] - ball) * stretch[:, None])
    return replace(choices, target=target)


def made_up(choices: Choices, rng: np.random.Generator) -> Choices:
    """Random actions in real situations, aimed around the ball or anywhere.

    Passes favour the camera's view, where it is known whether anyone is there to receive them,
    and some its emptiest part, of which chance alone would give few examples.
    """
    rows = len(choices)
    kind = rng.choice(len(ACTION_TYPES), rows, p=list(MADE_UP_TYPES.values()))
    angle = rng.uniform(0, 2 * np.pi, rows)
    reach = rng.lognormal(np.log(12), 0.9, (rows, 1))
    nearby = choices.ball + reach * np.column_stack([np.cos(angle), np.sin(angle)])
    spots = rng.uniform(0, pitch.SIZE, (SPOTS, rows, 2))
    in_view = choices.frames.sees(spots)
    space = np.nan_to_num(distance(choices.frames.own, spots[:, :, None]), nan=99).min(2)
    wanted = np.where(rng.random(rows) < INTO_SPACE, in_view * space, in_view) * (kind == PASS)
    anywhere = spots[wanted.argmax(0), np.arange(rows)]
    target = np.where(rng.random((rows, 1)) < AROUND_THE_BALL, nearby, anywhere)
    height = rng.integers(1, 4, rows) * (rng.random(rows) >= ANY_HEIGHT) * (kind == PASS)
    return replace(choices.instead(kind, pitch.onto_pitch(target, pitch.RUN_OFF)), height=height)
