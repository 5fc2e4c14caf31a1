"""What the strategy tests share."""

import numpy as np
import pandas as pd

from core.data.actions import WORDS
from core.data.simulation.planted import PlantedSeason

HOME, AWAY = 1, 2
SMALL = "simulated-league-0"
BUNDESLIGA = "bundesliga-2017-18"
BEHIND = "Simulated 01"


def small_season():
    """Six teams. The first attacks far more when behind than the others do."""
    deviations = np.zeros((6, 6))
    deviations[0, 3] = -0.9
    return PlantedSeason(deviations, possessions=110)


def play(*periods):
    """Actions from words: "H" is the home team's pass, "A:shot" the away team's shot.

    "!" after a type makes it a goal, and "?" an own goal. Player n plays the nth action.
    """
    rows = []
    for period, words in enumerate(periods, 1):
        for second, word in enumerate(words.split()):
            team, _, kind = word.partition(":")
            goal = kind.endswith("!") - kind.endswith("?")
            team_id = HOME if team == "H" else AWAY
            rows.append((period, 60.0 * second, team_id, kind.rstrip("!?") or "pass", goal))
    actions = pd.DataFrame(rows, columns=["period", "seconds", "team_id", "type", "goal"])
    constant = {"match_id": 7, "result": "success", "body_part": "foot", "y": 34.0, "end_y": 34.0}
    numbered = actions.assign(**constant, x=50.0, end_x=60.0, player_id=actions.index + 1)
    return numbered.astype(WORDS | {"player_id": "Int64"})
