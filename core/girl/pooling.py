"""Pulling teams' weights towards the league's, by how little each is known."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core.pitch import Array

# How far teams really differ is itself uncertain with 20 of them, so every spread is weighed.
SPREADS = np.linspace(0, 1, 400, endpoint=False)[:, None] + 1 / 800
LIKELY_SPREAD = 0.25


@dataclass(frozen=True)
class Belief:
    mean: Array
    variance: Array

    @classmethod
    def mixed(cls, chances: Array, means: Array, variances: Array) -> Self:
        mean = chances @ means
        return cls(mean, chances @ (variances + (means - mean) ** 2))


@dataclass(frozen=True)
class Pooled:
    """One feature: the league's mean weight, each team's, and the difference between them."""

    league: Belief
    teams: Belief
    deviations: Belief


def pool(estimates: Array, variances: Array) -> Pooled:
    """The posterior when teams' true weights are normal around the league's.

    The spread has a half-normal prior and the league's mean a flat one. A team with infinite
    variance has no say.
    """
    precision = 1 / (variances + SPREADS**2)
    league_variance = 1 / precision.sum(1, keepdims=True)
    league = league_variance * (precision * estimates).sum(1, keepdims=True)
    gaps = estimates - league
    evidence = np.log(precision[:, np.isfinite(variances)]).sum(1) - (precision * gaps**2).sum(1)
    evidence += (np.log(league_variance) - (SPREADS / LIKELY_SPREAD) ** 2)[:, 0]
    chances = np.exp((evidence - evidence.max()) / 2)
    chances /= chances.sum()

    trust = precision * SPREADS**2
    unexplained = (1 - trust) * SPREADS**2
    return Pooled(
        Belief.mixed(chances, league, league_variance),
        Belief.mixed(
            chances, league + trust * gaps, unexplained + (1 - trust) ** 2 * league_variance
        ),
        Belief.mixed(chances, trust * gaps, unexplained + trust**2 * league_variance),
    )
