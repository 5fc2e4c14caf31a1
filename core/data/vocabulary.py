"""The closed lists of words that tables and boards share. Arrays hold indices into them."""

from typing import Literal, get_args

type ActionType = Literal["pass", "carry", "take_on", "shot", "clearance"]
type Restart = Literal[
    "open_play", "throw_in", "free_kick", "corner", "goal_kick", "kick_off", "penalty"
]
type Height = Literal["any", "ground", "low", "high"]
# How the ball is played: after a touch, first time from a teammate's pass, first time from a
# loose ball, with the head, or in an aerial duel.
type Touch = Literal["controlled", "first_time", "loose", "header", "duel"]

ACTION_TYPES: tuple[ActionType, ...] = get_args(ActionType.__value__)
RESTARTS: tuple[Restart, ...] = get_args(Restart.__value__)
HEIGHTS: tuple[Height, ...] = get_args(Height.__value__)
TOUCHES: tuple[Touch, ...] = get_args(Touch.__value__)
PASS, CARRY, TAKE_ON, SHOT, CLEARANCE = range(len(ACTION_TYPES))
# The period after extra time.
SHOOT_OUT = 5

POSITIONS = (
    "goalkeeper",
    "centre_back",
    "full_back",
    "defensive_midfielder",
    "central_midfielder",
    "attacking_midfielder",
    "winger",
    "striker",
    "unknown",
)
