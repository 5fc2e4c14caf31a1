"""Pitch control over the whole pitch, drawn as the paper draws it."""

import cv2
import numpy as np
from scipy.spatial import Voronoi

from core import pitch
from core.data.frames import Frames
from core.dv.control import BLUR
from core.pitch import Array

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


def _pixels(metres: Array) -> Array:
    pixels: Array = ((metres * OVERSAMPLING - 0.5) * 2**FRACTION_BITS).round().astype(np.int32)
    return pixels
