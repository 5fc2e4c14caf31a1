"""Does the way that we infer a failed pass's target give the failure away?"""

import numpy as np
import pandas as pd

from core.dv.decisions import Decisions
from core.dv.targets import intended_targets
from core.pitch import Array


def targets_inferred_alike(decisions: Decisions) -> Array:
    """Targets for which completed passes went through inference as often as failed ones.

    Those completed passes are cut short at random first. Being inferred then says nothing about
    the outcome, so a model that relied on it would score worse on these targets.
    """
    rng, table = np.random.default_rng(0), decisions.table
    passes, completed = table["type"] == "pass", table["outcome"] == "success"
    share = table.loc[passes & ~completed, "target_inferred"].mean()
    chosen = (passes & completed & (rng.random(len(table)) < share)).to_numpy()
    travelled = np.where(chosen, rng.uniform(0.2, 1, len(table)), 1)
    events = table.assign(
        outcome=table["outcome"].mask(chosen, "fail"),
        end_x=table["x"] + travelled * (table["end_x"] - table["x"]),
        end_y=table["y"] + travelled * (table["end_y"] - table["y"]),
        receipt_x=np.nan,
        receipt_y=np.nan,
    )
    inferred = pd.concat(
        pd.DataFrame(
            intended_targets(match, decisions.frames[match.index.to_numpy()], 0)[0], match.index
        )
        for _, match in events.groupby("match_id")
    ).sort_index()
    targets = np.where(chosen[:, None], inferred, table[["target_x", "target_y"]])
    return np.asarray(targets, np.float32)
