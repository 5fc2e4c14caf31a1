"""Reading one StatsBomb match."""

from core.data.fixtures import MatchFiles
from core.data.match import Match
from core.data.statsbomb.events import event_table
from core.data.statsbomb.frames import frame_arrays
from core.data.statsbomb.layout import Event, Frame, Squad
from core.data.statsbomb.players import player_table
from core.data.vocabulary import ACTION_TYPES
from core.errors import DataError
from core.jsonfile import read_json
from core.limits import MATCH_FILE_BYTES as LIMIT


def read_match(files: MatchFiles) -> Match:
    """Read and check a match. Line-ups and frames may be absent; nothing may be damaged."""
    fixture = files.fixture
    listed = sorted(read_json(files.events, list[Event], LIMIT), key=lambda event: event.index)
    squads = read_json(files.lineups, list[Squad], LIMIT) if files.lineups.exists() else []
    frames = read_json(files.frames, list[Frame], LIMIT) if files.frames.exists() else []
    events = event_table(listed, files)
    if not events["type"].isin(ACTION_TYPES).any():
        raise DataError(f"{files.events}: holds no passes, carries or shots")
    if len(repeated := events["event_id"][events["event_id"].duplicated()]):
        raise DataError(f"{files.events}: has the event {repeated.iloc[0][:50]} more than once")
    if not events["team_id"].isin([fixture.home_id, fixture.away_id]).all():
        raise DataError(f"{files.events}: its teams are not {fixture.home} and {fixture.away}")
    return Match(fixture, events, frame_arrays(frames, events), player_table(squads, listed))
