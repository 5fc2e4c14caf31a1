"""A trained model: several folds that count as one."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import repeat
from typing import Self

import numpy as np
import pandas as pd
import torch

from core.dv.choices import Choices
from core.dv.decisions import Decisions
from core.dv.fold import Batch, FoldNetworks, Numbers
from core.dv.settings import Method
from core.dv.tensors import State, batches, under
from core.pitch import Array

CPU = torch.device("cpu")
QUANTILES = np.linspace(0, 1, 201)
DECISION_VALUES = ["dv", "keep", "goal_value", "familiar"]
_CORES = ThreadPoolExecutor(os.process_cpu_count())


@dataclass(frozen=True)
class Model:
    """Values choices.

    Attributes
    ----------
    fold_by_match
        For each match that it was trained on, the fold that left the match out.
    dv_quantiles
        (types, `QUANTILES`): the out-of-fold `dv` of real actions.
    """

    name: str
    folds: Sequence[FoldNetworks]
    fold_by_match: dict[int, int]
    dv_quantiles: Array = field(default_factory=lambda: np.empty((0, 0)))
    device: torch.device = CPU

    @classmethod
    def from_weights(
        cls,
        name: str,
        weights: State,
        method: Method,
        fold_by_match: dict[int, int],
        device: torch.device = CPU,
    ) -> Self:
        folds = []
        for number in range(max(fold_by_match.values(), default=0) + 1):
            fold = FoldNetworks(method)
            fold.load_state_dict(under(f"fold{number}", weights))
            folds.append(fold.to(device).requires_grad_(False))
        quantiles = weights.get("dv_quantiles", torch.empty(0, 0)).numpy()
        return cls(name, folds, fold_by_match, quantiles, device)

    def opinions(
        self, choices: Choices, fold: int | None = None, *, dv: bool = True
    ) -> Numbers[Array]:
        """Each number as (folds, rows), from one fold or from all."""
        folds = self._asked(fold)
        parts = [np.empty((len(folds), len(Numbers._fields), 0))]
        for rows in batches(choices):
            batch = Batch(rows, self.device, dv)
            parts.append(np.stack([_opinion(networks, batch) for networks in folds]))
        return Numbers(*np.concatenate(parts, axis=2).swapaxes(0, 1))

    def value_at_once(self, choices: Choices, fold: int | None) -> pd.DataFrame:
        """`value` without `dv`, for someone who waits: one batch, and folds side by side."""
        batch = Batch(choices, self.device, with_dv=False)
        _ = batch.features  # Made here, or each thread would make them.
        opinions = _CORES.map(_opinion, self._asked(fold), repeat(batch))
        return pd.DataFrame(combined(Numbers(*np.stack(list(opinions), axis=1))))

    def _asked(self, fold: int | None) -> Sequence[FoldNetworks]:
        return self.folds if fold is None else [self.folds[fold]]

    def value(self, choices: Choices, fold: int | None = None, *, dv: bool = True) -> pd.DataFrame:
        """A row of values for each choice, by one fold or by the mean of all.

        Leaving out `dv` saves time, and nearly all of it with the paper's critic.
        """
        return pd.DataFrame(combined(self.opinions(choices, fold, dv=dv)))

    def value_decisions(self, decisions: Decisions) -> pd.DataFrame:
        """The decisions' table with `DECISION_VALUES`, which are empty where there is no frame.

        A match that the model was trained on is valued by the fold that left it out.
        """
        table, played = decisions.table, decisions.choices()
        framed, match_ids = table["has_frame"].to_numpy(), table["match_id"].to_numpy()
        numbers = np.full((len(Numbers._fields), 1, len(table)), np.nan)
        for match_id in np.unique(match_ids).tolist():
            rows = np.flatnonzero(framed & (match_ids == match_id))
            opinions = self.opinions(played[rows], self.fold_by_match.get(match_id))
            numbers[:, 0, rows] = np.mean(opinions, axis=1)
        values = combined(Numbers(*numbers))
        familiar = pd.arrays.BooleanArray(values["familiar"], ~framed)
        return table.assign(
            **{name: values[name] for name in DECISION_VALUES} | {"familiar": familiar}
        )

    def percentile(self, kind: int, dv: float) -> float:
        """How many in a hundred real actions of this type have a lower `dv`."""
        return float(np.interp(dv, self.dv_quantiles[kind], QUANTILES * 100))


@torch.inference_mode()
def _opinion(networks: FoldNetworks, batch: Batch) -> Array:
    return torch.stack(networks(batch)).cpu().numpy()


def goal_value(numbers: Numbers[Array]) -> Array:
    value: Array = numbers.xg + numbers.from_keeping + numbers.from_losing
    return value


def combined(opinions: Numbers[Array]) -> dict[str, Array]:
    """The folds' mean, as the numbers that users see."""
    mean = Numbers(*(number.mean(0) for number in opinions))
    return {
        "dv": mean.dv,
        "keep": mean.keep,
        "goal_value": goal_value(mean),
        "familiar": mean.familiarity > 0,
        "xg": mean.xg,
        "if_kept": mean.from_keeping / np.maximum(mean.keep, 1e-30),
        "if_lost": mean.from_losing / np.maximum(1 - mean.keep, 1e-30),
    }
