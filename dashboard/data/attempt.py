"""Buttons whose action may be refused."""

from collections.abc import Callable

import streamlit as st

from core.errors import TouchlineError
from dashboard.text import plain


def attempt(action: Callable[[], object], done: str = "") -> None:
    """Do it and redraw the page, or else say on the spot why not."""
    try:
        action()
    except TouchlineError as error:
        st.error(plain(str(error)))
    else:
        st.session_state["done"] = done
        # A new round of keys empties the forms and closes the popovers.
        st.session_state["round"] = st.session_state.get("round", 0) + 1
        st.rerun()


def key(*parts: str) -> str:
    return "/".join([*parts, str(st.session_state.get("round", 0))])


def confirmed(label: str, name: str, question: str, action: Callable[[], object]) -> None:
    """A button that asks before it destroys something."""
    with st.popover(label, key=key(label, name)):
        st.markdown(plain(question))
        if st.button(f"Yes, {label.lower()} it", key(label, name, "yes"), type="primary"):
            attempt(action)
