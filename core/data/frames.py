"""Freeze-frames as rows of arrays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from core import pitch
from core.pitch import Array

MAX_PLAYERS_A_SIDE = 16
MAX_AREA_CORNERS = 32
# The arrays, and how many numbers each has for a player or a corner.
COLUMNS = {"own": 3, "opponents": 3, "area": 2}
WIDEST = MAX_PLAYERS_A_SIDE, MAX_PLAYERS_A_SIDE, MAX_AREA_CORNERS


@dataclass(frozen=True)
class Frames:
    """Where everyone stands, one row per moment. The player on the ball is left out.

    Attributes
    ----------
    own, opponents
        (rows, slots, 3): x, y, and 1 for a keeper. Unused slots are NaN.
    area
        (rows, corners, 2): the camera's view, its last corner repeated to fill the row.
        It is NaN in a row that has no frame.
    """

    own: Array
    opponents: Array
    area: Array

    def __len__(self) -> int:
        return len(self.area)

    def __getitem__(self, rows: Array | slice | list[int]) -> Self:
        return type(self)(self.own[rows], self.opponents[rows], self.area[rows])

    @property
    def present(self) -> Array:
        """Which rows have a frame."""
        present: Array = ~np.isnan(self.area[:, 0, 0])
        return present

    def sees(self, points: Array) -> Array:
        """Whether each row's point is in the camera's view."""
        return pitch.inside(points, self.area)

    def as_columns(self) -> dict[str, Array]:
        """Each array with its rows flattened, to be the cells of a table's column."""
        arrays = {name: getattr(self, name) for name in COLUMNS}
        return {name: a.reshape(len(a), math.prod(a.shape[1:])) for name, a in arrays.items()}

    @classmethod
    def from_columns(cls, table: pd.DataFrame) -> Self:
        """The inverse of `as_columns`."""
        return cls(
            *(
                np.stack(table[name].tolist()).reshape(len(table), -1, n)
                for name, n in COLUMNS.items()
            )
        )

    @classmethod
    def pack(cls, rows: int, players: Array, corners: Array) -> Self:
        """Build frames from flat arrays that are in order of row.

        `players` holds (row, is own, x, y, is keeper), and `corners` holds (row, x, y).
        """
        own = players[:, 1] == 1
        area = _by_row(rows, corners[:, 0], corners[:, 1:])
        last = np.maximum((~np.isnan(area[..., 0])).sum(1) - 1, 0)
        filled = np.minimum(np.arange(area.shape[1]), last[:, None])
        return cls(
            _by_row(rows, players[own, 0], players[own, 2:]),
            _by_row(rows, players[~own, 0], players[~own, 2:]),
            area[np.arange(rows)[:, None], filled],
        )

    @property
    def widths(self) -> tuple[int, ...]:
        return tuple(getattr(self, name).shape[1] for name in COLUMNS)

    def widened(self, widths: tuple[int, ...]) -> Self:
        """The same frames with this many slots for teammates, opponents and corners."""
        own, opponents, area = (
            ((0, 0), (0, wanted - width), (0, 0))
            for wanted, width in zip(widths, self.widths, strict=True)
        )
        return type(self)(
            np.pad(self.own, own, constant_values=np.nan),
            np.pad(self.opponents, opponents, constant_values=np.nan),
            np.pad(self.area, area, "edge"),
        )

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        """One set of frames from many, widened to the widest."""
        widest = tuple(map(max, zip(*(part.widths for part in parts), strict=True)))
        wide = [part if part.widths == widest else part.widened(widest) for part in parts]
        return cls(*(np.concatenate([getattr(part, name) for part in wide]) for name in COLUMNS))


def _by_row(rows: int, row: Array, values: Array) -> Array:
    row = row.astype(int)
    slot = np.arange(len(row)) - np.searchsorted(row, row)
    packed = np.full((rows, slot.max(initial=0) + 1, values.shape[1]), np.nan, np.float32)
    packed[row, slot] = values
    return packed
