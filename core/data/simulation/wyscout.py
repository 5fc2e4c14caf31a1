"""A simulated league in the layout of Wyscout's public files."""

from pathlib import Path

from core import pitch
from core.data.fixtures import Fixture
from core.data.simulation.league import FORMATION, League
from core.data.simulation.play import Play, play_match
from core.data.simulation.statsbomb import COMPETITION_ID, Json, save
from core.pitch import Array

# Wyscout's event id and name, then its sub-event's. It does not record carries.
KINDS = {
    "pass": (8, "Pass", 85, "Simple pass"),
    "goal_kick": (3, "Free Kick", 34, "Goal kick"),
    "take_on": (1, "Duel", 11, "Ground attacking duel"),
    "shot": (10, "Shot", 100, "Shot"),
    "clearance": (7, "Others on the ball", 71, "Clearance"),
}
GOAL, TAKE_ON_LEFT, ACCURATE, NOT_ACCURATE = 101, 503, 1801, 1802
PLACEHOLDER = {"x": 0, "y": 0}


def write_wyscout(league: League, folder: Path) -> Path:
    """Play the league and save it, as `events_Simulated.json` and the files that go with it."""
    matches, events = [], []
    for number in range(len(league.pairings())):
        fixture, plays = play_match(league, number)
        matches.append(_match(league, number, fixture))
        events += [_event(play, fixture) for play in plays if play.type in KINDS]
    save(folder / "matches_Simulated.json", matches)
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


def _match(league: League, number: int, fixture: Fixture) -> Json:
    sides = zip(
        league.pairings()[number],
        ("home", "away"),
        (fixture.home_score, fixture.away_score),
        strict=True,
    )
    teams = {
        str(team.team_id): {
            "teamId": team.team_id,
            "side": side,
            "score": score,
            "formation": {
                "lineup": [{"playerId": team.player_id(role)} for role in range(len(FORMATION))],
                "bench": [],
                "substitutions": "null",
            },
        }
        for team, side, score in sides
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


def _percent(metres: Array) -> Json:
    return {
        "x": round(100 * metres[0] / pitch.LENGTH),
        "y": round(100 - 100 * metres[1] / pitch.WIDTH),
    }


def _event(play: Play, fixture: Fixture) -> Json:
    kind = KINDS.get(play.restart) or KINDS[play.type]
    tags = [ACCURATE if play.success else NOT_ACCURATE]
    tags += [GOAL] * (play.type == "shot" and play.success)
    tags += [TAKE_ON_LEFT] * (play.type == "take_on")
    return dict(zip(("eventId", "eventName", "subEventId", "subEventName"), kind, strict=True)) | {
        "matchId": fixture.match_id,
        "matchPeriod": f"{play.period}H",
        "eventSec": play.seconds,
        "teamId": play.team.team_id,
        "playerId": play.team.player_id(play.actor),
        "tags": [{"id": tag} for tag in tags],
        "positions": [
            PLACEHOLDER if play.restart == "goal_kick" else _percent(play.ball),
            PLACEHOLDER if play.type == "shot" else _percent(play.end),
        ],
    }
