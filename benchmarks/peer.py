"""What the peers do for the same jobs. It runs in their own environment, on Python 3.11.

Usage: peer.py socceraction|silly_kicks statsbomb|wyscout FOLDER
"""

import json
import os
import sys
import warnings
from importlib import import_module
from multiprocessing import Pool
from pathlib import Path

import pandas as pd

warnings.simplefilter("ignore")
PEER, PROVIDER, FOLDER = sys.argv[1], sys.argv[2], Path(sys.argv[3])
converter = import_module(f"{PEER}.spadl.{PROVIDER}")
PERIODS = {"1H": 1, "2H": 2}


def load(path):
    return json.loads((FOLDER / path).read_text())


def statsbomb_match(match):
    number, home = match["match_id"], match["home_team"]["home_team_id"]
    if PEER == "socceraction":
        from socceraction.data.statsbomb import StatsBombLoader

        events = StatsBombLoader(getter="local", root=str(FOLDER)).events(number, load_360=True)
        actions = converter.convert_to_actions(events, home)
    else:
        # silly-kicks has no loader, so it gets the least that its converter needs.
        frames = {frame["event_uuid"]: frame for frame in load(f"three-sixty/{number}.json")}
        events = pd.DataFrame(
            {
                "game_id": number,
                "event_id": event["id"],
                "period_id": event["period"],
                "timestamp": event["timestamp"],
                "team_id": event["team"]["id"],
                "player_id": event.get("player", {}).get("id"),
                "type_name": event["type"]["name"],
                "location": event.get("location"),
                "extra": event,
                "frame": frames.get(event["id"]),
            }
            for event in load(f"events/{number}.json")
        )
        actions, _ = converter.convert_to_actions(events, home)
    game = pd.Series({"game_id": number, "home_team_id": home})
    return len(import_module(f"{PEER}.vaep").VAEP().compute_features(game, actions))


def wyscout_match(events, home):
    return len(converter.convert_to_actions(events.reset_index(drop=True), home))


def wyscout_jobs():
    names = {"matchId": "game_id", "id": "event_id", "teamId": "team_id", "playerId": "player_id"}
    raw = pd.DataFrame(load("events_Germany.json"))
    events = raw.rename(columns=names).assign(
        period_id=raw["matchPeriod"].map(PERIODS),
        milliseconds=raw["eventSec"] * 1000,
        type_id=raw["eventId"],
        subtype_id=pd.to_numeric(raw["subEventId"]).fillna(0).astype(int),
    )
    homes = {
        match["wyId"]: side["teamId"]
        for match in load("matches_Germany.json")
        for side in match["teamsData"].values()
        if side["side"] == "home"
    }
    return [(match, homes[number]) for number, match in events.groupby("game_id")]


with Pool(len(os.sched_getaffinity(0))) as cores:
    if PROVIDER == "statsbomb":
        cores.map(statsbomb_match, load("matches/43/106.json"))
    else:
        cores.starmap(wyscout_match, wyscout_jobs())
