"""The scout's shortlist."""

import streamlit as st

from core import scouting
from core.analysis.profiles import everyone
from dashboard import widgets
from dashboard.text import plain

results = widgets.pick_results(several=True)
listed = scouting.shortlist_table(everyone(results))
widgets.heading(
    "Shortlist",
    f"Figures are for all actions in {results.title}. Click a player to change his note.",
)
if listed.empty:
    st.info(
        "Nobody is on it yet. Open a player from the leaderboards, and save him here with a note."
    )
    st.stop()

columns = ["player", "team", "position", "rating", "rating_low", "rating_high", "actions", "note"]
widgets.player_table(listed, columns, key="shortlist")
with st.container(horizontal=True, gap="xsmall"):
    widgets.csv_download("shortlist", listed, results.notice)
    with st.popover("Remove a player"):
        for row in listed.itertuples():
            st.button(
                plain(row.player),
                f"remove-{row.player_id}",
                on_click=scouting.set_listed,
                args=(row.player_id, None),
            )
st.caption(plain(results.notice))
