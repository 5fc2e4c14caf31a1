"""Wyscout's events as SPADL actions, a whole match at a time.

A test holds the result to socceraction's, apart from two kinds of correction. Defensive actions
that it loses are kept (see `_with_defending`), and a placeholder is never taken for a place.
"""

from dataclasses import replace

import numpy as np

from core import pitch
from core.data.actions import BODY_PARTS, RESULTS, TYPES
from core.data.wyscout.events import Events
from core.data.wyscout.layout import Kind, Sub, Tag
from core.pitch import Array

type Columns = dict[str, Array]

TAKE_ON = (Tag.TAKE_ON_LEFT, Tag.TAKE_ON_RIGHT)
SHOTS = (Sub.SHOT, Sub.FREE_KICK_SHOT, Sub.PENALTY)
DUELS = (Sub.AIR_DUEL, Sub.ATTACKING_DUEL, Sub.DEFENDING_DUEL, Sub.LOOSE_BALL_DUEL)
OFF_THE_BALL = (Sub.LATE_CARD, Sub.OUT_OF_GAME_FOUL, Sub.PROTEST, Sub.TIME_WASTING)
# Where a shot crosses the goal line, in percent from the left, by the tags of the goal's zones.
GOAL_MOUTH = {
    40.0: (1211, 1212, 1215),
    44.62: (1218, 1219, 1222),
    45.0: (1204, 1205, 1208),
    50.0: (1201, 1203, 1207, 1214, 1221),
    55.0: (1202, 1206, 1209),
    55.38: (1217, 1220, 1223),
    60.0: (1210, 1213, 1216),
}
KEEPER_SPOT = (5.0, pitch.WIDTH / 2)
# A touch that ends within this many percent of the next event was a pass to it.
NEAR = 3
SECONDS_TO_BEATEN_KEEPER = 10


def to_actions(events: Events) -> Columns:
    """The columns that `core.data.actions.action_table` takes."""
    recorded = events
    events = _duels_that_go_out_as_passes(replace(events, end=_ends(events)))
    rows = np.flatnonzero(_on_the_ball(events))
    offside = (events.kind[rows] == Kind.PASS) & (_following(events.kind[rows]) == Kind.OFFSIDE)
    whistled = events.kind[rows] == Kind.OFFSIDE
    rows, offside = rows[~whistled], offside[~whistled]
    events = _touches_as_passes(events[rows])

    actions = _columns(events, _types(events), _results(events, offside)) | {"row": rows}
    actions = _take(actions, ~_is(actions, "non_action"))
    _settle_goal_kicks(actions)
    actions = _take(actions, ~_beaten_keeper(actions))
    _land_clearances(actions)
    return _with_defending(actions, recorded)


def _following(values: Array, steps: int = 1) -> Array:
    """The values of the rows that follow, with -1 beyond the end."""
    later = np.full_like(values, -1)
    later[: max(len(values) - steps, 0)] = values[steps:]
    return later


def _take(actions: Columns, rows: Array) -> Columns:
    return {name: column[rows] for name, column in actions.items()}


def _is(actions: Columns, kind: str) -> Array:
    return np.asarray(actions["type"] == TYPES.index(kind))


def _first_fit(words: tuple[str, ...], cases: list[tuple[Array, str]], otherwise: str) -> Array:
    codes = [words.index(word) for _, word in cases]
    return np.select([fits for fits, _ in cases], codes, words.index(otherwise))


def _ends(events: Events) -> Array:
    """Where the ball went. The corners (0, 0) and (100, 100) stand for "not recorded"."""
    end, shot = events.end.copy(), events.among(*SHOTS)
    end[shot | (end == 0).all(1) | (end == 100).all(1)] = np.nan
    for across, tags in GOAL_MOUTH.items():
        end[shot & events.tagged(*tags)] = 100, across
    blocked = events.tagged(Tag.BLOCKED) & (shot | (events.kind == Kind.PASS))
    return np.where((blocked | (events.kind == Kind.FOUL))[:, None], events.start, end)


def _as_passes(events: Events, chosen: Array, headed: Array, completed: Array) -> Events:
    judged = np.isin(events.tags, (Tag.ACCURATE, Tag.NOT_ACCURATE)) & chosen[:, None]
    verdict = chosen * np.where(completed, Tag.ACCURATE, Tag.NOT_ACCURATE)
    return replace(
        events,
        kind=np.where(chosen, Kind.PASS, events.kind),
        sub=np.where(chosen, np.where(headed, Sub.HEAD_PASS, Sub.SIMPLE_PASS), events.sub),
        tags=np.column_stack([np.where(judged, 0, events.tags), verdict]),
    )


def _duels_that_go_out_as_passes(events: Events) -> Events:
    """A duel is a pair of events. When the ball then goes out, the first is a failed pass."""
    duel, out_by = events.kind == Kind.DUEL, _following(events.team, 2)
    goes_out = duel & (_following(events.kind) == Kind.DUEL)
    goes_out &= _following(events.sub, 2) == Sub.BALL_OUT
    goes_out &= _following(events.period, 2) == events.period
    first, second = events.team != out_by, _following(events.team) != out_by
    on_ground = (first & (events.sub != Sub.AIR_DUEL)) | (
        second & (_following(events.sub) != Sub.AIR_DUEL)
    )
    chosen = goes_out & (first | second) & ~events.tagged(Tag.SLIDING_TACKLE)
    end = np.where(chosen[:, None], 100 - _following(events.start, 2), events.end)
    return _as_passes(replace(events, end=end), chosen, ~on_ground, np.zeros_like(chosen))


def _on_the_ball(events: Events) -> Array:
    take_on = (events.sub == Sub.ATTACKING_DUEL) & events.tagged(*TAKE_ON)
    touched = events.tagged(Tag.SLIDING_TACKLE, Tag.GOAL, Tag.OWN_GOAL)
    return np.asarray((events.kind != Kind.DUEL) | take_on | touched)


def _touches_as_passes(events: Events) -> Events:
    touch = (events.sub == Sub.TOUCH) & ~events.tagged(Tag.INTERCEPTION, Tag.MISSED_BALL)
    reaches = (np.abs(events.end - _following(events.start)) < NEAR).all(1)
    chosen = touch & reaches & (events.player != _following(events.player))
    return _as_passes(events, chosen, np.zeros_like(chosen), events.team == _following(events.team))


def _types(events: Events) -> Array:
    kind, sub, tagged = events.kind, events.sub, events.tagged
    # A dive is a failed take-on, unless that was recorded as well.
    after_take_on = np.roll(
        tagged(Tag.TAKE_ON_LEFT) | (tagged(Tag.TAKE_ON_RIGHT) & tagged(Tag.NOT_ACCURATE)), 1
    )
    cases = [
        (tagged(Tag.OWN_GOAL), "bad_touch"),
        (tagged(Tag.FAIR_PLAY) & ~tagged(Tag.GOAL), "non_action"),
        (sub == Sub.CROSS, "cross"),
        (kind == Kind.PASS, "pass"),
        (sub == Sub.THROW_IN, "throw_in"),
        ((sub == Sub.CORNER) & tagged(Tag.HIGH), "corner_crossed"),
        (sub == Sub.CORNER, "corner_short"),
        (sub == Sub.FREE_KICK_CROSS, "freekick_crossed"),
        (sub == Sub.FREE_KICK, "freekick_short"),
        (sub == Sub.GOAL_KICK, "goalkick"),
        ((sub == Sub.DIVE) & after_take_on, "non_action"),
        (sub == Sub.DIVE, "take_on"),
        ((kind == Kind.FOUL) & ~events.among(*OFF_THE_BALL), "foul"),
        (kind == Kind.SHOT, "shot"),
        (sub == Sub.PENALTY, "shot_penalty"),
        (sub == Sub.FREE_KICK_SHOT, "shot_freekick"),
        (kind == Kind.SAVE, "keeper_save"),
        (sub == Sub.CLEARANCE, "clearance"),
        ((sub == Sub.TOUCH) & tagged(Tag.NOT_ACCURATE), "bad_touch"),
        (sub == Sub.ACCELERATION, "dribble"),
        # The defender's half of a duel has the take-on's tags too.
        (tagged(*TAKE_ON) & (sub != Sub.DEFENDING_DUEL), "take_on"),
        (tagged(Tag.SLIDING_TACKLE), "tackle"),
        (tagged(Tag.INTERCEPTION) & events.among(Sub.TOUCH, *DUELS), "interception"),
    ]
    return _first_fit(TYPES, cases, "non_action")


def _results(events: Events, offside: Array) -> Array:
    tagged, foul = events.tagged, (events.kind == Kind.FOUL) & (events.sub != Sub.DIVE)
    cases = [
        (offside, "offside"),
        (foul & tagged(Tag.YELLOW_CARD), "yellow_card"),
        (foul & tagged(Tag.RED_CARD, Tag.SECOND_YELLOW), "red_card"),
        (events.kind == Kind.FOUL, "fail"),
        (tagged(Tag.GOAL), "success"),
        (tagged(Tag.OWN_GOAL), "owngoal"),
        (events.among(*SHOTS) | tagged(Tag.NOT_ACCURATE), "fail"),
    ]
    return _first_fit(RESULTS, cases, "success")


def _body_parts(events: Events) -> Array:
    by_hand = (Sub.HAND_PASS, Sub.THROW_IN, Sub.HAND_FOUL, Sub.REFLEXES, Sub.SAVE_ATTEMPT)
    cases = [
        (events.among(*by_hand), "other"),
        (events.sub == Sub.HEAD_PASS, "head"),
        ((events.kind == Kind.SHOT) & events.tagged(Tag.HEAD_OR_BODY), "head/other"),
        (events.tagged(Tag.LEFT_FOOT), "foot_left"),
        (events.tagged(Tag.RIGHT_FOOT), "foot_right"),
    ]
    return _first_fit(BODY_PARTS, cases, "foot")


def _metres(percent: Array) -> Array:
    return pitch.onto_pitch((percent * (1, -1) + (0, 100)) / 100 * pitch.SIZE)


def _columns(events: Events, types: Array, results: Array) -> Columns:
    start, end = _metres(events.start), _metres(events.end)
    save = events.kind == Kind.SAVE
    start[save | (events.sub == Sub.GOAL_KICK)] = KEEPER_SPOT
    end[save] = KEEPER_SPOT
    # The beaten keeper's event has the goal's tag too.
    scores = events.tagged(Tag.GOAL) & ~save
    return {
        "event_id": events.id,
        "period": events.period,
        "seconds": events.seconds,
        "team_id": events.team,
        "player_id": events.player,
        "type": types,
        "result": results,
        "body_part": _body_parts(events),
        "x": start[:, 0],
        "y": start[:, 1],
        "end_x": end[:, 0],
        "end_y": end[:, 1],
        "goal": np.where(events.tagged(Tag.OWN_GOAL), -1, scores),
    }


def _settle_goal_kicks(actions: Columns) -> None:
    """They have no tags, so one succeeds when its team plays the next action."""
    kicks, kept = _is(actions, "goalkick"), actions["team_id"] == _following(actions["team_id"])
    actions["result"][kicks] = np.where(kept, *map(RESULTS.index, ("success", "fail")))[kicks]


def _beaten_keeper(actions: Columns) -> Array:
    soon = actions["seconds"] < np.roll(actions["seconds"], 1) + SECONDS_TO_BEATEN_KEEPER
    return np.asarray(_is(actions, "keeper_save") & (np.roll(actions["goal"], 1) == 1) & soon)


def _land_clearances(actions: Columns) -> None:
    cleared = np.flatnonzero(_is(actions, "clearance"))
    after = np.minimum(cleared + 1, len(actions["type"]) - 1)
    landing = np.column_stack([actions["x"][after], actions["y"][after]])
    same_team = actions["team_id"][after] == actions["team_id"][cleared]
    landing = np.where(same_team[:, None], landing, pitch.turn(landing))
    actions["end_x"][cleared], actions["end_y"][cleared] = landing.T


def _with_defending(actions: Columns, events: Events) -> Columns:
    """Add the ways of winning the ball that Wyscout records as duels and tags.

    A defending duel that is won is a tackle, whether or not the player slides. A pass, run or
    duel that is tagged as an interception starts with one. A clearance is just a clearance.
    """
    tackles = (events.sub == Sub.DEFENDING_DUEL) & events.tagged(Tag.WON)
    tackles &= ~events.tagged(Tag.GOAL, Tag.OWN_GOAL)
    actions = _take(actions, ~tackles[actions["row"]])
    unused = (events.kind == Kind.DUEL) & ~np.isin(np.arange(len(events)), actions["row"])
    plays_on = (events.kind == Kind.PASS) | (events.sub == Sub.ACCELERATION)
    rows = np.flatnonzero(tackles | (events.tagged(Tag.INTERCEPTION) & (plays_on | unused)))
    types = np.where(tackles[rows], TYPES.index("tackle"), TYPES.index("interception"))
    won = events[rows]
    bare = replace(won, end=won.start, sub=np.zeros_like(rows), tags=np.zeros_like(won.tags))
    added = _columns(bare, types, np.full_like(rows, RESULTS.index("success")))
    order = np.argsort(np.concatenate([rows, actions["row"]]), kind="stable")
    return {name: np.concatenate([added[name], actions[name]])[order] for name in added}
