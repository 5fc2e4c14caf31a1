"""Building blocks for the networks."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def perceptron(inputs: int, hidden: int, outputs: int = 1) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.SiLU(), nn.Linear(hidden, outputs))


class Rising(nn.Module):
    """A linear map with no negative weight."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, inputs) / inputs)

    def forward(self, x: Tensor) -> Tensor:
        return functional.linear(x, self.weight.abs())


def bend(x: Tensor) -> Tensor:
    """A rising activation, convex in half of the units and concave in the rest.

    With convex units alone, rising layers could only ever learn convex functions.
    """
    convex, concave = x.chunk(2, dim=-1)
    return torch.cat([convex.clamp(min=0), concave.clamp(max=0)], dim=-1)


class PlayerPool(nn.Module):
    """Sums up a set of players, in any order. Adding a player never lowers an output."""

    def __init__(self, player_features: int, context_features: int, width: int) -> None:
        super().__init__()
        self.player = nn.Linear(player_features, width)
        self.context = nn.Linear(context_features, width, bias=False)
        self.hidden = nn.Linear(width, width)

    def forward(self, players: Tensor, context: Tensor) -> Tensor:
        first = self.player(players).add_(self.context(context)[:, None]).relu_()
        each = self.hidden(first).mul_(players[..., :1]).relu_()
        # `max` is the quicker of the two to differentiate, and `amax` to evaluate.
        largest = each.max(1).values if each.requires_grad else each.amax(1)
        return torch.cat([(each.sum(1) + 1).log(), largest], dim=-1)
