"""What each team plays for: reward weights, a match-day panel, and the paper's results."""

import streamlit as st

from core import datasets, strategies
from core.girl.vocabulary import Method
from dashboard import strategy_views, widgets
from dashboard.text import plain

TEAM, MATCH_DAY, LEAGUE = VIEWS = ("A team", "Match day", "The league")
METHODS: dict[str, Method] = {"Touchline's": "default", "The paper's": "paper"}

entries = {entry.name: entry for entry in strategies.shelf.readable()}
if not entries:
    st.info("There are no strategy results yet. This command makes them from a folder of matches:")
    st.code("touchline strategy FOLDER", language=None)
    st.stop()

name = st.query_params.get("league") or st.session_state.get("league_shown")
if name not in entries:
    if name:
        st.warning(plain(f"There are no strategy results for {name} on this machine."))
    # The club's own results come before the shipped ones.
    name = min(entries, key=lambda each: entries[each].shipped)
st.session_state["league_shown"] = name
if st.query_params.get("league") != name:
    st.query_params["league"] = name

with st.sidebar:
    labels = {each: datasets.label(entry) for each, entry in entries.items()}
    widgets.choose("Competition", labels, name, lambda each: st.query_params.update(league=each))
    view = st.radio("Show", VIEWS, key="show", bind="query-params")
    method: Method = "default"
    if view != MATCH_DAY:
        offered = [k for k, each in METHODS.items() if each in strategies.methods_in(entries[name])]
        how = "`touchline strategy FOLDER --method paper` adds the weights as published."
        method = METHODS[
            st.radio(
                "Weights",
                offered,
                key="method",
                help=None if len(offered) > 1 else how,
                bind="query-params",
            )
        ]
    results = strategies.strategy_results(name, method)
    teams = sorted(results.teams.index)
    team = st.selectbox(
        "Team",
        teams,
        teams.index(results.teams.index[0]),
        key="team",
        disabled=view == LEAGUE,
        bind="query-params",
    )

if view == TEAM:
    strategy_views.team_view(name, results, team)
elif view == MATCH_DAY:
    strategy_views.match_day_view(results, team)
else:
    strategy_views.league_view(results)
manifest = entries[name].manifest
if problems := [
    *(f"Skipped {cause}" for cause in manifest.skipped.values()),
    *manifest.warnings.values(),
]:
    with st.expander(f"Notes on {len(problems)} of the matches"):
        st.text("\n".join(problems))
st.caption(plain(results.notice))
