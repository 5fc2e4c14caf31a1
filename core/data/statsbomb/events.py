"""StatsBomb's events as our table."""

import numpy as np
import pandas as pd

from core import pitch
from core.data.fixtures import MatchFiles
from core.data.match import EVENT_WORDS
from core.data.statsbomb.coordinates import as_points, cell_size, to_metres
from core.data.statsbomb.layout import Detail, Event, Named

TYPES = {
    "Pass": "pass",
    "Carry": "carry",
    "Dribble": "take_on",
    "Shot": "shot",
    "Clearance": "clearance",
    "Own Goal For": "own_goal",
    # Other touches tell where a clearance came down, and that a ball was loose.
    **dict.fromkeys(
        ("Ball Recovery", "Block", "Goal Keeper", "Interception", "Miscontrol", "50/50"), "other"
    ),
}
RESTARTS = {
    "Throw-in": "throw_in",
    "Free Kick": "free_kick",
    "Corner": "corner",
    "Goal Kick": "goal_kick",
    "Kick Off": "kick_off",
    "Penalty": "penalty",
}
HEIGHTS = {"Ground Pass": "ground", "Low Pass": "low", "High Pass": "high"}
POSITION_IDS = {
    "goalkeeper": (1,),
    "centre_back": (3, 4, 5),
    "full_back": (2, 6, 7, 8),
    "defensive_midfielder": (9, 10, 11),
    "central_midfielder": (13, 14, 15),
    "attacking_midfielder": (18, 19, 20),
    "winger": (12, 16, 17, 21),
    "striker": (22, 23, 24, 25),
}
POSITIONS = {number: name for name, numbers in POSITION_IDS.items() for number in numbers}
NOTHING = Named()
NO_DETAIL = Detail()


def event_table(all_events: list[Event], files: MatchFiles) -> pd.DataFrame:
    """The on-ball events, as a `Match` holds them."""
    events = [event for event in all_events if event.type.name in TYPES]
    types = [TYPES[event.type.name] for event in events]
    details = [
        event.pass_ or event.carry or event.dribble or event.shot or event.clearance or NO_DETAIL
        for event in events
    ]
    restarts = [RESTARTS.get((detail.type or NOTHING).name, "open_play") for detail in details]
    words = {
        "position": [POSITIONS.get((event.position or NOTHING).id, "unknown") for event in events],
        "type": types,
        "outcome": list(map(_outcome, types, details, strict=False)),
        "restart": restarts,
        "height": [HEIGHTS.get((detail.height or NOTHING).name, "any") for detail in details],
        "touch": list(map(_touch, events, [None, *events], details, restarts, strict=False)),
    }
    start = as_points(event.location for event in events)
    is_shot = np.array([kind == "shot" for kind in types], bool)
    cell = cell_size(start[~is_shot], files.xy_fidelity)
    shot_cell = min(cell, cell_size(start[is_shot], files.shot_fidelity))
    cells = np.where(is_shot, shot_cell, cell)[:, None]
    ends = as_points(detail.end_location for detail in details)
    (x, y), (end_x, end_y), (receipt_x, receipt_y) = (
        pitch.onto_pitch(to_metres(yards, cells)).T
        for yards in (start, ends, as_points(_receipts(events, all_events)))
    )
    return pd.DataFrame(
        {
            "event_id": pd.array([event.id for event in events], "str"),
            "period": np.array([event.period for event in events], int),
            "seconds": np.array([event.seconds for event in events], float),
            "team_id": np.array([event.team.id for event in events], int),
            "player_id": np.array([(event.player or NOTHING).id for event in events], int),
            **{name: _coded(words[name], dtype) for name, dtype in EVENT_WORDS.items()},
            "under_pressure": np.array([event.under_pressure for event in events], bool),
            **{"x": x, "end_x": end_x, "receipt_x": receipt_x},
            **{"y": y, "end_y": end_y, "receipt_y": receipt_y},
            "xg": np.array([detail.statsbomb_xg for detail in details], float),
            "obv": np.array([event.obv_total_net for event in events], float),
        },
        copy=False,
    )


def _coded(words: list[str], dtype: pd.CategoricalDtype) -> pd.Categorical:
    code = {word: number for number, word in enumerate(dtype.categories.tolist())}
    return pd.Categorical.from_codes(np.fromiter(map(code.get, words), np.int8), dtype=dtype)


def _outcome(kind: str, detail: Detail) -> str:
    outcome = (detail.outcome or NOTHING).name
    match kind:
        case "pass" if outcome != "Unknown":
            return "fail" if outcome else "success"
        case "take_on":
            return "success" if outcome == "Complete" else "fail"
        case "shot":
            return "success" if outcome == "Goal" else "fail"
        case _:
            return "unknown"


def _touch(event: Event, previous: Event | None, detail: Detail, restart: str) -> str:
    if restart != "open_play" or event.type.name not in ("Pass", "Shot", "Clearance"):
        return "controlled"
    if detail.aerial_won:
        return "duel"
    if (detail.body_part or NOTHING).name == "Head":
        return "header"
    if event.shot:
        return "first_time" if detail.first_time else "controlled"
    if previous is None or previous.player == event.player:
        return "controlled"
    from_teammate = previous.pass_ and not previous.pass_.outcome and previous.team == event.team
    return "first_time" if from_teammate else "loose"


def _receipts(events: list[Event], all_events: list[Event]) -> list[list[float] | None]:
    """Where each failed pass's receiver stood. The receipt may be linked from either side."""
    receipts = {
        event.id: event for event in all_events if event.type.name.startswith("Ball Receipt")
    }
    by_pass = {
        related: receipt
        for receipt in receipts.values()
        for related in receipt.related_events or ()
    }

    def receipt_of(event: Event) -> list[float] | None:
        linked = [*map(receipts.get, event.related_events or ()), by_pass.get(event.id)]
        own = (r for r in linked if r and r.team.id == event.team.id and r.index > event.index)
        return next((receipt.location for receipt in own), None)

    return [receipt_of(event) if event.pass_ and event.pass_.outcome else None for event in events]
