import numpy as np
import pandas as pd
import pytest

import core
from core.analysis import intervals, players
from core.analysis.profiles import Profile, everyone
from core.analysis.selection import PRESETS, Selection, minimum_actions

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def world_cup():
    return core.results("world-cup-2022")


def number_of(results, name):
    return results.roster.query("player == @name").index.item()


@pytest.mark.parametrize("preset", PRESETS)
def test_each_of_the_papers_lists_has_players_in_a_tournament(world_cup, preset):
    selection = PRESETS[preset][0]
    minimum = minimum_actions(selection, world_cup.matches_per_team)
    board = players.leaderboard(world_cup, selection.apply(world_cup.totals), minimum)
    assert len(board) >= 3
    assert board["actions"].min() >= minimum
    assert board["rating"].is_monotonic_decreasing
    assert (
        (board["rating_low"] < board["rating"]) & (board["rating"] < board["rating_high"])
    ).all()


def test_minimum_counts_scale_with_the_matches_played():
    keepers = PRESETS["Goalkeepers' passes"][0]
    assert [minimum_actions(keepers, matches) for matches in (38, 19, 4)] == [200, 100, 21]


@pytest.mark.parametrize("selection", [Selection(), *(chosen for chosen, _ in PRESETS.values())])
def test_ten_lucky_actions_never_top_a_list(world_cup, selection):
    totals = selection.apply(world_cup.totals)
    single = totals[totals["actions"] == 1]
    # Ten actions, each better than nine in ten.
    lucky = single[single["dv_adjusted"] > single["dv_adjusted"].quantile(0.9)].head(10)
    nobody = world_cup.roster["minutes"].idxmin()
    totals = pd.concat([totals[totals["player_id"] != nobody], lucky.assign(player_id=nobody)])
    minimum = minimum_actions(selection, world_cup.matches_per_team)
    assert nobody not in set(players.leaderboard(world_cup, totals, minimum)["player_id"])
    unlimited = players.leaderboard(world_cup, totals).set_index("player_id")
    assert unlimited.index[0] != nobody
    assert unlimited.loc[nobody, "rating_high"] < unlimited.loc[nobody, "dv_adjusted"]


def test_the_exported_table_is_not_led_by_a_handful_of_actions():
    assert core.table("world-cup-2022", "players")["actions"].head(10).min() > 30


def test_intervals_cover_the_truth_when_form_varies_by_match():
    random, count, matches, actions = np.random.default_rng(0), 600, 5, 40
    truth = random.normal(0, 0.03, count)
    form = random.normal(0, 0.05, (count, matches, 1))
    dv = truth[:, None, None] + form + random.normal(0, 0.2, (count, matches, actions))
    index = pd.MultiIndex.from_product([range(count), range(matches)])
    sums = {"actions": actions, "dv": dv.sum(2).ravel(), "dv_squared": (dv**2).sum(2).ravel()}
    raw = intervals.means(pd.DataFrame(sums, index), "dv")
    for estimates in (raw, intervals.shrunk(raw)):
        low, high = intervals.bounds(estimates)
        assert ((low < truth) & (truth < high)).mean() == pytest.approx(0.95, abs=0.025)


@pytest.mark.parametrize(
    ("typed", "found"),
    [("MODRIC", "Luka Modrić"), ("mbappe", "Kylian Mbappé"), ("di maria", "Ángel Di María")],
)
def test_search_ignores_accents_and_case(world_cup, typed, found):
    board = players.narrowed(everyone(world_cup).reset_index(), search=typed)
    assert board["player"].tolist() == [found]


def test_two_tournaments_add_up(world_cup):
    euro, both = core.results("euro-2024"), core.results("world-cup-2022", "euro-2024")
    number = number_of(world_cup, "Luka Modrić")
    apart = sum(everyone(results).loc[number, "actions"] for results in (world_cup, euro))
    assert everyone(both).loc[number, "actions"] == apart


def test_a_profile_agrees_with_the_leaderboard(world_cup):
    profile = Profile(world_cup, number_of(world_cup, "Lionel Messi"))
    for table in (profile.by("type"), profile.match_by_match()):
        mean = np.average(table["dv"], weights=table["actions"])
        assert mean == pytest.approx(profile.summary["dv"], abs=1e-5)
    assert profile.match_by_match()["opponent"].iloc[[0, -1]].tolist() == ["Saudi Arabia", "France"]
    assert set(profile.teammates()["team"]) == {"Argentina"}
    assert profile.percentiles.dropna().between(0, 100).all()
    similar = profile.similar()
    assert set(similar["position"]) == {profile.summary["position"]}
    assert profile.player_id not in set(similar["player_id"])
    assert profile.decisions(best=True)["dv_adjusted"].min() > 0
    assert profile.decisions(best=False)["dv_adjusted"].max() < 0
    assert profile.fit("Qatar")["difference"].max() < 0


def test_a_player_with_hardly_an_action_has_a_profile(world_cup):
    profile = Profile(world_cup, everyone(world_cup)["actions"].idxmin())
    assert profile.finding.endswith("too few actions to rate")
    assert profile.zone_map().finding.endswith("too few actions to judge any zone")
    assert profile.fit("Qatar")["rating"].isna().all()
