"""The sign-in page, which stands in for every other when the club has asked for it."""

import streamlit as st

from dashboard import access
from dashboard.text import plain


def admitted() -> bool:
    sign_in = access.current.sign_in
    return sign_in is None or (bool(st.user.is_logged_in) and sign_in.admits(st.user.to_dict()))


def ask() -> None:
    st.header("This dashboard is the club's own", anchor=False)
    if st.user.is_logged_in:
        st.error(plain(f"{st.user.get('email', 'That account')} is not on the club's list."))
    st.button("Sign in", type="primary", on_click=st.login)
