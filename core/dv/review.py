"""Each real decision beside the best thing that the player did not do."""

import numpy as np
import pandas as pd

from core.data.vocabulary import ACTION_TYPES, SHOT
from core.dv.choices import Choices
from core.dv.decisions import Decisions
from core.dv.model import Model, goal_value
from core.dv.options import passes_to_teammates, recommendable, same_idea
from core.dv.verdict import too_close

# A gap of less than one goal in two hundred is not worth a coach's time.
WORTH_SHOWING = 0.005


def review(model: Model, decisions: Decisions) -> pd.DataFrame:
    """One match's decisions that were clearly better or clearly worse than their best alternative.

    The alternatives are the shot and a pass to each other teammate, where familiar and onside.
    Adds `gain` (the goal value played less the alternative's) and `other_type, other_x, other_y`.
    """
    table = decisions.table
    rows = np.flatnonzero(table["has_frame"] & (table["restart"] != "penalty"))
    played, fold = decisions.choices()[rows], model.fold_by_match.get(table["match_id"].iloc[0])
    source, passes = passes_to_teammates(played)
    source = np.r_[source, np.arange(len(played))]
    options = Choices.concatenate([passes, played.instead(SHOT)])
    values = model.value(options, fold, dv=False)
    usable = recommendable(options, values) & ~same_idea(options, played[source])
    best = values["goal_value"][usable].groupby(source[usable]).idxmax()

    real = model.value(played, fold, dv=False)
    at, option = best.index.to_numpy(), best.to_numpy(int)
    gain = real["goal_value"].to_numpy()[at] - values["goal_value"].to_numpy()[option]
    large = (np.abs(gain) >= WORTH_SHOWING) & ((gain < 0) | recommendable(played, real)[at])
    at, others, gain = at[large], options[option[large]], gain[large]
    by_fold = goal_value(model.opinions(played[at], dv=False)) - goal_value(
        model.opinions(others, dv=False)
    )
    reviewed = table.iloc[rows[at]].assign(
        gain=gain,
        other_type=np.array(ACTION_TYPES)[others.type],
        other_x=others.target[:, 0],
        other_y=others.target[:, 1],
    )
    return reviewed[~too_close(gain, by_fold)]
