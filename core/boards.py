"""Boards that are kept by name: the user's own, and the starters."""

from functools import cache
from pathlib import Path

from msgspec import structs

from core import store
from core.dv.board import Board
from core.dv.boardfile import read_boards
from core.errors import StoreError

LONGEST_NAME = 100
EMPTY = Board((52.5, 34.0), [], [], title="Empty pitch")


class SavedBoard(store.Document, frozen=True, kw_only=True):
    board: Board


_saved = store.Drawer("board", SavedBoard)


@cache
def starters() -> dict[str, Board]:
    """The three situations that the Decision Value paper works through, and an empty pitch."""
    rebuilt = read_boards(Path(__file__).with_name("starters.json"))
    return {board.title: board for board in (*rebuilt, EMPTY)}


def terms(board: Board) -> str:
    """The credit and terms to show with the board's values."""
    model = store.models.open(board.model or store.SHIPPED_MODEL)
    return model.manifest.notice_for(simulated=board.simulated)


def saved_names() -> list[str]:
    return _saved.names()


def open_board(name: str) -> Board:
    return _saved.open(name).board


def change_model(name: str, new: str | None) -> None:
    """Have the saved boards that name one model name another, or none."""
    for board_name in saved_names():
        with _saved.changing(board_name) as saved:
            if saved and saved.board.model == name:
                board = structs.replace(
                    saved.board, model=new, fold=saved.board.fold if new else None
                )
                _saved.save(structs.replace(saved, board=board))


def save_board(name: str, board: Board, *, replace: bool = False) -> None:
    """Keep a board in the workspace. Another board of that name is only lost with `replace`."""
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise StoreError(f"A board needs a name, of up to {LONGEST_NAME} characters")
    with _saved.changing(name) as existing:
        if existing and existing.board != board and not replace:
            raise StoreError(f"There is already a board named {name!r}")
        _saved.save(SavedBoard(name=name, board=board))
