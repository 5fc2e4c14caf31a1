"""Pitch control: each spot belongs to the nearest player's team, with blurred borders.

1 is the team on the ball and 0 the opponent. Outside the camera's view it is 0.5: unknown.
"""

import cv2
import numpy as np
from scipy.spatial import Voronoi
from scipy.special import ndtr

from core import pitch
from core.data.frames import Frames
from core.dv.choices import distance
from core.pitch import Array

BLUR = 2.0
UNKNOWN = 0.5
# One pixel a square metre, indexed [y, x].
SHAPE = (int(pitch.WIDTH), int(pitch.LENGTH))
# Four far points close every player's cell, however few players there are.
FAR_POINTS = np.array([(-999, -999), (-999, 999), (999, -999), (999, 999)], float)
# Drawing includes a polygon's outline, which would widen one team's cells at one pixel a metre.
OVERSAMPLING = 4
FRACTION_BITS = 4


def control_map(ball: Array, own: Array, opponents: Array, area: Array) -> Array:
    """The paper's image for one frame: Voronoi cells, drawn and then blurred."""
    ours = np.vstack([ball, own[~np.isnan(own[:, 0]), :2]])
    theirs = opponents[~np.isnan(opponents[:, 0]), :2]
    cells = Voronoi(np.vstack([ours, theirs, FAR_POINTS]))
    corners = _pixels(cells.vertices)
    canvas = np.zeros(np.multiply(SHAPE, OVERSAMPLING), np.uint8)
    their_regions = cells.point_region[len(ours) : len(ours) + len(theirs)]
    for region in cells.point_region[: len(ours)]:
        # Rivals on one spot have one cell between them.
        shade = 127 if region in their_regions else 254
        outline = cv2.convexHull(corners[cells.regions[region]])
        cv2.fillConvexPoly(canvas, outline, shade, shift=FRACTION_BITS)
    view = cv2.fillPoly(np.zeros_like(canvas), [_pixels(area)], 255, shift=FRACTION_BITS)
    seen = cv2.copyTo(canvas, view, np.full_like(canvas, 127))
    image = cv2.resize(seen, SHAPE[::-1], interpolation=cv2.INTER_AREA).astype(np.float32) / 254
    return cv2.GaussianBlur(image, (0, 0), BLUR, borderType=cv2.BORDER_REPLICATE).clip(0, 1)


def control_maps(ball: Array, frames: Frames) -> list[Array]:
    """`control_map` for every row."""
    return list(map(control_map, ball, frames.own, frames.opponents, frames.area, strict=False))


def pixel(points: Array) -> tuple[Array, Array]:
    """The [y, x] index of the pixel that holds each point."""
    x, y = np.moveaxis(np.clip(points, 0, pitch.SIZE - 1).astype(int), -1, 0)
    return y, x


def control_at(points: Array, ball: Array, frames: Frames, seen: Array) -> Array:
    """The map's value at one point a row, without drawing the map.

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
    control: Array = seen * ndtr(depth / BLUR) + (1 - seen) * UNKNOWN
    return control


def _pixels(metres: Array) -> Array:
    pixels: Array = ((metres * OVERSAMPLING - 0.5) * 2**FRACTION_BITS).round().astype(np.int32)
    return pixels
