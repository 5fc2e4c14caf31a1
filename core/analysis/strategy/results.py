"""The tables that the strategy page works from."""

from dataclasses import dataclass

import pandas as pd

from core.girl.vocabulary import Method


@dataclass(frozen=True, eq=False)
class Strategies:
    """One dataset's strategy results, with one method's `weights`, `rewards` and `quality`.

    Attributes
    ----------
    methods
        The methods whose results the dataset has.
    stand_in
        Player intention is attacking tendency, for want of market values.
    teams
        By team, in the order of the table. See `tables.team_table`.
    """

    title: str
    notice: str
    method: Method
    methods: tuple[Method, ...]
    stand_in: bool
    teams: pd.DataFrame
    weights: pd.DataFrame
    rewards: pd.DataFrame
    quality: pd.DataFrame
    correlations: pd.DataFrame
    spells: pd.DataFrame
    chances: pd.DataFrame

    @property
    def published(self) -> bool:
        return self.method == "paper"

    @property
    def sample(self) -> str:
        teams = self.teams
        return (
            f"{self.title} · {len(teams)} teams, {teams['matches'].sum() // 2} matches, "
            f"{teams['possessions'].sum():,} possessions"
        ) + " · by the paper's method" * self.published

    def sample_of(self, *teams: str) -> str:
        counts = self.teams.loc[list(teams), ["matches", "possessions"]].to_numpy()
        sizes = (
            f"{matches} matches, {possessions:,} possessions" for matches, possessions in counts
        )
        return " · ".join([self.title, " against ".join(sizes)])

    def of(self, team: str) -> pd.DataFrame:
        """A team's weights, by feature."""
        return self.weights[self.weights["team"] == team].set_index("feature")
