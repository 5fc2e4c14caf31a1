"""Simpler models to measure against, fitted on the same folds."""

from collections.abc import Callable

import lightgbm
import numpy as np
import pandas as pd

from core import pitch
from core.data import spadl
from core.data.vocabulary import SHOT
from core.dv.choices import Choices, distance
from core.dv.features import GOAL, Lane, features, goal_angle
from core.dv.tensors import batches
from core.dv.training.corpus import Corpus
from core.dv.training.examples import Examples
from core.pitch import Array
from core.validation.probes import Valuer

TREES = {
    "learning_rate": 0.06,
    "min_data_in_leaf": 50,
    "feature_fraction": 0.7,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
KEEP_ROUNDS = 300
# The xG that follows is mostly luck, so its trees must be far more cautious.
GOAL_TREES = {"objective": "l2", "num_leaves": 15, "min_data_in_leaf": 200}
GOAL_ROUNDS = 120


def event_features(choices: Choices) -> Array:
    """All that our model is told, but for the frame."""
    ball, aim = choices.ball, choices.aim
    move = aim - ball
    geometry = [distance(aim, ball), np.arctan2(move[:, 1], move[:, 0]), goal_angle(ball)]
    words = [choices.type, choices.height, choices.restart, choices.touch]
    return np.column_stack(
        [ball, aim, move, *geometry, distance(ball, GOAL), distance(aim, GOAL), *words]
    )


def frame_features(choices: Choices) -> Array:
    """The event's, and the usual summaries of a frame: who is near the ball, lane and target."""
    opponents, lane = choices.frames.opponents, Lane(choices.ball, choices.aim)
    along, across = lane.place(opponents)
    to_lane = np.hypot(along - along.clip(0, lane.length[:, None]), across)
    to_ball, to_aim = (distance(opponents, place[:, None]) for place in (lane.ball, lane.aim))
    return np.column_stack(
        [
            event_features(choices),
            *(np.nan_to_num(gaps, nan=99).min(1) for gaps in (to_ball, to_aim, to_lane)),
            *((gaps < near).sum(1) for gaps, near in ((to_ball, 5), (to_aim, 5), (to_lane, 2))),
            choices.nearest_teammate()[1].clip(max=99),
            (opponents[..., 0] > lane.aim[:, :1]).sum(1),
            choices.frames.sees(lane.aim),
            np.concatenate([np.empty((0, 1)), *(features(b).control for b in batches(choices))]),
        ]
    )


def trees(examples: Examples, fold: int, describe: Callable[[Choices], Array]) -> Valuer:
    """Gradient-boosted trees for `keep` and `goal_value`."""
    rows = examples.training_rows(fold)
    table = describe(examples.played[rows])
    keep = lightgbm.train(
        TREES | {"objective": "binary"},
        lightgbm.Dataset(table, examples.kept[rows] * 1.0),
        KEEP_ROUNDS,
    )
    goals = lightgbm.train(
        TREES | GOAL_TREES, lightgbm.Dataset(table, examples.flow.net()[rows]), GOAL_ROUNDS
    )

    def value(choices: Choices) -> pd.DataFrame:
        described = describe(choices)
        models = {"keep": keep, "goal_value": goals}
        return pd.DataFrame(
            {
                name: model.predict(described, num_threads=1) if len(choices) else []
                for name, model in models.items()
            }
        )

    return value


def base_rate(examples: Examples, fold: int) -> Valuer:
    """The average of each action type."""
    rows = examples.training_rows(fold)
    outcomes = pd.DataFrame({"keep": examples.kept[rows], "goal_value": examples.flow.net()[rows]})
    means = outcomes.groupby(examples.played.type[rows]).mean()
    return lambda choices: means.reindex(choices.type).fillna(0).reset_index(drop=True)


def threat_grid(corpus: Corpus, fold: int) -> Array:
    training = [match for match in corpus.matches if match.fold != fold]
    return spadl.threat_grid([(corpus.table("actions", m.match_id), m.home_id) for m in training])


def expected_threat(grid: Array) -> Valuer:
    """xT where the ball is sent, or where a shot is taken from."""

    def value(choices: Choices) -> pd.DataFrame:
        places = np.where((choices.type == SHOT)[:, None], choices.ball, choices.aim)
        x, y = (np.clip(places / pitch.SIZE, 0, 0.999) * grid.shape[::-1]).astype(int).T
        return pd.DataFrame({"goal_value": grid[y, x]})

    return value
