"""The two ways of cutting the pitch into zones, both made of the totals' columns and bands."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core import pitch
from core.pitch import Array


@dataclass(frozen=True, eq=False)
class Scheme:
    """Zones are numbered up the pitch, and from right to left within a column."""

    x_edges: Array
    y_edges: Array
    columns: tuple[str, ...]
    rows: tuple[str, ...]

    @cached_property
    def zones(self) -> pd.DataFrame:
        """`zone` (its name), `x_from, x_to, y_from, y_to`, indexed by number."""
        return pd.DataFrame(
            [
                (f"{column}, {row}", *self.x_edges[i : i + 2], *self.y_edges[j : j + 2])
                for i, column in enumerate(self.columns)
                for j, row in enumerate(self.rows)
            ],
            columns=["zone", "x_from", "x_to", "y_from", "y_to"],
        )

    def number(self, totals: pd.DataFrame) -> Array:
        """The zone in which each row's actions started."""
        column = np.searchsorted(self.x_edges, pitch.COLUMN_EDGES[:-1] + 1) - 1
        row = np.searchsorted(self.y_edges, pitch.BAND_EDGES[:-1] + 1) - 1
        return np.asarray(column[totals["column"]] * len(self.rows) + row[totals["band"]])


GRID = Scheme(
    pitch.COLUMN_EDGES,
    pitch.ROW_EDGES,
    (
        "own box depth",
        "deep build-up",
        "own midfield",
        "their midfield",
        "approach",
        "their box depth",
    ),
    ("far right", "inside right", "inside left", "far left"),
)
POSITIONAL = Scheme(pitch.COLUMN_EDGES[::2], pitch.LANE_EDGES, pitch.THIRDS, pitch.LANES)
