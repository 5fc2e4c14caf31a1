from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import core
from core.analysis.strategy import league, matchday, sentences
from core.figures.output import figure_bytes
from core.figures.strategy import charts, league_slides
from core.girl.vocabulary import ABSENT, ENDINGS, FEATURES, PRE_GAME, THIN
from tests.girl.support import BEHIND, BUNDESLIGA, SMALL

COLOGNE, BAYERN = "Köln", "Bayern München"


@pytest.fixture
def shipped(home):
    return core.strategy_results(BUNDESLIGA)


def with_score_weight(results, team, note="", **intervals):
    weights = results.weights.copy()
    row = (weights["team"] == team) & (weights["feature"] == "goal_difference")
    weights.loc[row, "note"] = note
    for name, (low, high) in intervals.items():
        ends = ["low", "high"] if name == "weight" else [f"{name}_low", f"{name}_high"]
        weights.loc[row, [name, *ends]] = (low + high) / 2, low, high
    return replace(results, weights=weights)


@pytest.mark.parametrize(
    ("weight", "deviation", "note", "caption"),
    [
        ((-0.5, -0.3), (-0.4, -0.01), "", "Attacks more when behind than most teams do"),
        ((-0.1, 0.1), (0.01, 0.2), "", "Attacks more when ahead than most teams do"),
        ((-0.1, -0.01), (0.01, 0.2), "", "Attacks more when behind, but less so than most teams"),
        ((-0.5, -0.01), (-0.4, 0.01), "", "Attacks more when behind, as most teams do"),
        ((0.01, 0.3), (-0.01, 0.4), "", "Attacks more when ahead"),
        ((-0.5, 0.01), (-0.4, 0.01), "", "No clear lean"),
        ((-0.5, -0.3), (-0.4, -0.1), THIN, sentences.NOTES[THIN]),
    ],
)
def test_a_sentence_needs_its_interval(shipped, weight, deviation, note, caption):
    results = with_score_weight(shipped, COLOGNE, note, weight=weight, deviation=deviation)
    assert sentences.captions(results, COLOGNE)["goal_difference"] == caption
    stands_out = "than most" in caption
    assert ("than most" in sentences.finding(results, COLOGNE)) == stands_out
    assert league.grid_cells(results).loc[COLOGNE, "goal_difference"].endswith("*") == stands_out


@pytest.mark.parametrize(("theirs", "differs"), [((0.0, 0.2), True), ((-0.1, 0.1), False)])
def test_two_teams_differ_only_beyond_both_intervals(shipped, theirs, differs):
    results = with_score_weight(shipped, COLOGNE, deviation=(-0.2, 0.0))
    results = with_score_weight(results, BAYERN, deviation=theirs)
    expected = f"Köln attack more when behind than {BAYERN} do"
    assert (sentences.finding(results, COLOGNE, BAYERN) == expected) == differs


def with_pre_game(results, sizes):
    weights = results.weights
    size = weights["team"].map(dict(zip(results.teams.index, sizes, strict=True)))
    return replace(
        results, weights=weights.assign(weight=size.where(weights["feature"].isin(PRE_GAME), -0.1))
    )


def test_the_verdict_follows_the_evidence(shipped):
    falling = np.linspace(0.3, 0.01, 18)
    holds = league.verdict(with_pre_game(shipped, falling))
    assert "as the paper claims" in holds.finding
    assert holds.shares["Top"] == pytest.approx(np.mean(falling[:6] / (falling[:6] + 0.1)))
    assert "reversed" in league.verdict(with_pre_game(shipped, falling[::-1])).finding
    assert "not borne out" in league.verdict(with_pre_game(shipped, [0.1, 0.3, 0.2] * 6)).finding
    assert "cannot be tested" in league.verdict(with_pre_game(shipped, falling * np.nan)).finding


def test_correlations_and_rewards_point_the_way_football_does(shipped):
    correlations = shipped.correlations.set_index("feature")
    assert (correlations.loc[["own_rank", "home", "player_intention"], "low"] > 0).all()
    rows = league.rewards_and_goals(shipped).set_index("team")
    assert rows.loc[BAYERN, ["scored", "conceded"]].tolist() == pytest.approx([92 / 34, 28 / 34])
    assert league.weight_grid(shipped)["tier"].tolist() == np.repeat(league.TIERS, 6).tolist()


def test_match_day_counts_are_the_possessions_of_such_spells(recovered, small):
    examples, results = small.examples(), core.strategy_results(SMALL)
    _, _, home, lead, left, _ = examples.raw_features[0].T
    alike = (examples.team[0] == 0) & (home == 0) & (lead == 0) & (left > 3600)
    moment = core.MatchDay(results, BEHIND, "Simulated 02", "away", 0, 29)
    happened = examples.possessions["ending"][alike].value_counts(sort=False)
    assert moment.table["count"].tolist() == happened.tolist()
    assert f"{alike.sum()} possessions" in moment.evidence[0]
    assert moment.table["share"].between(moment.table["low"], moment.table["high"]).all()


def test_match_day_chances_follow_the_planted_habit(recovered):
    results = core.strategy_results(SMALL)

    def swing(team):
        down, up = (core.MatchDay(results, team, "Simulated 06", lead=n).table for n in (-1, 1))
        assert down["chance"].sum() == pytest.approx(1)
        return down["chance"][0] - up["chance"][0]

    assert swing(BEHIND) > swing("Simulated 02") > 0


def test_match_day_chances_add_up_to_the_season(shipped):
    spells = shipped.spells.eval("minute = (spell + 0.5) * 15")
    counts = spells[list(ENDINGS)]
    expected = matchday.fitted(shipped.chances, spells) * counts.sum(axis=1).to_numpy()[:, None]
    np.testing.assert_allclose(expected.sum(0), counts.sum(), rtol=0.01)
    strong, weak = (
        core.MatchDay(shipped, *teams).table for teams in ((BAYERN, COLOGNE), (COLOGNE, BAYERN))
    )
    assert strong["chance"][0] > weak["chance"][0] + 0.1


def test_a_spell_that_never_happened(shipped):
    moment = core.MatchDay(shipped, COLOGNE, BAYERN, "away", lead=5, minute=3)
    assert moment.table["share"].isna().all()
    assert moment.evidence[0].startswith("They were never away and two or more up")
    with pytest.raises(core.TouchlineError, match="no team named 'Cologne'"):
        core.MatchDay(shipped, "Cologne", BAYERN)


def test_every_slide_keeps_names_as_text_and_credits_the_data(shipped):
    odd = r"$\x$ <b>FC</b>"
    tables = {
        part: getattr(shipped, part).replace(COLOGNE, odd)
        for part in ("weights", "rewards", "spells")
    }
    results = replace(shipped, teams=shipped.teams.rename(index={COLOGNE: odd}), **tables)
    moment = core.MatchDay(results, odd, BAYERN)
    figures = [core.weights_slide(results, odd, BAYERN), core.match_day_slide(moment)]
    for figure in [*figures, *(slide(results) for slide in league_slides.SLIDES.values())]:
        assert b"Pappalardo" in figure_bytes(figure, "svg")
    for chart in (charts.weights_chart(results, BAYERN, odd), charts.grid_chart(results)):
        assert "<b>FC" not in str(chart.to_dict())
        assert "&lt;b&gt;FC" in str(chart.to_dict())


def test_a_tournament_says_what_it_lacks(shipped):
    absent = shipped.weights["feature"].isin(PRE_GAME)
    weights = shipped.weights.copy()
    weights.loc[absent, weights.select_dtypes("number").columns] = np.nan
    results = replace(shipped, weights=weights.assign(note=np.where(absent, ABSENT, "")))
    captions = sentences.captions(results, COLOGNE, BAYERN)
    assert captions["home"] == "Cannot be estimated: a tournament has no home side"
    assert pd.isna(charts.weights_chart(results, COLOGNE).data[0].x[FEATURES.index("home")])
    assert set(league.grid_cells(results)["own_rank"]) == {"n/a"}
