"""Mounting the drawing component."""

import msgspec

from core.data.frames import MAX_PLAYERS_A_SIDE
from core.data.vocabulary import ACTION_TYPES, RESTARTS
from core.dv.verdict import PLAYED, letter
from core.figures import theme
from core.wording import EXPLAINED, spoken
from dashboard.board import route
from dashboard.board.desk import MAX_ARROWS, Desk
from dashboard.component import component

CONSTANTS = {
    "limits": {"actions": MAX_ARROWS, "players": MAX_PLAYERS_A_SIDE},
    "labels": [letter(number) for number in range(MAX_ARROWS)],
    "played": PLAYED,
    "colours": theme.ARROWS,
    "explained": EXPLAINED,
    "words": {
        "types": {kind: spoken(kind) for kind in ACTION_TYPES},
        "restarts": {restart: spoken(restart) for restart in RESTARTS},
        "heights": {"any": "any height", "ground": "on the ground", "low": "low", "high": "lofted"},
    },
}


def canvas(desk: Desk) -> None:
    route.desks[desk.opening] = desk
    state = ("original", "board", "teams", "inferred", "terms")
    data = CONSTANTS | msgspec.to_builtins({name: getattr(desk, name) for name in state})
    component("board")(
        key="canvas", data=data | {"address": route.PATH.format(opening=desk.opening)}
    )
