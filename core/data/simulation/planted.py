"""A simulated season in which every team plays for a known reward.

Each possession's ending is drawn from the policies that are optimal for the teams' rewards. Its
build-up is drawn afterwards, and gives the ending away about as much as a real one does.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path

import numpy as np

from core import pitch
from core.data.fixtures import Fixture
from core.data.simulation.league import FIRST_MATCH_ID, FORMATION, League
from core.data.simulation.play import HALF
from core.data.simulation.statsbomb import Json
from core.data.simulation.wyscout import event, save_season, stamp
from core.pitch import Array

# Own rank, opponent's rank, home, goal difference, time remaining and market value, in turn.
LEAGUE_WEIGHTS = np.array([-0.03, -0.14, 0.14, -0.17, -0.13, 0.2])
# A planted weight is for this much of its feature, which is about one standard deviation.
UNITS = np.array([0.22, 0.22, 0.5, 1.2, 1560, 12e6])
CENTRES = np.array([0.19, 0.19, 0.5, 0, HALF, 15e6])
ANSWERS = ("pass", "interception", "tackle", "clearance")
SHOT_ODDS, ANSWER_ODDS = -1.4, np.array([-0.7, -1.3, -2.5])
# The spread of log-odds between teams, and between one team's matches.
STRENGTH, FORM = 0.25, 0.1
GOALS_PER_SHOT = 0.11


@dataclass(frozen=True, eq=False)
class PlantedSeason:
    """A double round robin of an even number of teams, by default of a real league's size.

    Attributes
    ----------
    deviations
        (teams, 6): how each team's weights differ from `LEAGUE_WEIGHTS`.
    possessions
        In each match.
    """

    deviations: Array
    possessions: int = 110
    seed: int = 0

    @cached_property
    def league(self) -> League:
        return League(teams=len(self.deviations), seed=self.seed)

    @cached_property
    def weights(self) -> Array:
        """(teams, 6), per `UNITS`."""
        return np.asarray(LEAGUE_WEIGHTS + self.deviations)

    @cached_property
    def values(self) -> Array:
        """(teams, players): market values in euros."""
        rng = np.random.default_rng([self.seed, 1])
        return np.asarray(
            rng.gamma(1.6, 9.5e6, (len(self.deviations), len(FORMATION))) + 1e5
        ).round(-5)

    def write(self, folder: Path) -> Path:
        """Play the season and save it in Wyscout's layout, with `market-values.csv`."""
        rng, squads = np.random.default_rng([self.seed, 2]), self.league.squads
        strength = rng.normal(0, STRENGTH, len(squads))
        table = np.zeros((len(squads), 3), int)
        fixtures: list[Fixture] = []
        events: list[Json] = []
        for week, pairs in enumerate(_matchdays(len(squads))):
            rows = table.tolist()
            inverse_rank = np.array([1 / (1 + sum(o > row for o in rows)) for row in rows])
            for home, away in pairs:
                match_id = FIRST_MATCH_ID + self.seed * 100_000 + len(fixtures)
                teams = [home, away]
                ranks = inverse_rank[teams] if week else CENTRES[:2]
                edge = strength[teams] + rng.normal(0, FORM, 2)
                game = _Game(self, match_id, teams, ranks, edge, rng)
                events += game.play()
                for team, scored, conceded in zip(teams, game.score, game.score[::-1], strict=True):
                    points = 3 * (scored > conceded) + (scored == conceded)
                    table[team] += points, scored - conceded, scored
                day = str(date(2000, 1, 1) + timedelta(weeks=week))
                us, them = squads[home], squads[away]
                sides = us.team_id, us.name, them.team_id, them.name, game.score[0], game.score[1]
                fixtures.append(Fixture(match_id, day, *sides, "Regular Season", simulated=True))
        save_season(self.league, fixtures, events, folder)
        lines = [
            f"{team.player_name(role)},{value:.0f}\n"
            for team in squads
            for role, value in enumerate(self.values[team.number])
        ]
        (folder / "market-values.csv").write_text("".join(["player,market value\n", *lines]))
        return folder


def _matchdays(teams: int) -> Iterator[list[tuple[int, int]]]:
    """One team stays put while the others turn around it. The second half swaps the grounds."""
    for leg in range(2):
        for turn in range(teams - 1):
            circle = [0, *(1 + (turn + place) % (teams - 1) for place in range(teams - 1))]
            pairs = [(circle[place], circle[-1 - place]) for place in range(teams // 2)]
            yield [(b, a) if (leg + turn) % 2 else (a, b) for a, b in pairs]


@dataclass
class _Game:
    """Lists hold the home team first."""

    season: PlantedSeason
    match_id: int
    teams: list[int]
    inverse_ranks: Array
    edge: Array
    rng: np.random.Generator
    score: list[int] = field(default_factory=lambda: [0, 0])
    last_on_ball: list[int] = field(default_factory=lambda: [0, 0])

    def play(self) -> Iterator[Json]:
        per_half = self.season.possessions // 2
        for period in (1, 2):
            side, opening = period - 1, "pass"
            for number in range(per_half):
                began = number * HALF / per_half
                actions, opening = self._possession(side, opening, (3 - period) * HALF - began)
                squad = self.season.league.squads[self.teams[side]]
                for seconds, (role, what) in enumerate(actions):
                    who = squad.team_id, squad.player_id(role)
                    yield what | stamp(self.match_id, period, began + seconds, *who)
                side = 1 - side

    def _reward(self, side: int, time_left: float) -> float:
        team, lead = self.teams[side], self.score[side] - self.score[1 - side]
        value = self.season.values[team, self.last_on_ball[side]]
        ranks = self.inverse_ranks[side], self.inverse_ranks[1 - side]
        features = (np.array([*ranks, 1 - side, lead, time_left, value]) - CENTRES) / UNITS
        return float(self.season.weights[team] @ features)

    def _possession(
        self, side: int, opening: str, time_left: float
    ) -> tuple[list[tuple[int, Json]], str]:
        """Each action with its player's role, and how the opponent's next possession opens."""
        rng = self.rng
        roles = rng.integers(len(FORMATION), size=2 + rng.geometric(0.3)).tolist()
        self.last_on_ball[side] = roles[-2]
        attack = SHOT_ODDS + self.edge[side] + 0.3 * (opening == "tackle")
        shoots = rng.logistic() < attack + self._reward(side, time_left)
        defence = np.array([0, *(ANSWER_ODDS - self._reward(1 - side, time_left))])
        answer = ANSWERS[(defence + rng.gumbel(size=len(ANSWERS))).argmax()]
        self.last_on_ball[side] = roles[-1]

        reach = 87 if shoots or answer == "clearance" else 58
        finish = rng.normal((reach, 34), (8, 10) if shoots else (20, 18))
        begin = rng.uniform((5, 5), (60, 63))
        path = np.linspace(begin, finish, len(roles))
        places = pitch.onto_pitch(np.vstack([path, np.add(finish, (8, 0))]), -1).tolist()
        ending = (
            "shot" if shoots else "take_on" if answer == "tackle" and rng.random() < 0.4 else "pass"
        )
        kinds = [opening, *["pass"] * (len(roles) - 2), ending]
        scores = bool(shoots and rng.random() < GOALS_PER_SHOT)
        self.score[side] += scores
        successes = [*[True] * (len(roles) - 1), scores]
        actions = map(event, kinds, places, places[1:], successes, strict=False)
        restart = "pass" if scores else "goal_kick"
        return list(zip(roles, actions, strict=True)), restart if shoots else answer
