"""Mounting the drawing component."""

import msgspec
import streamlit as st

from core.data.frames import MAX_PLAYERS_A_SIDE
from core.data.vocabulary import ACTION_TYPES, RESTARTS
from core.dv.verdict import PLAYED, letter
from core.figures import theme
from core.wording import EXPLAINED, spoken
from dashboard.board.desk import MAX_ARROWS, Desk
from dashboard.component import component

KEY = "canvas"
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


@st.fragment
def canvas(desk: Desk) -> None:
    """Drawing reruns this fragment and nothing else."""
    desk.answer(st.session_state.get(KEY, {}).get("request"))
    state = ("opening", "original", "board", "teams", "inferred", "terms", "reply")
    data = CONSTANTS | msgspec.to_builtins({name: getattr(desk, name) for name in state})
    component("board")(key=KEY, data=data, on_request_change=lambda: None)
