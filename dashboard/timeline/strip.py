"""Mounting the timeline."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from core.moments import MatchMoments, describe
from core.wording import PERIOD_STARTS, PERIODS, clock, spoken
from dashboard.component import component

KEY = "timeline"


def timeline(
    match: MatchMoments, listed: pd.DataFrame, moment: str, show: Callable[[str], None]
) -> None:
    """Ticks mark the `listed` moments, and a click on the strip opens the nearest of them."""
    table, row = match.table, match.row(moment)
    now = table.loc[row]
    chain = match.decisions.table.query("possession == @now.possession")
    neighbours = [None, *table["event_id"].tolist(), None]
    place = neighbours.index(moment)

    def go() -> None:
        if where := st.session_state[KEY]["go"]:
            among = None if where.get("goal") else listed
            if found := where.get("moment") or match.nearest(
                where["period"], where["seconds"], among
            ):
                show(found)

    data = {
        "now": {"moment": moment, "period": int(now["period"]), "seconds": float(now["seconds"])},
        "before": neighbours[place - 1],
        "after": neighbours[place + 1],
        "periods": _periods(match, listed),
        "possession": [
            {
                "moment": link["event_id"] if link["has_frame"] else None,
                "text": f"{link['player']} {spoken(link['type'])}",
                "title": title + " (no frame)" * (not link["has_frame"]),
            }
            for link, title in zip(chain.to_dict("records"), describe(chain), strict=True)
        ],
    }
    component("timeline")(key=KEY, data=data, on_go_change=go)


def _periods(match: MatchMoments, listed: pd.DataFrame) -> list[dict[str, Any]]:
    at_home = match.goals["team"] == match.home
    scores = at_home.cumsum().astype(str) + "-" + (~at_home).cumsum().astype(str)
    goals = match.goals.assign(score=scores).to_dict("records")
    lengths = match.decisions.table.groupby("period")["seconds"].max() + 10
    return [
        {
            "number": period,
            "name": PERIODS[period],
            "start": PERIOD_STARTS[period],
            "length": length,
            "moments": listed.loc[listed["period"] == period, "seconds"]
            .astype(int)
            .unique()
            .tolist(),
            "goals": [
                {
                    "seconds": goal["seconds"],
                    "score": goal["score"],
                    "title": f"Goal: {goal['player']}, {clock(period, goal['seconds'])}",
                }
                for goal in goals
                if goal["period"] == period
            ],
        }
        for period, length in zip(lengths.index.tolist(), lengths.tolist(), strict=True)
    ]
