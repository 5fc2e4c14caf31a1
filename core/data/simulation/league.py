"""The simulated teams, their players, and who plays whom."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import combinations

import numpy as np

from core.data.fixtures import Fixture
from core.pitch import Array

# Far above any real id, so that no model takes a simulated match for one that it has seen.
FIRST_MATCH_ID = 900_000_000
# Each role's StatsBomb position id, name, and place when the ball is on the centre spot.
FORMATION = (
    (1, "Goalkeeper", (6, 34)),
    (2, "Right Back", (38, 8)),
    (3, "Right Center Back", (31, 25)),
    (5, "Left Center Back", (31, 43)),
    (6, "Left Back", (38, 60)),
    (10, "Center Defensive Midfield", (43, 34)),
    (13, "Right Center Midfield", (52, 22)),
    (15, "Left Center Midfield", (52, 46)),
    (17, "Right Wing", (64, 9)),
    (21, "Left Wing", (64, 59)),
    (23, "Center Forward", (68, 34)),
)


@dataclass(frozen=True)
class Team:
    """`quality` is how often each player weighs up his passes, in `FORMATION`'s order."""

    number: int
    quality: Array

    @property
    def team_id(self) -> int:
        return 9001 + self.number

    @property
    def name(self) -> str:
        return f"Simulated {self.number + 1:02}"

    def player_id(self, role: int) -> int:
        return self.team_id * 100 + role + 1

    def player_name(self, role: int) -> str:
        return f"{self.name} No. {role + 1}"


@dataclass(frozen=True)
class League:
    """A round robin.

    Attributes
    ----------
    rounds
        How often each pair of teams meets.
    decisions
        About how many on-ball decisions a match has. A real one has some 2,000.
    weak_zone
        (x from, x to, y from, y to): where the first team's players choose at their worst.
    """

    teams: int = 4
    rounds: int = 1
    decisions: int = 600
    seed: int = 0
    country: str = "Nowhere"
    weak_zone: tuple[float, float, float, float] | None = None
    squads: list[Team] = field(init=False)

    def __post_init__(self) -> None:
        quality = np.random.default_rng(self.seed).random((self.teams, len(FORMATION)))
        object.__setattr__(self, "squads", [Team(*pair) for pair in enumerate(quality)])

    def planted_quality(self) -> dict[int, float]:
        """By player id."""
        return {
            team.player_id(role): float(quality)
            for team in self.squads
            for role, quality in enumerate(team.quality)
        }

    def pairings(self) -> list[tuple[Team, Team]]:
        """Home and away for each match."""
        pairs = list(combinations(self.squads, 2))
        return [(b, a) if leg % 2 else (a, b) for leg in range(self.rounds) for a, b in pairs]

    def fixture(self, number: int, score: list[int]) -> Fixture:
        home, away = self.pairings()[number]
        day = date(2000, 1, 1) + timedelta(days=number)
        sides = home.team_id, home.name, away.team_id, away.name
        match_id = FIRST_MATCH_ID + self.seed * 100_000 + number
        return Fixture(match_id, str(day), *sides, score[0], score[1], "Regular Season", True)
