"""A network and its optimiser as named tensors, which is all that a checkpoint holds."""

from collections import defaultdict

import numpy as np
import torch
from torch import nn
from torch.optim import Optimizer

from core.dv.tensors import State, prefixed, under


def capture(network: nn.Module, *optimisers: Optimizer) -> State:
    state = prefixed("network", network.state_dict())
    for number, optimiser in enumerate(optimisers):
        for parameter, moments in optimiser.state_dict()["state"].items():
            state |= prefixed(f"optimiser{number}.{parameter}", moments)
    return {name: tensor.detach().cpu().clone() for name, tensor in state.items()}


def restore(state: State, network: nn.Module, *optimisers: Optimizer) -> None:
    network.load_state_dict(under("network", state))
    for number, optimiser in enumerate(optimisers):
        moments: dict[int, State] = defaultdict(dict)
        for name, tensor in under(f"optimiser{number}", state).items():
            parameter, moment = name.split(".")
            moments[int(parameter)][moment] = tensor.clone()
        optimiser.load_state_dict(optimiser.state_dict() | {"state": dict(moments)})


def seeded(*key: int) -> np.random.Generator:
    """Seed torch and return a generator, both from a key that names one round of training.

    A resumed run thus draws the same numbers as one that was never interrupted.
    """
    rng = np.random.default_rng(key)
    torch.manual_seed(int(rng.integers(2**31)))
    return rng


def set_learning_rate(optimiser: Optimizer, peak: float, progress: float) -> None:
    """Warm up quickly, then fall in a straight line to zero."""
    for group in optimiser.param_groups:
        group["lr"] = peak * min(0.05 + progress / 0.03, 1 - progress)
