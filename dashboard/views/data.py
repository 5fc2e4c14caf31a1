"""The club's matches, and what has been made from them."""

import streamlit as st

from dashboard import access, widgets
from dashboard.data import adding, holdings, joblist, working
from dashboard.text import plain

if done := st.session_state.pop("done", ""):
    st.toast(plain(done))
if access.current.read_only:
    widgets.heading("Data", "This dashboard is read-only.")
    right = st.container()
else:
    widgets.heading("Data", "Everything that you add stays on this machine.")
    joblist.job_list()
    left, right = st.columns(2, gap="large")
    with left:
        working.folder_cards()
        st.subheader("Add matches", anchor=False)
        own, published = st.tabs(["Your own", "Open data"])
        with own:
            adding.own_matches()
        with published:
            adding.open_data()
with right:
    st.subheader("Datasets", anchor=False)
    holdings.dataset_cards()
    st.subheader("Models", anchor=False)
    holdings.model_cards()
