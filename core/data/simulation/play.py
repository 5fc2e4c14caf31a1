"""Playing one simulated match. A better player more often picks the pass that is truly better."""

from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from core import pitch
from core.data.fixtures import Fixture
from core.data.simulation.league import FORMATION, League, Team
from core.data.vocabulary import ActionType, Restart
from core.pitch import Array

PLACES = np.array([place for *_, place in FORMATION], float)
CENTRE = pitch.SIZE / 2
HALF = 45 * 60
KEEPER, STRIKER = 0, 10
# A player picks among this many nearest teammates: the best of them, or else any.
OPTIONS = 6


@dataclass(frozen=True)
class Play:
    """One decision, seen from the acting team. `own` includes the actor.

    A pass is meant for `receiver` at `aim`, and a failed one stops short at `end`.
    """

    period: int
    seconds: float
    team: Team
    actor: int
    type: ActionType
    restart: Restart
    success: bool
    own: Array
    opponents: Array
    end: Array
    aim: Array
    receiver: int = 0
    xg: float = 0.0

    @property
    def ball(self) -> Array:
        ball: Array = self.own[self.actor]
        return ball


def play_match(league: League, number: int) -> tuple[Fixture, list[Play]]:
    """The league's match of this number. It does not depend on any other."""
    game = _Game(league, league.pairings()[number], np.random.default_rng([league.seed, number]))
    for period in (1, 2):
        game.period, game.seconds = period, 0.0
        game.restart_with(period - 1, "kick_off")
        while game.seconds < HALF:
            game.step()
    return league.fixture(number, game.score), game.plays


@dataclass
class _Game:
    league: League
    teams: tuple[Team, Team]
    rng: np.random.Generator
    period: int = 1
    seconds: float = 0.0
    side: int = 0
    actor: int = STRIKER
    restart: Restart = "kick_off"
    ball: Array = field(default_factory=lambda: CENTRE)
    own: Array = field(default_factory=lambda: PLACES)
    opponents: Array = field(default_factory=lambda: PLACES)
    score: list[int] = field(default_factory=lambda: [0, 0])
    plays: list[Play] = field(default_factory=list)

    def step(self) -> None:
        self.own = self._line_up(self.ball, push=4)
        self.opponents = pitch.turn(self._line_up(pitch.turn(self.ball), push=-6))
        self.own[self.actor] = self.ball
        pressure = np.hypot(*(self.opponents - self.ball).T).min()
        to_goal = np.hypot(*(self.ball - pitch.GOAL))
        draw = self.rng.random() if self.restart == "open_play" else 1.0
        just_ran = bool(self.plays) and self.plays[-1].type == "carry"
        if draw < expit((19 - to_goal) / 3):
            self._shoot(to_goal, pressure)
        elif self.ball[0] < 25 and pressure < 8 and draw < 0.4:
            self._clear()
        elif pressure < 4 and draw < 0.15:
            self._run("take_on", self.ball, 0.55)
        elif draw < 0.6 and not just_ran:
            end = pitch.onto_pitch(self.ball + self.rng.normal((3, 0), 3), -1)
            self._run("carry", end, expit(1.5 + np.hypot(*(self.opponents - end).T).min() / 3))
        else:
            self._pass()

    def restart_with(self, side: int, restart: Restart) -> None:
        self.side, self.restart = side, restart
        self.actor, self.ball = (
            (STRIKER, CENTRE) if restart == "kick_off" else (KEEPER, np.array([5.0, 34.0]))
        )

    def _line_up(self, ball: Array, push: float) -> Array:
        shift = (ball - CENTRE) * (0.6, 0.3) + (push, 0)
        places = PLACES + shift + self.rng.normal(0, 4.5, PLACES.shape)
        places[KEEPER] = PLACES[KEEPER] + shift * 0.08
        return pitch.onto_pitch(places, -1)

    def _record(
        self, kind: ActionType, chance: float, end: Array, receiver: int = 0, xg: float = 0.0
    ) -> bool:
        success = bool(self.rng.random() < chance)
        cut_out = kind == "pass" and not success
        stop = self.ball + (end - self.ball) * self.rng.uniform(0.4, 1) if cut_out else end
        scene = self.period, self.seconds, self.teams[self.side], self.actor, kind, self.restart
        self.plays.append(Play(*scene, success, self.own, self.opponents, stop, end, receiver, xg))
        self.seconds += self.rng.uniform(0.5, 1.5) * 2 * HALF / self.league.decisions
        self.ball, self.restart = stop, "open_play"
        return success

    def _turn_over(self) -> None:
        self.actor = int(np.hypot(*(self.opponents - self.ball).T).argmin())
        self.side, self.ball = 1 - self.side, pitch.turn(self.ball)

    def _run(self, kind: ActionType, end: Array, chance: float) -> None:
        if not self._record(kind, chance, end):
            self._turn_over()

    def _clear(self) -> None:
        end = pitch.onto_pitch(self.ball + self.rng.normal((28, 0), (6, 14)), -1)
        if self._record("clearance", 0.3, end):
            self.actor = int(np.hypot(*(self.own - end).T).argmin())
        else:
            self._turn_over()

    def _shoot(self, to_goal: float, pressure: float) -> None:
        xg = float(expit(-0.16 * to_goal + 0.08 * min(pressure, 8)))
        scored = self._record("shot", xg, np.array(pitch.GOAL), xg=xg)
        self.score[self.side] += scored
        self.restart_with(1 - self.side, "kick_off" if scored else "goal_kick")

    def _pass(self) -> None:
        chances = _completion(self.ball, self.own, self.opponents)
        options = np.hypot(*(self.own - self.ball).T).argsort()[1 : OPTIONS + 1]
        worth = chances * (1 + (self.own[:, 0] - self.ball[0]).clip(-25, 25) / 250)
        looks_up = self.rng.random() < self._quality()
        receiver = int(options[worth[options].argmax()] if looks_up else self.rng.choice(options))
        aim = pitch.onto_pitch(self.own[receiver] + self.rng.normal((1, 0), 2), -1)
        if self._record("pass", chances[receiver], aim, receiver):
            self.actor = receiver
        else:
            self._turn_over()

    def _quality(self) -> float:
        team, zone = self.teams[self.side], self.league.weak_zone
        x, y = self.ball
        if zone and team.number == 0 and zone[0] <= x < zone[1] and zone[2] <= y < zone[3]:
            return 0.0
        return float(team.quality[self.actor])


def _completion(ball: Array, receivers: Array, opponents: Array) -> Array:
    """The true chance of each pass: better when short, with a clear lane and a free receiver."""
    lanes = receivers - ball
    lengths = np.hypot(*lanes.T)
    along = ((opponents - ball) @ lanes.T / np.maximum(lengths, 0.1) ** 2).clip(0, 1)
    clear = np.linalg.norm(opponents[:, None] - ball - along[..., None] * lanes, axis=2).min(0)
    free = np.linalg.norm(opponents[:, None] - receivers, axis=2).min(0)
    chances: Array = expit(0.45 * clear.clip(max=5) + 0.2 * free.clip(max=10) - 0.075 * lengths)
    return chances
