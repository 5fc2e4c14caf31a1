"""One fold's networks, from a batch of choices to its numbers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from core.data.vocabulary import SHOT
from core.dv.choices import Choices
from core.dv.critics import PixelCritic, SetCritic, encoded_choice, paper_actions, paper_images
from core.dv.features import Features
from core.dv.networks import Forecast, OutcomeNetwork
from core.dv.settings import Method
from core.dv.shots import ShotFeatures, ShotNetwork, shot_tensors
from core.dv.tensors import feature_tensors

CRITICS: dict[Method, tuple[type[nn.Module], int]] = {
    "default": (SetCritic, 1),
    "paper": (PixelCritic, 2),
}


@dataclass(frozen=True)
class Batch:
    """Choices with their inputs to the networks, each made once however many folds read it.

    Without `with_dv` the critic is not asked, and `dv` is NaN.
    """

    choices: Choices
    device: torch.device
    with_dv: bool = True

    @cached_property
    def kind(self) -> Tensor:
        return torch.tensor(self.choices.type, dtype=torch.long, device=self.device)

    @cached_property
    def unlawful(self) -> Tensor:
        return torch.tensor(self.choices.unlawful, device=self.device)

    @cached_property
    def features(self) -> Features[Tensor]:
        return Features(*(part.contiguous() for part in feature_tensors(self.choices, self.device)))

    @cached_property
    def shots(self) -> ShotFeatures[Tensor] | None:
        rows = np.flatnonzero(self.choices.type == SHOT)
        return shot_tensors(self.choices[rows], self.device) if len(rows) else None

    @cached_property
    def pixels(self) -> tuple[Tensor, Tensor]:
        images, actions = paper_images(self.choices), paper_actions(self.choices)
        return torch.from_numpy(images).to(self.device), torch.from_numpy(actions).to(self.device)


class Numbers[T](NamedTuple):
    """A fold's opinion. Each can be averaged over folds.

    `from_keeping` and `from_losing` are the net goals that follow each outcome, times its chance.
    `familiarity` is above zero for a familiar action, which one against the laws never is.
    """

    dv: T
    keep: T
    xg: T
    from_keeping: T
    from_losing: T
    familiarity: T


class FoldNetworks(nn.Module):
    """Everything that is trained on one fold's matches."""

    def __init__(self, method: Method) -> None:
        super().__init__()
        self.method = method
        self.outcomes = OutcomeNetwork()
        self.shots = ShotNetwork()
        critic, count = CRITICS[method]
        self.critics = nn.ModuleList(critic() for _ in range(count))

    def encode(self, batch: Batch) -> tuple[Forecast, Tensor, Tensor]:
        """The forecast, the xG (0 but for shots) and the set critic's input."""
        forecast, encoding = self.outcomes(batch.features)
        xg = torch.zeros_like(forecast.success)
        if batch.shots is not None:
            xg[batch.kind == SHOT] = self.shots(batch.shots).sigmoid()
        return forecast, xg, encoded_choice(encoding, forecast.keep, xg, batch.kind)

    def forward(self, batch: Batch) -> Numbers[Tensor]:
        forecast, xg, choice = self.encode(batch)
        dv = torch.full_like(xg, torch.nan)
        if batch.with_dv:
            inputs = batch.pixels if self.method == "paper" else (None, choice)
            dv = torch.cat([critic(*inputs) for critic in self.critics], dim=1).mean(1)
        keep, goals = forecast.keep, forecast.goals.sigmoid()
        if_kept, if_lost = (goals[..., 0] - goals[..., 1]).unbind(1)
        return Numbers(
            dv=dv,
            keep=keep,
            xg=xg,
            from_keeping=keep * if_kept,
            from_losing=(1 - keep) * if_lost,
            familiarity=(forecast.attempted - forecast.familiar_from).masked_fill(
                batch.unlawful, -1
            ),
        )
