"""What the strategy charts on screen and on slides have in common."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.analysis.strategy.league import TIERS
from core.analysis.strategy.results import Strategies
from core.figures import theme
from core.girl.vocabulary import FEATURES, THIN
from core.pitch import Array

TIER_COLOURS = dict(zip(TIERS, (theme.OWN, theme.GREYED, theme.OPPONENT), strict=True))
WEIGHT_AXIS = {
    "default": "Weight, with its 95% interval. A bar points to when the team attacks more.",
    "paper": "The paper's weight. A team's six add up to 1 in size.",
}
REWARD_AXES = {
    "offensive": ("Mean reward of its shots", "Goals scored per match"),
    "defensive": ("Mean reward of its defensive actions", "Goals conceded per match"),
}
RANGES_AXIS = "Weight: the mean, and from the lowest team to the highest"
CORRELATION_AXIS = "Correlation with the number of shots, and its 95% interval"
MATCH_DAY_KEY = ("Likely here", "Usual for this team", "Happened in such spells (95% interval)")
FADED = 0.35


@dataclass(frozen=True)
class Bars:
    """One team's bars. Features are a row apart, from 0 at the top, with a caption above each."""

    team: str
    colour: str
    rows: pd.DataFrame
    places: Array
    thickness: float

    @property
    def opacity(self) -> Array:
        return np.asarray(np.where(self.rows["note"] == THIN, FADED, 1.0))


def weight_bars(results: Strategies, team: str, rival: str | None) -> list[Bars]:
    teams = [team] if rival is None else [team, rival]
    thickness, shifts = (0.34, [0.0]) if rival is None else (0.22, [-0.12, 0.12])
    return [
        Bars(name, colour, results.of(name), np.arange(len(FEATURES)) + shift, thickness)
        for name, colour, shift in zip(teams, (theme.ACCENT, theme.ARROWS[1]), shifts, strict=False)
    ]


def reach(results: Strategies) -> float:
    """The end of the weights' axis. It is the same for all teams, so that they can be compared."""
    largest = results.weights[["weight", "low", "high"]].abs().max().max()
    return float(np.fmax(largest * 1.08, 0.1))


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
        if (np.abs(places[named] - places[row]) > (0.3, 0.07)).any(1).all():
            named.append(row)
    return pd.Series(np.isin(np.arange(len(rows)), named), rows.index)
