from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch

from benchmarks import strategy as measure
from core.girl import cloning, context, paper, quality, recovery
from core.girl.gradient import Gradient, design
from core.girl.networks import LeaguePolicies, TeamPolicy
from core.girl.pooling import pool
from core.girl.vocabulary import CONSTANT, FEATURES, FEW_MATCHES, PRE_GAME

VALUES = pd.Series(np.random.default_rng(0).gamma(2, 5e6, 10_000), np.arange(900_000, 910_000))


@pytest.fixture(scope="module")
def examples(small):
    return small.examples(VALUES)


@pytest.fixture(scope="module")
def chances(examples):
    return cloning.chances_at_start(cloning.clone(examples, 0, measure.unwatched), examples)


def even_chances(examples):
    return [np.full((len(examples.match), choices), 1 / choices) for choices in (2, 4)]


def test_the_recovered_reward_makes_the_policy_gradient_zero(examples, chances):
    """Torch differentiates E[R - log pi] itself, with the sampled choices' correction."""
    gradient = Gradient.of(examples, chances, team=2)
    best = gradient.reward(gradient.weights(np.ones(len(gradient.offset))))

    def size(reward):
        step, objective = torch.zeros(len(reward), dtype=torch.float64, requires_grad=True), 0
        for side, chance in enumerate(chances):
            rows = np.flatnonzero((examples.team[side] == 2) & examples.faced[side])
            x = torch.tensor(np.pad(design(examples, side, rows), ((0, 0), (1, 0), (0, 0))))
            log_pi = (torch.tensor(chance[rows]).log() + x @ step).log_softmax(1)
            objective += (log_pi.exp() * (x @ torch.tensor(reward) - log_pi)).sum()
            objective -= log_pi[np.arange(len(rows)), examples.choice[side, rows]].sum()
        return torch.autograd.grad(objective, step)[0].norm()

    assert size(best) < 1e-2
    assert size(best + 0.01) > 1


def test_the_offensive_policy_cannot_see_the_last_action(examples):
    policies, states = LeaguePolicies(6), cloning.floats(examples.states[:50])
    seen = cloning.floats(examples.features[:, :50]), torch.tensor(examples.team[:, :50])
    changed = states.clone()
    changed[:, -1] += 1
    before, after = policies.at_end(states, *seen), policies.at_end(changed, *seen)
    assert torch.equal(before[0], after[0])
    assert not torch.equal(before[1], after[1])


def test_held_out_matches_do_not_reach_training(small):
    examples = small.examples()
    later = examples.actions["match_id"].isin(examples.possessions["match_id"][~examples.training])
    assert later.groupby(examples.actions["match_id"]).all().tolist() == [False] * 21 + [True] * 9
    shots = examples.actions["type"].mask(later & (examples.actions["player_id"] % 2 == 0), "shot")
    other = replace(examples, actions=examples.actions.assign(type=shots))
    before, after = (each.unleaked_features[:, examples.training] for each in (examples, other))
    assert np.corrcoef(before[0, 20:, 5], after[0, 20:, 5])[0, 1] > 0.9999
    assert np.corrcoef(examples.features[0, :, 5], other.features[0, :, 5])[0, 1] < 0.9


def test_units_do_not_matter(small, examples, chances, monkeypatch):
    expected = recovery.recover(examples, chances, 0).weights
    sums, _ = examples.along_possessions()
    in_seconds = context.context
    monkeypatch.setattr(context, "context", lambda *given: in_seconds(*given) / (1, 1, 1, 1, 60, 1))
    other = small.examples(VALUES / 1e6)
    assert other.raw_features[..., 4].max() == 90
    pd.testing.assert_frame_equal(measure.weights_of(other), expected, atol=1e-5)
    np.testing.assert_allclose(other.along_possessions()[0], sums, atol=1e-9)


def test_what_cannot_be_estimated_has_no_number(examples):
    def notes(some):
        weights = recovery.recover(some, even_chances(some), 0).weights
        unknown = weights["note"].isin([FEW_MATCHES, CONSTANT])
        assert weights.loc[unknown, ["weight", "low", "high", "deviation"]].isna().all(axis=None)
        assert weights.loc[~unknown, ["weight", "low", "high"]].notna().all(axis=None)
        return weights.set_index(["feature", "team"])["note"]

    assert (notes(measure.of_matches(examples, examples.matches.index[:9])) == FEW_MATCHES).all()
    five = notes(measure.of_matches(examples, examples.matches.index[:15]))
    assert set(five[five == FEW_MATCHES].index.get_level_values(0)) == set(PRE_GAME)
    always_third = examples.matches.assign(home_rank=3, away_rank=3)
    assert (notes(replace(examples, matches=always_third))["own_rank"] == CONSTANT).all()


def test_pooling_trusts_a_team_as_far_as_it_is_known():
    estimates = np.array([0.5, 0.5, -0.5, 0.0, 0.1, -0.2, 9.0])
    pooled = pool(estimates, np.array([1e-4, 1, 1e-4, 1e-4, 1e-4, 1e-4, np.inf]))
    assert pooled.teams.mean[0] == pytest.approx(0.5, abs=0.005)
    assert abs(pooled.teams.mean[1]) < 0.1
    assert pooled.teams.mean[6] == pytest.approx(pooled.league.mean[0])
    assert pooled.teams.variance[0] == pytest.approx(1e-4, rel=0.05)
    np.testing.assert_allclose(
        pooled.deviations.mean, pooled.teams.mean - pooled.league.mean, atol=1e-12
    )


def test_the_papers_minimum_is_exact():
    rng = np.random.default_rng(0)
    jacobian = rng.normal(size=(9, 6))
    found, tried = paper.smallest_gradient(jacobian.T @ jacobian), rng.normal(size=(50_000, 6))
    tried /= np.abs(tried).sum(1, keepdims=True)
    assert np.abs(found).sum() == pytest.approx(1)
    assert np.linalg.norm(jacobian @ found) <= np.linalg.norm(tried @ jacobian.T, axis=1).min()
    jacobian[:, 5] = 3 * jacobian[:, 0]
    null = paper.smallest_gradient(jacobian.T @ jacobian)
    assert null * np.sign(null[0]) == pytest.approx([0.75, 0, 0, 0, 0, -0.25], abs=1e-6)


def test_the_papers_jacobian_is_reinforces():
    network = torch.nn.Linear(1, 1, bias=False)
    torch.nn.init.zeros_(network.weight)
    log_chances = torch.nn.functional.logsigmoid(network(torch.tensor([[2.0], [4.0]])))[:, 0]
    # Each score is x / 2, so the columns are the means of 1 * 1 and 2 * 0, and of 1 * 3 and 2 * 5.
    assert paper.jacobian(network, log_chances, np.array([[1, 3], [0, 5]])).tolist() == [[0.5, 6.5]]


def test_the_papers_network_is_about_its_size():
    size = sum(parameter.numel() for parameter in TeamPolicy(4).parameters())
    assert size == pytest.approx(56_890, rel=0.01)


def recovered_beside_truth(season):
    examples = measure.planted_examples(season)
    return measure.beside_truth(season, examples, measure.weights_of(examples))


def test_weights_planted_in_a_season_of_real_size():
    rows = recovered_beside_truth(measure.standing_out(0))
    scores = measure.recovery_scores(rows)
    assert scores["cosine"] >= 0.9
    assert scores["deviations' cosine"] >= 0.8
    assert scores["covered"] >= 0.9
    assert measure.flagged(rows)[rows["planted"] != 0].mean() >= 0.8
    assert measure.flagged(rows)[rows["planted"] == 0].mean() <= 0.05


@pytest.mark.slow
def test_weights_planted_in_five_seasons():
    runs = [recovered_beside_truth(measure.scattered(seed)) for seed in measure.SEEDS]
    scores = pd.DataFrame(map(measure.recovery_scores, runs))
    assert scores["cosine"].min() >= 0.9
    assert scores["deviations' cosine"].min() >= 0.8
    assert scores[["covered", "deviations covered"]].mean().min() >= 0.9


def test_the_bundesligas_policies_and_two_seeds(bundesliga):
    examples = bundesliga.examples()
    policies = cloning.clone(examples, 0, measure.unwatched)
    scores = quality.policy_scores(examples, cloning.chances_at_end(policies, examples))
    assert scores.loc[0, "auc"] >= 0.89
    assert scores.loc[0, "accuracy"] >= 0.87
    assert (scores["log_loss"] <= 0.85 * scores["base_log_loss"]).tolist() == [True, True]

    weights = recovery.recover(examples, cloning.chances_at_start(policies, examples), 0).weights
    assert measure.across_teams(weights, measure.weights_of(examples, seed=1)).min() >= 0.95
    league = weights.groupby("feature")[["league_low", "league_high"]].first().loc[list(FEATURES)]
    assert league.loc["home", "league_low"] > 0
    assert (league.loc[["opponent_rank", "goal_difference"], "league_high"] < 0).all()


def test_shuffled_teams_do_not_stand_out(bundesliga):
    weights = measure.weights_of(measure.with_teams_shuffled(bundesliga.examples(), 0))
    assert weights["deviation"].count() == 108
    assert measure.flagged(weights).mean() <= 0.08
