"""VAEP (Decroos et al., 2019): the possession value for files that have no OBV."""

from dataclasses import dataclass
from typing import Self

import lightgbm
import numpy as np
import pandas as pd

from core.data import spadl
from core.data.fixtures import MatchFiles
from core.pitch import Array

# Goals are rare, so the trees are small and slow to split.
TREES = {
    "objective": "binary",
    "num_leaves": 8,
    "learning_rate": 0.06,
    "min_data_in_leaf": 200,
    "lambda_l2": 50,
    "feature_fraction": 0.7,
    "max_bin": 63,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
ROUNDS = 120
KEPT_COLUMNS = [
    *("game_id", "original_event_id", "period_id", "time_seconds", "team_id"),
    *("start_x", "start_y", "end_x", "end_y", "type_id", "type_name", "result_id", "result_name"),
]


@dataclass(frozen=True)
class SpadlMatch:
    """A match's SPADL actions, with VAEP's features and labels."""

    home_id: int
    actions: pd.DataFrame
    features: Array
    labels: Array

    @classmethod
    def read(cls, files: MatchFiles) -> Self:
        actions, home_id = spadl.statsbomb_actions(files), files.fixture.home_id
        return cls(home_id, actions[KEPT_COLUMNS], *spadl.vaep_examples(actions, home_id))


def fit(features: list[Array], labels: list[Array]) -> list[lightgbm.Booster]:
    """The chances of scoring and of conceding, from each match's examples, which are not copied."""
    return [
        lightgbm.train(TREES, lightgbm.Dataset(features, label.astype(float)), ROUNDS)
        for label in np.concatenate(labels).T
    ]


def rate(trees: list[lightgbm.Booster], actions: pd.DataFrame, features: Array) -> pd.DataFrame:
    """Rate every action of a match.

    Gives `match_id, event_id, team_id, vaep`, and `vaep_state`: the chance of scoring soon after
    the action less that of conceding. Carries that SPADL adds have no `event_id`.
    """
    scores, concedes = (np.asarray(each.predict(features, num_threads=1)) for each in trees)
    return pd.DataFrame(
        {
            "match_id": actions["game_id"],
            "event_id": actions["original_event_id"],
            "team_id": actions["team_id"],
            "vaep": spadl.vaep_values(actions, scores, concedes),
            "vaep_state": scores - concedes,
        }
    )


def by_decision(rated: pd.DataFrame, event_ids: pd.Series) -> Array:
    """These events' `vaep`, then their `vaep_state`. A pass that intercepts counts as the pass."""
    unique = rated.dropna(subset="event_id").drop_duplicates("event_id", keep="last")
    values = unique.set_index("event_id")[["vaep", "vaep_state"]].reindex(event_ids)
    return np.asarray(values.fillna(0)).T
