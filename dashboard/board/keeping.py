"""Saving, importing and exporting what is on the board."""

import streamlit as st

import core
from core import boards
from core.dv.boardfile import board_json, parse_boards
from core.errors import BoardError, TouchlineError
from core.wording import PERIOD_STARTS, PERIODS, parse_video_time
from dashboard import access
from dashboard.board.desk import Desk
from dashboard.board.finder import Found, go_to
from dashboard.text import plain
from dashboard.widgets import download, picture_downloads


def keep_row(desk: Desk, found: Found | None) -> None:
    name = desk.original.title or "board"
    with st.container(horizontal=True, gap="xsmall"):
        if not access.current.read_only:
            _save(desk)
        _import()
        picture_downloads(name, desk.figure)
        download(name, "json", lambda: board_json(desk.board))
        if found:
            _video(found)


def _save(desk: Desk) -> None:
    with st.popover("Save board"), st.form("save", border=False):
        name = st.text_input("Name", max_chars=boards.LONGEST_NAME)
        replace = st.checkbox("Replace a board of that name")
        if st.form_submit_button("Save", type="primary"):
            try:
                boards.save_board(name, desk.board, replace=replace)
                st.success("Saved. It is under Boards in the sidebar.")
            except TouchlineError as error:
                st.error(plain(str(error)))


def _import() -> None:
    def load() -> None:
        if file := st.session_state["upload"]:
            try:
                board, *others = parse_boards(file.getvalue(), file.name)
                if others:
                    raise BoardError(f"{file.name}: holds {len(others) + 1} boards; import one")
                try:
                    core.value(board)
                    st.session_state["desk"] = Desk(("imported", file.file_id), board)
                except TouchlineError as error:
                    raise BoardError(f"{file.name}: {error}") from error
                go_to(imported=file.file_id)
            except TouchlineError as error:
                st.session_state["import_problem"] = str(error)

    with st.popover("Import"):
        st.file_uploader("A board as JSON", key="upload", on_change=load, max_upload_size=1)
        if problem := st.session_state.pop("import_problem", None):
            st.error(plain(f"{problem}. The board is as it was."))


def _video(found: Found) -> None:
    clips = found.listed_here
    with st.popover("Video clips", disabled=clips.empty):
        st.caption(
            f"This match's {len(clips):,} listed moments. Where does each half start in your video?"
        )
        typed = {
            period: st.text_input(
                PERIODS[period],
                f"{PERIOD_STARTS[period]}:00",
                key=f"offset-{found.match.match_id}-{period}",
            )
            for period in sorted(found.match.table["period"].unique().tolist())
        }
        offsets = {
            period: at
            for period, text in typed.items()
            if (at := parse_video_time(text)) is not None
        }
        if len(offsets) < len(typed):
            st.error("Type each start as minutes and seconds, such as 47:30, or as 1:02:15.")
            return

        def xml() -> bytes:
            from core.sportscode import sportscode_xml

            return sportscode_xml(clips, found.list_name, offsets, found.match.collection.notice)

        download(f"{found.match.title} {found.list_name}", "xml", xml, "Sportscode XML")
