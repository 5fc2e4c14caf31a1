"""Where a team, or a player, is strong and weak."""

import streamlit as st

import core
from core.analysis import players, zones
from core.analysis.selection import FEWEST_ACTIONS, Selection
from core.analysis.zoning import GRID, POSITIONAL
from core.data.vocabulary import ACTION_TYPES
from core.figures.charts import zone_chart
from core.figures.marks import ZONE_KEY
from core.wording import EXPLAINED
from dashboard import widgets
from dashboard.text import plain

VIEWS: dict[str, zones.Whose] = {
    "A team on the ball": "team",
    "What a team concedes": "opponent",
    "Team against team": "team",
    "A player": "player_id",
}
SCHEMES = {"Positional": POSITIONAL, "Grid": GRID}


results = widgets.pick_results(several=False)
with st.sidebar:
    view = st.radio("Show", list(VIEWS), key="show", bind="query-params")
    team = st.selectbox("Team", results.teams, key="team", bind="query-params")
    by, key, subject, rival = VIEWS[view], team, team, None
    if view == "Team against team":
        rival = st.selectbox(
            "Against", [t for t in results.teams if t != team], key="against", bind="query-params"
        )
    if by == "player_id":
        squad = results.roster.query("team == @team").sort_values("minutes", ascending=False)[
            "player"
        ]
        key = st.selectbox(
            "Player", squad.index.tolist(), format_func=squad.get, key="player", bind="query-params"
        )
        subject = squad.get(key, team)
    types = st.multiselect(
        "Action",
        ACTION_TYPES,
        format_func=widgets.in_words,
        key="types",
        placeholder="Any",
        bind="query-params",
    )
    scheme = SCHEMES[
        st.segmented_control(
            "Zones",
            list(SCHEMES),
            default="Positional",
            required=True,
            key="zones",
            bind="query-params",
        )
    ]
    adjusted = st.toggle(
        "Allow for role and opponent",
        key="adjusted",
        help=EXPLAINED["dv_adjusted"],
        bind="query-params",
        disabled=by == "opponent",
    )

selection = Selection(types=tuple(types))
totals, scope = selection.apply(results.totals), f"{selection.in_words} · {results.title}"
table = zones.zone_table(totals, scheme, by, adjusted=adjusted and by != "opponent")
shown = zones.zone_map(table, by, key, subject, scope, rival)
if shown.zones.empty:
    st.info(plain(f"{subject}: no such actions have a value. Try another kind."))
    st.stop()

widgets.heading(shown.finding, shown.sample)
downloads = st.container(horizontal=True, gap="xsmall")
left, right = st.columns([9, 5], gap="medium")
clicks = left.plotly_chart(
    zone_chart(shown, 410), config=widgets.STILL, on_select="rerun", selection_mode="points"
)
left.caption(ZONE_KEY)
picked = shown.zones.iloc[[point["point_index"] for point in clicks["selection"]["points"]]]
zone_name, best = "", None
with right:
    if picked.empty and (shown.conceded or shown.weak.empty):
        st.info("Click a zone to see who chooses best there.")
    else:
        zone_name, number = (shown.weak if picked.empty else picked)[["zone", "number"]].iloc[0]
        st.subheader(
            f"Best in the {zone_name}", anchor=False, help="Click another zone to change it."
        )
        best = players.leaderboard(results, totals[scheme.number(totals) == number], FEWEST_ACTIONS)
        if best.empty:
            st.info(f"Nobody has {FEWEST_ACTIONS} such actions there.")
        else:
            widgets.player_table(
                best.head(10), ["player", "team", "rating", "actions"], key=f"best-{number}"
            )
with downloads:
    name = f"{subject} zones"
    widgets.picture_downloads(name, lambda: core.zone_slide(shown, results.notice, zone_name, best))
    widgets.csv_download(name, shown.zones.drop(columns=["number", "variance"]), results.notice)
    widgets.team_report(st.session_state["chosen"][0], team)
st.caption(plain(results.notice))
