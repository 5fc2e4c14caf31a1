"""The one coordinate system, and its zones.

Positions are SPADL's: metres on 105 x 68, the acting team attacking towards x = 105,
with y = 0 on its right-hand touchline.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[Any]

LENGTH = 105.0
WIDTH = 68.0
SIZE = np.array([LENGTH, WIDTH])
GOAL = (LENGTH, WIDTH / 2)
GOAL_WIDTH = 7.32
CORNERS = ((0.0, 0.0), (LENGTH, 0.0), (LENGTH, WIDTH), (0.0, WIDTH))
# How far beyond the lines a player may stand.
RUN_OFF = 10.0

# Columns are sixths of the pitch. Lanes follow the lines of the two boxes.
COLUMN_EDGES = np.linspace(0, LENGTH, 7)
LANE_EDGES = np.array([0, 13.84, 24.84, 43.16, 54.16, WIDTH])
ROW_EDGES = np.linspace(0, WIDTH, 5)
# Bands are fine enough to add up to both the lanes and the regular rows.
BAND_EDGES = np.union1d(LANE_EDGES, ROW_EDGES)
LANES = ("right wing", "right half-space", "centre", "left half-space", "left wing")
THIRDS = ("defensive third", "middle third", "final third")


def turn(points: Array) -> Array:
    """The same places, as the other team sees them."""
    turned: Array = SIZE - points
    return turned


def onto_pitch(points: Array, margin: float = 0.0) -> Array:
    """The nearest places that are at most `margin` metres beyond the lines."""
    return np.clip(points, -margin, SIZE + margin)


def column(x: ArrayLike) -> Array:
    """Which sixth of the pitch's length, from 0 at the own goal."""
    return np.searchsorted(COLUMN_EDGES[1:-1], np.asarray(x), side="right")


def third(x: ArrayLike) -> Array:
    """Index into `THIRDS`."""
    return column(x) // 2


def lane(y: ArrayLike) -> Array:
    """Index into `LANES`."""
    return np.searchsorted(LANE_EDGES[1:-1], np.asarray(y), side="right")


def band(y: ArrayLike) -> Array:
    """Which strip between `BAND_EDGES`, from 0 on the right."""
    return np.searchsorted(BAND_EDGES[1:-1], np.asarray(y), side="right")


def inside(points: Array, polygons: Array) -> Array:
    """Whether points (..., 2) lie in polygons (..., corners, 2), by the even-odd rule.

    A point on the pitch's own lines counts as just inside them.
    """
    points = onto_pitch(points, margin=-0.1)
    x, y = (polygons[..., axis] - points[..., axis, None] for axis in (0, 1))
    next_x, next_y = np.roll(x, -1, axis=-1), np.roll(y, -1, axis=-1)
    side = x * next_y - y * next_x
    crossings = ((y > 0) != (next_y > 0)) & ((side > 0) == (next_y > 0))
    on_edge = (np.abs(side) < 1e-3) & (x * next_x + y * next_y <= 0)
    result: Array = (crossings.sum(-1) % 2 == 1) | on_edge.any(-1)
    return result
