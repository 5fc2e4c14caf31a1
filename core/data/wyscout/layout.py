"""The parts of Wyscout's files that we read. Other fields are ignored."""

import re
from enum import IntEnum
from typing import Annotated, Literal

import msgspec

PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4}

type Id = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


class Kind(IntEnum):
    """An event's `eventId`."""

    DUEL, FOUL, RESTART, OFFSIDE, OTHER, PASS, SAVE, SHOT = 1, 2, 3, 6, 7, 8, 9, 10


class Sub(IntEnum):
    """An event's `subEventId`."""

    AIR_DUEL, ATTACKING_DUEL, DEFENDING_DUEL, LOOSE_BALL_DUEL = 10, 11, 12, 13
    HAND_FOUL, LATE_CARD, OUT_OF_GAME_FOUL, PROTEST, DIVE, TIME_WASTING = 21, 22, 23, 24, 25, 26
    CORNER, FREE_KICK, FREE_KICK_CROSS, FREE_KICK_SHOT = 30, 31, 32, 33
    GOAL_KICK, PENALTY, THROW_IN, BALL_OUT = 34, 35, 36, 50
    ACCELERATION, CLEARANCE, TOUCH = 70, 71, 72
    CROSS, HAND_PASS, HEAD_PASS, SIMPLE_PASS = 80, 81, 82, 85
    REFLEXES, SAVE_ATTEMPT, SHOT = 90, 91, 100


class Tag(IntEnum):
    GOAL, OWN_GOAL = 101, 102
    LEFT_FOOT, RIGHT_FOOT, HEAD_OR_BODY = 401, 402, 403
    TAKE_ON_LEFT, TAKE_ON_RIGHT = 503, 504
    WON, HIGH, FAIR_PLAY, MISSED_BALL = 703, 801, 1001, 1302
    INTERCEPTION, SLIDING_TACKLE = 1401, 1601
    RED_CARD, YELLOW_CARD, SECOND_YELLOW = 1701, 1702, 1703
    ACCURATE, NOT_ACCURATE, BLOCKED = 1801, 1802, 2101


class Record(msgspec.Struct, gc=False, rename="camel"):
    """A node of a file. Files are trees, so the garbage collector need not track them."""


class Tagged(Record):
    id: Id


class Position(Record):
    """Percentages of the pitch, with y = 0 on the acting team's left."""

    x: float | None = None
    y: float | None = None


class OfMatch(Record):
    match_id: Id | None = None


class Event(Record):
    id: Id
    event_id: Id
    match_period: Literal["1H", "2H", "E1", "E2", "P"]
    event_sec: Annotated[float, msgspec.Meta(ge=-60, le=10_000)]
    team_id: Id
    player_id: Id | None = None
    # An offside has the empty string here.
    sub_event_id: Id | Literal[""] | None = None
    positions: list[Position] = []
    tags: list[Tagged] = []


class Side(Record):
    """`score` leaves out the shoot-out. `score_et` is 0 unless there was extra time."""

    team_id: Id
    side: str
    score: int | None = None
    score_et: int | None = msgspec.field(default=None, name="scoreET")
    score_p: int | None = None


class ListedMatch(Record):
    wy_id: Id
    competition_id: int
    season_id: int
    dateutc: Annotated[str, msgspec.Meta(pattern=r"^\d{4}-\d\d-\d\d")]
    teams_data: dict[str, Side]
    status: str = "Played"
    label: str = ""
    duration: str = "Regular"
    round_id: int = 0
    group_name: str | None = None
    simulated: bool = False


class Named(Record):
    """A team or a competition."""

    wy_id: int
    name: str


class Player(Record):
    wy_id: Id
    short_name: str = ""
    first_name: str = ""
    last_name: str = ""


def unescaped(name: str) -> str:
    r"""Names are escaped twice in the files: `K\u00f6ln` is Köln."""
    units = re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), name)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
