"""The one look, shared by the pages, the board and the exported pictures."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.dv.board import Action

INK, MUTED, RULE, PAPER, PANEL = "#14213d", "#5d6b7e", "#d9dfe6", "#ffffff", "#f3f5f7"
ACCENT = "#0b7a5c"
GRASS, LINES, UNSEEN = "#eef4ec", "#a3b5a2", "#56626f"
OWN, OPPONENT = "#1d4e9e", "#e2572b"
GREYED = "#9aa4b1"
# Told apart with any colour blindness, and from both teams. Letters label the arrows as well.
ARROWS = ("#008a63", "#a23b94", "#b88400", "#1596c9", "#7a4a21", "#5b4fd6", "#c8366b", "#5c7a1a")
# From bad through nothing to good.
DIVERGING = (OPPONENT, "#f7f7f4", OWN)
SEQUENTIAL = ("#fbf7d4", "#9fd3a0", "#1f9e89", "#16466b")


def action_colours(actions: list[Action]) -> list[str]:
    """The played action is in ink, and drawn ones take the arrows' colours in turn."""
    drawn = iter(range(len(actions)))
    return [INK if action.played else ARROWS[next(drawn) % len(ARROWS)] for action in actions]
