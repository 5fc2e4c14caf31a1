"""StatsBomb's yards to our metres."""

from collections.abc import Iterable
from itertools import chain
from operator import itemgetter

import numpy as np

from core import pitch
from core.pitch import Array

YARDS = np.array([120.0, 80.0])
# A location names the far corner of its grid cell, whose size depends on the fidelity version.
CELL_BY_FIDELITY = {1: 1.0, 2: 0.1}
NOWHERE = [np.nan, np.nan]


def to_metres(yards: Array, cell: float | Array = CELL_BY_FIDELITY[2]) -> Array:
    """Convert (n, 2) locations. StatsBomb's y = 0 is on the attacker's left, ours on the right."""
    metres: Array = (yards - cell / 2) / YARDS * pitch.SIZE
    metres[:, 1] = pitch.WIDTH - metres[:, 1]
    return metres.round(2)


def as_points(locations: Iterable[list[float] | None]) -> Array:
    """An (n, 2) array, with NaN for a location that is missing."""
    pairs = map(itemgetter(0, 1), [location or NOWHERE for location in locations])
    return np.fromiter(chain.from_iterable(pairs), float).reshape(-1, 2)


def cell_size(yards: Array, declared_fidelity: int | None) -> float:
    """The grid's cell. Without a declared version, whole numbers show the coarse one."""
    inferred = 2 if (yards % 1 > 0).any() else 1
    return CELL_BY_FIDELITY[declared_fidelity or inferred]
