r"""The policy gradient at a team's cloned policies, and the reward that makes it zero.

With R(s, a) = b(s, a) + c(a) w.f(s), a team that is optimal with entropy regularisation has

    grad E[R - log pi] = sum over possessions of  X' F (X r - l) = 0,

where r = (b, w), X r is each choice's reward, l the cloned policy's log-odds, and
F = diag(pi) - pi pi'. The gradient is taken along the directions in which the reward can move the
policy. These are the normal equations of a weighted least-squares problem.

A network leaves some of the data unfitted, and differently for each seed. So l is moved one Newton
step towards the choices y that were really made, to l + F^-1 (y - pi). That cancels the network's
error to first order, and lets a resample of matches move the policy as training on it would.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core.girl.examples import START_COLUMNS, Examples
from core.girl.vocabulary import CHOICES, FEATURES, POLICIES, SIGNS
from core.pitch import Array

# The unknowns are a baseline for each choice that has a reward, and then the weights.
FIRST_BASELINE = np.cumsum([0, *(len(CHOICES[policy]) - 1 for policy in POLICIES)])
BASELINES = int(FIRST_BASELINE[-1]) * START_COLUMNS
WEIGHTS = slice(BASELINES, None)
# Enough to solve for a team that lacks a kind of start, or for which a feature never changes.
RIDGE = np.diag([1e-6] * BASELINES + [1e-3] * len(FEATURES))


def design(examples: Examples, side: int, rows: Array) -> Array:
    """X for one policy: (possessions, choices after the first, unknowns)."""
    policy = POLICIES[side]
    blocks = np.eye(FIRST_BASELINE[-1])[FIRST_BASELINE[side] : FIRST_BASELINE[side + 1]]
    baseline = np.kron(blocks, examples.start[rows, None])
    features = SIGNS[policy] * examples.features[side, rows, None]
    return np.concatenate([baseline, features.repeat(len(blocks), axis=1)], axis=2)


@dataclass(frozen=True)
class Gradient:
    """One team's gradient, `slope @ r - offset`, with a row for each of its matches."""

    slope: Array
    offset: Array

    @classmethod
    def of(cls, examples: Examples, chances: list[Array], team: int) -> Self:
        matches = np.unique(examples.match[(examples.team == team).any(0)])
        slope, offset = np.zeros((len(matches), *RIDGE.shape)), np.zeros((len(matches), len(RIDGE)))
        for side, chance in enumerate(chances):
            rows = np.flatnonzero((examples.team[side] == team) & examples.faced[side])
            x, pi = design(examples, side, rows), chance[rows, 1:]
            log_odds = np.log(pi / chance[rows, :1])
            made = np.eye(chance.shape[1])[examples.choice[side, rows], 1:]
            fisher = pi[:, None] * (np.eye(pi.shape[1]) - pi[..., None])
            moved, target = fisher @ x, np.matvec(fisher, log_odds) + made - pi
            for number, match in enumerate(matches):
                own = examples.match[rows] == match
                slope[number] += np.tensordot(x[own], moved[own], ((0, 1), (0, 1)))
                offset[number] += np.tensordot(target[own], x[own], 2)
        return cls(slope, offset)

    def weights(self, counts: Array) -> Array:
        """The weights that make it zero, when each match counts so often: (..., matches)."""
        slope = np.tensordot(counts, self.slope, 1) + RIDGE
        return np.linalg.solve(slope, (counts @ self.offset)[..., None])[..., WEIGHTS, 0]

    def independent_variance(self) -> Array:
        """The weights' variances if possessions had nothing in common but the features."""
        return np.diag(np.linalg.inv(self.slope.sum(0) + RIDGE))[WEIGHTS]

    def reward(self, weights: Array) -> Array:
        """r, with the baselines that go with these weights."""
        slope, offset = self.slope.sum(0) + RIDGE, self.offset.sum(0)
        remainder = offset[:BASELINES] - slope[:BASELINES, WEIGHTS] @ weights
        return np.concatenate([np.linalg.solve(slope[:BASELINES, :BASELINES], remainder), weights])
