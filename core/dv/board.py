"""A board: a situation and the actions to value in it, as users write and read it."""

from dataclasses import replace
from typing import Annotated, Literal, Self

import msgspec
import numpy as np
from msgspec import Meta

from core import pitch
from core.data import vocabulary as words
from core.data.frames import MAX_AREA_CORNERS, MAX_PLAYERS_A_SIDE, Frames
from core.dv.choices import Choices
from core.pitch import Array

MAX_ACTIONS = 10_000
# Metres by which a hand-placed ball may miss a line or a restart's spot.
SLACK = 2.0
RESTART_SLACK = 3.0

type Side = Literal["own", "opponent"]
type Point = tuple[float, float]


def _check_place(name: str, point: Point, margin: float) -> None:
    x, y = point
    if not (-margin <= x <= pitch.LENGTH + margin and -margin <= y <= pitch.WIDTH + margin):
        raise ValueError(f"`{name}` [{x:g}, {y:g}] is off the pitch, which is 105 by 68 metres")


class Player(msgspec.Struct, frozen=True, omit_defaults=True):
    """Anyone but the player on the ball."""

    at: Point
    side: Side
    keeper: bool = False

    def __post_init__(self) -> None:
        _check_place("at", self.at, pitch.RUN_OFF)


class Action(msgspec.Struct, frozen=True, omit_defaults=True):
    """`played` marks what really happened, and has no effect on the value."""

    type: words.ActionType
    to: Point | None = None
    height: words.Height = "any"
    played: bool = False

    def __post_init__(self) -> None:
        if self.to is not None:
            _check_place("to", self.to, pitch.RUN_OFF)
        elif self.type not in ("shot", "take_on"):
            raise ValueError(f"a {self.type} needs `to`")


class Board(msgspec.Struct, frozen=True, omit_defaults=True):
    """A situation and some actions. docs/reference.md describes each field."""

    ball: Point
    players: list[Player]
    actions: Annotated[list[Action], Meta(max_length=MAX_ACTIONS)]
    visible_area: Annotated[list[Point], Meta(min_length=3, max_length=MAX_AREA_CORNERS)] | None = (
        None
    )
    restart: words.Restart = "open_play"
    touch: words.Touch = "controlled"
    fold: Annotated[int, Meta(ge=0)] | None = None
    model: str | None = None
    match_id: int | None = None
    title: Annotated[str, Meta(max_length=200)] = ""
    simulated: bool = False
    edited: bool = False

    def __post_init__(self) -> None:
        _check_place("ball", self.ball, SLACK)
        for corner in self.visible_area or ():
            _check_place("visible_area", corner, pitch.LENGTH)
        for side in ("own", "opponent"):
            if sum(player.side == side for player in self.players) > MAX_PLAYERS_A_SIDE:
                raise ValueError(f"more than {MAX_PLAYERS_A_SIDE} players have side {side!r}")
        if self.restart not in possible_restarts(self.ball):
            name = self.restart.replace("_", " ")
            raise ValueError(f"a {name} is not taken from [{self.ball[0]:g}, {self.ball[1]:g}]")

    def choices(self) -> Choices:
        """One row for each action."""
        actions = self.actions
        return replace(
            self.situation()[np.zeros(len(actions), int)],
            type=np.array([words.ACTION_TYPES.index(action.type) for action in actions], int),
            target=np.array([a.to or self.ball for a in actions], np.float32).reshape(-1, 2),
            height=np.array([words.HEIGHTS.index(action.height) for action in actions], int),
        )

    def situation(self) -> Choices:
        """One row, for `Choices.instead` to put an action in."""
        players = [(0, player.side == "own", *player.at, player.keeper) for player in self.players]
        corners = [(0, *corner) for corner in self.visible_area or pitch.CORNERS]
        ball = np.array([self.ball], np.float32)
        return Choices(
            Frames.pack(1, np.array(players, float).reshape(-1, 5), np.array(corners, float)),
            ball,
            restart=np.array([words.RESTARTS.index(self.restart)]),
            touch=np.array([words.TOUCHES.index(self.touch)]),
            type=np.array([words.TAKE_ON]),
            target=ball,
            height=np.array([0]),
        )

    def with_actions(self, actions: list[Action]) -> Self:
        return msgspec.structs.replace(self, actions=actions)

    @classmethod
    def played(cls, choices: Choices, row: int) -> Self:
        """A real decision as a board."""
        frames, ball = choices.frames, point(choices.ball[row])
        sides: dict[Side, Array] = {"own": frames.own, "opponent": frames.opponents}
        players = [
            Player(point(player), side, bool(player[2]))
            for side, team in sides.items()
            for player in team[row]
            if not np.isnan(player[0])
        ]
        restart = words.RESTARTS[choices.restart[row]]
        return cls(
            ball,
            players,
            [msgspec.structs.replace(action_at(choices, row), played=True)],
            visible_area=[point(corner) for corner in _distinct(frames.area[row])],
            restart=restart if restart in possible_restarts(ball) else "free_kick",
            touch=words.TOUCHES[choices.touch[row]],
        )


def action_at(choices: Choices, row: int) -> Action:
    kind = words.ACTION_TYPES[choices.type[row]]
    to = None if kind in ("shot", "take_on") else point(choices.target[row])
    return Action(kind, to, words.HEIGHTS[choices.height[row]])


def possible_restarts(ball: Point) -> list[words.Restart]:
    """The restarts that the laws allow from about here."""
    x, aside = ball[0], abs(ball[1] - pitch.WIDTH / 2)
    on_touchline = aside > pitch.WIDTH / 2 - RESTART_SLACK
    allowed: dict[words.Restart, bool] = {
        "open_play": True,
        "free_kick": True,
        "throw_in": on_touchline,
        "corner": on_touchline and x > pitch.LENGTH - RESTART_SLACK,
        "goal_kick": x < 5.5 + RESTART_SLACK and aside < 9.16 + RESTART_SLACK,
        "kick_off": max(abs(x - pitch.LENGTH / 2), aside) < RESTART_SLACK,
        "penalty": max(abs(x - (pitch.LENGTH - 11)), aside) < RESTART_SLACK,
    }
    return [restart for restart, here in allowed.items() if here]


def point(place: Array) -> Point:
    """To the centimetre, which is how positions are read."""
    return round(float(place[0]), 2), round(float(place[1]), 2)


def _distinct(corners: Array) -> Array:
    """Without the repeats that pad a row, but never fewer than three."""
    differs = np.flatnonzero((corners != corners[-1]).any(1))
    return corners[: max(differs.max(initial=0) + 2, 3)]
