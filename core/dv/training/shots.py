"""Fitting the shot network to the provider's xG."""

import torch
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from core.data.vocabulary import SHOT
from core.dv.settings import Settings
from core.dv.shots import ShotFeatures, ShotNetwork, shot_tensors
from core.dv.tensors import State, best_device
from core.dv.training.examples import Examples
from core.dv.training.state import capture, seeded, set_learning_rate

STEPS_PER_EPOCH = 150
BATCH = 128
LEARNING_RATE = 0.015
WEIGHT_DECAY = 0.02


def train_shots(examples: Examples, settings: Settings, fold: int) -> State:
    """Shots are few, so one call does the whole job."""
    rng, device = seeded(settings.seed, fold), best_device()
    rows = examples.training_rows(fold)
    rows = rows[(examples.played.type[rows] == SHOT) & (examples.flow.xg[rows] > 0)]
    shots = shot_tensors(examples.played[rows], device)
    xg = torch.tensor(examples.flow.xg[rows], dtype=torch.float32, device=device)
    network = ShotNetwork().to(device)
    decaying = {"params": network.opponents.parameters(), "weight_decay": WEIGHT_DECAY}
    rest = [p for name, p in network.named_parameters() if not name.startswith("opponents")]
    optimiser = torch.optim.AdamW([decaying, {"params": rest, "weight_decay": 0}], fused=True)
    steps = STEPS_PER_EPOCH * settings.epochs
    for step in range(steps):
        set_learning_rate(optimiser, LEARNING_RATE, step / steps)
        batch = torch.as_tensor(rng.integers(len(rows), size=BATCH), device=device)
        loss = log_loss(network(ShotFeatures(*(part[batch] for part in shots))), xg[batch])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return capture(network)
