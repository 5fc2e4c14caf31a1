"""What the strategy charts on screen and on slides have in common."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.analysis.strategy.league import TIERS
from core.analysis.strategy.matchday import FEW_POSSESSIONS, LEADS, shots_by_score
from core.analysis.strategy.results import Strategies
from core.figures import theme
from core.girl.vocabulary import FEATURES, THIN
from core.pitch import Array

TEAM_COLOURS = (theme.ACCENT, theme.ARROWS[1])
TIER_COLOURS = dict(zip(TIERS, (theme.OWN, theme.GREYED, theme.OPPONENT), strict=True))
WEIGHT_AXIS = {
    "default": "Weight, with its 95% interval. A bar points to when the team attacks more.",
    "paper": "Weight by the paper's method.",
}
REWARD_AXES = {
    "offensive": ("Mean reward of its shots", "Goals scored per match"),
    "defensive": ("Mean reward of its defensive actions", "Goals conceded per match"),
}
RANGES_AXIS = "Weight: the mean, and from the lowest team to the highest"
CORRELATION_AXIS = "Correlation with the number of shots, and its 95% interval"
MATCH_DAY_KEY = ("Likely here", "Usual for this team", "Happened in such spells (95% interval)")
SCORES_AXIS = "Possessions that ended in a shot"
SCORES_NOTE = (
    "These are plain counts, with no allowance for the opponent, venue or clock. "
    "A faded bar has too few possessions to go by."
)
# Even a solid bar is light enough for its interval to show on it.
SOLID, FADED = 0.7, 0.25


@dataclass(frozen=True)
class Bars:
    """One team's bars. Its rows are 1 apart, from 0 at the top, and a rival's lie beside them."""

    team: str
    colour: str
    rows: pd.DataFrame
    places: Array
    thickness: float
    opacity: Array


def weight_bars(results: Strategies, team: str, rival: str | None) -> list[Bars]:
    tables = {name: results.of(name) for name in filter(None, (team, rival))}
    return _bars(tables, lambda rows: rows["note"] == THIN, room=0.34)


def score_bars(results: Strategies, team: str, rival: str | None) -> list[Bars]:
    """From the biggest lead down."""
    tables = {name: shots_by_score(results, name)[::-1] for name in filter(None, (team, rival))}
    return _bars(tables, lambda rows: rows["possessions"] < FEW_POSSESSIONS, room=0.6)


def _bars(
    tables: dict[str, pd.DataFrame], faded: Callable[[pd.DataFrame], pd.Series], room: float
) -> list[Bars]:
    thickness = room * (0.8 if len(tables) == 1 else 0.5)
    return [
        Bars(
            team,
            TEAM_COLOURS[order],
            rows,
            np.arange(len(rows)) + thickness * (order - (len(tables) - 1) / 2),
            thickness,
            np.where(faded(rows), FADED, SOLID),
        )
        for order, (team, rows) in enumerate(tables.items())
    ]


def score_labels(teams: list[Bars], line_break: str) -> list[str]:
    """Each score, over each team's shots and possessions at it."""
    return [
        words.capitalize()
        + line_break
        + " v ".join(
            "{:,} of {:,}".format(*bars.rows.loc[lead, ["shots", "possessions"]].astype(int))
            for bars in teams
        )
        for lead, words in reversed(LEADS.items())
    ]


def reach(results: Strategies, shown: list[Bars]) -> float:
    """The end of the weights' axis. It is the same for most teams, so that they can be compared."""
    rows = pd.concat([results.weights.query("note == ''"), *(bars.rows for bars in shown)])
    return float(np.fmax(rows[["weight", "low", "high"]].abs().max().max() * 1.08, 0.1))


def colour_limit(grid: pd.DataFrame) -> float:
    return float(np.fmax(grid[list(FEATURES)].abs().max().max(), 0.1))


def tier_places(rows: pd.DataFrame) -> Array:
    """Heights for `league.ranges`: the three tiers close together on their feature's row."""
    places = rows["feature"].map(FEATURES.index) + 0.24 * (rows["tier"].map(TIERS.index) - 1)
    return np.asarray(places, float)


def named_points(rows: pd.DataFrame, x: str, y: str) -> pd.Series:
    """Whether each team is named on a scatter: the outermost first, while there is room."""
    places = rows[[x, y]].to_numpy(float)
    if not len(places):
        return pd.Series(False, rows.index)
    places = (places - places.mean(0)) / np.fmax(np.ptp(places, axis=0), 1e-9)
    named: list[int] = []
    for row in np.argsort(-np.hypot(*places.T)):
        across, up = (places - places[row]).T
        covers_dot = (np.abs(across) < 0.16) & (up > 0) & (up < 0.11)
        meets_name = (np.abs(across[named]) < 0.3) & (np.abs(up[named]) < 0.07)
        if not covers_dot.any() and not meets_name.any():
            named.append(row)
    return pd.Series(np.isin(np.arange(len(rows)), named), rows.index)
