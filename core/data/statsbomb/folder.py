"""Finding the competition seasons in a StatsBomb folder."""

from collections import Counter, defaultdict
from pathlib import Path

from core.data.fixtures import Fixture, MatchFiles, Season
from core.data.statsbomb.layout import ListedMatch, Metadata
from core.errors import DataError
from core.jsonfile import read_json
from core.names import season_title, slug
from core.progress import say

INDEXES = "matches/[0-9]*/[!.]*.json"
PARTS = ("matches", "events", "lineups", "three-sixty")


def find_seasons(folder: Path) -> list[Season]:
    """Every season that has a played match whose events are in the folder."""
    root = _root(folder)
    listed: dict[tuple[int, int], dict[int, ListedMatch]] = defaultdict(dict)
    for index in sorted(root.glob(INDEXES)):
        for match in read_json(index, list[ListedMatch]):
            if match.home_score is not None and match.away_score is not None:
                key = match.competition.competition_id, match.season.season_id
                listed[key][match.match_id] = match

    seasons = {key: _season(root, list(matches.values())) for key, matches in listed.items()}
    seasons = {
        key: season
        for key, season in seasons.items()
        if any(match.events.exists() for match in season.matches)
    }
    if not seasons:
        raise DataError(f"{folder}: none of the matches listed under matches/ is in events/")
    uses = Counter(season.name for season in seasons.values())
    return [
        season
        if uses[season.name] == 1
        else Season(f"{season.name}-{competition}", season.title, season.country, season.matches)
        for (competition, _), season in seasons.items()
    ]


def framed_seasons(folder: Path) -> list[Season]:
    """The seasons that can be valued. Most of the open data has no 360 frames."""
    seasons = find_seasons(folder)
    if not (framed := [season for season in seasons if season.has_frames]):
        raise DataError(f"{folder}: no match has 360 frames in three-sixty/")
    if others := [season.name for season in seasons if season not in framed]:
        say(f"Skipped, for having no 360 frames: {', '.join(others)}")
    return framed


def roots(folder: Path) -> list[Path]:
    """The StatsBomb folders that a user may mean: this one, one around it, or those inside it."""
    # The publisher's repository, unzipped, has everything two levels down.
    for above in ("", "*/", "*/*/"):
        if found := sorted({index.parents[2] for index in folder.glob(above + INDEXES)}):
            return found
    return [folder.parent] * (folder.name in PARTS and any(folder.parent.glob(INDEXES)))


def _root(folder: Path) -> Path:
    if not folder.is_dir():
        raise DataError(f"{folder}: {'not a folder' if folder.exists() else 'no such folder'}")
    match roots(folder):
        case [root]:
            return root
        case []:
            raise DataError(
                f"{folder}: not a StatsBomb folder, it has no matches/COMPETITION/SEASON.json"
            )
        case several:
            names = ", ".join(str(root.relative_to(folder)) for root in several)
            raise DataError(f"{folder}: holds several StatsBomb folders ({names}); name one")


def _season(root: Path, matches: list[ListedMatch]) -> Season:
    competition = matches[0].competition
    title = season_title(competition.competition_name, matches[0].season.season_name)
    matches.sort(key=lambda match: (match.match_date, match.match_id))
    files = tuple(_files(root, match) for match in matches)
    return Season(slug(title), title, competition.country_name or "", files)


def _files(root: Path, match: ListedMatch) -> MatchFiles:
    metadata = match.metadata or Metadata()
    fixture = Fixture(
        match_id=match.match_id,
        date=match.match_date,
        home_id=match.home_team.home_team_id,
        home=match.home_team.home_team_name,
        away_id=match.away_team.away_team_id,
        away=match.away_team.away_team_name,
        home_score=match.home_score or 0,
        away_score=match.away_score or 0,
        stage=match.competition_stage.name if match.competition_stage else "",
        simulated=metadata.simulated,
    )
    versions = {"1": 1, "2": 2}
    name = f"{match.match_id}.json"
    return MatchFiles(
        fixture,
        events=root / "events" / name,
        lineups=root / "lineups" / name,
        frames=root / "three-sixty" / name,
        xy_fidelity=versions.get(str(metadata.xy_fidelity_version)),
        shot_fidelity=versions.get(str(metadata.shot_fidelity_version)),
    )
