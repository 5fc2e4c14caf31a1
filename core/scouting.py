"""What a scout keeps in the workspace: the shortlist, and the club's own file of players."""

import msgspec
import pandas as pd

from core import store
from core.analysis.clubfile import ClubRow, parse_club_file

SHORTLIST, CLUB_FILE = "shortlist", "players"


class Listed(msgspec.Struct, frozen=True):
    """`player` and `team` are kept, so that an entry outlives the dataset that it came from."""

    player: str
    team: str
    note: str = ""


class Shortlist(store.Document, frozen=True, kw_only=True):
    players: dict[int, Listed]


class ClubFile(store.Document, frozen=True, kw_only=True):
    rows: list[ClubRow]


_shortlists = store.Drawer("shortlist", Shortlist)
_club_files = store.Drawer("club-file", ClubFile)


def shortlist() -> dict[int, Listed]:
    """By player id, in the order added."""
    found = _shortlists.find(SHORTLIST)
    return found.players if found else {}


def set_listed(player_id: int, entry: Listed | None) -> None:
    """Add, change or (with None) remove one player, leaving what other tabs have saved."""
    with _shortlists.changing(SHORTLIST):
        players = {i: e for i, e in (shortlist() | {player_id: entry}).items() if e is not None}
        _shortlists.save(Shortlist(name=SHORTLIST, players=players))


def shortlist_table(everyone: pd.DataFrame) -> pd.DataFrame:
    """The shortlist, with the figures that a leaderboard by `player_id` has for its players."""
    rows = [(number, *msgspec.structs.astuple(entry)) for number, entry in shortlist().items()]
    table = pd.DataFrame(rows, columns=["player_id", *Listed.__struct_fields__])
    return table.join(everyone.drop(columns=["player", "team", "full_name"]), on="player_id")


def club_rows() -> list[ClubRow]:
    found = _club_files.find(CLUB_FILE)
    return found.rows if found else []


def save_club_file(content: bytes | None, source: str = "") -> None:
    """Keep a CSV's players in place of the last one's. None forgets them."""
    rows = [] if content is None else parse_club_file(content, source)
    with _club_files.changing(CLUB_FILE):
        _club_files.save(ClubFile(name=CLUB_FILE, rows=rows))
