"""Figures from out-of-fold predictions."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from core.data.vocabulary import ACTION_TYPES

BINS = 10

# A measure's key, its value, and the size of its sample.
type Figures = Iterator[tuple[str, float, int]]


def calibration(chance: pd.Series, happened: pd.Series) -> pd.DataFrame:
    """Mean `predicted` and `observed`, and `actions`, in ten bins of equal width."""
    table = pd.DataFrame({"predicted": chance, "observed": happened.astype(float)})
    bins = table.groupby(np.minimum(chance * BINS // 1, BINS - 1).to_numpy())
    return bins.mean().assign(actions=bins.size())


def calibration_error(chance: pd.Series, happened: pd.Series) -> float:
    """How far predicted is from observed, averaged over the bins by their size."""
    bins = calibration(chance, happened)
    return float(np.average((bins["predicted"] - bins["observed"]).abs(), weights=bins["actions"]))


def auc(score: pd.Series, happened: pd.Series) -> float:
    return float(roc_auc_score(happened, score)) if happened.nunique() == 2 else np.nan


def correlation(a: pd.Series, b: pd.Series, *, ranks: bool = False) -> float:
    if min(a.nunique(), b.nunique()) < 2 or len(a) < 3:
        return np.nan
    return float(a.corr(b, method="spearman" if ranks else "pearson"))


def prediction_figures(rows: pd.DataFrame) -> Figures:
    """Every figure that one method's predictions allow. `rows` also has what really happened."""
    passes, shots = rows[rows["type"] == "pass"], rows["type"] == "shot"
    kept, recorded = passes["kept"], ~passes["target_inferred"]
    if "keep" in rows:
        for key in ("keep_auc", "keep_auc_lead"):
            yield key, auc(passes["keep"], kept), len(passes)
        yield "keep_auc_alike", auc(passes["keep_alike"], kept), len(passes)
        yield "keep_auc_recorded", auc(passes["keep"][recorded], kept[recorded]), recorded.sum()
        yield "keep_brier", ((passes["keep"] - kept) ** 2).mean(), len(passes)
        yield "calibration_snapped", calibration_error(passes["keep_snapped"], kept), len(passes)
        for kind in ACTION_TYPES:
            if len(some := rows[rows["type"] == kind]):
                yield (
                    f"calibration_{kind}",
                    calibration_error(some["keep"], some["kept"]),
                    len(some),
                )
    if "dv" in rows:
        first = passes[passes["fold"] == 0]
        yield "dv_auc_one_fold", auc(first["dv"], first["kept"]), len(first)
        if len(first) < len(passes):
            yield "dv_auc", auc(passes["dv"], kept), len(passes)
    if "goal_value" in rows:
        for key, some, truth in (
            ("net_xg", rows, "net_xg"),
            ("net_xg_without_shots", rows[~shots], "net_xg"),
            ("shot_xg", rows[shots], "xg"),
        ):
            yield key, correlation(some["goal_value"], some[truth]), len(some)
    if "familiar" in rows:
        yield "real_familiar", rows["familiar"].mean(), len(rows)
