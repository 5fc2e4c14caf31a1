"""Which of a team's weights its matches can say anything about."""

import numpy as np
import pandas as pd

from core.girl.examples import Examples
from core.girl.vocabulary import ABSENT, CONSTANT, FEATURES, FEW_MATCHES, PRE_GAME
from core.pitch import Array

# A pre-game feature has one value in each match, so it needs more of them.
FEWEST_MATCHES = np.array([8 if feature in PRE_GAME else 4 for feature in FEATURES])


def matches_played(examples: Examples) -> Array:
    """By team number."""
    matches = pd.Series(np.tile(examples.match, 2))
    return np.asarray(matches.groupby(examples.team.ravel()).nunique())


def varies(examples: Examples) -> Array:
    """(teams, 6): whether the feature took more than one value."""
    by_team = pd.DataFrame(np.concatenate(examples.raw_features)).groupby(examples.team.ravel())
    return np.asarray(by_team.max() > by_team.min())


def obstacles(examples: Examples) -> Array:
    """(teams, 6): why the weight cannot be estimated, or "" where it can."""
    absent = np.isnan(examples.raw_features).all((0, 1))
    few = matches_played(examples)[:, None] < FEWEST_MATCHES
    return np.select([absent, few, ~varies(examples)], [ABSENT, FEW_MATCHES, CONSTANT], "")


def weight_table(examples: Examples, **columns: Array) -> pd.DataFrame:
    """A row for each team and feature, from arrays that broadcast to (teams, 6)."""
    named = {"team": examples.teams.to_numpy()[:, None], "feature": np.array(FEATURES), **columns}
    flat = (column.ravel() for column in np.broadcast_arrays(*named.values()))
    return pd.DataFrame(dict(zip(named, flat, strict=True))).astype({"team": str, "feature": str})
