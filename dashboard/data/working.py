"""Each folder of matches, and the jobs that can be run on it."""

import streamlit as st

from core import chores, extra, folders, store
from core.data.sources import find_sources
from core.errors import TouchlineError
from core.folders import MatchFolder
from core.names import slug
from core.wording import counted
from dashboard import access
from dashboard.data.adding import score_if_possible
from dashboard.data.attempt import attempt, confirmed, key
from dashboard.text import plain


def folder_cards() -> None:
    known = folders.known()
    if known:
        st.subheader("Your matches", anchor=False)
    for folder in known:
        with st.container(border=True, gap="xsmall"):
            _card(folder, known)
    if known and not extra.installed():
        st.info("Training and strategies need the train extra. Run this once, in a terminal:")
        st.code(extra.install_command(), language=None, wrap_lines=True)


def _card(folder: MatchFolder, known: list[MatchFolder]) -> None:
    name, provider = folder.name, None
    st.markdown(f"**{plain(name)}** :gray-badge[{'licensed' if folder.licensed else 'open data'}]")
    try:
        seasons = find_sources(folder.path)
        provider = seasons[0].provider
        parts = [f"{s.title}, {counted(len(s.fixtures), 'match')}" for s in seasons]
        place = [folder.elsewhere] if folder.elsewhere and not access.current.share else []
        st.caption(plain(" · ".join([provider, *parts, *place])))
    except TouchlineError as error:
        st.error(plain(str(error)))
    with st.container(horizontal=True, gap="xsmall"):
        if provider == "StatsBomb":
            _scoring(folder)
            _training(folder, known)
        if provider and st.button("Recover strategies", name, disabled=not extra.installed()):
            attempt(lambda: chores.recover_strategies(folder))
        if not folder.elsewhere:
            _matchday(folder)
        fate = "stay where they are" if folder.elsewhere else "are deleted"
        question = f"Remove {name}? Its files {fate}. Datasets made from them are kept."
        confirmed("Remove", name, question, lambda: folders.remove(name))


def _scoring(folder: MatchFolder) -> None:
    with st.popover("Score", key=key("score", folder.name)):
        models, usual = store.models.names(), chores.usual_model(folder)
        models.sort(key=lambda model: model != usual)
        model = st.selectbox("Model", models, key=key("model", folder.name))
        st.caption("Only new and changed matches are worked on.")
        if st.button("Start scoring", key("start-scoring", folder.name), type="primary"):
            attempt(lambda: chores.score(folder, model))


def _training(folder: MatchFolder, known: list[MatchFolder]) -> None:
    form = key("train", folder.name)
    opened = st.popover("Train", key=form, disabled=not extra.installed())
    with opened, st.form(f"{form}/form", border=False):
        model = st.text_input("The model's name", store.OWN_MODEL)
        others = {each.name: each for each in known if each != folder}
        also = st.multiselect("Also train on", list(others)) if others else []
        st.caption("It replaces a model of that name. 100 matches take about 15 minutes.")
        if st.form_submit_button("Start training", type="primary"):
            attempt(lambda: chores.train([folder, *(others[each] for each in also)], slug(model)))


def _matchday(folder: MatchFolder) -> None:
    with st.popover("Add a matchday", key=key("matchday", folder.name)):
        label = "A zip of the new matches, or of the whole season"
        if zipped := st.file_uploader(label, "zip", key=key("zip", folder.name)):
            attempt(
                lambda: score_if_possible(
                    folders.add_zip(folder.name, zipped, zipped.name, licensed=folder.licensed)
                ),
                "The matches were added.",
            )
