"""What one browser tab has on its board, and the answers to that tab's requests."""

import base64
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import msgspec

import core
from core import boards
from core.dv.board import Board, possible_restarts
from core.dv.boardfile import to_board
from core.errors import BoardError, TouchlineError
from core.figures.overlays import OverlayKind, overlay

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_ARROWS = 104


class Asked(msgspec.Struct):
    board: dict[str, Any]
    overlay: OverlayKind | None
    suggest: bool


@dataclass
class Desk:
    """`opening` is new for each board that is opened, which tells the browser to start afresh."""

    source: object
    original: Board
    teams: tuple[str, str] = ("On the ball", "Opponents")
    inferred: bool = False
    opening: str = field(default_factory=lambda: uuid4().hex)
    shown: OverlayKind | None = None
    board: Board = field(init=False)
    terms: str = field(init=False)

    def __post_init__(self) -> None:
        if (count := len(self.original.actions)) > MAX_ARROWS:
            raise BoardError(
                f"The board has {count} actions, and the page draws up to {MAX_ARROWS}"
            )
        self.board, self.terms = self.original, boards.terms(self.original)

    def answer(self, body: bytes) -> dict[str, Any]:
        """Take in the browser's latest board, and value it."""
        try:
            asked = msgspec.json.decode(body, type=Asked)
            self.board, self.shown = to_board(asked.board), asked.overlay
            return self._values(suggest=asked.suggest)
        except (TouchlineError, msgspec.DecodeError) as error:
            return {"problem": str(error)}

    def figure(self) -> Figure:
        board = self.board
        return core.board_figure(board, core.value(board), self.shown)

    def _values(self, *, suggest: bool) -> dict[str, Any]:
        from core.valuing import suggestions

        verdict = core.value(self.board)
        return {
            "verdict": verdict,
            "remarks": [action.remark for action in verdict.actions],
            "restarts": possible_restarts(self.board.ball),
            "suggestions": suggestions(self.board) if suggest else None,
            "overlay": self._overlay(),
        }

    def _overlay(self) -> dict[str, Any] | None:
        if self.shown is None:
            return None
        drawn = overlay(self.board, self.shown)
        legend = {name: getattr(drawn, name) for name in ("colours", "title", "low", "high")}
        return legend | {"image": f"data:image/png;base64,{base64.b64encode(drawn.png()).decode()}"}
