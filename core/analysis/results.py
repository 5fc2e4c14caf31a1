"""The tables that every page about players and teams works from."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd


@dataclass(frozen=True, eq=False)
class Results:
    """One or more datasets that one model valued. See `summaries` and `highlights`."""

    title: str
    country: str
    notice: str
    matches: pd.DataFrame
    appearances: pd.DataFrame
    team_matches: pd.DataFrame
    totals: pd.DataFrame
    highlights: pd.DataFrame

    @cached_property
    def teams(self) -> list[str]:
        return sorted(self.totals["team"].unique())

    @cached_property
    def roster(self) -> pd.DataFrame:
        """By `player_id`: names, minutes, and the team and position of most of his actions."""
        players = self.appearances.groupby("player_id").agg(
            player=("player", "last"), full_name=("full_name", "last"), minutes=("minutes", "sum")
        )
        for column in ("team", "position"):
            counts = self.totals.groupby(["player_id", column], as_index=False)["actions"].sum()
            usual = counts.sort_values("actions", kind="stable").groupby("player_id")[column].last()
            players[column] = usual.astype(str)
        return players.dropna(subset="team")

    @cached_property
    def matches_per_team(self) -> float:
        return float(self.totals.groupby("team")["match_id"].nunique().mean())
