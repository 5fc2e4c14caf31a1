"""Finding the competition seasons in a Wyscout folder."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from core.data.fixtures import Fixture
from core.data.wyscout.layout import ListedMatch, Named, Side, unescaped
from core.errors import DataError
from core.jsonfile import read_json
from core.names import season_title, slug

# The public data's competitions, since many users lack its competitions.json.
LEAGUES = {
    364: ("Premier League", "England"),
    412: ("Ligue 1", "France"),
    426: ("Bundesliga", "Germany"),
    524: ("Serie A", "Italy"),
    795: ("La Liga", "Spain"),
}
CUPS = {28: ("World Cup", ""), 102: ("Euro", "")}
ROUNDS = {1: "3rd Place Final", 2: "Semi-finals", 4: "Quarter-finals"}
INDEXES = "matches_*.json"


@dataclass(frozen=True)
class WyscoutSeason:
    """One competition season. `penalties` is each match's shoot-out, home team first."""

    name: str
    title: str
    country: str
    fixtures: tuple[Fixture, ...]
    penalties: dict[int, tuple[int, int]]
    events: Path
    players: Path


def find_seasons(folder: Path) -> list[WyscoutSeason]:
    """Every season that has played matches and a file of events."""
    found = roots(folder)
    if not found:
        raise DataError(f"{folder}: not a Wyscout folder, it has no matches_NAME.json")
    if len(found) > 1:
        names = ", ".join(root.name for root in found)
        raise DataError(f"{folder}: holds several Wyscout folders ({names}); name one")
    root = found[0]
    teams, competitions = _names(root / "teams.json"), _names(root / "competitions.json")
    seasons = {}
    for index in sorted([*root.glob(INDEXES), *root.glob(f"matches/{INDEXES}")]):
        name = index.name.replace("matches", "events", 1)
        events = next(filter(Path.exists, (root / name, root / "events" / name)), None)
        if events is None:
            continue
        listed: dict[tuple[int, int], dict[int, ListedMatch]] = defaultdict(dict)
        for match in read_json(index, list[ListedMatch]):
            if match.status == "Played":
                listed[match.competition_id, match.season_id][match.wy_id] = match
        for key, matches in listed.items():
            played = sorted(matches.values(), key=lambda match: (match.dateutc, match.wy_id))
            seasons[key] = _season(played, index, events, root, teams, competitions)
    if not seasons:
        raise DataError(
            f"{folder}: no matches_NAME.json has played matches and an events_NAME.json"
        )
    uses = Counter(season.name for season in seasons.values())
    return [
        season if uses[season.name] == 1 else replace(season, name=f"{season.name}-{season_id}")
        for (_, season_id), season in seasons.items()
    ]


def roots(folder: Path) -> list[Path]:
    """The Wyscout folders that a user may mean: this one, the one around it, or those inside it."""
    # The publisher's two zips unpack into matches/ and events/.
    if folder.name in ("matches", "events") and all(
        any(folder.parent.glob(f"{part}/{part}_*.json")) for part in ("matches", "events")
    ):
        return [folder.parent]
    for above in ("", "*/", "*/*/"):
        beside = {index.parent for index in folder.glob(above + INDEXES)}
        if found := beside | {i.parents[1] for i in folder.glob(f"{above}matches/{INDEXES}")}:
            return sorted(found)
    return []


def _names(path: Path) -> dict[int, str]:
    listed = read_json(path, list[Named]) if path.exists() else []
    return {each.wy_id: unescaped(each.name) for each in listed}


def _season(
    matches: list[ListedMatch],
    index: Path,
    events: Path,
    root: Path,
    teams: dict[int, str],
    competitions: dict[int, str],
) -> WyscoutSeason:
    first = matches[0]
    label = index.stem.removeprefix("matches_").replace("_", " ")
    own_name = competitions.get(first.competition_id, label), label
    competition, country = (LEAGUES | CUPS).get(first.competition_id, own_name)
    cup = first.competition_id not in LEAGUES and (
        first.competition_id in CUPS
        or any(match.group_name or match.duration != "Regular" for match in matches)
    )
    if first.simulated:
        title = f"Simulated League {first.season_id}"
    else:
        title = season_title(competition, first.dateutc[:4] if cup else _years(first))
    stages = _stages(matches) if cup else {}
    fixtures, penalties = [], {}
    for match in matches:
        home, away = _sides(match, index)
        fixtures.append(_fixture(match, home, away, teams, stages.get(match.wy_id)))
        penalties[match.wy_id] = home.score_p or 0, away.score_p or 0
    return WyscoutSeason(
        slug(title), title, country, tuple(fixtures), penalties, events, root / "players.json"
    )


def _years(first: ListedMatch) -> str:
    """From the first match alone, so that a season keeps its name as matchdays are added."""
    year, month = int(first.dateutc[:4]), int(first.dateutc[5:7])
    if month >= 7:
        return f"{year}/{year + 1}"
    return f"{year - 1}/{year}" if first.competition_id in LEAGUES else str(year)


def _stages(matches: list[ListedMatch]) -> dict[int, str]:
    """Wyscout numbers a cup's rounds without naming them, so their sizes tell which they are."""
    sizes = Counter(match.round_id for match in matches)

    def stage(match: ListedMatch) -> str:
        size = sizes[match.round_id]
        if match.group_name:
            return "Group Stage"
        if size == 1 and match is matches[-1]:
            return "Final"
        return ROUNDS.get(size, f"Round of {2 * size}")

    return {match.wy_id: stage(match) for match in matches}


def _sides(match: ListedMatch, index: Path) -> tuple[Side, Side]:
    if len(match.teams_data) != 2:
        raise DataError(f"{index}: match {match.wy_id} does not have two teams")
    home, away = sorted(match.teams_data.values(), key=lambda side: side.side != "home")
    return home, away


def _fixture(
    match: ListedMatch, home: Side, away: Side, teams: dict[int, str], stage: str | None
) -> Fixture:
    # Without teams.json, the label has the names: "Köln - Mainz 05, 1 - 1".
    labelled = unescaped(match.label).rpartition(",")[0].split(" - ")
    names = labelled if len(labelled) == 2 else [f"Team {home.team_id}", f"Team {away.team_id}"]
    return Fixture(
        match_id=match.wy_id,
        date=match.dateutc[:10],
        home_id=home.team_id,
        home=teams.get(home.team_id, names[0]),
        away_id=away.team_id,
        away=teams.get(away.team_id, names[1]),
        home_score=max(home.score or 0, home.score_et or 0),
        away_score=max(away.score or 0, away.score_et or 0),
        stage=stage or "Regular Season",
        simulated=match.simulated,
    )
