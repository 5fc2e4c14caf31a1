"""A match's decisions, in possessions."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from core.data.frames import Frames
from core.data.match import SHOOT_OUT, Match
from core.data.vocabulary import ACTION_TYPES
from core.dv.choices import Choices
from core.dv.targets import intended_targets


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

    @classmethod
    def concatenate(cls, parts: list[Self]) -> Self:
        return cls(
            pd.concat([part.table for part in parts], ignore_index=True),
            Frames.concatenate([part.frames for part in parts]),
        )

    def choices(self) -> Choices:
        """What was played, as the networks see it."""
        table = self.table
        words = ("restart", "touch", "type", "height")
        return Choices(
            frames=self.frames,
            ball=table[["x", "y"]].to_numpy(np.float32),
            target=table[["target_x", "target_y"]].to_numpy(np.float32),
            **{word: table[word].cat.codes.to_numpy() for word in words},
        )


def match_decisions(match: Match, *, guess: bool = True) -> Decisions:
    """Passes, carries, take-ons, shots and clearances, without the shoot-out.

    `guess` is as for `intended_targets`. A guess can be valued, but teaches nothing.
    """
    fixture, events = match.fixture, match.events
    target, inferred = intended_targets(events, match.frames, abs(fixture.match_id), guess=guess)
    is_goal = events.index.isin(match.goals().index)
    rows = np.flatnonzero(events["type"].isin(ACTION_TYPES) & (events["period"] < SHOOT_OUT))
    table = events.iloc[rows].drop(columns=["receipt_x", "receipt_y"]).reset_index(drop=True)
    kind, outcome, team = table["type"], table["outcome"], table["team_id"]

    goals_before = pd.Series((is_goal.cumsum() - is_goal)[rows])
    ends_play = (goals_before != goals_before.shift(-1)) | (
        table["period"] != table["period"].shift(-1)
    )
    plays_next = (team == team.shift(-1)) & ~ends_play
    recorded = kind.isin(["pass", "take_on"]) & (outcome != "unknown")
    kept = (outcome == "success").where(recorded, plays_next)
    # A completed pass can end a possession too, when its receiver never gets to play the ball.
    ends_possession = ~kept | ~plays_next | kind.isin(["shot", "clearance"])

    opponents = {fixture.home_id: fixture.away, fixture.away_id: fixture.home}
    players = match.players.set_index("player_id")["player"]
    frames = match.frames[rows]
    table = table.assign(
        match_id=fixture.match_id,
        team=team.map(fixture.teams),
        opponent=team.map(opponents),
        player=table["player_id"].map(players).fillna("Unknown player"),
        type=kind.cat.set_categories(ACTION_TYPES),
        target_x=target[rows, 0],
        target_y=target[rows, 1],
        target_inferred=inferred[rows],
        kept=kept,
        possession=ends_possession.cumsum() - ends_possession,
        ends_possession=ends_possession,
        ends_play=ends_play,
        has_frame=frames.present & ~np.isnan(target[rows, 0]),
    )
    return Decisions(table, frames)
