"""Actions into possessions, by the three-action rule."""

import numpy as np
import pandas as pd

from core import pitch
from core.data.actions import SHOTS
from core.girl.vocabulary import ENDINGS, OPENINGS, OTHER, SHOT
from core.pitch import Array

ACTIONS_TO_TAKE_OVER = 3
DEFENDING = ("interception", "tackle", "clearance")
OPENED_BY = {
    "ball won": (*DEFENDING, "keeper_save", "keeper_claim", "keeper_punch", "keeper_pick_up"),
    "throw-in": ("throw_in",),
    "free kick": ("freekick_crossed", "freekick_short", "shot_freekick", "shot_penalty"),
    "corner": ("corner_crossed", "corner_short"),
    "goal kick": ("goalkick",),
}


def touches(actions: pd.DataFrame) -> pd.DataFrame:
    """The actions that the rule counts.

    Fouls and missed tackles do not play the ball. Carries are left out because only StatsBomb
    records them all, and the providers' possessions would differ.
    """
    missed = (actions["type"] == "tackle") & (actions["result"] == "fail")
    skipped = missed | actions["type"].isin(["foul", "dribble"]) | actions["x"].isna()
    return actions[~skipped | (actions["goal"] != 0)].reset_index(drop=True)


def possessions(actions: pd.DataFrame) -> pd.DataFrame:
    """The possessions among `touches` of one or more matches, in order.

    The ball changes hands when the opponent plays three actions in a row, or shoots. A shot, a
    goal and the end of a period also end a possession. After a shot the team keeps the ball
    until the opponent takes it, so a corner that follows is its next possession.

    Returns
    -------
    `match_id, team_id, ending, opening, third`, the rows `first` and `last` of the team's own
    first and last action, `answered`: whether the opponent played next, with no shot or whistle
    between, and `snatched`: a shot before the team had three actions in a row.
    """
    team, match, goal = (actions[name].to_numpy() for name in ("team_id", "match_id", "goal"))
    shot = actions["type"].isin(SHOTS).to_numpy() | (goal == 1)
    kick_off = _changes(match) | _changes(actions["period"].to_numpy()) | (np.roll(goal, 1) != 0)
    fresh = kick_off | np.roll(shot, 1)

    starts_run = fresh | _changes(team)
    run = starts_run.cumsum() - 1
    long_run = (np.bincount(run) >= ACTIONS_TO_TAKE_OVER)[run]
    takes_over = starts_run & (long_run | kick_off | (np.bincount(run, shot) > 0)[run])
    owner = team[np.maximum.accumulate(np.where(takes_over, np.arange(len(team)), 0))]

    own = np.flatnonzero(team == owner)
    spell = (fresh | _changes(owner)).cumsum()[own]
    first, last = own[_changes(spell)], own[np.roll(_changes(spell), -1)]
    answer = np.minimum(last + 1, len(team) - 1)
    stopped = _codes(actions, {word: (word,) for word in DEFENDING}, ENDINGS, OTHER)[answer]
    unanswered = kick_off[answer] | (answer == last)
    endings = np.select([shot[last], unanswered], [SHOT, OTHER], stopped)
    openings = _codes(actions, OPENED_BY, OPENINGS, 0)[first]
    return pd.DataFrame(
        {
            "match_id": match[first],
            "team_id": team[first],
            "first": first,
            "last": last,
            "ending": pd.Categorical.from_codes(endings, ENDINGS),
            "opening": pd.Categorical.from_codes(openings, OPENINGS),
            "third": pitch.third(actions["x"].to_numpy()[first]),
            "answered": ~shot[last] & ~unanswered,
            "snatched": (_changes(owner) & ~long_run & ~kick_off)[first],
        }
    )


def _changes(values: Array) -> Array:
    """Whether each value differs from the one before. The first does."""
    return np.concatenate([[True], values[1:] != values[:-1]])


def _codes(
    actions: pd.DataFrame, kinds: dict[str, tuple[str, ...]], words: tuple[str, ...], otherwise: int
) -> Array:
    fits = [actions["type"].isin(types).to_numpy() for types in kinds.values()]
    return np.select(fits, [words.index(word) for word in kinds], otherwise)
