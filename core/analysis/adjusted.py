"""`dv_adjusted`: a decision's value beyond what its circumstances would lead us to expect."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import cg

from core import pitch
from core.analysis.totals import KEYS, totals, with_zones

# From coarse to fine. Each finer group corrects the coarser ones as far as its evidence allows.
CIRCUMSTANCES = (
    ["type", "restart", "aerial"],
    ["type", "under_pressure"],
    ["type", "position"],
    ["type", "restart", "column", "width"],
    ["type", "restart", "aerial", "column", "width", "under_pressure"],
    ["type", "restart", "position", "column", "width", "under_pressure"],
)
# How many average actions each effect starts from. Teams' own effects are fitted too, and then
# left in, so that an opponent is not credited with the quality of the teams that it met.
PRIOR_ACTIONS = 10
TEAM_PRIOR_ACTIONS = 400


def expected_dv(cells: pd.DataFrame) -> pd.Series:
    """For each row of `totals`, the mean `dv` of such an action against that opponent."""
    if cells.empty:
        return pd.Series(index=cells.index, dtype=float)
    # Left and right are pooled: 0 is a wing, 1 a half-space and 2 the centre.
    lane = pitch.lane(pitch.BAND_EDGES[cells["band"]])
    cells = cells.assign(width=np.minimum(lane, len(pitch.LANES) - 1 - lane))
    groupings = [*CIRCUMSTANCES, ["opponent"], ["team"]]
    ones, rows = np.ones(len(cells)), np.arange(len(cells))
    blocks = [sparse.csr_array((ones, (rows, cells.groupby(keys).ngroup()))) for keys in groupings]
    priors = [PRIOR_ACTIONS] * len(CIRCUMSTANCES) + [TEAM_PRIOR_ACTIONS] * 2
    penalty = np.repeat(priors, [block.shape[1] for block in blocks])

    actions = cells["actions"].to_numpy(float)
    by_type = cells.groupby("type")
    type_mean = by_type["dv"].transform("sum") / by_type["actions"].transform("sum")
    design = sparse.hstack(blocks, format="csr")
    normal = design.T @ sparse.diags_array(actions) @ design + sparse.diags_array(penalty * 1.0)
    surplus = design.T @ (cells["dv"] - type_mean * actions).to_numpy(float)
    effects, _ = cg(normal, surplus, M=sparse.diags_array(1 / normal.diagonal()), rtol=1e-10)
    teams = blocks[-1].shape[1]
    expected = type_mean + design[:, :-teams] @ effects[:-teams]
    return expected + np.average(blocks[-1] @ effects[-teams:], weights=actions)


def adjusted_totals(cells: pd.DataFrame) -> pd.DataFrame:
    """`totals` with the sums of `dv_adjusted` and of its square."""
    expected, actions, dv = expected_dv(cells), cells["actions"], cells["dv"]
    squares = cells["dv_squared"] - 2 * expected * dv + actions * expected**2
    return cells.assign(dv_adjusted=dv - actions * expected, adjusted_squared=squares.clip(lower=0))


def with_adjusted(decisions: pd.DataFrame) -> pd.DataFrame:
    """A dataset's valued decisions with `dv_adjusted`."""
    return against(decisions, adjusted_totals(totals(decisions)))


def against(decisions: pd.DataFrame, cells: pd.DataFrame) -> pd.DataFrame:
    """Decisions with the `dv_adjusted` that these `adjusted_totals`, which count them, imply."""
    expected = cells[KEYS].assign(expected=(cells["dv"] - cells["dv_adjusted"]) / cells["actions"])
    joined = with_zones(decisions)[KEYS].merge(expected, on=KEYS, how="left")
    return decisions.assign(dv_adjusted=decisions["dv"] - joined["expected"].to_numpy())
