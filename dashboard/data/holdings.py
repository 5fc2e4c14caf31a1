"""The datasets and models: what each covers, and renaming and deleting them."""

from collections.abc import Callable

import streamlit as st

from core import coverage, tidying
from core.coverage import Coverage
from core.names import slug
from dashboard import access
from dashboard.data.attempt import attempt, confirmed, key
from dashboard.text import plain


def dataset_cards() -> None:
    for each in coverage.of_datasets():
        loses = "Its values and strategy results go. The provider's files stay."
        _card("dataset", each, loses, tidying.rename_dataset, tidying.delete_dataset)


def model_cards() -> None:
    for each in coverage.of_models():
        loses = "It would have to be trained again."
        _card("model", each, loses, tidying.rename_model, tidying.delete_model)


def _card(
    kind: str,
    shown: Coverage,
    loses: str,
    rename: Callable[[str, str], None],
    delete: Callable[[str], None],
) -> None:
    name = shown.name
    with st.container(border=True, horizontal=True, gap="xsmall", key=f"{kind}-{name}"):
        with st.container(gap="xsmall"):
            badges = " ".join(f":gray-badge[{badge}]" for badge in shown.badges)
            st.markdown(f"**{plain(name)}** {badges}")
            st.caption("  \n".join(map(plain, shown.lines)))
            if shown.warning:
                st.warning(plain(shown.warning))
            # The causes name files on this machine.
            if shown.gaps and not access.current.read_only:
                with st.expander(f"{len(shown.gaps)} skipped or incomplete"):
                    st.text("\n".join(shown.gaps))
        if shown.own and not access.current.read_only:
            form = key("rename", kind, name)
            with st.popover("Rename", key=form), st.form(f"{form}/form", border=False):
                new = slug(st.text_input("New name", name))
                if st.form_submit_button("Yes, rename it", type="primary"):
                    attempt(lambda: rename(name, new), f"{name} is now {new}.")
            confirmed("Delete", f"{kind}/{name}", f"Delete {name}? {loses}", lambda: delete(name))
