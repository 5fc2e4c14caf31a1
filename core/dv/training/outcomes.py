"""Training the outcome network, one epoch at a time."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from core.dv.choices import Choices
from core.dv.networks import Forecast, OutcomeNetwork
from core.dv.settings import Settings
from core.dv.tensors import State, best_device, feature_tensors
from core.dv.training import ranks
from core.dv.training.examples import Examples, made_up
from core.dv.training.state import capture, restore, seeded, set_learning_rate
from core.pitch import Array

BATCH = 384
MADE_UP = 128
FEWEST_STEPS = 20
LEARNING_RATE = 3.5e-3
WEIGHT_DECAY = 0.1
GOALS_WEIGHT = 10.0
ATTEMPTED_WEIGHT = 0.3
# For each type, the rarest share of real actions, which counts as unfamiliar. It is smaller for
# the scarce types, whose thresholds carry over to new matches less well.
UNFAMILIAR_SHARES = (0.04, 0.035, 0.02, 0.025, 0.025)
REFRESH_EVERY = 3


def train_epoch(
    examples: Examples, settings: Settings, fold: int, epoch: int, state: State | None
) -> State:
    """Carry a fold's training state through one more pass over its matches."""
    rng, device = seeded(settings.seed, fold, epoch), best_device()
    network = OutcomeNetwork().to(device)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    if state:
        restore(state, network, optimiser)
    goals_after = state["goals_after"].numpy() if state else examples.flow.after()

    rows, own = examples.training_rows(fold), ranks.share()
    forecaster = ranks.synchronised(network)
    steps = max(len(rows) // BATCH, FEWEST_STEPS)
    for step, batch in enumerate(np.resize(rng.permutation(rows), (steps, BATCH))):
        set_learning_rate(optimiser, LEARNING_RATE, (epoch + step / steps) / settings.epochs)
        real = examples.as_drawn(batch, rng)
        choices = Choices.concatenate([real[own], made_up(real[:MADE_UP], rng)[own]])
        loss = _loss(
            forecaster(feature_tensors(choices, device))[0],
            torch.as_tensor(examples.kept[batch[own]], device=device),
            torch.as_tensor(goals_after[batch[own]], device=device),
        )
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()

    if (settings.epochs - 1 - epoch) % REFRESH_EVERY == 0:
        goals_after = _refresh(network, examples, rows, device)
    return capture(network, optimiser) | {"goals_after": torch.tensor(goals_after)}


def _loss(forecast: Forecast, kept: Tensor, goals_after: Tensor) -> Tensor:
    """Real choices come first in the forecast, then the made-up ones."""
    real = len(kept)
    goals = torch.where(kept[:, None], forecast.goals[:real, 0], forecast.goals[:real, 1])
    is_real = (torch.arange(len(forecast.success), device=kept.device) < real).float()
    return (
        log_loss(forecast.success[:real], kept.float())
        + GOALS_WEIGHT * log_loss(goals, goals_after.clamp(max=1))
        + ATTEMPTED_WEIGHT * log_loss(forecast.attempted, is_real)
        + log_loss(forecast.conceivable, is_real)
    )


def _refresh(
    network: OutcomeNetwork, examples: Examples, rows: Array, device: torch.device
) -> Array:
    """Move the thresholds of familiarity, and return new lambda-returns, from today's network."""

    def forecasts(some: slice) -> Tensor:
        forecast = network(feature_tensors(examples.played[rows[some]], device))[0]
        forecast = Forecast(*(part.contiguous() for part in forecast))
        return torch.column_stack([forecast.attempted, forecast.goals_after()])

    table = ranks.filled(torch.zeros(len(rows), 3, device=device), forecasts).cpu().numpy()
    attempted, kinds = table[:, 0], examples.played.type[rows]
    for kind, share in enumerate(UNFAMILIAR_SHARES):
        tried = attempted[kinds == kind]
        threshold = np.quantile(tried, share) if len(tried) else attempted.max()
        network.familiar_from[kind] = float(threshold)
    expected = np.full((len(examples.kept), 2), np.nan)
    expected[rows] = table[:, 1:]
    return examples.flow.after(expected)
