"""The leaderboard's sidebar. Every filter lives in the URL."""

import pandas as pd
import streamlit as st

from core import limits, pitch, scouting
from core.analysis.identities import match_players
from core.analysis.results import Results
from core.analysis.selection import PRESETS, Selection
from core.data.vocabulary import ACTION_TYPES, POSITIONS
from core.errors import TouchlineError
from dashboard.text import plain
from dashboard.widgets import choose, in_words

MENUS = {
    "positions": ("Position", POSITIONS[:-1]),
    "types": ("Action", ACTION_TYPES),
    "thirds": ("From", pitch.THIRDS),
    "lanes": ("Lane", pitch.LANES),
    "end_thirds": ("Aimed at", pitch.THIRDS),
}
PRESSURE = {"Under pressure": True, "Unpressed": False}
CLUB_LIMITS = {
    "age": "Age, at most",
    "market_value": "Market value, at most",
    "contract_end": "Contract ends by (year)",
}


def selection() -> Selection:
    presets = st.container()
    menus = {
        key: tuple(
            sorted(
                st.multiselect(
                    label,
                    options,
                    format_func=in_words,
                    key=key,
                    placeholder="Any",
                    bind="query-params",
                ),
                key=options.index,
            )
        )
        for key, (label, options) in MENUS.items()
    }
    pressure = st.segmented_control("Pressure", list(PRESSURE), key="pressure", bind="query-params")
    open_play = st.toggle("Open play only", key="open_play", bind="query-params")
    chosen = Selection(**menus, under_pressure=PRESSURE.get(pressure or ""), open_play=open_play)
    with presets:
        names = dict(zip(PRESETS, PRESETS, strict=True))
        choose("Ready-made lists", names, chosen.preset_name, _use_preset, placeholder="Choose one")
    return chosen


def _use_preset(name: str) -> None:
    for key in MENUS:
        st.session_state[key] = list(getattr(PRESETS[name][0], key))
    st.session_state.update(pressure=None, open_play=False, minimum=None)


def with_club_facts(board: pd.DataFrame, results: Results) -> pd.DataFrame:
    """Add the club's own columns and filter by them. A limit drops players that it lacks."""
    with st.expander("Your club's data"):
        st.file_uploader(
            "A CSV with player, and age, market value or contract end",
            key="club",
            max_upload_size=limits.CSV_BYTES // 10**6,
            on_change=_keep_club_file,
        )
        if problem := st.session_state.pop("club_problem", None):
            st.error(plain(problem))
        if not (rows := scouting.club_rows()):
            return board
        matched = match_players(rows, results.roster)
        st.caption(f"{len(matched.facts)} of your {len(rows)} players were found.")
        for label, names in (
            ("Not found", matched.unmatched),
            ("Ambiguous, so left out", matched.ambiguous),
        ):
            if names:
                st.caption(plain(f"{label}: {', '.join(names)}"))
        board = board.join(matched.facts, on="player_id")
        for fact in matched.facts:
            limit = st.number_input(CLUB_LIMITS[fact], 0, value=None, key=fact, bind="query-params")
            board = board if limit is None else board[board[fact] <= limit]
        st.button("Forget this file", on_click=scouting.save_club_file, args=(None,))
    return board


def _keep_club_file() -> None:
    if file := st.session_state["club"]:
        try:
            scouting.save_club_file(file.getvalue(), file.name)
        except TouchlineError as error:
            st.session_state["club_problem"] = str(error)
