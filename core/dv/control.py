"""Pitch control: each spot belongs to the nearest player's team, with blurred borders.

1 is the team on the ball and 0 the opponent. Outside the camera's view it is 0.5: unknown.
"""

import math

import numpy as np

from core.data.frames import Frames
from core.dv.choices import distance
from core.pitch import Array

BLUR = 2.0
UNKNOWN = 0.5
# scipy has this for arrays, but every scoring worker would wait for its import.
_erfc = np.vectorize(math.erfc, otypes=[np.float32])


def control_at(points: Array, ball: Array, frames: Frames, seen: Array) -> Array:
    """The value of `control_map` at one point a row, without drawing the map.

    Blurring a straight border gives the normal distribution's curve across it, so only the
    nearest teammate's closest border is needed. Unlike the drawing, this is exactly symmetric.
    """
    ours = np.concatenate([ball[:, None], frames.own[..., :2]], axis=1)
    our_gaps = np.nan_to_num(distance(ours, points[:, None]), nan=np.inf)
    gap = our_gaps.min(1, keepdims=True)
    theirs = frames.opponents[..., :2]
    their_gaps = distance(theirs, points[:, None])
    # Teammates who are equally near each have their say, so that their order does not matter.
    row, slot = np.nonzero(our_gaps <= gap + 1e-3)
    apart = np.maximum(distance(theirs[row], ours[row, slot][:, None]), 0.01)
    to_borders = np.nan_to_num((their_gaps[row] ** 2 - gap[row] ** 2) / (2 * apart), nan=np.inf)
    depth = np.full(len(points), -np.inf, np.float32)
    np.maximum.at(depth, row, to_borders.min(1))
    share = _erfc(depth.astype(float) / -BLUR / math.sqrt(2)) / 2
    control: Array = seen * share + (1 - seen) * UNKNOWN
    return control
