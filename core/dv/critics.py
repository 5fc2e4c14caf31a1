"""The two Q-functions that give `dv`: ours over the set encoder, and the paper's over images."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from core import pitch
from core.data.vocabulary import ACTION_TYPES, CLEARANCE, SHOT
from core.dv.choices import Choices
from core.dv.layers import perceptron
from core.dv.networks import DANGER_SIZE, SETTING_SIZE, Encoding, FallingHead
from core.dv.reward import LOST
from core.pitch import Array

# A clearance's reward is a change in possession value, which is far smaller than the others.
CLEARANCE_SCALE = 0.02
# NatureDQN's strides would never reach the last 5 of 105 columns.
PADDED_LENGTH = 108
CHOICE_SIZE = SETTING_SIZE + DANGER_SIZE + 3
PAPER_ACTION_SIZE = len(ACTION_TYPES) + 2


class SetCritic(nn.Module):
    """Q(s, a) from the set encoder's reading of a choice, shaped like the reward.

    A lost ball is worth exactly -1, so Q = -1 + keep * (1 + Q if kept). A shot ends its episode
    with its xG, and a clearance with its possession reward.
    """

    def __init__(self) -> None:
        super().__init__()
        self.falling = FallingHead(2)
        self.level = perceptron(SETTING_SIZE, 48, 2)

    def forward(self, _state: Tensor | None, choice: Tensor) -> Tensor:
        """`choice` is from `encoded_choice`, and holds the state as the action sees it."""
        setting, danger, keep, xg, kind = choice.split([SETTING_SIZE, DANGER_SIZE, 1, 1, 1], dim=1)
        outputs = self.falling(Encoding(setting, danger)) + self.level(setting)
        if_kept, cleared = outputs.split(1, dim=1)
        playing_on = LOST + keep * functional.softplus(if_kept + 1)
        ending = torch.where(kind == SHOT, xg, CLEARANCE_SCALE * cleared)
        return torch.where((kind == SHOT) | (kind == CLEARANCE), ending, playing_on)


def encoded_choice(encoding: Encoding, keep: Tensor, xg: Tensor, kind: Tensor) -> Tensor:
    return torch.column_stack([*encoding, keep, xg, kind])


class NatureEncoder(nn.Module):
    """The convolutions of Mnih et al. (2015), then 512 units that also see the action."""

    def __init__(self, action_size: int = 0) -> None:
        super().__init__()
        self.convolutions = nn.Sequential(
            *(nn.Conv2d(4, 32, 8, stride=4), nn.ReLU()),
            *(nn.Conv2d(32, 64, 4, stride=2), nn.ReLU()),
            *(nn.Conv2d(64, 64, 3), nn.ReLU()),
            nn.Flatten(),
        )
        self.dense = nn.Linear(64 * 5 * 10 + action_size, 512)

    def forward(self, images: Tensor, *action: Tensor) -> Tensor:
        padded = functional.pad(images / 255, (0, PADDED_LENGTH - images.shape[-1]))
        return functional.relu(self.dense(torch.cat([self.convolutions(padded), *action], dim=1)))


class PixelCritic(nn.Module):
    """The paper's Q(s, a)."""

    def __init__(self) -> None:
        super().__init__()
        self.encoder = NatureEncoder(PAPER_ACTION_SIZE)
        self.value = nn.Linear(512, 1)

    def forward(self, images: Tensor, action: Tensor) -> Tensor:
        value: Tensor = self.value(self.encoder(images, action))
        return value


def paper_images(choices: Choices) -> Array:
    """(rows, 4, 68, 105) bytes: the actor, teammates, opponents and pitch control."""
    from core.dv.control_map import SHAPE, control_maps, pixel

    frames = choices.frames
    images = np.zeros((len(choices), 4, *SHAPE), np.uint8)
    for channel, players in enumerate((choices.ball[:, None], frames.own, frames.opponents)):
        row, slot = np.nonzero(~np.isnan(players[..., 0]))
        images[row, channel, *pixel(players[row, slot, :2])] = 255
    images[:, 3] = np.round(np.array(control_maps(choices.ball, frames)) * 255)
    return images


def paper_actions(choices: Choices) -> Array:
    """The type, one-hot, and the target scaled to [-1, 1]."""
    one_hot = np.eye(len(ACTION_TYPES))[choices.type]
    return np.column_stack([one_hot, 2 * choices.aim / pitch.SIZE - 1]).astype(np.float32)
