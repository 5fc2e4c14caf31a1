import numpy as np
import pytest

import core
from core.analysis import zones
from core.analysis.zoning import GRID, POSITIONAL
from core.data.simulation.league import League
from core.data.simulation.statsbomb import write_statsbomb
from tests.support import SIMULATED

pytestmark = pytest.mark.usefixtures("home")
FLAGGED = [zones.ABOVE, zones.BELOW]


@pytest.mark.parametrize("scheme", [GRID, POSITIONAL])
def test_a_left_backs_actions_are_on_the_left(scheme):
    results = core.results("world-cup-2022")
    theo = results.roster.query("player == 'Theo Hernández'").index.item()
    his = zones.zone_table(results.totals, scheme, "player_id").set_index("player_id").loc[theo]
    left = his["zone"].str.contains("left")
    assert (his.loc[left, "y_from"] >= 34).all()
    assert his.loc[left, "actions"].sum() > 0.9 * his["actions"].sum()


def test_a_planted_weak_zone_is_found(tmp_path):
    league = League(rounds=2, decisions=2000, weak_zone=(35, 70, 24.84, 43.16))
    core.score(write_statsbomb(league, tmp_path / "league"))
    table = zones.zone_table(core.results(SIMULATED).totals, POSITIONAL)
    shown = zones.zone_map(table, "team", "Simulated 01", "Simulated 01", "")
    assert shown.finding.endswith("furthest behind the average in the middle third, centre")


@pytest.mark.parametrize("scheme", [GRID, POSITIONAL])
@pytest.mark.parametrize("name", ["world-cup-2022", "euro-2024"])
def test_shuffled_teams_have_few_flagged_zones(name, scheme):
    totals, random = core.results(name).totals, np.random.default_rng(0)
    # A team's whole match moves together, as its actions are not independent.
    sides = totals.groupby(["match_id", "team"])
    side, names = sides.ngroup().to_numpy(), sides.size().index.get_level_values("team")
    shares = []
    for _ in range(10):
        table = zones.zone_table(totals.assign(team=random.permutation(names)[side]), scheme)
        shares.append(table.query("verdict != @zones.THIN")["verdict"].isin(FLAGGED).mean())
    assert 0.02 < np.mean(shares) <= 0.07
    assert zones.zone_table(totals, scheme)["verdict"].isin(FLAGGED).mean() > 0.1


def test_team_against_team_is_antisymmetric_on_the_shared_scale():
    table = zones.zone_table(core.results("euro-2024").totals, GRID)
    spain = zones.zone_map(table, "team", "Spain", "Spain", "", "Georgia")
    georgia = zones.zone_map(table, "team", "Georgia", "Georgia", "", "Spain")
    assert spain.limit == georgia.limit
    np.testing.assert_allclose(spain.goodness, -georgia.goodness)
    assert spain.goodness.mean() > 0


def test_a_high_value_conceded_is_a_weakness():
    table = zones.zone_table(core.results("euro-2024").totals, POSITIONAL, "opponent")
    georgia = zones.zone_map(table, "opponent", "Georgia", "Georgia", "")
    assert georgia.weak["difference"].min() > 0
    assert georgia.weak["verdict"].iloc[0] == zones.ABOVE
    assert georgia.goodness[georgia.weak.index].max() < 0
