"""`dv_adjusted`: a decision's value beyond what its circumstances would lead us to expect."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import cg

from core import pitch
from core.analysis.totals import KEYS, totals, with_zones
from core.pitch import Array

# From coarse to fine. Each finer group corrects the coarser ones as far as its evidence allows.
CIRCUMSTANCES = (
    ["type", "restart", "aerial"],
    ["type", "under_pressure"],
    ["type", "position"],
    ["type", "restart", "column", "width"],
    ["type", "restart", "aerial", "column", "width", "under_pressure"],
    ["type", "restart", "position", "column", "width", "under_pressure"],
)
FINEST = sorted({key for keys in CIRCUMSTANCES for key in keys})
# How many average actions each effect starts from. Teams' own effects are fitted too, and then
# left in, so that an opponent is not credited with the quality of the teams that it met.
PRIOR_ACTIONS = 10
TEAM_PRIOR_ACTIONS = 400


def expected_dv(cells: pd.DataFrame) -> pd.Series:
    """For each row of `totals`, the mean `dv` of such an action against that opponent."""
    if cells.empty:
        return pd.Series(index=cells.index, dtype=float)
    # Left and right are pooled: 0 is a wing, 1 a half-space and 2 the centre.
    lane = pitch.lane(pitch.BAND_EDGES[:-1]).astype("int8")
    cells = cells.assign(width=np.minimum(lane, len(pitch.LANES) - 1 - lane)[cells["band"]])
    # Rows are many, but their circumstances and their pairs of teams are few.
    (kind, kinds), (pair, pairs) = _distinct(cells, FINEST), _distinct(cells, ["opponent", "team"])
    of_kind = [_indicators(kinds, keys) for keys in CIRCUMSTANCES]
    opponents, teams = _indicators(pairs, ["opponent"]), _indicators(pairs, ["team"])
    design = sparse.block_diag([sparse.hstack(of_kind), sparse.hstack([opponents, teams])], "csr")
    penalty = np.full(design.shape[1], float(TEAM_PRIOR_ACTIONS))
    penalty[: sum(block.shape[1] for block in of_kind)] = PRIOR_ACTIONS

    actions = cells["actions"].to_numpy(float)
    by_type = cells.groupby("type")
    type_mean = by_type["dv"].transform("sum") / by_type["actions"].transform("sum")
    excess = (cells["dv"] - type_mean * actions).to_numpy(float)
    met = sparse.csr_array((actions, (kind, pair)))
    counts = sparse.block_array(
        [[sparse.diags_array(met.sum(1)), met], [met.T, sparse.diags_array(met.sum(0))]]
    )
    normal = design.T @ counts @ design + sparse.diags_array(penalty)
    surplus = design.T @ np.concatenate([np.bincount(kind, excess), np.bincount(pair, excess)])
    effects, _ = cg(normal, surplus, M=sparse.diags_array(1 / normal.diagonal()), rtol=1e-10)
    by_kind, by_pair = np.split(design @ effects, [len(kinds)])
    own = teams @ effects[-teams.shape[1] :]
    return type_mean + by_kind[kind] + (by_pair - own + np.average(own, weights=met.sum(0)))[pair]


def _distinct(cells: pd.DataFrame, keys: list[str]) -> tuple[Array, pd.DataFrame]:
    """Each row's number among the distinct values of these columns, and those values."""
    groups = cells.groupby(keys)
    return groups.ngroup().to_numpy(), groups.size().index.to_frame(index=False)


def _indicators(table: pd.DataFrame, keys: list[str]) -> sparse.csr_array:
    group = table.groupby(keys).ngroup().to_numpy()
    return sparse.eye_array(group.max() + 1, format="csr")[group]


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
