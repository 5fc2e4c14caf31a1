"""Which actions a ranking is about, and the paper's nine rankings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import pitch
from core.wording import plural

DEFENDERS = ("centre_back", "full_back")
MIDFIELDERS = ("defensive_midfielder", "central_midfielder", "attacking_midfielder")
DEFENSIVE, MIDDLE, FINAL = pitch.THIRDS
SEASON_MATCHES = 38
# However short the competition, a handful of actions never makes a list.
FEWEST_ACTIONS = 12


@dataclass(frozen=True)
class Selection:
    """An empty tuple, or None, means any. `positions` are those played at the time."""

    positions: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    thirds: tuple[str, ...] = ()
    lanes: tuple[str, ...] = ()
    end_thirds: tuple[str, ...] = ()
    under_pressure: bool | None = None
    open_play: bool = False

    def apply(self, totals: pd.DataFrame) -> pd.DataFrame:
        thirds = [pitch.THIRDS.index(third) for third in self.thirds]
        lanes = [pitch.LANES.index(lane) for lane in self.lanes]
        allowed = {
            "position": self.positions,
            "type": self.types,
            "column": np.flatnonzero(np.isin(pitch.third(pitch.COLUMN_EDGES[:-1]), thirds)),
            "band": np.flatnonzero(np.isin(pitch.lane(pitch.BAND_EDGES[:-1]), lanes)),
            "end_third": [pitch.THIRDS.index(third) for third in self.end_thirds],
            "under_pressure": [] if self.under_pressure is None else [self.under_pressure],
            "restart": ["open_play"] * self.open_play,
        }
        tests = [totals[name].isin(values) for name, values in allowed.items() if len(values)]
        return totals[np.logical_and.reduce(tests)] if tests else totals

    @property
    def preset_name(self) -> str | None:
        return next((name for name, (preset, _) in PRESETS.items() if preset == self), None)

    @property
    def in_words(self) -> str:
        positions = list(self.positions)
        for group, members in (("defender", DEFENDERS), ("midfielder", MIDFIELDERS)):
            if set(members) <= set(positions):
                positions = [group, *(each for each in positions if each not in members)]
        places = {"from the": self.thirds, "in the": self.lanes, "aimed at the": self.end_thirds}
        parts = [
            *(" and ".join(map(plural, words)) for words in (positions, self.types)),
            *(f"{prefix} {' or '.join(words)}" for prefix, words in places.items() if words),
            {True: "under pressure", False: "unpressed", None: ""}[self.under_pressure],
            "open play" * self.open_play,
        ]
        return self.preset_name or (", ".join(filter(None, parts)) or "all actions").capitalize()


# Each with the paper's least number of actions, which is for a whole season.
PRESETS: dict[str, tuple[Selection, int]] = {
    "Goalkeepers' passes": (Selection(("goalkeeper",), ("pass",)), 200),
    "Defenders' clearances": (Selection(DEFENDERS, ("clearance",)), 25),
    "Defenders, all actions": (Selection(DEFENDERS), 900),
    "Midfielders' build-up passes": (
        Selection(MIDFIELDERS, ("pass",), end_thirds=(DEFENSIVE, MIDDLE)),
        180,
    ),
    "Midfielders' passes into attack": (
        Selection(MIDFIELDERS, ("pass",), end_thirds=(FINAL,)),
        180,
    ),
    "Attackers' final-third passes": (Selection(("winger", "striker"), ("pass",), (FINAL,)), 180),
    "Attackers' carries": (Selection(("winger", "striker"), ("carry",)), 130),
    "Wingers' and playmakers' shots": (
        Selection(("attacking_midfielder", "winger"), ("shot",)),
        25,
    ),
    "Strikers' shots": (Selection(("striker",), ("shot",)), 25),
}


def minimum_actions(selection: Selection, matches_per_team: float) -> int:
    """A season's minimum scaled to the matches played. Other selections take that of passes."""
    rare = selection.types and set(selection.types) <= {"shot", "clearance", "take_on"}
    in_a_season = dict(PRESETS.values()).get(selection, 25 if rare else 180)
    return max(round(in_a_season * matches_per_team / SEASON_MATCHES), FEWEST_ACTIONS)
