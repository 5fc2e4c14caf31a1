"""The small tables that stand for a match once it is scored. Each has a `match_id` column."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from core.data.fixtures import Fixture
from core.data.match import Match
from core.data.vocabulary import SHOOT_OUT

type Summary = dict[str, pd.DataFrame]

# What cannot be worked out from the decisions alone.
PARTS = ("matches", "goals", "appearances")
TEAM_NEEDS = ["match_id", "team_id", "team", "opponent", "type", "outcome", "kept", "xg", "obv"]


def summarise(match: Match, valued: pd.DataFrame) -> Summary:
    """Each of `PARTS` for one match, given its valued decisions."""
    fixture, events, squads = match.fixture, match.events, match.players
    shoot_out = match.is_goal & (events["period"].to_numpy() == SHOOT_OUT)
    converted = events["team_id"].to_numpy()[shoot_out].tolist()
    penalties = [converted.count(team) for team in fixture.teams]
    players = squads[(squads["minutes"] > 0) | squads["player_id"].isin(valued["player_id"])]
    teams = players["team_id"].map(fixture.teams)
    return {
        "matches": result_row(fixture, penalties, len(valued), int(valued["dv"].count())),
        "goals": goal_table(match),
        "appearances": players.assign(team=teams, match_id=fixture.match_id),
    }


def result_row(
    fixture: Fixture, penalties: Sequence[int] = (0, 0), decisions: int = 0, valued: int = 0
) -> pd.DataFrame:
    """A match's row of `matches`. One that could not be read still counts in the league table."""
    counts = {"home_penalties": penalties[0], "away_penalties": penalties[1]}
    return pd.DataFrame([asdict(fixture) | counts | {"decisions": decisions, "valued": valued}])


def goal_table(match: Match) -> pd.DataFrame:
    """`event_id, period, seconds, team, player` for each goal before any shoot-out."""
    fixture, events = match.fixture, match.events
    rows = match.is_goal & (events["period"].to_numpy() < SHOOT_OUT)
    event_id, period, seconds, team_id, player_id, kind = (
        events[name].values[rows]
        for name in ("event_id", "period", "seconds", "team_id", "player_id", "type")
    )
    return pd.DataFrame(
        {
            **{"event_id": event_id, "period": period, "seconds": seconds},
            "team": pd.array([fixture.teams[team] for team in team_id], "str"),
            "player": pd.array(np.where(kind == "shot", match.names(player_id), "Own goal"), "str"),
            "match_id": fixture.match_id,
        }
    )


def team_matches(decisions: pd.DataFrame) -> pd.DataFrame:
    """Each team's `xg, passes, completed, obv` in each match, from the columns of `TEAM_NEEDS`."""
    passes = (decisions["type"] == "pass") & (decisions["outcome"] != "unknown")
    counted = decisions.assign(passes=passes, completed=passes & decisions["kept"])
    by_team = counted.groupby(["match_id", "team_id", "team", "opponent"])
    sums = by_team[["xg", "passes", "completed"]].sum()
    return sums.assign(obv=by_team["obv"].sum(min_count=1)).reset_index()
