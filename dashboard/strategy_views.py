"""The strategy page's views: a team, a moment in a match, and the whole league."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

import core
from core.analysis.strategy import league, matchday, sentences
from core.analysis.strategy.matchday import LEADS, MatchDay
from core.analysis.strategy.results import Strategies
from core.figures.strategy import charts, marks
from dashboard import widgets
from dashboard.text import plain

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SCORES = {words.capitalize(): lead for lead, words in reversed(LEADS.items())}


def team_view(dataset: str, results: Strategies, team: str) -> None:
    others = [each for each in sorted(results.teams.index) if each != team]
    rival = st.sidebar.selectbox(
        "Compare with", others, None, key="compare", placeholder="The league", bind="query-params"
    )
    teams = [team, rival] if rival else [team]
    widgets.heading(sentences.finding(results, team, rival), results.sample_of(*teams))
    with st.container(horizontal=True, gap="xsmall", key="bars"):
        _downloads(
            f"{' v '.join(teams)} strategy",
            lambda: core.weights_slide(results, team, rival),
            sentences.weight_rows(results, teams),
            results,
        )
        widgets.team_report(dataset, team)
    st.plotly_chart(charts.weights_chart(results, team, rival), config=widgets.STILL)
    _notes(marks.WEIGHT_AXIS[results.method], sentences.MEANING[results.method])
    _notes(sentences.STAND_IN_NOTE * results.stand_in)

    st.subheader(plain(matchday.shots_finding(results, team, rival)), anchor=False)
    counts = [matchday.shots_by_score(results, each).assign(team=each) for each in teams]
    with st.container(horizontal=True, gap="xsmall", key="scores"):
        _downloads(
            f"{' v '.join(teams)} shots by score",
            lambda: core.scores_slide(results, team, rival),
            pd.concat(counts).reset_index(),
            results,
        )
    st.plotly_chart(charts.scores_chart(results, team, rival), config=widgets.STILL)
    _notes(marks.SCORES_NOTE)


def match_day_view(results: Strategies, team: str) -> None:
    others = [each for each in sorted(results.teams.index) if each != team]
    venues = sorted(results.spells["venue"].str.capitalize().unique(), reverse=True)
    with st.sidebar:
        opponent = st.selectbox("Opponent", others, key="opponent", bind="query-params")
        venue = st.radio("Venue", venues, key="venue", horizontal=True, bind="query-params")
        score = st.selectbox(
            "Score", list(SCORES), list(SCORES).index("Level"), key="score", bind="query-params"
        )
        minute = st.slider("Minute", 0, 90, 60, key="minute", bind="query-params")
    moment = MatchDay(results, team, opponent, venue.lower(), SCORES[score], minute)
    widgets.heading(moment.finding, moment.situation)
    with st.container(horizontal=True, gap="xsmall"):
        _downloads(
            f"{team} v {opponent} match day",
            lambda: core.match_day_slide(moment),
            moment.table.assign(**moment.inputs),
            results,
        )
    st.plotly_chart(charts.match_day_chart(moment), config=widgets.STILL)
    _notes(*moment.evidence)


def league_view(results: Strategies) -> None:
    verdict = league.verdict(results)
    widgets.heading(verdict.finding, results.sample)
    st.markdown(plain(f"{league.CLAIM} {verdict.evidence}"))
    _league_downloads("ranges", league.ranges(results), results)
    st.plotly_chart(charts.ranges_chart(results), config=widgets.STILL)
    _notes(sentences.MEANING[results.method], sentences.STAND_IN_NOTE * results.stand_in)

    st.subheader(plain(league.grid_finding(results)), anchor=False)
    _league_downloads("weights", league.weight_grid(results).reset_index(), results)
    st.plotly_chart(charts.grid_chart(results), config=widgets.STILL)
    _notes(league.GRID_KEYS[results.method])

    st.subheader(plain(league.correlation_finding(results)), anchor=False)
    _league_downloads("correlations", results.correlations, results)
    st.plotly_chart(charts.correlation_chart(results), config=widgets.STILL)
    _notes(league.correlation_note())

    if len(rewards := league.rewards_and_goals(results)):
        st.subheader(plain(league.reward_finding(results)), anchor=False)
        _league_downloads("rewards", rewards, results)
        for column, policy in zip(st.columns(2, gap="medium"), league.GOALS, strict=True):
            column.plotly_chart(charts.reward_chart(results, policy), config=widgets.STILL)
        _notes(league.reward_note(results))
    _notes(sentences.quality_note(results))


def _notes(*lines: str) -> None:
    if text := " ".join(filter(None, lines)):
        st.caption(plain(text))


def _downloads(
    name: str, figure: Callable[[], Figure], rows: pd.DataFrame, results: Strategies
) -> None:
    name += " by the paper" * results.published
    widgets.picture_downloads(name, figure)
    widgets.csv_download(name, rows, results.notice)


def _league_downloads(topic: str, rows: pd.DataFrame, results: Strategies) -> None:
    def figure() -> Figure:
        from core.figures.strategy.league_slides import SLIDES

        return SLIDES[topic](results)

    with st.container(horizontal=True, gap="xsmall", key=topic):
        _downloads(f"{results.title} {topic}", figure, rows, results)
