"""Player intention: a market value, or else a stand-in measured on the pitch."""

import pandas as pd

from core.data.actions import SHOTS
from core.girl.possessions import DEFENDING
from core.pitch import Array

# A player's own record counts for as much as the league's once he has this many actions.
PRIOR_ACTIONS = 50


def attacking_tendency(actions: pd.DataFrame, known: Array) -> pd.Series:
    """For each action, its player's shots less defensive actions, per action, in other matches.

    Only `known` actions count, so that held-out matches can be kept out of it. His own match
    never does: it would tell how its possessions ended.
    """
    lean = actions["type"].isin(SHOTS).astype(int) - actions["type"].isin(DEFENDING)
    counted = pd.DataFrame({"lean": lean * known, "actions": known.astype(int)})

    def elsewhere(*keys: pd.Series) -> pd.DataFrame:
        everywhere = counted.groupby(list(keys)).transform("sum") if keys else counted.sum()
        return everywhere - counted.groupby([*keys, actions["match_id"]]).transform("sum")

    own, league = elsewhere(actions["player_id"]).astype(float), elsewhere()
    usual = league["lean"] / league["actions"]
    return (own["lean"] + PRIOR_ACTIONS * usual) / (own["actions"] + PRIOR_ACTIONS)


def market_value(actions: pd.DataFrame, values: pd.Series) -> pd.Series:
    """For each action, its player's value, from `values` by player id. It may be missing."""
    return actions["player_id"].astype(float).map(values).astype(float)
