"""Between arrays and tensors."""

from collections.abc import Iterator

import torch
from torch import Tensor

from core.dv.choices import Choices
from core.dv.features import Features, features

type State = dict[str, Tensor]

# Small enough for a batch's features to stay in the processor's cache.
BATCH = 512


def best_device() -> torch.device:
    """A CUDA GPU when there is one."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def feature_tensors(choices: Choices, device: torch.device) -> Features[Tensor]:
    return Features(*(torch.from_numpy(part).to(device) for part in features(choices)))


def batches(choices: Choices) -> Iterator[Choices]:
    return (choices[start : start + BATCH] for start in range(0, len(choices), BATCH))


def prefixed(prefix: str, state: State) -> State:
    return {f"{prefix}.{name}": tensor for name, tensor in state.items()}


def under(prefix: str, state: State) -> State:
    """The tensors that `prefixed` put under this prefix."""
    start = f"{prefix}."
    return {name.removeprefix(start): t for name, t in state.items() if name.startswith(start)}
