"""Bringing matches in: a zip, a folder on this machine, or a download."""

from pathlib import PurePath

import streamlit as st

from core import chores, fetching, folders
from core.data.publishers import WYSCOUT, OpenDataset
from core.data.statsbomb.folder import roots
from core.errors import TouchlineError
from core.folders import MatchFolder
from core.names import slug
from dashboard import access
from dashboard.data.attempt import attempt, key
from dashboard.text import plain

TERMS = {"The club's licensed data": True, "Open data": False}


def score_if_possible(folder: MatchFolder) -> None:
    if any(any(root.glob("three-sixty/*")) for root in roots(folder.path)):
        chores.score(folder, chores.usual_model(folder))


def own_matches() -> None:
    with st.form(key("add"), border=False):
        zipped = st.file_uploader("A zip of StatsBomb or Wyscout files", "zip")
        # Visitors from the network must not learn what is on this machine's disk.
        path = "" if access.current.share else st.text_input("Or a folder on this machine")
        typed = st.text_input("Name", placeholder="By default, the zip's or the folder's")
        terms = st.radio("These matches are", list(TERMS), index=None, horizontal=True)

        def add() -> None:
            if bool(zipped) == bool(path.strip()):
                raise TouchlineError("Give either a zip or a folder")
            if terms is None:
                raise TouchlineError("Say whether these matches are licensed or open data")
            name = slug(typed or PurePath(zipped.name if zipped else path).stem) or "matches"
            if zipped:
                added = folders.add_zip(name, zipped, zipped.name, licensed=TERMS[terms])
            else:
                added = folders.add_folder(name, path, licensed=TERMS[terms])
            score_if_possible(added)

        if st.form_submit_button("Add", type="primary"):
            with st.spinner("Reading…"):
                attempt(add, "The matches were added.")


def open_data() -> None:
    if "open_data" not in st.session_state:
        st.caption("StatsBomb and Wyscout publish some matches free. Listing them goes online.")
        if st.button("List the open datasets"):
            with st.spinner("Asking StatsBomb…"):
                st.session_state["open_data"] = _listing()
            st.rerun()
        return
    datasets, problem = st.session_state["open_data"]
    if problem:
        st.warning(plain(f"StatsBomb's list is missing. {problem}"))
        st.button("Ask again", on_click=st.session_state.pop, args=("open_data",))
    dataset = st.selectbox("Dataset", datasets, format_func=_label)
    st.info(plain(dataset.terms))
    agreed = st.checkbox("I accept these terms", key=key("terms", dataset.provider))
    if st.button("Download", type="primary", disabled=not agreed):
        attempt(lambda: chores.download(dataset))


def _listing() -> tuple[list[OpenDataset], str]:
    try:
        return fetching.open_datasets(), ""
    except TouchlineError as error:
        return WYSCOUT, str(error)


def _label(dataset: OpenDataset) -> str:
    holds = "with 360 frames" if dataset.frames else "no frames, so strategy only"
    return f"{dataset.title} · {dataset.provider} · {holds}"
