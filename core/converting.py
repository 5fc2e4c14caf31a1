"""A season's matches as the examples that strategy is learned from."""

from dataclasses import asdict, dataclass

import pandas as pd

from core.analysis.clubfile import ClubRow
from core.analysis.identities import match_players
from core.analysis.ranks import with_ranks
from core.data.actions import MatchActions
from core.data.fixtures import Fixture
from core.data.sources import Source, Unread, input_of, read_actions
from core.errors import DataError
from core.girl.examples import Examples
from core.girl.possessions import possessions, touches
from core.manifest import fingerprint
from core.parallel import per_match
from core.progress import say, track
from core.strategies import Stored

# Raise this when the same files would give other actions.
CONVERSION_VERSION = 1
# The share of actions whose players must have a market value.
LEAST_VALUED = 0.5
PENALTIES = ["home_penalties", "away_penalties"]


@dataclass(frozen=True)
class Converted:
    """`prints` has a fingerprint for each match read, and `skipped` why others were not.

    `matches` has every fixture, with ranks, since one that was skipped still counts in the table.
    """

    actions: pd.DataFrame
    matches: pd.DataFrame
    prints: dict[int, str]
    skipped: dict[int, str]

    def examples(self, values: pd.Series | None = None) -> Examples:
        """`values` are market values by player id."""
        matches = self.matches.set_index("match_id")
        return Examples(self.actions, possessions(self.actions), matches, values)


def convert(source: Source, previous: Stored | None = None) -> Converted:
    """Read the season. Unchanged matches that `previous` holds come from there."""
    unread = {match.fixture.match_id: match for match in source.matches()}
    prints = {number: fingerprint(CONVERSION_VERSION, *input_of(m)) for number, m in unread.items()}
    read = _unchanged(previous, prints)
    due = [number for number in unread if number not in read]
    results = per_match(_read, [(unread[number],) for number in due])
    skipped = {}
    for result, number in zip(
        track(results, f"Reading {source.title}", len(due)), due, strict=True
    ):
        if isinstance(result, DataError):
            skipped[number] = f"{_named(unread[number].fixture)}. {result}"
        else:
            read[number] = result
    if not read:
        raise DataError(f"No match of {source.title} could be read. {next(iter(skipped.values()))}")

    prints = {number: mark for number, mark in prints.items() if number in read}
    actions = pd.concat([read[number].actions for number in prints], ignore_index=True)
    matches = pd.DataFrame(map(asdict, source.fixtures))
    matches[PENALTIES] = [read[n].penalties if n in read else (0, 0) for n in matches["match_id"]]
    for side in ("home", "away"):
        matches[side] = matches[f"{side}_id"].map(_team_names(source.fixtures))
    return Converted(actions, with_ranks(matches, source.country), prints, skipped)


def score_warnings(converted: Converted, fixtures: tuple[Fixture, ...]) -> dict[int, str]:
    """By match, where the goals among its events do not add up to the official score."""
    goals = converted.actions.query("goal != 0").groupby(["match_id", "team_id", "goal"]).size()
    warnings = {}
    for fixture in fixtures:
        home, away = (
            goals.get((fixture.match_id, us, 1), 0) + goals.get((fixture.match_id, them, -1), 0)
            for us, them in ((fixture.home_id, fixture.away_id), (fixture.away_id, fixture.home_id))
        )
        official = fixture.home_score, fixture.away_score
        if fixture.match_id in converted.prints and (home, away) != official:
            warnings[fixture.match_id] = (
                f"{_named(fixture)}: its events add up to {home}-{away}, but it ended "
                f"{official[0]}-{official[1]}. The table uses the official score."
            )
    return warnings


def player_values(
    rows: list[ClubRow], file: str, source: Source, actions: pd.DataFrame
) -> pd.Series:
    """Market values by player id, from the rows of a club's file."""
    teams = actions.groupby("player_id")["team_id"].last().map(_team_names(source.fixtures))
    roster = source.players().drop_duplicates("player_id").set_index("player_id")
    matched = match_players(rows, roster.join(teams.rename("team"), how="inner"))
    values = matched.facts.get("market_value", pd.Series(dtype=float)).dropna()
    share = actions["player_id"].dropna().isin(values.index).mean()
    covered = (
        f"{file}: has values for {len(values)} of {len(teams)} players in {source.title}, "
        f"who played {share:.0%} of the actions"
    )
    examples = "".join(
        f" {label}: {', '.join(names[:5])}{f' and {len(names) - 5} more' * (len(names) > 5)}."
        for label, names in (("Not found", matched.unmatched), ("Ambiguous", matched.ambiguous))
        if names
    )
    if not share >= LEAST_VALUED:
        raise DataError(f"{covered}; it takes {LEAST_VALUED:.0%}.{examples}")
    say(f"{covered}.{examples}")
    return values


def _team_names(fixtures: tuple[Fixture, ...]) -> dict[int, str]:
    """One name for each team, its latest, and its id as well where two teams share one."""
    names = pd.Series({number: name for f in fixtures for number, name in f.teams.items()})
    return dict(names.mask(names.duplicated(keep=False), names + " " + names.index.astype(str)))


def _named(fixture: Fixture) -> str:
    return f"{fixture.home} v {fixture.away} ({fixture.match_id})"


def _unchanged(previous: Stored | None, prints: dict[int, str]) -> dict[int, MatchActions]:
    if previous is None or not previous.intact("actions", "matches"):
        return {}
    penalties = previous.table("matches").set_index("match_id")[PENALTIES]
    return {
        number: MatchActions(actions, tuple(penalties.loc[number]))
        for number, actions in previous.table("actions").groupby("match_id")
        if previous.manifest.matches[number] == prints.get(number)
    }


def _read(match: Unread) -> MatchActions | DataError:
    try:
        read = read_actions(match)
    except DataError as error:
        return error
    actions = touches(read.actions).drop(columns="event_id").assign(match_id=match.fixture.match_id)
    return MatchActions(actions, read.penalties)
