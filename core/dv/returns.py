"""The expected goals that follow a decision, for and against, which `goal_value` predicts."""

from array import array
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from core.pitch import Array

HALF_LIFE = 20.0
# A stoppage does not make a penalty or a corner worth less, so a gap counts this long at most.
LONGEST_GAP = 6.0
TRACE = 0.7


@dataclass(frozen=True)
class Flow:
    """How each decision leads to the next: its xG, the discount, and whether teams swap."""

    xg: Array
    discount: Array
    turnover: Array

    @classmethod
    def of(cls, table: pd.DataFrame) -> Self:
        gap = (table["seconds"].shift(-1) - table["seconds"]).clip(0, LONGEST_GAP)
        return cls(
            table["xg"].fillna(0).to_numpy(),
            np.where(table["ends_play"], 0, 0.5 ** (gap / HALF_LIFE)),
            (table["team_id"] != table["team_id"].shift(-1)).to_numpy(),
        )

    def after(self, expected: Array | None = None) -> Array:
        """(rows, 2): the discounted xG for and against that comes after each decision.

        With `expected`, a model's own (rows, 2) forecast of that, the result is the less noisy
        lambda-return. Rows where the forecast is NaN pass on what really happened.
        """
        rows = len(self.xg)
        forecast = np.full((rows, 2), np.nan) if expected is None else expected
        trace = np.where(np.isnan(forecast[:, 0]), 1.0, TRACE)
        known = np.nan_to_num(forecast) * (1 - trace[:, None])
        known[:, 0] += self.xg
        ours = theirs = 0.0
        backwards = array("f")
        columns = (self.discount, self.turnover, trace, known[:, 0], known[:, 1])
        for discount, turnover, carried, known_for, known_against in zip(
            *(values[::-1].data for values in columns), strict=True
        ):
            if turnover:
                ours, theirs = theirs, ours
            ours, theirs = ours * discount, theirs * discount
            backwards.extend((ours, theirs))
            ours, theirs = known_for + carried * ours, known_against + carried * theirs
        return np.array(backwards, np.float32).reshape(rows, 2)[::-1].copy()

    def net(self) -> Array:
        """The net xG from each decision on, its own shot included."""
        after = self.after()
        net: Array = self.xg + after[:, 0] - after[:, 1]
        return net
