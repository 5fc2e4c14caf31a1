"""One player against the others in his position."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from core.analysis import intervals, zones
from core.analysis.players import leaderboard
from core.analysis.results import Results
from core.analysis.selection import (
    DEFENSIVE,
    FEWEST_ACTIONS,
    FINAL,
    MIDDLE,
    Selection,
    minimum_actions,
)
from core.analysis.zoning import POSITIONAL
from core.wording import clock, counted, spoken

STRENGTHS = {
    "Passing": Selection(types=("pass",)),
    "Carrying": Selection(types=("carry", "take_on")),
    "Under pressure": Selection(under_pressure=True),
    "In time and space": Selection(under_pressure=False),
    "Own third": Selection(thirds=(DEFENSIVE,)),
    "Middle third": Selection(thirds=(MIDDLE,)),
    "Final third": Selection(thirds=(FINAL,)),
    "Passes into attack": Selection(types=("pass",), end_thirds=(FINAL,)),
}


@lru_cache(maxsize=4)
def _ratings(results: Results) -> pd.DataFrame:
    boards = {
        name: leaderboard(results, selection.apply(results.totals), FEWEST_ACTIONS)
        for name, selection in STRENGTHS.items()
    }
    ratings = {name: board.set_index("player_id")["rating"] for name, board in boards.items()}
    return pd.DataFrame(ratings).reindex(results.roster.index)


@lru_cache(maxsize=4)
def everyone(results: Results) -> pd.DataFrame:
    """The leaderboard of all actions, by `player_id`."""
    return leaderboard(results, results.totals).set_index("player_id")


@lru_cache(maxsize=4)
def _zone_table(results: Results, by: zones.Whose) -> pd.DataFrame:
    # A player's raw DV in a zone mostly shows what his role is there.
    return zones.zone_table(results.totals, POSITIONAL, by, adjusted=by == "player_id")


@dataclass(frozen=True)
class Profile:
    """What there is to say about one player."""

    results: Results
    player_id: int

    @cached_property
    def summary(self) -> pd.Series:
        """His row of the leaderboard of all actions."""
        return everyone(self.results).loc[self.player_id]

    @property
    def name(self) -> str:
        return str(self.summary["player"])

    @property
    def role(self) -> str:
        row = self.summary
        seen = f"{counted(row['actions'], 'action')} in {counted(row['matches'], 'match')}"
        return f"{row['team']} · {spoken(row['position'])} · {seen}"

    @property
    def sample(self) -> str:
        return f"{self.role} · {self.results.title}"

    @cached_property
    def totals(self) -> pd.DataFrame:
        return self.results.totals[self.results.totals["player_id"] == self.player_id]

    @cached_property
    def peers(self) -> pd.Index:
        """The regulars in his position, and himself."""
        table = everyone(self.results)
        regular = table["actions"] >= minimum_actions(Selection(), self.results.matches_per_team)
        alike = regular & (table["position"] == self.summary["position"])
        return table.index[alike | (table.index == self.player_id)]

    @cached_property
    def percentiles(self) -> pd.Series:
        """His place among `peers` for each of `STRENGTHS`, or NaN where he has too few actions."""
        ratings = _ratings(self.results).loc[self.peers]
        return (100 * (ratings.rank() - 0.5) / ratings.count()).loc[self.player_id]

    @property
    def finding(self) -> str:
        known = self.percentiles.dropna()
        if known.empty:
            return f"{self.name}: too few actions to rate"
        return (
            f"{self.name}'s strongest suit: {known.idxmax().lower()}, ahead of {known.max():.0f}% "
            f"of {spoken(self.summary['position'])}s"
        )

    def by(self, *keys: str) -> pd.DataFrame:
        """His `actions`, mean `dv` and mean `dv_adjusted` for each value of these columns."""
        sums = self.totals.groupby(list(keys))[["actions", "dv", "dv_adjusted"]].sum()
        means = {name: sums[name] / sums["actions"] for name in ("dv", "dv_adjusted")}
        return sums.assign(**means).reset_index()

    def match_by_match(self) -> pd.DataFrame:
        dates = self.results.matches[["match_id", "date"]]
        return self.by("match_id", "opponent").merge(dates).sort_values("date")

    def zone_map(self) -> zones.ZoneMap:
        table = _zone_table(self.results, "player_id")
        return zones.zone_map(table, "player_id", self.player_id, self.name, self.results.title)

    def teammates(self) -> pd.DataFrame:
        """His team's leaderboard, with him in it however little he played."""
        table = everyone(self.results).reset_index()
        listed = (table["actions"] >= FEWEST_ACTIONS) | (table["player_id"] == self.player_id)
        return table[listed & (table["team"] == self.summary["team"])]

    def decisions(self, *, best: bool) -> pd.DataFrame:
        """His five best or worst decisions, each with a `text` that names it."""
        rows = self.results.highlights.query("player_id == @self.player_id")
        rows = rows[(rows["dv_adjusted"] > 0) == best].sort_values(
            "dv_adjusted", ascending=not best
        )
        texts = [
            f"{row.dv_adjusted:+z.2f} · {spoken(row.type)} v {row.opponent}, "
            f"{clock(row.period, row.seconds)}"
            for row in rows.itertuples()
        ]
        return rows.assign(text=texts).head(5)

    def similar(self, count: int = 5) -> pd.DataFrame:
        """The peers who are nearest in their strengths, and in where and how they use the ball."""
        totals = self.results.totals[self.results.totals["player_id"].isin(self.peers)]
        totals = totals.assign(third=totals["column"] // 2)
        style = totals.pivot_table("actions", "player_id", ["third", "type"], "sum", fill_value=0)
        blocks = _ratings(self.results).loc[self.peers], style.div(style.sum(axis=1), axis=0)
        gap = pd.Series(0.0, self.peers)
        for block in blocks:
            centred = (block - block.mean()).fillna(0)
            # Each block is scaled as a whole, so that strengths and style count equally.
            gap += ((centred - centred.loc[self.player_id]) ** 2).sum(axis=1) / max(
                centred.var().sum(), 1e-12
            )
        nearest = gap.drop(self.player_id).nsmallest(count).index
        return everyone(self.results).loc[nearest].reset_index()

    def fit(self, team: str) -> pd.DataFrame:
        """A team's below-average zones, worst first, with his `actions` and `rating` in each."""
        table, totals = _zone_table(self.results, "team"), self.results.totals
        weak = table[
            (table["team"] == team) & (table["difference"] < 0) & (table["verdict"] != zones.THIN)
        ]
        number, rows = POSITIONAL.number(totals), []
        for zone in weak.nsmallest(5, "difference").itertuples():
            matches = intervals.per_match(totals[number == zone.number], "player_id")
            his = (
                intervals.shrunk(intervals.means(matches, "dv_adjusted"))
                .reindex([self.player_id])
                .iloc[0]
            )
            actions = int(np.nan_to_num(his["actions"]))
            rating = his["mean"] if actions >= FEWEST_ACTIONS else np.nan
            rows.append((zone.zone, zone.difference, zone.verdict, actions, rating))
        return pd.DataFrame(rows, columns=["zone", "difference", "verdict", "actions", "rating"])


def fit_in_words(name: str, team: str, fit: pd.DataFrame) -> str:
    if fit.empty:
        return f"{team} are not below average in any zone."
    return (
        f"Of the {len(fit)} zones where {team} are weakest, {name} often plays in "
        f"{fit['rating'].count()}, and chooses better than average in {(fit['rating'] > 0).sum()}."
    )
