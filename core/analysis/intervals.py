"""Means with intervals that respect matches, and shrinkage towards the field."""

import numpy as np
import pandas as pd

Z_95 = 1.96
SQUARES = {"dv": "dv_squared", "dv_adjusted": "adjusted_squared"}
# A group's own spread counts for as much as the field's once it has this many actions.
SPREAD_PRIOR = 30


def per_match(totals: pd.DataFrame, *by: str) -> pd.DataFrame:
    """The totals added up for each group in each match."""
    return totals.groupby([*by, "match_id"])[["actions", *SQUARES, *SQUARES.values()]].sum()


def means(matches: pd.DataFrame, value: str) -> pd.DataFrame:
    """Each group's `actions`, `matches`, `mean` and the mean's `variance`, from `per_match`.

    Actions in one match share that day's form and game plan, so the variance has two parts: one
    that falls with actions, and one that only falls with matches. A few matches cannot show a
    group's own match-to-match spread, so that is measured over all groups (method of moments).
    """
    n, total = matches["actions"], matches[value].astype(float)
    parts = {"actions": n, "matches": 1, "total": total, "n2": n**2, "explained": total**2 / n}
    sums = (
        pd.DataFrame(parts | {"squares": matches[SQUARES[value]].astype(float)})
        .groupby(level=0)
        .sum()
    )
    actions, count = sums["actions"], sums["matches"]
    within = (sums["squares"] - sums["explained"]).clip(lower=0)
    freedom = actions - count
    action_spread = within.sum() / max(freedom.sum(), 1)
    between = (sums["explained"] - sums["total"] ** 2 / actions).sum()
    weight = (actions - sums["n2"] / actions).sum()
    match_spread = max(between - action_spread * (count - 1).sum(), 0) / max(weight, 1)
    own_spread = (within + SPREAD_PRIOR * action_spread) / (freedom + SPREAD_PRIOR)
    return sums[["actions", "matches"]].assign(
        mean=sums["total"] / actions,
        variance=(own_spread / actions + match_spread * sums["n2"] / actions**2).clip(lower=1e-12),
    )


def shrunk(estimates: pd.DataFrame) -> pd.DataFrame:
    """`means` pulled towards the field by how little each is known (DerSimonian and Laird)."""
    if len(estimates) < 2:
        return estimates
    mean, variance = estimates["mean"], estimates["variance"]
    weights = 1 / variance
    field = np.average(mean, weights=weights)
    surplus = (weights * (mean - field) ** 2).sum() - (len(mean) - 1)
    # With no sign of real differences, allow as much as could hide in the noise, not none.
    surplus = max(surplus, np.sqrt(2 * (len(mean) - 1)))
    real_spread = surplus / (weights.sum() - (weights**2).sum() / weights.sum())
    trust = real_spread / (real_spread + variance)
    return estimates.assign(mean=field + trust * (mean - field), variance=trust * variance)


def bounds(estimates: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """The 95% interval."""
    margin = Z_95 * np.sqrt(estimates["variance"])
    return estimates["mean"] - margin, estimates["mean"] + margin
