"""The closed lists of words in strategy's tables. Arrays hold indices into them."""

from typing import Literal, get_args

type Method = Literal["default", "paper"]

METHODS: tuple[Method, ...] = get_args(Method.__value__)
PRE_GAME = ("own_rank", "opponent_rank", "home")
IN_GAME = ("goal_difference", "time_remaining", "player_intention")
FEATURES = (*PRE_GAME, *IN_GAME)

ENDINGS = ("shot", "interception", "tackle", "clearance", "other")
SHOT, INTERCEPTION, TACKLE, CLEARANCE, OTHER = range(len(ENDINGS))
# A team has a policy for its own possessions, and one for its opponents'.
POLICIES = ("offensive", "defensive")
# Each policy's choices. The first is the one that the reward's features leave alone.
CHOICES = {
    "offensive": ("no shot", "shot"),
    "defensive": ("other", "interception", "tackle", "clearance"),
}
# The reward's c(a) for every other choice.
SIGNS = {"offensive": 1, "defensive": -1}
# Why a weight cannot be estimated. One that is only THIN has a number, mostly the league's.
ABSENT, FEW_MATCHES, CONSTANT, THIN = "not in this competition", "few matches", "constant", "thin"
OPENINGS = ("open play", "ball won", "throw-in", "free kick", "corner", "goal kick")
