"""The tactics board."""

from functools import partial

import streamlit as st

from core import boards
from dashboard.board import finder
from dashboard.board.canvas import canvas
from dashboard.board.desk import Desk
from dashboard.board.keeping import keep_row
from dashboard.text import plain
from dashboard.timeline.strip import timeline
from dashboard.widgets import choose

MATCHES, BOARDS = "Matches", "Boards"
BOARD_KINDS = ("starter", "saved", "imported")


def switch_source() -> None:
    """Go back to the moment that was open, or on to the first starter."""
    if st.session_state["source"] == BOARDS:
        st.session_state["last_moment"] = st.query_params.to_dict()
        finder.go_to(starter=next(iter(boards.starters())))
    else:
        finder.go_to(**st.session_state.get("last_moment", {}))


def moment_desk(found: finder.Found, desk: Desk | None) -> Desk:
    match, moment = found.match, found.moment
    compared = "compare" in st.query_params
    source = (match.collection, moment, compared)
    if desk and desk.source == source:
        return desk
    row = match.table.loc[match.row(moment)]
    board = match.with_alternative(moment) if compared else match.board(moment)
    return Desk(source, board, (row["team"], row["opponent"]), bool(row["target_inferred"]))


def named_desk(desk: Desk | None) -> Desk:
    starters, saved = boards.starters(), boards.saved_names()
    source = next((kind, st.query_params[kind]) for kind in BOARD_KINDS if kind in st.query_params)
    kind, name = source
    for label, option, names in (
        ("Starter boards", "starter", starters),
        ("Your boards", "saved", saved),
    ):
        choose(
            label,
            dict(zip(names, names, strict=True)),
            name if kind == option else None,
            lambda chosen, option=option: finder.go_to(**{option: chosen}),  # type: ignore[misc]
            placeholder="Choose one" if names else "None saved yet",
        )
    if desk and desk.source == source:
        return desk
    if kind == "saved" and name in saved:
        return Desk(source, boards.open_board(name))
    if kind != "starter" or name not in starters:
        st.warning("That board is not on this machine, so the pitch is empty.")
    return Desk(source, starters.get(name, boards.EMPTY))


on_boards = any(kind in st.query_params for kind in BOARD_KINDS)
st.session_state["source"] = BOARDS if on_boards else MATCHES
with st.sidebar:
    st.segmented_control(
        "Start from",
        (MATCHES, BOARDS),
        key="source",
        required=True,
        on_change=switch_source,
        width="stretch",
        label_visibility="collapsed",
    )
    found = None if on_boards else finder.find()
    previous = st.session_state.get("desk")
    desk = st.session_state["desk"] = (
        moment_desk(found, previous) if found else named_desk(previous)
    )

title = st.query_params.get("saved") or desk.original.title or "Imported board"
st.markdown(f"### {plain(title)}", anchors=False)
if found:
    timeline(found.match, found.listed_here, found.moment, partial(finder.show, found.match))
canvas(desk)
keep_row(desk, found)
