"""What else the player could have done."""

import numpy as np
import pandas as pd

from core import pitch
from core.data.vocabulary import CARRY, CLEARANCE, PASS, SHOT, TAKE_ON
from core.dv.board import Action, Board, action_at
from core.dv.choices import RECEIVING_RANGE, Choices, distance
from core.dv.model import Model
from core.pitch import Array

# Metres: between two targets that are different ideas, and ahead of a receiver.
DISTINCT, LEAD = 12.0, 4.0
CARRY_LENGTH, CLEARANCE_LENGTH = 7.0, 30.0
# Cells of about two metres, indexed [y, x].
SURFACE = (34, 52)


def passes_to_teammates(situations: Choices) -> tuple[Array, Choices]:
    """A pass to the feet of everyone in each frame, and the row that each pass comes from."""
    row, slot = np.nonzero(~np.isnan(situations.frames.own[..., 0]))
    return row, situations[row].instead(PASS, situations.frames.own[row, slot, :2])


def recommendable(choices: Choices, values: pd.DataFrame) -> Array:
    """Familiar, and not offside."""
    sound: Array = values["familiar"].to_numpy() & ~choices.offside()
    return sound


def same_idea(a: Choices, b: Choices) -> Array:
    """Row by row: one type, and either one receiver or nearly one target."""
    (a_to, a_gap), (b_to, b_gap) = a.nearest_teammate(), b.nearest_teammate()
    to_same = (np.maximum(a_gap, b_gap) <= RECEIVING_RANGE) & (a_to == b_to).all(1)
    alike: Array = (a.type == b.type) & (
        (distance(a.aim, b.aim) < DISTINCT) | ((a.type == PASS) & to_same)
    )
    return alike


def suggest(model: Model, board: Board, fold: int | None, count: int = 3) -> list[Action]:
    """The best few options by goal value that differ from each other and from those drawn."""
    options = _candidates(board.situation())
    values = model.value(options, fold, dv=False)
    chosen = board.choices()
    found: list[Action] = []
    order = np.argsort(-values["goal_value"].to_numpy())
    for row in order[recommendable(options, values)[order]]:
        if len(found) < count and not same_idea(chosen, options[[row] * len(chosen)]).any():
            chosen = Choices.concatenate([chosen, options[[row]]])
            found.append(action_at(options, row))
    return found


def _candidates(situation: Choices) -> Choices:
    _, to_feet = passes_to_teammates(situation)
    options = [to_feet, situation.instead(SHOT)]
    options += [
        to_feet.instead(PASS, pitch.onto_pitch(to_feet.target + s, -1)) for s in _fan(LEAD, 3)
    ]
    moves = {CLEARANCE: _fan(CLEARANCE_LENGTH, 3)}
    # A ball that is dead, or in the air, cannot be run with.
    if not situation.restart[0] and not situation.touch[0]:
        moves |= {CARRY: _fan(CARRY_LENGTH, 5), TAKE_ON: _fan(0, 1)}
    for kind, steps in moves.items():
        targets = pitch.onto_pitch(situation.ball + steps, -1)
        options.append(situation[[0] * len(steps)].instead(kind, targets))
    return Choices.concatenate(options)


def _fan(metres: float, directions: int) -> Array:
    """Steps up the pitch, 45 degrees apart."""
    angles = (np.arange(directions) - (directions - 1) / 2) * np.pi / 4
    return (metres * np.column_stack([np.cos(angles), np.sin(angles)])).round(1)


def pass_surface(model: Model, board: Board, fold: int | None) -> tuple[Array, Array]:
    """The goal value of a pass to each cell of `SURFACE`, and whether it can be recommended."""
    y, x = np.indices(SURFACE).reshape(2, -1) + 0.5
    targets = np.column_stack([x, y]) * pitch.SIZE / SURFACE[::-1]
    passes = board.situation()[np.zeros(len(targets), int)].instead(PASS, targets)
    values = model.value_at_once(passes, fold)
    sound = recommendable(passes, values)
    return values["goal_value"].to_numpy().reshape(SURFACE), sound.reshape(SURFACE)
