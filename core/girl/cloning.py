"""Behavioural cloning: fitting policies to the endings that teams really chose."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from core.girl.examples import Examples
from core.girl.networks import LeaguePolicies
from core.pitch import Array

EPOCHS, BATCH, RATE, DECAY = 5, 256, 0.01, 0.1
# A small dataset gets more passes, as it would otherwise stop after a handful of steps.
FEWEST_STEPS = 200
ASKED_AT_ONCE = 4096
NO_CHOICE = -1

type Progress = Callable[[Iterable[int], int], Iterable[int]]


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """One thread, which is fastest for networks this small and gives one result everywhere."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


def floats(values: Array) -> Tensor:
    return torch.tensor(values, dtype=torch.float32)


def clone(examples: Examples, seed: int, progress: Progress) -> LeaguePolicies:
    """Train on all but the last 30% of matches."""
    states, start = floats(examples.states), floats(examples.start)
    features, team = floats(examples.unleaked_features), torch.as_tensor(examples.team)
    choice = torch.as_tensor(np.where(examples.faced, examples.choice, NO_CHOICE))
    rows = torch.as_tensor(examples.training).nonzero()
    batches = -(-len(rows) // BATCH)
    epochs = max(EPOCHS, FEWEST_STEPS // batches)
    with seeded(seed):
        policies = LeaguePolicies(len(examples.teams))
        optimiser = torch.optim.AdamW(policies.parameters(), RATE, weight_decay=DECAY, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, epochs * batches)
        for _ in progress(range(epochs), epochs):
            for batch in rows[torch.randperm(len(rows)), 0].tensor_split(batches):
                context = features[:, batch], team[:, batch]
                asked = [
                    *enumerate(policies.at_start(start[batch], *context)),
                    *enumerate(policies.at_end(states[batch], *context)),
                ]
                losses = [
                    cross_entropy(
                        logits, choice[side, batch], ignore_index=NO_CHOICE, reduction="sum"
                    )
                    for side, logits in asked
                ]
                optimiser.zero_grad()
                (torch.stack(losses).sum() / len(batch)).backward()
                nn.utils.clip_grad_norm_(policies.parameters(), 1.0)
                optimiser.step()
                schedule.step()
    return policies


def restored(state: dict[str, Tensor], teams: int) -> LeaguePolicies:
    """Policies that were saved from their `state_dict`."""
    with seeded(0):
        policies = LeaguePolicies(teams)
    policies.load_state_dict(state)
    return policies


def chances_at_start(policies: LeaguePolicies, examples: Examples) -> list[Array]:
    """For each policy, (possessions, choices)."""
    return _ask(policies.at_start, examples.start, examples.features, examples.team)


def chances_at_end(policies: LeaguePolicies, examples: Examples) -> list[Array]:
    """For each policy, (possessions, choices)."""
    return _ask(policies.at_end, examples.states, examples.unleaked_features, examples.team)


@torch.no_grad()
def _ask(
    policies: Callable[..., list[Tensor]], seen: Array, features: Array, team: Array
) -> list[Array]:
    batches = (slice(at, at + ASKED_AT_ONCE) for at in range(0, len(seen), ASKED_AT_ONCE))
    with seeded(0):
        answers = [
            policies(floats(seen[b]), floats(features[:, b]), torch.as_tensor(team[:, b]))
            for b in batches
        ]
    return [
        np.asarray(torch.cat(logits).double().softmax(1)) for logits in zip(*answers, strict=True)
    ]
