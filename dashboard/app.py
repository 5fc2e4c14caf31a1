"""The app's frame: its look, its pages, and how a user's mistake is shown."""

from pathlib import Path

import streamlit as st

from core.errors import TouchlineError
from dashboard import access, gate, warming
from dashboard.text import plain

HERE = Path(__file__).parent

st.set_page_config(page_icon=HERE / "icon.svg", layout="wide")
st.logo(HERE / "logo.svg", icon_image=HERE / "icon.svg", size="large")
st.html(HERE / "app.css")
admitted = gate.admitted()
warming.wait()
page = st.navigation(
    [
        st.Page("views/board.py", title="Tactics board", default=True),
        st.Page("views/leaderboards.py", title="Leaderboards"),
        st.Page("views/player.py", title="Player"),
        *[st.Page("views/shortlist.py", title="Shortlist")] * (not access.current.read_only),
        st.Page("views/tables.py", title="League table"),
        st.Page("views/zones.py", title="Zones"),
        st.Page("views/strategy.py", title="Strategy"),
        st.Page("views/data.py", title="Data"),
        st.Page("views/quality.py", title="How good is it?"),
    ],
    position="top" if admitted else "hidden",
)
st.set_page_config(page_title=f"{page.title} · Touchline")
if not admitted:
    gate.ask()
    st.stop()
try:
    page.run()
except TouchlineError as error:
    st.error(plain(str(error)))
