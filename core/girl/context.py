"""The match as each team sees it at each action: the reward's six features."""

import numpy as np
import pandas as pd

from core.girl.vocabulary import FEATURES
from core.pitch import Array

# By period: its length, and the time that is still to come after it, in seconds.
PERIOD_SECONDS = np.array([0, 2700, 2700, 900, 900])
SECONDS_AFTER = np.array([0, 2700, 0, 900, 0])


def seconds_left_in_period(actions: pd.DataFrame) -> Array:
    """By the match clock, so it stays at zero in added time."""
    length = PERIOD_SECONDS[actions["period"].to_numpy()]
    return np.asarray(length - actions["seconds"].to_numpy()).clip(min=0)


def home_lead(actions: pd.DataFrame, by_home: Array) -> Array:
    """The home team's goal difference just before each action."""
    goals = actions["goal"] * np.where(by_home, 1, -1)
    return np.asarray(goals.groupby(actions["match_id"]).cumsum() - goals)


def context(actions: pd.DataFrame, matches: pd.DataFrame, intention: pd.Series) -> Array:
    """`FEATURES` just before each action, for the away and then the home team: (2, actions, 6).

    `matches` is indexed by match id. The player whose `intention` counts is the team's last one
    on the ball before the action, never the one who plays it. What is not known is NaN.
    """
    match = matches[["home_id", "home_rank", "away_rank", "neutral"]].loc[actions["match_id"]]
    by_home = actions["team_id"].to_numpy() == match["home_id"].to_numpy()
    lead = home_lead(actions, by_home)
    time_left = seconds_left_in_period(actions) + SECONDS_AFTER[actions["period"].to_numpy()]
    rows, values = pd.Series(np.arange(len(actions))), np.append(intention.to_numpy(float), np.nan)

    def seen_by(us: str, them: str) -> Array:
        at_home = us == "home"
        own_rows = rows.where((by_home == at_home) & actions["player_id"].notna())
        latest = own_rows.groupby(actions["match_id"]).shift().groupby(actions["match_id"]).ffill()
        features = {
            "own_rank": 1 / match[f"{us}_rank"].to_numpy(),
            "opponent_rank": 1 / match[f"{them}_rank"].to_numpy(),
            "home": np.where(match["neutral"], np.nan, at_home),
            "goal_difference": lead if at_home else -lead,
            "time_remaining": time_left,
            "player_intention": values[latest.fillna(-1).to_numpy(int)],
        }
        return np.column_stack([features[name] for name in FEATURES])

    return np.stack([seen_by("away", "home"), seen_by("home", "away")])


def filled(features: Array, teams: Array) -> Array:
    """Put the team's own mean where a feature is unknown, so that it says nothing either way.

    A feature that a team never has becomes the league's mean, and one that nobody has, zero.
    """
    table = pd.DataFrame(features.reshape(-1, len(FEATURES)))
    table = table.fillna(table.groupby(teams.ravel()).transform("mean")).fillna(table.mean())
    return np.asarray(table.fillna(0)).reshape(features.shape)


def standardised(features: Array) -> Array:
    """In standard deviations from the league's mean. A constant feature is zero."""
    table = features.reshape(-1, len(FEATURES))
    varies = np.ptp(table, axis=0) > 0
    return np.asarray(varies * (features - table.mean(0)) / np.where(varies, table.std(0), 1))
