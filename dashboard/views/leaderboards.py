"""Who chooses best?"""

import pandas as pd
import streamlit as st

import core
from core.analysis import players
from core.analysis.selection import FEWEST_ACTIONS, minimum_actions
from core.figures.charts import ratings_chart
from dashboard import access, filters, widgets
from dashboard.text import plain

CHARTED = 10
COLUMNS = [
    *("rank", "player", "team", "position", "rating", "rating_low", "rating_high", "dv_adjusted"),
    *("dv", "actions", "minutes", "age", "market_value", "contract_end"),
]


def compare(board: pd.DataFrame) -> None:
    names = dict(zip(board["player_id"].tolist(), board["player"].tolist(), strict=True))
    with st.popover("Compare"), st.form("compare", border=False):
        picked = st.multiselect(
            "Up to four players", names, list(names)[:3], names.__getitem__, max_selections=4
        )
        if st.form_submit_button("Show them side by side", type="primary") and picked:
            widgets.open_profile(*picked)


results = widgets.pick_results(several=True)
with st.sidebar:
    selection = filters.selection()
    usual = minimum_actions(selection, results.matches_per_team)
    teams = st.multiselect(
        "Team", results.teams, key="teams", placeholder="Any", bind="query-params"
    )
    left, right = st.columns(2, gap="xsmall")
    minimum = (
        left.number_input(
            "Fewest actions",
            FEWEST_ACTIONS,
            value=None,
            placeholder=str(usual),
            key="minimum",
            bind="query-params",
        )
        or usual
    )
    minutes = right.number_input("Fewest minutes", 0, step=90, key="minutes", bind="query-params")
    board = players.leaderboard(results, selection.apply(results.totals), minimum)
    board = board.assign(rank=board.index + 1)
    if not access.current.read_only:
        board = filters.with_club_facts(board, results)

top = st.container()
with st.container(horizontal=True, gap="xsmall"):
    search = st.text_input(
        "Search",
        key="search",
        placeholder="Search for a player",
        label_visibility="collapsed",
        bind="query-params",
    )
    board = players.narrowed(board, teams, minutes, search)
    scope = f"{selection.in_words} · {results.title} · at least {minimum} actions"
    if len(board) > 1:
        compare(board)
    if len(board):
        widgets.picture_downloads(
            scope, lambda: core.leaderboard_slide(board, scope, results.notice)
        )
        widgets.csv_download(scope, board, results.notice)

if board.empty:
    st.info("Nobody matches these filters. Try removing one, or asking for fewer actions.")
    with top:
        widgets.heading("Leaderboards", scope)
    st.stop()

with top:
    widgets.heading(players.how_sure(board), f"{scope}. Click a player to open his profile.")
widgets.player_table(board, COLUMNS, key="leaderboard")
st.caption(plain(results.notice))
leaders = board.head(CHARTED)
chart = ratings_chart(leaders, leaders["rating_low"] > 0)
for point in st.plotly_chart(
    chart, config=widgets.STILL, on_select="rerun", selection_mode="points"
)["selection"]["points"]:
    widgets.open_profile(leaders["player_id"].iloc[point["point_index"]])
