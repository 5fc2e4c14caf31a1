"""The set encoder, and the network that forecasts what an action leads to.

Opponents reach the forecasts only through layers that rise with them. So no forecast can improve
when an opponent is added, however far from the training data a coach draws.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from core.data.vocabulary import ACTION_TYPES
from core.dv.features import CONTEXT_FEATURES, PLAYER_FEATURES, Features
from core.dv.layers import PlayerPool, Rising, bend, perceptron

# The log-odds of a typical 0.01 expected goals, from which the forecasts start.
TYPICAL_GOALS = -4.6
# The chance of keeping the ball is halved for actions this many log-odds rarer than familiar ones.
NO_PRECEDENT = 2.5

PLAYER_WIDTH, SETTING_SIZE = 32, 96
# Each pool gives a sum and a maximum per unit. The opponents' control of the target is one more.
THREATS = 2 * PLAYER_WIDTH + 1
DANGER_SIZE = SETTING_SIZE // 2 + THREATS
ENCODING_SIZE = SETTING_SIZE + DANGER_SIZE


class Encoding(NamedTuple):
    """`setting` describes the action and the teammates. `danger` rises with every opponent."""

    setting: Tensor
    danger: Tensor


class SetEncoder(nn.Module):
    """Encodes a choice from its context and two sets of players."""

    def __init__(self) -> None:
        super().__init__()
        self.own = PlayerPool(PLAYER_FEATURES, CONTEXT_FEATURES, PLAYER_WIDTH // 2)
        self.opponents = PlayerPool(PLAYER_FEATURES, CONTEXT_FEATURES, PLAYER_WIDTH)
        self.setting = nn.Sequential(
            perceptron(CONTEXT_FEATURES + PLAYER_WIDTH, SETTING_SIZE, SETTING_SIZE), nn.SiLU()
        )
        self.first = Rising(THREATS, SETTING_SIZE)
        self.second = Rising(SETTING_SIZE, SETTING_SIZE // 2)
        self.shifts = nn.Linear(SETTING_SIZE, SETTING_SIZE + SETTING_SIZE // 2)

    def forward(self, features: Features[Tensor]) -> Encoding:
        context = features.context
        setting = self.setting(torch.cat([context, self.own(features.own, context)], dim=1))
        threat = torch.cat([self.opponents(features.opponents, context), 1 - features.control], 1)
        first_shift, second_shift = self.shifts(setting).split(SETTING_SIZE, dim=1)
        hidden = bend(self.second(bend(self.first(threat) + first_shift)) + second_shift)
        return Encoding(setting, torch.cat([hidden, threat], dim=1))


class FallingHead(nn.Module):
    """Outputs that are free in the setting, and fall as danger rises."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.level = nn.Linear(SETTING_SIZE, outputs)
        self.drop = Rising(DANGER_SIZE, outputs)

    def forward(self, encoding: Encoding) -> Tensor:
        falling: Tensor = self.level(encoding.setting) - self.drop(encoding.danger)
        return falling


class Forecast(NamedTuple):
    """What an action leads to, in log-odds.

    Attributes
    ----------
    success
        Keeping the ball, as learned from real actions alone.
    goals
        (rows, 2, 2): [kept, lost] by [xG for, xG against].
    attempted
        How much more often players choose this action here than a random choice would.
    conceivable
        The same without looking at the opponents: does anyone ever try such a thing?
    familiar_from
        The least `attempted` of a familiar action of this type.
    """

    success: Tensor
    goals: Tensor
    attempted: Tensor
    conceivable: Tensor
    familiar_from: Tensor

    @property
    def keep(self) -> Tensor:
        """The chance of keeping the ball.

        Data says nothing of actions that nobody tries, and a 50 m carry is only ever recorded
        when it came off. So an action is presumed to lose the ball unless it has precedent.
        """
        precedent = (2 * (self.conceivable - self.familiar_from + NO_PRECEDENT)).sigmoid()
        return self.success.sigmoid() * precedent

    def goals_after(self) -> Tensor:
        """(rows, 2): the xG for and against that is expected to follow a real action."""
        kept, lost = self.goals.sigmoid().unbind(1)
        return torch.lerp(lost, kept, self.success.sigmoid()[:, None])


class OutcomeNetwork(nn.Module):
    """Forecasts `keep`, the goals that follow, and whether players attempt such an action."""

    familiar_from: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.encoder = SetEncoder()
        self.prospects = FallingHead(5)
        self.attempted = perceptron(ENCODING_SIZE, 48)
        self.conceivable = perceptron(CONTEXT_FEATURES, 64)
        self.register_buffer("familiar_from", torch.full((len(ACTION_TYPES),), -2.0))

    def forward(self, features: Features[Tensor]) -> tuple[Forecast, Encoding]:
        encoding = self.encoder(features)
        prospects = self.prospects(encoding)
        scoring, not_conceding = prospects[:, 1:3], prospects[:, 3:]
        goals = torch.stack([scoring, -not_conceding], dim=2) + TYPICAL_GOALS
        conceivable = self.conceivable(features.context)[:, 0]
        attempted = conceivable.detach() + self.attempted(torch.cat(list(encoding), dim=1))[:, 0]
        familiar_from = features.context[:, : len(ACTION_TYPES)] @ self.familiar_from
        return Forecast(prospects[:, 0], goals, attempted, conceivable, familiar_from), encoding
