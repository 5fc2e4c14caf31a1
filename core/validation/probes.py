"""Boards that nobody played, made from real frames: does the model answer as a coach would?"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from core import pitch
from core.data.frames import Frames
from core.data.vocabulary import CARRY, CLEARANCE, PASS, SHOT
from core.dv.choices import RECEIVING_RANGE, Choices, distance
from core.dv.options import passes_to_teammates
from core.pitch import Array

NUMBERS = ("dv", "keep", "goal_value")
GOOD_CHANCE = 0.25
SPOTS_PER_BOARD = 10

# Gives those of `NUMBERS` and `familiar` that a model or a baseline has.
type Valuer = Callable[[Choices], pd.DataFrame]
# A measure's name, and a result for each board.
type Results = Iterator[tuple[str, Array]]


def probe(value: Valuer, played: Choices, xg: Array, boards: int) -> Results:
    """Run every probe on up to `boards` of these real choices each."""
    rng = np.random.default_rng(0)

    def sample(wanted: Array) -> Choices:
        return played[rng.permutation(np.flatnonzero(wanted & (played.restart == 0)))[:boards]]

    to_teammate = (played.type == PASS) & (played.nearest_teammate()[1] <= RECEIVING_RANGE)
    has_teammate = ~np.isnan(played.frames.own[:, 0, 0])
    x = played.ball[:, 0]
    yield from _added_opponent(value, sample(to_teammate), rng)
    yield from _from_midfield(value, sample(has_teammate & (pitch.third(x) == 1)), rng)
    yield from _good_chances(value, sample((played.type == SHOT) & (xg > GOOD_CHANCE)))
    yield from _oddities(value, sample(x < pitch.LENGTH / 2), sample(has_teammate), rng)
    yield from _symmetry(value, sample(np.ones(len(played), bool)), rng)


def with_opponent(choices: Choices, at: Array) -> Choices:
    """The same choices with one more outfield opponent in each."""
    added = np.column_stack([at, np.zeros(len(at))]).astype(np.float32)[:, None]
    opponents = np.concatenate([choices.frames.opponents, added], axis=1)
    return replace(choices, frames=replace(choices.frames, opponents=opponents))


def mirrored(choices: Choices) -> Choices:
    """Left for right."""

    def flip(places: Array) -> Array:
        flipped = places.copy()
        flipped[..., 1] = pitch.WIDTH - places[..., 1]
        return flipped

    frames = choices.frames
    frames = Frames(flip(frames.own), flip(frames.opponents), flip(frames.area))
    return replace(choices, frames=frames, ball=flip(choices.ball), target=flip(choices.target))


def reordered(choices: Choices, rng: np.random.Generator) -> Choices:
    """The same players, listed in another order."""
    frames = choices.frames
    own, opponents = (rng.permutation(team, axis=1) for team in (frames.own, frames.opponents))
    return replace(choices, frames=Frames(own, opponents, frames.area))


def _added_opponent(value: Valuer, passes: Choices, rng: np.random.Generator) -> Results:
    drawn = passes.instead(PASS, passes.snapped().target)
    before = value(drawn)
    along = rng.uniform(0.25, 0.75, (len(drawn), 1))
    places = {"lane": drawn.ball + along * (drawn.target - drawn.ball), "receiver": drawn.target}
    for place, at in places.items():
        drop = before.filter(NUMBERS) - value(with_opponent(drawn, at)).filter(NUMBERS)
        for number in drop:
            yield f"{place}_lowers_{number}", (drop[number] > 0).to_numpy()
        if "keep" in drop:
            yield f"{place}_keep_drop", drop["keep"].to_numpy()


def _beats_passes(value: Valuer, boards: Choices, rivals: dict[str, Choices]) -> Results:
    """By `goal_value`, or by `dv` for a model that has nothing else."""
    board, passes = passes_to_teammates(boards)
    values = value(passes)
    for number in [number for number in ("goal_value", "dv") if number in values][:1]:
        best = np.full(len(boards), -np.inf)
        np.maximum.at(best, board, values[number].to_numpy())
        for name, rival in rivals.items():
            yield name, value(rival)[number].to_numpy() > best


def _from_midfield(value: Valuer, boards: Choices, rng: np.random.Generator) -> Results:
    upfield = boards.ball + _steps(rng.uniform(15, 45, len(boards)), np.pi / 3, rng)
    rivals = {
        "midfield_shot_wins": boards.instead(SHOT),
        "midfield_clearance_wins": boards.instead(CLEARANCE, pitch.onto_pitch(upfield)),
    }
    yield from _beats_passes(value, boards, rivals)


def _good_chances(value: Valuer, shots: Choices) -> Results:
    yield from _beats_passes(value, shots, {"good_shot_wins": shots})


def _oddities(
    value: Valuer, own_half: Choices, boards: Choices, rng: np.random.Generator
) -> Results:
    if "familiar" not in value(boards[:1]):
        return
    run = own_half.instead(
        CARRY, own_half.ball + _steps(np.full(len(own_half), 50), np.pi / 2, rng)
    )
    repeated = boards[np.repeat(np.arange(len(boards)), SPOTS_PER_BOARD)]
    anywhere = repeated.instead(PASS, rng.uniform(0, pitch.SIZE, (len(repeated), 2)))
    nobody = (
        np.minimum(anywhere.nearest_teammate()[1], distance(anywhere.ball, anywhere.target)) > 20
    )
    odd = {
        "own_half_shot_unfamiliar": own_half.instead(SHOT),
        "long_carry_unfamiliar": run[(run.target == pitch.onto_pitch(run.target)).all(1)],
        "pass_to_nobody_unfamiliar": anywhere[nobody & anywhere.frames.sees(anywhere.target)],
    }
    for name, choices in odd.items():
        yield name, ~value(choices)["familiar"].to_numpy()


def _symmetry(value: Valuer, played: Choices, rng: np.random.Generator) -> Results:
    before = value(played).filter(NUMBERS)
    for name, same in (("mirroring", mirrored(played)), ("reordering", reordered(played, rng))):
        change = (value(same).filter(NUMBERS) - before).abs().max(axis=1)
        yield f"{name}_change", change.to_numpy()


def _steps(metres: Array, widest: float, rng: np.random.Generator) -> Array:
    """Moves up the pitch, at most `widest` radians from straight."""
    angle = rng.uniform(-widest, widest, len(metres))
    return metres[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
