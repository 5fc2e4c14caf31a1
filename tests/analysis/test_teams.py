from dataclasses import replace

import pandas as pd
import pytest
from scipy.stats import spearmanr

import core
from core.analysis import teams
from core.analysis.standings import standings
from core.data.simulation.league import League
from core.data.simulation.statsbomb import write_statsbomb
from tests.support import SIMULATED, editing

pytestmark = pytest.mark.usefixtures("home")


@pytest.mark.parametrize(
    ("name", "top"),
    [
        ("world-cup-2022", ["Argentina", "France", "Croatia", "Morocco"]),
        ("euro-2024", ["Spain", "England"]),
    ],
)
def test_a_cups_placings(name, top):
    table = core.table(name, "teams").sort_values("final_position")
    assert table["team"].head(len(top)).tolist() == top
    assert table["result"].head(2).tolist() == ["Winner", "Runner-up"]
    assert (table["result"] == "Round of 16").sum() == 8
    assert set(table.query("result == 'Round of 16'")["final_position"]) == {9}


@pytest.mark.parametrize(
    ("country", "champion"), [("Spain", "01"), ("Italy", "01"), ("Germany", "02")]
)
def test_a_leagues_own_tie_break(country, champion, tmp_path):
    folder = write_statsbomb(League(rounds=2, decisions=60, country=country), tmp_path / "league")
    # Each pair's two results. 01 has the better of its meetings with 02, and 02 more goals.
    results = {
        (1, 2): [(1, 0), (0, 0)],
        (1, 3): [(1, 0), (0, 1)],
        (1, 4): [(1, 0), (1, 0)],
        (2, 3): [(5, 0), (5, 0)],
        (2, 4): [(5, 0), (5, 0)],
        (3, 4): [(0, 0), (0, 0)],
    }
    with editing(next(folder.glob("matches/*/*.json"))) as matches:
        for match in matches:
            home, away = (int(match[f"{s}_team"][f"{s}_team_name"][-2:]) for s in ("home", "away"))
            score = results[home, away][0] if home < away else results[away, home][1][::-1]
            match["home_score"], match["away_score"] = score
    core.score(folder)
    table = core.table(SIMULATED, "teams").sort_values("final_position")
    assert table["result"].head(2).tolist() == ["13 points", "13 points"]
    assert table["team"].iloc[0] == f"Simulated {champion}"
    assert table["final_position"].tolist() == [1, 2, 3, 4]


def test_head_to_head_waits_until_both_meetings_are_played():
    played = [("A", "B", 1, 0), ("B", "C", 5, 0), ("A", "C", 0, 1), ("C", "D", 1, 0)]
    matches = pd.DataFrame(played, columns=["home", "away", "home_score", "away_score"])
    matches = matches.assign(stage="Regular Season", date="", home_penalties=0, away_penalties=0)
    assert standings(matches, "Spain").index.tolist() == ["C", "B", "A", "D"]


def test_correlations_are_spearmans_and_the_finding_names_the_best():
    table = core.table("world-cup-2022", "teams")
    measures = teams.correlations(table)
    found = measures.set_index("measure")["correlation"]
    assert found["DV"] == pytest.approx(spearmanr(table["dv"], -table["final_position"])[0])
    assert found["xG against"] == pytest.approx(
        spearmanr(table["xg_against"], table["final_position"])[0]
    )
    assert set(found.index) == set(teams.MEASURES.values()) - {"OBV"}
    assert (measures["low"] < measures["correlation"]).all()
    assert teams.finding(measures).startswith(found.idxmax())


def test_only_trained_matches_have_vaep(trained, league_folder):
    assert "vaep" in core.table(SIMULATED, "teams")
    core.score(league_folder)
    assert not {"vaep", "obv"} & set(core.table(SIMULATED, "teams"))
    results = core.results(SIMULATED)
    with_obv = replace(results, team_matches=results.team_matches.assign(obv=1.0))
    assert teams.team_table(with_obv)["obv"].tolist() == [1, 1, 1]
