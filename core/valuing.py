"""Valuing boards with a stored model."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate

import numpy as np

from core import store
from core.data.vocabulary import ACTION_TYPES
from core.dv.board import Action, Board
from core.dv.boardfile import to_board
from core.dv.choices import Choices
from core.dv.fold import Numbers
from core.dv.model import Model, combined, goal_value
from core.dv.options import suggest
from core.dv.verdict import ActionValue, Verdict, judge, labels
from core.errors import BoardError
from core.models import load_model

type BoardLike = Board | Mapping[str, object]


def value(board: BoardLike, model: str | None = None) -> Verdict:
    """Value the actions on one board, given as a `Board` or as its JSON in a dict.

    The model is the one that the board names, or else the shipped one.
    """
    return value_all([board], model)[0]


def value_all(boards: Iterable[BoardLike], model: str | None = None) -> list[Verdict]:
    """`value` for many boards, which is much faster than one at a time."""
    checked = [board if isinstance(board, Board) else to_board(board) for board in boards]
    by_model: dict[str, dict[int, Board]] = defaultdict(dict)
    for number, board in enumerate(checked):
        by_model[model or board.model or store.SHIPPED_MODEL][number] = board
    verdicts: dict[int, Verdict] = {}
    for name, group in by_model.items():
        verdicts |= zip(group, _value(name, list(group.values())), strict=True)
    return [verdicts[number] for number in range(len(checked))]


def suggestions(board: Board) -> list[Action]:
    """The best few familiar options that are not on the board yet."""
    model, fold = model_for(board)
    return suggest(model, board, fold)


def model_for(board: Board) -> tuple[Model, int | None]:
    """The board's model, and the fold that values it."""
    model = load_model(store.models.open(board.model or store.SHIPPED_MODEL))
    return model, fold_for(board, model)


def fold_for(board: Board, model: Model) -> int | None:
    """The fold that left the board's match out, or None for the mean of all folds."""
    # A fold's number only means something to the model that it was written for.
    if board.fold is None or board.model not in (None, model.name):
        return None if board.match_id is None else model.fold_by_match.get(board.match_id)
    if board.fold >= len(model.folds):
        raise BoardError(
            f"`fold` is {board.fold}, but {model.name} has 0 to {len(model.folds) - 1}"
        )
    return board.fold


def _value(name: str, boards: list[Board]) -> list[Verdict]:
    entry = store.models.open(name)
    model = load_model(entry)
    choices = Choices.concatenate([board.choices() for board in boards])
    opinions = model.opinions(choices)
    sizes = [len(board.actions) for board in boards]
    folds = np.repeat([-1 if (f := fold_for(b, model)) is None else f for b in boards], sizes)
    own = Numbers(
        *(np.where(folds < 0, n.mean(0), n[folds, np.arange(len(folds))])[None] for n in opinions)
    )
    values = combined(own)
    values |= {
        "type": np.array(ACTION_TYPES)[choices.type],
        "offside": choices.offside(),
        "percentile": np.array([*map(model.percentile, choices.type, values["dv"], strict=True)]),
        "dv_scaled": ((values["dv"] + 1) / 2).clip(0, 1),
        "label": np.array([label for board in boards for label in labels(board.actions)]),
    }
    columns = (values[field].tolist() for field in ActionValue.__struct_fields__)
    actions = list(map(ActionValue, *columns, strict=True))
    by_fold, verdicts = goal_value(opinions), []
    for board, size, end in zip(boards, sizes, accumulate(sizes), strict=True):
        terms = entry.manifest.notice_for(simulated=board.simulated)
        verdicts.append(judge(actions[end - size : end], by_fold[:, end - size : end], name, terms))
    return verdicts
