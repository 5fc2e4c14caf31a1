"""A folder's seasons as SPADL actions, whichever provider's folder it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from core import limits
from core.data.fixtures import Fixture, MatchFiles, Season
from core.data.statsbomb import folder as statsbomb
from core.data.wyscout import folder as wyscout
from core.errors import DataError, UnknownNameError

if TYPE_CHECKING:
    import pandas as pd

    from core.data.actions import MatchActions
    from core.data.wyscout.reader import WyscoutMatch

type Provider = Literal["StatsBomb", "Wyscout"]
type Unread = MatchFiles | WyscoutMatch


@dataclass(frozen=True)
class Source:
    """One competition season. Nothing large is read before `matches` or `players` is called.

    Attributes
    ----------
    files
        The files that its actions come from.
    matches
        Gives what `read_actions` takes, for each of `fixtures`.
    players
        Gives `player_id, player, full_name`.
    """

    name: str
    title: str
    country: str
    provider: Provider
    fixtures: tuple[Fixture, ...]
    files: tuple[Path, ...]
    matches: Callable[[], Sequence[Unread]]
    players: Callable[[], pd.DataFrame]

    @property
    def simulated(self) -> bool:
        return any(fixture.simulated for fixture in self.fixtures)


def find_sources(folder: Path) -> list[Source]:
    """Every season in a Wyscout or a StatsBomb folder."""
    if not folder.is_dir():
        raise DataError(f"{folder}: {'not a folder' if folder.exists() else 'no such folder'}")
    match bool(wyscout.roots(folder)), bool(statsbomb.roots(folder)):
        case True, True:
            raise DataError(f"{folder}: holds both a Wyscout and a StatsBomb folder; name one")
        case True, _:
            return list(map(_from_wyscout, wyscout.find_seasons(folder)))
        case _, True:
            return list(map(_from_statsbomb, statsbomb.find_seasons(folder)))
    raise DataError(
        f"{folder}: has neither Wyscout's matches_NAME.json "
        "nor StatsBomb's matches/COMPETITION/SEASON.json"
    )


def picked[S: (Source, Season)](
    seasons: list[S], folder: Path, only: Sequence[str], name: str | None
) -> dict[str, S]:
    """The seasons that `only` asks for, or all, by the names that they are to be saved under."""
    found = {season.name: season for season in seasons}
    if missing := [each for each in only if each not in found]:
        raise UnknownNameError(f"{folder}: has no {missing[0]}, only {', '.join(found)}")
    wanted = {each: found[each] for each in only or found}
    if name is None:
        return wanted
    if len(wanted) > 1:
        raise UnknownNameError(
            f"{folder}: holds {', '.join(wanted)}; pick the one to name with --only"
        )
    return {name: wanted.popitem()[1]}


def input_of(match: Unread) -> tuple[object, ...]:
    """All that a match's actions depend on, which leaves out its frames and where it lies."""
    if isinstance(match, MatchFiles):
        return match.fixture, match.events, match.xy_fidelity, match.shot_fidelity
    return match.fixture, match.penalties, match.content


def read_actions(match: Unread) -> MatchActions:
    """Read and check one match, or raise a `DataError`."""
    if isinstance(match, MatchFiles):
        from core.data import spadl

        return spadl.read_actions(match)
    from core.data.wyscout import reader

    return reader.read_actions(match)


def _from_wyscout(season: wyscout.WyscoutSeason) -> Source:
    def matches() -> Sequence[Unread]:
        from core.data.wyscout.reader import split_season

        return split_season(season)

    def players() -> pd.DataFrame:
        from core.data.wyscout.reader import player_names

        return player_names(season)

    named = season.name, season.title, season.country
    return Source(*named, "Wyscout", season.fixtures, (season.events,), matches, players)


def _from_statsbomb(season: Season) -> Source:
    return Source(
        *(season.name, season.title, season.country, "StatsBomb"),
        fixtures=tuple(files.fixture for files in season.matches),
        files=tuple(files.events for files in season.matches),
        matches=lambda: season.matches,
        players=partial(_squads, season),
    )


def _squads(season: Season) -> pd.DataFrame:
    from core.data.statsbomb.layout import Squad
    from core.data.statsbomb.players import player_table
    from core.jsonfile import read_json

    paths = [files.lineups for files in season.matches if files.lineups.exists()]
    squads = [
        squad for path in paths for squad in read_json(path, list[Squad], limits.MATCH_FILE_BYTES)
    ]
    return player_table(squads, [])[["player_id", "player", "full_name"]]
