"""The default method: each team's reward weights, pooled, with intervals."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from core.girl import estimable
from core.girl.examples import Examples
from core.girl.gradient import Gradient, design
from core.girl.pooling import Belief, pool
from core.girl.vocabulary import FEATURES, POLICIES, THIN
from core.pitch import Array

RESAMPLES = 1000
Z = NormalDist().inv_cdf(0.975)
# With a standard error above this, a team's own matches say next to nothing.
THIN_ERROR = 0.2


@dataclass(frozen=True)
class Recovered:
    """What either method finds.

    Attributes
    ----------
    weights
        `team, feature, weight, low, high, league, note`. The note says why a weight is missing.
    rewards
        `team, offensive, defensive`: the mean reward of its shots, and of its interceptions,
        tackles and clearances.
    """

    weights: pd.DataFrame
    rewards: pd.DataFrame


def recover(examples: Examples, chances: list[Array], seed: int) -> Recovered:
    """From each policy's `chances` as possessions begin.

    A weight is the change in the log-odds of attacking for a standard deviation of its feature.
    The table also has `league_low, league_high`, the team's `deviation` from the league with its
    `deviation_low` and `deviation_high`, and the `unpooled` weight with its standard `error`.
    """
    gradients = [Gradient.of(examples, chances, team) for team in range(len(examples.teams))]
    estimates = np.array([each.weights(np.ones(len(each.offset))) for each in gradients])
    notes = estimable.obstacles(examples)
    variances = _variances(gradients, notes == "", np.random.default_rng(seed))
    variances[~estimable.varies(examples)] = np.inf

    league, teams, deviations = (Belief(*np.full((2, *estimates.shape), np.nan)) for _ in range(3))
    for feature in np.flatnonzero(np.isfinite(variances).any(0)):
        pooled = pool(estimates[:, feature], variances[:, feature])
        parts = (league, pooled.league), (teams, pooled.teams), (deviations, pooled.deviations)
        for whole, part in parts:
            whole.mean[:, feature], whole.variance[:, feature] = part.mean, part.variance

    known = np.where(notes == "", 1, np.nan)
    weights = estimable.weight_table(
        examples,
        **_interval(("weight", "low", "high"), teams, known),
        **_interval(("league", "league_low", "league_high"), league, np.ones(len(FEATURES))),
        **_interval(("deviation", "deviation_low", "deviation_high"), deviations, known),
        unpooled=estimates * known,
        error=np.sqrt(variances) * known,
        note=np.where((notes == "") & (variances > THIN_ERROR**2), THIN, notes),
    )
    rewards = [
        _mean_rewards(examples, team, gradient.reward(np.nan_to_num(teams.mean[team])))
        for team, gradient in enumerate(gradients)
    ]
    return Recovered(weights, reward_table(examples, rewards, notes))


def reward_table(examples: Examples, means: list[list[float]], notes: Array) -> pd.DataFrame:
    """A team with no weight that can be estimated has no rewards either."""
    known = np.where((notes == "").any(1, keepdims=True), means, np.nan)
    table = pd.DataFrame(known, pd.Index(examples.teams, name="team"), POLICIES)
    return table.reset_index()


def acted(examples: Examples, side: int, team: int) -> Array:
    """The possessions that the team ended with a shot, or with a defensive action."""
    return np.flatnonzero((examples.team[side] == team) & (examples.choice[side] > 0))


def _variances(gradients: list[Gradient], enough: Array, rng: np.random.Generator) -> Array:
    """From resampling each team's matches, with random weights (the Bayesian bootstrap).

    A resample cannot show the noise in a weight that two or three matches decide, such as those
    against the leaders. So no variance may be below the league's usual multiple of what
    independent possessions would give.
    """
    resampled = []
    for gradient in gradients:
        matches = len(gradient.offset)
        counts = matches * rng.dirichlet(np.ones(matches), RESAMPLES)
        resampled.append(gradient.weights(counts).var(0) * (matches + 1) / max(matches - 1, 1))
    independent = np.array([gradient.independent_variance() for gradient in gradients])
    multiples = pd.DataFrame(np.array(resampled) / independent).where(enough)
    usual = np.fmax(multiples.median().to_numpy(), 1)
    return np.asarray(independent * np.fmax(multiples.to_numpy(), usual))


def _interval(names: tuple[str, str, str], belief: Belief, known: Array) -> dict[str, Array]:
    margin = Z * np.sqrt(belief.variance)
    ends = belief.mean, belief.mean - margin, belief.mean + margin
    return {name: end * known for name, end in zip(names, ends, strict=True)}


def _mean_rewards(examples: Examples, team: int, reward: Array) -> list[float]:
    means = []
    for side in range(len(POLICIES)):
        rows = acted(examples, side, team)
        by_choice = design(examples, side, rows) @ reward
        means.append(
            pd.Series(by_choice[np.arange(len(rows)), examples.choice[side, rows] - 1]).mean()
        )
    return means
