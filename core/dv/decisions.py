"""A match's decisions, in possessions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.data.frames import Frames
from core.data.match import Match, places
from core.data.vocabulary import ACTION_TYPES, SHOOT_OUT
from core.dv.choices import Choices
from core.dv.targets import intended_targets
from core.pitch import Array


@dataclass(frozen=True)
class Decisions:
    """A table of decisions in the order played, and a frame for each row.

    Beside the event's own columns, the table has:

    `target_x`, `target_y`, `target_inferred`
        Where the action was aimed, and whether we had to work that out.
    `kept`
        Whether the team still had the ball afterwards.
    `possession`, `ends_possession`
        The episode, numbered within the match, and its last decision.
    `ends_play`
        Whether a goal or the period's end comes before the next decision.
    `has_frame`
        Whether the decision can be valued. One that cannot keeps its place in its possession.
    """

    table: pd.DataFrame
    frames: Frames

    def __len__(self) -> int:
        return len(self.table)

    def choices(self) -> Choices:
        """What was played, as the networks see it."""
        table = self.table
        words = ("restart", "touch", "type", "height")
        return Choices(
            frames=self.frames,
            ball=places(table).astype(np.float32),
            target=places(table, "target_").astype(np.float32),
            **{word: table[word].array.codes for word in words},
        )


def match_decisions(match: Match, *, guess: bool = True) -> Decisions:
    """Passes, carries, take-ons, shots and clearances, without the shoot-out.

    `guess` is as for `intended_targets`. A guess can be valued, but teaches nothing.
    """
    fixture, events = match.fixture, match.events
    target, inferred = intended_targets(events, match.frames, abs(fixture.match_id), guess=guess)
    rows = np.flatnonzero(events["type"].isin(ACTION_TYPES) & (events["period"] < SHOOT_OUT))
    # Arrays rather than Series, whose overhead would be most of the time taken.
    own = {name: events[name].values[rows] for name in events if not name.startswith("receipt")}
    kind, outcome, team = own["type"], own["outcome"], own["team_id"]

    ends_play = _changes((match.is_goal.cumsum() - match.is_goal)[rows]) | _changes(own["period"])
    plays_next = ~_changes(team) & ~ends_play
    recorded = ((kind == "pass") | (kind == "take_on")) & (outcome != "unknown")
    kept = np.where(recorded, outcome == "success", plays_next)
    # A completed pass can end a possession too, when its receiver never gets to play the ball.
    ends_possession = ~kept | ~plays_next | (kind == "shot") | (kind == "clearance")

    teams, away = pd.array([fixture.home, fixture.away], "str"), (team != fixture.home_id) * 1
    frames = match.frames[rows]
    columns = own | {
        "match_id": fixture.match_id,
        "team": teams[away],
        "opponent": teams[1 - away],
        "player": match.names(own["player_id"]),
        "type": kind.set_categories(ACTION_TYPES),
        "target_x": target[rows, 0],
        "target_y": target[rows, 1],
        "target_inferred": inferred[rows],
        "kept": kept,
        "possession": ends_possession.cumsum() - ends_possession,
        "ends_possession": ends_possession,
        "ends_play": ends_play,
        "has_frame": frames.present & ~np.isnan(target[rows, 0]),
    }
    return Decisions(pd.DataFrame(columns, copy=False), frames)


def _changes(values: Array) -> Array:
    """Whether the next row differs. The last row's does."""
    return np.append(values[1:] != values[:-1], True)[: len(values)]
