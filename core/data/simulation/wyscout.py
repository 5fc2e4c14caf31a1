"""A simulated league in the layout of Wyscout's public files."""

from collections.abc import Sequence
from pathlib import Path

from core import pitch
from core.data.fixtures import Fixture
from core.data.simulation.league import FORMATION, League
from core.data.simulation.play import Play, play_match
from core.data.simulation.statsbomb import COMPETITION_ID, Json, save
from core.data.wyscout.layout import Kind, Sub, Tag

# Wyscout's event id and name, then its sub-event's, then the tags that make it this action.
# It does not record carries.
KINDS: dict[str, tuple[Kind, str, Sub, str, list[Tag]]] = {
    "pass": (Kind.PASS, "Pass", Sub.SIMPLE_PASS, "Simple pass", []),
    "goal_kick": (Kind.RESTART, "Free Kick", Sub.GOAL_KICK, "Goal kick", []),
    "take_on": (Kind.DUEL, "Duel", Sub.ATTACKING_DUEL, "Ground attacking duel", [Tag.TAKE_ON_LEFT]),
    "shot": (Kind.SHOT, "Shot", Sub.SHOT, "Shot", []),
    "clearance": (Kind.OTHER, "Others on the ball", Sub.CLEARANCE, "Clearance", []),
    "interception": (Kind.OTHER, "Others on the ball", Sub.TOUCH, "Touch", [Tag.INTERCEPTION]),
    "tackle": (Kind.DUEL, "Duel", Sub.DEFENDING_DUEL, "Ground defending duel", [Tag.WON]),
}
PLACEHOLDER = {"x": 0, "y": 0}


def write_wyscout(league: League, folder: Path) -> Path:
    """Play the league and save it, as `events_Simulated.json` and the files that go with it."""
    fixtures, events = [], []
    for number in range(len(league.pairings())):
        fixture, plays = play_match(league, number)
        fixtures.append(fixture)
        events += [_played(play, fixture) for play in plays if play.type in KINDS]
    return save_season(league, fixtures, events, folder)


def save_season(league: League, fixtures: list[Fixture], events: list[Json], folder: Path) -> Path:
    """Its dataset is named `simulated-league-SEED`."""
    save(folder / "matches_Simulated.json", [_match(league, fixture) for fixture in fixtures])
    save(folder / "events_Simulated.json", [e | {"id": i} for i, e in enumerate(events, 1)])
    teams = [{"wyId": t.team_id, "name": t.name, "officialName": t.name} for t in league.squads]
    save(folder / "teams.json", teams)
    players = [
        {"wyId": team.player_id(role), "shortName": team.player_name(role)}
        for team in league.squads
        for role in range(len(FORMATION))
    ]
    save(folder / "players.json", players)
    return folder


def event(kind: str, start: Sequence[float], end: Sequence[float], success: bool) -> Json:
    """What happened and where, given in metres. The caller adds who and when."""
    event_id, name, sub_id, sub_name, tags = KINDS[kind]
    tags = [Tag.ACCURATE if success else Tag.NOT_ACCURATE, *tags]
    return {
        **{"eventId": event_id, "eventName": name, "subEventId": sub_id, "subEventName": sub_name},
        "tags": [{"id": tag} for tag in tags + [Tag.GOAL] * (kind == "shot" and success)],
        "positions": [
            PLACEHOLDER if kind == "goal_kick" else _percent(start),
            PLACEHOLDER if kind == "shot" else _percent(end),
        ],
    }


def stamp(match_id: int, period: int, seconds: float, team_id: int, player_id: int) -> Json:
    """An event's who and when."""
    when = {"matchId": match_id, "matchPeriod": f"{period}H", "eventSec": seconds}
    return when | {"teamId": team_id, "playerId": player_id}


def _match(league: League, fixture: Fixture) -> Json:
    squads = {team.team_id: team for team in league.squads}
    sides = zip(
        fixture.teams, ("home", "away"), (fixture.home_score, fixture.away_score), strict=True
    )
    teams = {
        str(team_id): {
            "teamId": team_id,
            "side": side,
            "score": score,
            "formation": {
                "lineup": [
                    {"playerId": squads[team_id].player_id(role)} for role in range(len(FORMATION))
                ],
                "bench": [],
                "substitutions": "null",
            },
        }
        for team_id, side, score in sides
    }
    return {
        "wyId": fixture.match_id,
        "competitionId": COMPETITION_ID,
        "seasonId": league.seed,
        "dateutc": f"{fixture.date} 15:00:00",
        "label": f"{fixture.home} - {fixture.away}, {fixture.home_score} - {fixture.away_score}",
        "status": "Played",
        "simulated": True,
        "teamsData": teams,
    }


def _percent(metres: Sequence[float]) -> Json:
    return {
        "x": round(100 * metres[0] / pitch.LENGTH),
        "y": round(100 - 100 * metres[1] / pitch.WIDTH),
    }


def _played(play: Play, fixture: Fixture) -> Json:
    kind = play.restart if play.restart in KINDS else play.type
    who = play.team.team_id, play.team.player_id(play.actor)
    return event(kind, play.ball.tolist(), play.end.tolist(), play.success) | stamp(
        fixture.match_id, play.period, play.seconds, *who
    )
