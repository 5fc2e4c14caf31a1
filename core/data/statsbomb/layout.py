"""The parts of StatsBomb's files that we read, with their bounds. Other fields are ignored."""

from typing import Annotated

import msgspec

from core.data.vocabulary import SHOOT_OUT

# What fits a table's column.
type Whole = Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)]
type Location = Annotated[list[float], msgspec.Meta(min_length=2)]


class Record(msgspec.Struct, gc=False):
    """A node of a file. Files are trees, so the garbage collector need not track them."""


class Named(Record):
    id: Whole = 0
    name: str = ""


class Detail(Record):
    """The block that an event has under its type's name."""

    end_location: Location | None = None
    outcome: Named | None = None
    type: Named | None = None
    height: Named | None = None
    body_part: Named | None = None
    aerial_won: bool | None = None
    first_time: bool | None = None
    statsbomb_xg: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None
    replacement: Named | None = None
    card: Named | None = None


class Starter(Record):
    player: Named


class Tactics(Record):
    lineup: list[Starter] = []


class Event(Record):
    id: str
    index: Whole
    period: Annotated[int, msgspec.Meta(ge=1, le=SHOOT_OUT)]
    timestamp: Annotated[str, msgspec.Meta(pattern=r"^\d\d:\d\d:\d\d(\.\d+)?$")]
    type: Named
    team: Named
    player: Named | None = None
    position: Named | None = None
    location: Location | None = None
    under_pressure: bool | None = None
    related_events: list[str] | None = None
    obv_total_net: Annotated[float, msgspec.Meta(ge=-2, le=2)] | None = None
    tactics: Tactics | None = None
    pass_: Detail | None = msgspec.field(default=None, name="pass")
    carry: Detail | None = None
    dribble: Detail | None = None
    shot: Detail | None = None
    clearance: Detail | None = None
    substitution: Detail | None = None
    foul_committed: Detail | None = None
    bad_behaviour: Detail | None = None

    @property
    def seconds(self) -> float:
        clock = self.timestamp
        return int(clock[:2]) * 3600 + int(clock[3:5]) * 60 + float(clock[6:])


class FramePlayer(Record):
    location: Location | None = None
    teammate: bool = False
    actor: bool = False
    keeper: bool = False


class Frame(Record):
    event_uuid: str
    visible_area: list[float] | None = None
    freeze_frame: list[FramePlayer] | None = None


class SquadPlayer(Record):
    player_id: Whole
    player_name: str
    player_nickname: str | None = None


class Squad(Record):
    team_id: Whole
    lineup: list[SquadPlayer]


class Competition(Record):
    competition_id: Whole
    competition_name: str
    country_name: str | None = None


class SeasonName(Record):
    season_id: Whole
    season_name: str


class HomeTeam(Record):
    home_team_id: Whole
    home_team_name: str


class AwayTeam(Record):
    away_team_id: Whole
    away_team_name: str


class Metadata(Record):
    xy_fidelity_version: str | int | None = None
    shot_fidelity_version: str | int | None = None
    simulated: bool = False


class ListedMatch(Record):
    match_id: Whole
    match_date: str
    competition: Competition
    season: SeasonName
    home_team: HomeTeam
    away_team: AwayTeam
    home_score: Whole | None = None
    away_score: Whole | None = None
    competition_stage: Named | None = None
    metadata: Metadata | None = None
