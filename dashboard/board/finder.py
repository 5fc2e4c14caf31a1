"""The sidebar that finds a real moment. The URL holds the dataset, match and moment."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core import moments
from core.data.vocabulary import ACTION_TYPES
from core.moments import Collection, Filter, MatchMoments
from core.wording import parse_clock, spoken
from dashboard.text import plain
from dashboard.widgets import choose

IN_ORDER, BEST, MISSED = "In order", "Best", "Missed"
LIST_NAMES = {IN_ORDER: "Moments", BEST: "Best decisions", MISSED: "Missed options"}


@dataclass(frozen=True)
class Found:
    """The open moment, and the list that it is browsed in."""

    match: MatchMoments
    moment: str
    listed: pd.DataFrame
    list_name: str

    @property
    def listed_here(self) -> pd.DataFrame:
        return self.listed[self.listed["match_id"] == self.match.match_id]


def go_to(**place: object) -> None:
    """Replace the URL's account of what is open."""
    st.query_params.from_dict({name: str(value) for name, value in place.items()})


def show(match: MatchMoments, moment: str) -> None:
    go_to(dataset=match.collection.name, match=match.match_id, moment=moment)


def find() -> Found:
    match = _match()
    wanted, everywhere = _filter(match)
    kind = st.segmented_control(
        "List",
        list(LIST_NAMES),
        default=IN_ORDER,
        required=True,
        key="list",
        width="stretch",
        on_change=_open_first,
        help="Best: clearly better than any other pass or shot. Missed: clearly worse than one.",
    )
    listed = wanted.apply(match.table)
    if kind != IN_ORDER:
        ids = match.collection.matches_of(wanted) if everywhere else [match.match_id]
        with st.spinner("Weighing every option…"):
            listed = moments.standouts(match.collection, ids, wanted, missed=kind == MISSED)

    asked = st.query_params.get("moment")
    still_listed = kind == IN_ORDER and asked in set(listed["event_id"])
    if st.session_state.pop("open_first", False) and len(listed) and not still_listed:
        _open_listed(match, listed, listed["event_id"].iloc[0])
        st.rerun()
    if asked and asked not in set(match.table["event_id"]):
        st.warning("This match has no such moment, so another is shown.")
        asked = None
    found = Found(match, asked or match.opener(), listed, LIST_NAMES[kind])
    _list(found, ranked=kind != IN_ORDER)
    _clock(match)
    if not asked:
        show(match, found.moment)
    return found


def _open_listed(match: MatchMoments, listed: pd.DataFrame, moment: str) -> None:
    """A moment from a ranked list opens with the alternative that put it there."""
    row = listed[listed["event_id"] == moment].iloc[0]
    go_to(dataset=match.collection.name, match=row["match_id"], moment=moment)
    if "gain" in row:
        st.query_params["compare"] = "1"


def _open_first() -> None:
    st.session_state["open_first"] = True


def _match() -> MatchMoments:
    collections = moments.collections()
    name = st.query_params.get("dataset", next(iter(collections)))
    if name not in collections:
        st.warning(plain(f"The matches of {name} are not on this machine."))
        name = next(iter(collections))
        go_to(dataset=name)
    collection: Collection = collections[name]
    titles = {name: each.title for name, each in collections.items()}
    choose("Competition", titles, name, lambda name: go_to(dataset=name))

    matches = collection.matches()
    options = {
        str(m): f"{row['title']} · {row['stage'] or row['date']}" for m, row in matches.iterrows()
    }
    match_id = st.query_params.get("match", next(iter(options)))
    if match_id not in options:
        st.warning(plain(f"{collection.title} has no match {match_id}."))
        match_id = next(iter(options))
        go_to(dataset=name)
    choose("Match", options, match_id, lambda match_id: go_to(dataset=name, match=match_id))
    return moments.open_match(collection, int(match_id))


def _filter(match: MatchMoments) -> tuple[Filter, bool]:
    def menu[T](label: str, options: Mapping[T, str], place: Any) -> T | None:
        chosen: T | None = place.selectbox(
            label,
            list(options),
            index=None,
            format_func=options.__getitem__,
            placeholder="Any",
            key=f"filter-{label}",
            on_change=_open_first,
        )
        return chosen

    table, (left, right) = match.table, st.columns(2, gap="xsmall")
    team = menu("Team", {team: team for team in sorted(table["team"].unique())}, left)
    players = Filter(team).apply(table).drop_duplicates("player_id").sort_values("player")
    player = menu("Player", dict(zip(players["player_id"], players["player"], strict=True)), right)
    kind = menu("Action", {kind: spoken(kind).capitalize() for kind in ACTION_TYPES}, left)
    zone = menu("Zone", {zone: zone.capitalize() for zone in moments.ZONES}, right)
    ranked = st.session_state.get("list", IN_ORDER) != IN_ORDER
    everywhere = (
        ranked
        and (team is not None or player is not None)
        and st.toggle(
            f"All of {'their' if player is None else 'his'} matches", on_change=_open_first
        )
    )
    return Filter(team, player, kind, zone), everywhere


def _list(found: Found, *, ranked: bool) -> None:
    listed, match = found.listed, found.match
    if listed.empty:
        st.info(
            "Nothing stands out with these filters." if ranked else "No moment fits these filters."
        )
        return
    ids, texts = listed["event_id"].tolist(), moments.describe(listed)
    if ranked:
        details = zip(texts, listed["opponent"], listed["gain"], strict=True)
        texts = [f"{gain:+.3f} · {text} v {opponent}" for text, opponent, gain in details]

    open_ = partial(_open_listed, match, listed)
    options = dict(zip(ids, texts, strict=True))
    choose("Moment", options, found.moment, open_, placeholder=f"{len(ids):,} to choose from")
    place = ids.index(found.moment) if found.moment in ids else -1
    with st.container(horizontal=True, gap="xsmall"):
        for label, step in (("Previous", max(place, 0) - 1), ("Next", place + 1)):
            beyond = not 0 <= step < len(ids)
            target = ids[0 if beyond else step]
            st.button(label, disabled=beyond, on_click=open_, args=(target,), width="stretch")


def _clock(match: MatchMoments) -> None:
    def jump() -> None:
        typed, st.session_state["clock"] = st.session_state["clock"], ""
        when = parse_clock(typed)
        if moment := when and match.nearest(*when):
            show(match, moment)
        elif typed:
            st.toast(plain(f"{typed} is not a time in this match. Try 63:05 or 45+2."))

    st.text_input("Match clock", key="clock", placeholder="63:05, or 45+2", on_change=jump)
