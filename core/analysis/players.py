"""Leaderboards."""

from collections.abc import Sequence

import pandas as pd

from core.analysis import intervals
from core.analysis.results import Results
from core.analysis.selection import FEWEST_ACTIONS
from core.names import folded

COLUMNS = [
    *("player_id", "player", "team", "position", "actions", "dv", "dv_low", "dv_high"),
    *("dv_adjusted", "rating", "rating_low", "rating_high", "matches", "minutes", "full_name"),
]


def leaderboard(results: Results, totals: pd.DataFrame, minimum: int = 1) -> pd.DataFrame:
    """Players by `rating`, their shrunk `dv_adjusted`, over some of the results' totals.

    Those with only a handful of actions come last.
    """
    matches = intervals.per_match(totals, "player_id")
    raw, adjusted = (intervals.means(matches, value) for value in ("dv", "dv_adjusted"))
    rating = intervals.shrunk(adjusted)
    table = raw.assign(dv=raw["mean"], dv_adjusted=adjusted["mean"], rating=rating["mean"])
    table["dv_low"], table["dv_high"] = intervals.bounds(raw)
    table["rating_low"], table["rating_high"] = intervals.bounds(rating)
    table = table[table["actions"] >= minimum].join(results.roster, how="inner")
    table["seen"] = table["actions"] >= FEWEST_ACTIONS
    return table.sort_values(["seen", "rating"], ascending=False).reset_index()[COLUMNS]


def narrowed(
    board: pd.DataFrame, teams: Sequence[str] = (), minutes: float = 0, search: str = ""
) -> pd.DataFrame:
    """Some of a leaderboard's players. The search ignores accents and case."""
    board = board[(board["minutes"] >= minutes) & (board["team"].isin(teams) | (not teams))]
    if words := folded(search).split():
        names = map(folded, board["player"] + " " + board["full_name"])
        return board.loc[[all(word in name for word in words) for name in names]]
    return board


def how_sure(board: pd.DataFrame) -> str:
    """One sentence on whether a leaderboard's leader stands clear."""
    leader, rest = board.iloc[0], board.iloc[1:]
    if rest.empty:
        return f"Only {leader['player']} qualifies"
    margins = board["rating_high"] - board["rating"]
    level = (leader["rating"] - rest["rating"]) ** 2 < margins.iloc[0] ** 2 + margins.iloc[1:] ** 2
    if not level.any():
        return f"{leader['player']} is clear of the other {len(rest)}"
    rivals = "any" if level.all() else level.sum()
    return f"{leader['player']} leads, but {rivals} of the other {len(rest)} could be as good"
