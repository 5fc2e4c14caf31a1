"""Expected goals: a small model whose shape holds far from where players really shoot."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from core import pitch
from core.data.vocabulary import RESTARTS, TOUCHES
from core.dv.choices import Choices, distance
from core.dv.features import GOAL, PLAYER_FEATURES, features, goal_angle
from core.dv.layers import PlayerPool, Rising
from core.pitch import Array

# Where an opposing keeper who is not in the frame is taken to stand.
KEEPER_AT_HOME = (pitch.LENGTH - 1.5, pitch.WIDTH / 2, 1)
# The log-odds of 0.78, which holds for data that has no penalty to learn from.
PENALTY = 1.27
WIDTH = 16


class ShotFeatures[T](NamedTuple):
    """`difficulty` grows with distance and with a narrower view of the goal."""

    difficulty: T
    manner: T
    opponents: T
    penalty: T


def shot_features(shots: Choices) -> ShotFeatures[Array]:
    opponents = shots.frames.opponents
    keeper = np.where((opponents[..., 2] == 1).any(1)[:, None], np.nan, KEEPER_AT_HOME)
    opponents = np.concatenate([opponents, keeper[:, None].astype(np.float32)], axis=1)
    described = features(replace(shots, frames=replace(shots.frames, opponents=opponents)))
    metres, angle = distance(shots.ball, GOAL), goal_angle(shots.ball).clip(min=1e-3)
    headed = shots.touch >= TOUCHES.index("header")
    difficulty = [metres / 10, np.log1p(metres) - 2.5, -np.log(angle) - 1, headed * metres / 10]
    manner = np.column_stack(
        [np.eye(len(TOUCHES))[shots.touch], shots.restart == RESTARTS.index("free_kick")]
    )
    penalty = shots.restart == RESTARTS.index("penalty")
    parts = np.column_stack(difficulty), manner, described.opponents, penalty
    return ShotFeatures(*(part.astype(np.float32) for part in parts))


def shot_tensors(shots: Choices, device: torch.device) -> ShotFeatures[Tensor]:
    return ShotFeatures(*(torch.from_numpy(part).to(device) for part in shot_features(shots)))


class ShotNetwork(nn.Module):
    """The log-odds of scoring. They fall with difficulty, and with each opponent."""

    def __init__(self) -> None:
        super().__init__()
        manners = len(TOUCHES) + 1
        self.manner = nn.Linear(manners, 1)
        self.difficulty = Rising(4, 1)
        self.opponents = PlayerPool(PLAYER_FEATURES, manners, WIDTH)
        self.blocking = Rising(2 * WIDTH, 1)
        self.penalty = nn.Parameter(torch.tensor(PENALTY))

    def forward(self, shots: ShotFeatures[Tensor]) -> Tensor:
        blocking = self.blocking(self.opponents(shots.opponents, shots.manner))
        odds = self.manner(shots.manner) - self.difficulty(shots.difficulty) - blocking
        return torch.where(shots.penalty == 1, self.penalty, odds[:, 0])
