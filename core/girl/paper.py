"""GIRL as published: two networks for each team, and the weights with the smallest gradient.

Its weights are not identified: docs/strategy-method.md says why. It is here as the reference.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from core.girl import estimable
from core.girl.cloning import Progress, floats, seeded
from core.girl.examples import Examples
from core.girl.networks import TeamPolicy
from core.girl.recovery import Recovered, acted, reward_table
from core.girl.states import PAPER_COLUMNS, SEEN_BY
from core.girl.vocabulary import CHOICES, FEATURES, POLICIES
from core.parallel import in_parallel
from core.pitch import Array

# The paper gives none of these. Its held-out loss stops falling at about this many epochs.
EPOCHS, BATCH, RATE = 20, 64, 0.001


@dataclass(frozen=True)
class Published:
    """`chances` are each policy's, and `networks` holds all teams' parameters."""

    recovered: Recovered
    chances: list[Array]
    networks: dict[str, Tensor]


@dataclass(frozen=True)
class _Cloned:
    parameters: dict[str, Array]
    chances: Array
    jacobian: Array


def run(examples: Examples, seed: int, progress: Progress) -> Published:
    """Clone each team's policies, and recover its weights."""
    sums, at_end = examples.along_possessions()
    keys = list(product(range(len(examples.teams)), range(len(POLICIES))))
    rows = {(t, side): (examples.team[side] == t) & examples.faced[side] for t, side in keys}
    jobs = [
        (
            examples.states[own, SEEN_BY[POLICIES[side]], :PAPER_COLUMNS],
            *(examples.choice[side, own], examples.training[own], sums[side, own]),
            *(len(CHOICES[POLICIES[side]]), seed),
        )
        for (_, side), own in rows.items()
    ]
    chances = [np.full((len(examples.match), len(CHOICES[p])), np.nan) for p in POLICIES]
    grams = np.zeros((len(examples.teams), len(FEATURES), len(FEATURES)))
    networks: dict[str, Tensor] = {}
    for number, cloned in zip(
        progress(range(len(jobs)), len(jobs)), in_parallel(_clone, jobs), strict=True
    ):
        team, side = keys[number]
        chances[side][rows[team, side]] = cloned.chances
        grams[team] += cloned.jacobian.T @ cloned.jacobian
        prefix = f"{examples.teams.index[team]}.{POLICIES[side]}"
        networks |= {f"{prefix}.{name}": torch.tensor(p) for name, p in cloned.parameters.items()}

    notes = estimable.obstacles(examples)
    weights, rewards = np.full(notes.shape, np.nan), []
    for team, usable in enumerate(notes == ""):
        if usable.any():
            weights[team, usable] = smallest_gradient(grams[team][np.ix_(usable, usable)])
        earned = at_end @ np.nan_to_num(weights[team])
        means = [
            pd.Series(earned[s, acted(examples, s, team)]).mean() for s in range(len(POLICIES))
        ]
        # Weights and their negatives have the same gradient. Take those that reward shots.
        sign = -1 if means[0] < pd.Series(earned[0, rows[team, 0]]).mean() else 1
        weights[team] *= sign
        rewards.append([sign * mean for mean in means])
    table = estimable.weight_table(
        examples,
        weight=weights,
        low=np.array(np.nan),
        high=np.array(np.nan),
        league=pd.DataFrame(weights).mean().to_numpy(),
        note=notes,
    )
    return Published(Recovered(table, reward_table(examples, rewards, notes)), chances, networks)


def smallest_gradient(gram: Array) -> Array:
    """The w with absolute sum 1 that minimises w' G w, exactly.

    For signs s, the least under s.w = 1 is 1 / (s' G^-1 s), so the best signs give the answer.
    """
    signs = np.array(list(product((1, -1), repeat=len(gram))))
    solutions = np.linalg.solve(gram + 1e-12 * (np.trace(gram) or 1) * np.eye(len(gram)), signs.T).T
    best = solutions[np.vecdot(signs, solutions).argmax()]
    return np.asarray(best / np.abs(best).sum())


def jacobian(network: torch.nn.Module, log_chances: Tensor, sums: Array) -> Array:
    """REINFORCE's estimate of the gradient of each feature's expectation: (parameters, 6)."""
    parameters = list(network.parameters())
    expectations = log_chances @ floats(sums) / max(len(sums), 1)
    columns = (torch.autograd.grad(each, parameters, retain_graph=True) for each in expectations)
    flat = [torch.cat([part.ravel() for part in column]) for column in columns]
    return np.asarray(torch.stack(flat, dim=1).double())


def _clone(
    seen: Array, made: Array, training: Array, sums: Array, choices: int, seed: int
) -> _Cloned:
    states, choice, rows = floats(seen), torch.tensor(made), torch.tensor(training).nonzero()
    with seeded(seed):
        network = TeamPolicy(choices)
        optimiser = torch.optim.Adam(network.parameters(), RATE, fused=True)
        for _ in range(EPOCHS if len(rows) else 0):
            for batch in rows[torch.randperm(len(rows)), 0].split(BATCH):
                optimiser.zero_grad()
                cross_entropy(network(states[batch]), choice[batch]).backward()
                optimiser.step()
        logits = network(states)
        gradients = jacobian(network, -cross_entropy(logits, choice, reduction="none"), sums)
    parameters = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    return _Cloned(parameters, logits.detach().double().softmax(1).numpy(), gradients)
