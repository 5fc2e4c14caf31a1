"""What the charts on screen and on slides have in common."""

import numpy as np

from core.analysis.zones import ABOVE, BELOW, THIN, ZoneMap
from core.pitch import Array

ZONE_KEY = "▲ ▼ clearly above or below · no arrow: could be chance · hatched: too few actions"
# The lines of the pitch as (shape, x, y, x, y).
MARKINGS = (
    ("rect", 0, 0, 105, 68),
    ("line", 52.5, 0, 52.5, 68),
    ("circle", 43.35, 24.85, 61.65, 43.15),
    ("rect", 0, 13.84, 16.5, 54.16),
    ("rect", 88.5, 13.84, 105, 54.16),
    ("rect", 0, 24.84, 5.5, 43.16),
    ("rect", 99.5, 24.84, 105, 43.16),
)


def table_ticks(teams: int) -> Array:
    """First place, and then every fifth, or all places in a small league."""
    return np.union1d([1], np.arange(0, teams + 1, 5 if teams > 10 else 1)[1:])


def zone_labels(shown: ZoneMap) -> list[str]:
    arrows = {ABOVE: "▲ ", BELOW: "▼ "}
    return [
        "" if zone.verdict == THIN else f"{arrows.get(zone.verdict, '')}{zone.difference:+z.3f}"
        for zone in shown.zones.itertuples()
    ]
