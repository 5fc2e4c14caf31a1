"""The small tables that stand for a match once it is scored. Each has a `match_id` column."""

from collections.abc import Sequence
from dataclasses import asdict

import pandas as pd

from core.analysis.adjusted import adjusted_totals
from core.analysis.totals import totals
from core.data.fixtures import Fixture
from core.data.match import SHOOT_OUT, Match

PARTS = ("matches", "goals", "appearances", "team_matches", "totals")


def summarise(match: Match, valued: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each of `PARTS` for one match, given its valued decisions."""
    fixture = match.fixture
    goals = match.goals()
    shoot_out = goals.loc[goals["period"] == SHOOT_OUT, "team_id"]
    penalties = [int((shoot_out == team).sum()) for team in fixture.teams]
    result = result_row(fixture, penalties, len(valued), int(valued["dv"].count()))
    players = match.players[
        (match.players["minutes"] > 0) | match.players["player_id"].isin(valued["player_id"])
    ]
    tables = {
        "matches": result,
        "goals": goal_table(match),
        "appearances": players.assign(team=players["team_id"].map(fixture.teams)),
        "team_matches": _team_matches(valued),
        "totals": totals(valued),
    }
    return {part: table.assign(match_id=fixture.match_id) for part, table in tables.items()}


def result_row(
    fixture: Fixture, penalties: Sequence[int] = (0, 0), decisions: int = 0, valued: int = 0
) -> pd.DataFrame:
    """A match's row of `matches`. One that could not be read still counts in the league table."""
    counts = {"home_penalties": penalties[0], "away_penalties": penalties[1]}
    return pd.DataFrame([asdict(fixture) | counts | {"decisions": decisions, "valued": valued}])


def goal_table(match: Match) -> pd.DataFrame:
    """`event_id, period, seconds, team, player` for each goal before any shoot-out."""
    goals = match.goals().query(f"period < {SHOOT_OUT}")
    scorers = goals["player_id"].map(match.players.set_index("player_id")["player"])
    return goals[["event_id", "period", "seconds"]].assign(
        team=goals["team_id"].map(match.fixture.teams).astype(str),
        player=scorers.astype(str).where(goals["type"] == "shot", "Own goal"),
    )


def finish(tables: dict[str, pd.DataFrame], team_vaep: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Add what depends on the whole dataset, or on the model's training."""
    team_matches = tables["team_matches"].drop(columns="vaep", errors="ignore")
    return tables | {
        "totals": adjusted_totals(tables["totals"]),
        "team_matches": team_matches.merge(team_vaep, on=["match_id", "team_id"], how="left"),
    }


def _team_matches(decisions: pd.DataFrame) -> pd.DataFrame:
    passes = (decisions["type"] == "pass") & (decisions["outcome"] != "unknown")
    counted = decisions.assign(passes=passes, completed=passes & decisions["kept"])
    by_team = counted.groupby(["team_id", "team", "opponent"])
    sums = by_team[["xg", "passes", "completed"]].sum()
    return sums.assign(obv=by_team["obv"].sum(min_count=1)).reset_index()
