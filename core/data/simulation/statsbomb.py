"""A simulated league in StatsBomb's layout, with some of the real files' faults."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from core import pitch
from core.data.fixtures import Fixture
from core.data.simulation.league import FORMATION, League, Team
from core.data.simulation.play import KEEPER, Play, play_match
from core.data.statsbomb.coordinates import YARDS
from core.data.statsbomb.events import RESTARTS, TYPES
from core.pitch import Array

type Json = dict[str, Any]

COMPETITION_ID = 9000
CAMERA_REACH = 32
WITHOUT_FRAME, MIRRORED, WITHOUT_RECEIPT = 0.1, 0.02, 0.4
TYPE_NAMES = {ours: theirs for theirs, ours in TYPES.items()}
RESTART_NAMES = {ours: theirs for theirs, ours in RESTARTS.items()}


def write_statsbomb(league: League, folder: Path) -> Path:
    """Play the league and save it. Its dataset is named `simulated-league-SEED`."""
    competition = {
        "competition_id": COMPETITION_ID,
        "competition_name": "Simulated League",
        "country_name": league.country,
    }
    season = {"season_id": league.seed, "season_name": str(league.seed)}
    listed = []
    for number, teams in enumerate(league.pairings()):
        fixture, plays = play_match(league, number)
        rng = np.random.default_rng(fixture.match_id)
        events, frames = [_starting_xi(fixture, team) for team in teams], []
        for order, play in enumerate(plays):
            event_id = f"simulated-{fixture.match_id}-{order}"
            events += _events(play, event_id, rng)
            if rng.random() > WITHOUT_FRAME:
                frames.append(_frame(play, event_id, mirrored=rng.random() < MIRRORED))
        name = f"{fixture.match_id}.json"
        save(folder / "events" / name, [e | {"index": i} for i, e in enumerate(events, 1)])
        save(folder / "three-sixty" / name, frames)
        save(folder / "lineups" / name, [_squad(team) for team in teams])
        listed.append(_listing(fixture) | {"competition": competition, "season": season})
    save(folder / "matches" / str(COMPETITION_ID) / f"{league.seed}.json", listed)
    save(
        folder / "competitions.json",
        [competition | season | {"match_available_360": "2000-01-01T00:00"}],
    )
    return folder


def save(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.encode(content))


def _yards(metres: Array) -> list[Any]:
    yards: list[Any] = (
        ((metres * (1, -1) + (0, pitch.WIDTH)) / pitch.SIZE * YARDS + 0.05).round(2).tolist()
    )
    return yards


def _listing(fixture: Fixture) -> Json:
    return {
        "match_id": fixture.match_id,
        "match_date": fixture.date,
        "home_team": {"home_team_id": fixture.home_id, "home_team_name": fixture.home},
        "away_team": {"away_team_id": fixture.away_id, "away_team_name": fixture.away},
        "home_score": fixture.home_score,
        "away_score": fixture.away_score,
        "competition_stage": {"id": 1, "name": fixture.stage},
        "metadata": {"xy_fidelity_version": "2", "shot_fidelity_version": "2", "simulated": True},
    }


def _squad(team: Team) -> Json:
    lineup = [
        {"player_id": team.player_id(role), "player_name": team.player_name(role)}
        for role in range(len(FORMATION))
    ]
    return {"team_id": team.team_id, "team_name": team.name, "lineup": lineup}


def _who(team: Team, role: int) -> Json:
    return {
        "player": {"id": team.player_id(role), "name": team.player_name(role)},
        "position": {"id": FORMATION[role][0], "name": FORMATION[role][1]},
    }


def _event(event_id: str, kind: str, team: Team, period: int, seconds: float) -> Json:
    return {
        "id": event_id,
        "period": period,
        "timestamp": f"00:{int(seconds // 60):02}:{int(seconds % 60 * 1000) / 1000:06.3f}",
        "type": {"name": kind},
        "team": {"id": team.team_id, "name": team.name},
    }


def _starting_xi(fixture: Fixture, team: Team) -> Json:
    event = _event(f"simulated-{fixture.match_id}-{team.name}", "Starting XI", team, 1, 0)
    return event | {"tactics": {"lineup": [_who(team, role) for role in range(len(FORMATION))]}}


def _events(play: Play, event_id: str, rng: np.random.Generator) -> Iterator[Json]:
    kind, when = TYPE_NAMES[play.type], (play.team, play.period, play.seconds)
    end = {"end_location": _yards(play.end)}
    details: dict[str, Json] = {
        "pass": end
        | {
            "height": {
                "name": "High Pass" if np.hypot(*(play.aim - play.ball)) > 35 else "Ground Pass"
            }
        }
        | ({} if play.success else {"outcome": {"name": "Incomplete"}})
        | ({} if play.restart == "open_play" else {"type": {"name": RESTART_NAMES[play.restart]}}),
        "carry": end,
        "take_on": {"outcome": {"name": "Complete" if play.success else "Incomplete"}},
        "shot": end
        | {"statsbomb_xg": play.xg, "outcome": {"name": "Goal" if play.success else "Off T"}},
        "clearance": {},
    }
    event = _event(event_id, kind, *when) | _who(play.team, play.actor)
    yield event | {"location": _yards(play.ball), kind.lower(): details[play.type]}
    if play.type == "pass" and (play.success or rng.random() > WITHOUT_RECEIPT):
        receipt = _event(f"{event_id}-receipt", "Ball Receipt*", *when)
        receipt |= _who(play.team, play.receiver)
        yield receipt | {"location": _yards(play.aim), "related_events": [event_id]}


def _frame(play: Play, event_id: str, *, mirrored: bool) -> Json:
    near, far = np.clip(play.ball[0] + np.array([-CAMERA_REACH, CAMERA_REACH]), 0, pitch.LENGTH)
    area = np.array([(near, 0), (far, 0), (far, pitch.WIDTH), (near, pitch.WIDTH), (near, 0)])

    def recorded(places: Array) -> list[Any]:
        return _yards(pitch.turn(places) if mirrored else places)

    players = [
        {
            "teammate": own,
            "actor": own and role == play.actor,
            "keeper": role == KEEPER,
            "location": at,
        }
        for own, team in ((True, play.own), (False, play.opponents))
        for role, at in enumerate(recorded(team))
        if near <= team[role, 0] <= far
    ]
    corners = [number for corner in recorded(area) for number in corner]
    return {"event_uuid": event_id, "visible_area": corners, "freeze_frame": players}
