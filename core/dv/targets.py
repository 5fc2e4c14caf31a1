"""Where each action was aimed.

A failed pass is recorded where it was cut out, and a clearance only by whoever touched it next.
Either would tell a model the outcome, so each gets a target that looks like any other.
"""

import numpy as np
import pandas as pd

from core import pitch
from core.data.frames import Frames
from core.data.match import places
from core.dv.choices import distance
from core.pitch import Array

# Median metres of a pass on the ground and in the air, and the spread of their logarithm.
GROUND_PASS, HIGH_PASS, PASS_SPREAD = 14.0, 24.0, 0.7
LENGTHS = np.arange(2, 100, 0.25)
# Completed passes end about this many metres from where a teammate stood. Out of the camera's
# view, a receiver is taken to be about as likely as one who is `UNSEEN_GAP` away.
USUAL_GAP, UNSEEN_GAP = 4.0, 9.0
# The odds that a failed pass was overhit, and so meant to be shorter than it went.
OVERHIT = 0.05
# Median metres of a clearance, and the spread of their logarithm.
HEADED_CLEARANCE, KICKED_CLEARANCE, CLEARANCE_SPREAD = 17.0, 30.0, 0.4


def intended_targets(
    events: pd.DataFrame, frames: Frames, seed: int, *, guess: bool = True
) -> tuple[Array, Array]:
    """Each event's target (NaN if it has none), and whether that target was inferred.

    With `guess`, a clearance that nobody is seen to touch is taken to go straight up the pitch.
    """
    rng = np.random.default_rng(seed)
    kind, outcome, height, touch = (events[n].array for n in ("type", "outcome", "height", "touch"))
    ball, end, receipt = (places(events, prefix) for prefix in ("", "end_", "receipt_"))
    target = end.copy()
    target[kind == "take_on"] = ball[kind == "take_on"]
    target[kind == "shot"] = pitch.GOAL

    failed = (kind == "pass") & ~np.isnan(ball + end).any(1) & (outcome != "success")
    received = failed & ~np.isnan(receipt[:, 0])
    target[received] = receipt[received]

    unreceived, headed = failed & ~received, (touch == "header") | (touch == "duel")
    high = (height == "high") & ~headed
    target[unreceived] = _along_the_line(
        ball[unreceived], end[unreceived], high[unreceived], frames[unreceived], rng
    )

    clearances = kind == "clearance"
    target[clearances] = _clearance_targets(events, headed, rng, guess=guess)[clearances]
    return pitch.onto_pitch(target).round(2), unreceived | clearances


def _along_the_line(
    ball: Array, end: Array, high: Array, frames: Frames, rng: np.random.Generator
) -> Array:
    """Follow each pass's line past where it was cut out, to the teammate nearest that line.

    Spots along the line are drawn as completed passes end: at a usual length, and near a teammate
    but seldom on him. Moving the line itself would send it through opponents that it avoided.
    """
    reached = distance(end, ball)
    heading = (end - ball) / np.maximum(reached, 0.01)[:, None]
    spots = ball + heading * LENGTHS[:, None, None]
    gap = np.nan_to_num(distance(frames.own[..., :2], spots[:, :, None]), nan=np.inf).min(2)
    gap = np.where(frames.sees(spots), gap, np.minimum(gap, UNSEEN_GAP)).clip(max=pitch.LENGTH)
    usual = np.log(LENGTHS[:, None] / np.where(high, HIGH_PASS, GROUND_PASS)) / PASS_SPREAD
    log_odds = (
        -2.5 * np.log1p((gap / USUAL_GAP) ** 2)
        - (usual**2 / 2 + np.log(LENGTHS[:, None]))
        + np.log(OVERHIT) * (LENGTHS[:, None] < reached)
        - 100 * (spots != pitch.onto_pitch(spots, -0.5)).any(2)
    )
    # The largest after adding Gumbel noise is a draw in proportion to the odds.
    drawn = (log_odds + rng.gumbel(size=log_odds.shape)).argmax(0)
    return _in_play(spots[drawn, np.arange(len(ball))], rng)


def _clearance_targets(
    events: pd.DataFrame, headed: Array, rng: np.random.Generator, *, guess: bool
) -> Array:
    """Towards the next touch, but a typical distance whoever made that touch."""
    ball, team, period = places(events), events["team_id"].to_numpy(), events["period"].to_numpy()
    landing = np.roll(ball, -1, axis=0)
    landing = np.where((np.roll(team, -1) != team)[:, None], pitch.turn(landing), landing)
    landing[np.diff(period, append=0) != 0] = np.nan
    landing = np.where(np.isnan(landing) & guess, np.add(ball, (1, 0)), landing)
    length = np.where(headed, HEADED_CLEARANCE, KICKED_CLEARANCE) * rng.lognormal(
        0, CLEARANCE_SPREAD, len(ball)
    )
    flight = np.maximum(distance(landing, ball), 0.01)
    return _in_play(ball + (landing - ball) * (length / flight)[:, None], rng)


def _in_play(points: Array, rng: np.random.Generator) -> Array:
    """Nobody aims at a line, so a target on one would mark the ball as having gone out."""
    margin = rng.uniform(1, 6, points.shape)
    out = (points < 0.5) | (points > pitch.SIZE - 0.5)
    return np.where(out, np.clip(points, margin, pitch.SIZE - margin), points)
