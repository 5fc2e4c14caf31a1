"""Reading a Wyscout season, whose events are all in one file, match by match."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import msgspec
import pandas as pd

from core.data.actions import MatchActions, action_table
from core.data.fixtures import Fixture
from core.data.wyscout.conversion import to_actions
from core.data.wyscout.events import Events
from core.data.wyscout.folder import WyscoutSeason
from core.data.wyscout.layout import Event, OfMatch, Player, unescaped
from core.errors import DataError
from core.jsonfile import read_json


@dataclass(frozen=True)
class WyscoutMatch:
    """A match's share of the season's file, as JSON that is not yet parsed."""

    fixture: Fixture
    penalties: tuple[int, int]
    source: str
    content: bytes


def split_season(season: WyscoutSeason) -> list[WyscoutMatch]:
    """Each match on its own, so that a damaged event costs only its match."""
    whose = msgspec.json.Decoder(OfMatch)
    events: dict[int | None, list[msgspec.Raw]] = defaultdict(list)
    for event in read_json(season.events, list[msgspec.Raw]):
        try:
            events[whose.decode(event).match_id].append(event)
        except msgspec.ValidationError as error:
            raise DataError(f"{season.events}: not in the provider's format ({error})") from error
    return [
        WyscoutMatch(
            fixture,
            season.penalties[fixture.match_id],
            str(season.events),
            b"[%b]" % b",".join(events[fixture.match_id]),
        )
        for fixture in season.fixtures
    ]


def read_actions(match: WyscoutMatch) -> MatchActions:
    """Read and check a match. Its players are named in `player_names`."""
    try:
        events = Events.of(msgspec.json.decode(match.content, type=list[Event]))
    except msgspec.ValidationError as error:
        raise DataError(f"{match.source}: not in the provider's format ({error})") from error
    if not len(events):
        raise DataError(f"{match.source}: holds no events of this match")
    actions = action_table(to_actions(events), match.fixture, Path(match.source))
    return MatchActions(actions, match.penalties)


def player_names(season: WyscoutSeason) -> pd.DataFrame:
    """`player_id, player, full_name`."""
    return pd.DataFrame(
        [
            (p.wy_id, unescaped(p.short_name), unescaped(f"{p.first_name} {p.last_name}"))
            for p in read_json(season.players, list[Player])
        ],
        columns=["player_id", "player", "full_name"],
    )
