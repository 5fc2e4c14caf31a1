"""Teams' mean DV beside the real table."""

import streamlit as st

import core
from core.analysis import teams
from core.analysis.standings import is_lopsided
from core.figures import charts
from dashboard import widgets
from dashboard.text import plain

COLUMNS = [
    "dv_rank",
    "team",
    "dv",
    "final_position",
    "result",
    "places",
    *list(teams.MEASURES)[1:],
    "actions",
]

results = widgets.pick_results(several=False)
table = teams.team_table(results)
measures = teams.correlations(table)
widgets.heading(
    teams.finding(measures),
    f"{results.title} · {len(table)} teams, {table['actions'].sum():,} actions",
)
if is_lopsided(results.matches):
    st.warning("Teams have very different numbers of matches here, so this is not the real table.")
with st.container(horizontal=True, gap="xsmall"):
    widgets.picture_downloads(f"{results.title} table", lambda: core.table_slide(results))
    widgets.csv_download(f"{results.title} table", table, results.notice)

left, right = st.columns([3, 2], gap="medium")
left.plotly_chart(charts.table_chart(table), config=widgets.STILL)
if len(measures):
    axis = "Rank correlation with the table (95%)"
    chart = charts.interval_chart(
        measures["measure"], measures.iloc[:, 1:], axis, measures["measure"] == "DV"
    )
    right.plotly_chart(chart, config=widgets.STILL, height=340)
    right.caption("1 is the table's own order. Where intervals overlap, the lead may be chance.")
st.caption(plain(results.notice))
widgets.table(table, COLUMNS, height="content")
if "vaep" not in table and "obv" not in table:
    st.caption(teams.NO_POSSESSION_VALUE)
