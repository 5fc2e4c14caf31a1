import json
import re
import subprocess
import sys

import msgspec
import numpy as np
import pandas as pd
import pytest

import core
from core import converting, extra, strategies
from core.girl import cloning, paper
from core.girl.vocabulary import FEATURES
from core.shipping import LEAGUES
from tests.girl.support import BEHIND, BUNDESLIGA, SMALL


@pytest.fixture
def no_training(monkeypatch):
    monkeypatch.delattr(cloning, "clone")


@pytest.fixture
def brief_training(monkeypatch):
    monkeypatch.setattr(cloning, "FEWEST_STEPS", 40)


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_a_planted_habit_reaches_the_export(recovered, touchline, tmp_path):
    status, out, _ = touchline("export", SMALL, "weights", "--out", tmp_path / "w.csv")
    rows = pd.read_csv(tmp_path / "w.csv")
    assert (status, out.split()[-2]) == (0, "36")
    assert rows.columns[:5].tolist() == ["team", "feature", "weight", "low", "high"]
    assert rows["feature"].tolist() == list(FEATURES) * 6
    assert (rows["low"] < rows["weight"]).all()
    assert set(rows["terms"]) == {"Simulated matches"}
    rows = rows.set_index(["team", "feature"])
    sentence = rows.loc[(BEHIND, "goal_difference"), "sentence"]
    assert sentence == "Attacks more when behind than most teams do"
    assert "stand-in" in rows.loc[(BEHIND, "player_intention"), "note"]


def test_nothing_changed_is_skipped(recovered, touchline, small_folder, monkeypatch):
    before = strategies.shelf.open(SMALL).manifest
    monkeypatch.delattr(converting, "convert")
    status, out, err = touchline("strategy", small_folder)
    assert status == 0
    assert "up to date" in err
    assert out.startswith(f"{SMALL}: 30 matches, 6 teams, 3,300 possessions. Simulated matches")
    assert strategies.shelf.open(SMALL).manifest == before


def test_a_damaged_table_is_made_again_from_the_saved_policies(
    recovered, small_folder, no_training
):
    entry = strategies.shelf.open(SMALL)
    weights = entry.table("default_weights")
    entry.path("default_weights").write_bytes(b"lost")
    (again,) = core.strategy(small_folder)
    pd.testing.assert_frame_equal(again.table("default_weights"), weights)


def test_a_damaged_match_is_skipped_and_only_it_is_read_again(
    recovered, touchline, wyscout_folder, brief_training
):
    before = strategies.shelf.open(SMALL)
    actions, teams = before.table("actions"), before.table("teams")
    path = wyscout_folder / "events_Simulated.json"
    events = msgspec.json.decode(path.read_bytes())
    events[5]["eventSec"] = "soon"
    next(e for e in reversed(events) if {"id": 101} in e["tags"])["tags"] = []
    path.write_bytes(msgspec.json.encode(events))
    status, out, err = touchline("strategy", wyscout_folder)
    after = strategies.shelf.open(SMALL)
    assert status == 0
    assert "29 matches (1 skipped)" in out
    assert re.search(r"Skipped Simulated 01 v .*events_Simulated.json: .*eventSec", err)
    assert "The table uses the official score" in err
    assert "Reading Simulated League 0: 2/2" in err
    assert set(actions["match_id"]) - set(after.table("actions")["match_id"]) == {900_000_000}
    official = ["team", "final_position", "result", "scored"]
    pd.testing.assert_frame_equal(after.table("teams")[official], teams[official])


def test_the_papers_method_adds_its_weights(recovered, touchline, small_folder, monkeypatch):
    monkeypatch.setattr(paper, "EPOCHS", 1)
    monkeypatch.setattr(paper, "in_parallel", lambda job, jobs: (job(*each) for each in jobs))
    default = core.table(SMALL, "weights")
    assert "--method paper" in touchline("export", SMALL, "paper-weights", "--out", "w.csv")[2]
    assert touchline("strategy", small_folder, "--method", "paper")[0] == 0
    published = core.table(SMALL, "weights")
    assert published["weight"].abs().groupby(published["team"]).sum().tolist() == pytest.approx(
        [1] * 6
    )
    assert set(published["sentence"]) == {""}
    assert len(strategies.shelf.open(SMALL).tensors("paper_policies")) == 6 * 2 * 8

    assert "up to date" in touchline("strategy", small_folder)[2]
    pd.testing.assert_frame_equal(core.table(SMALL, "weights"), default)
    pd.testing.assert_frame_equal(core.table(SMALL, "paper-weights"), published)


def test_market_values_as_a_spreadsheet_saves_them(recovered, touchline, small_folder, tmp_path):
    values = pd.read_csv(small_folder / "market-values.csv")
    lines = [
        f"{p.upper()};{v / 1e6:.1f}".replace(".", ",").replace("NO,", "NO.")
        for p, v in values.to_numpy()
    ]
    path = tmp_path / "Marktwerte.csv"
    path.write_text("\r\n".join(["Squads", "Player;Value (€m)", *lines, "Nobody;1"]), "utf-8-sig")
    status, out, err = touchline("strategy", small_folder, "--market-values", path)
    assert status == 0
    assert "66 of 66 players" in err
    assert "Not found: Nobody" in err
    assert "stand-in" not in out
    weights = core.strategy_results(SMALL).weights.query("feature == 'player_intention'")
    assert 0.05 < weights["league_low"].iloc[0] < 0.2 < weights["league_high"].iloc[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("player,value\nSimulated 01 No. 2,5m", "has values for 1 of 66 players"),
        ("player,age\nSimulated 01 No. 2,25", "has no market values"),
        (None, "No such file"),
    ],
)
def test_market_values_that_will_not_do(
    recovered, touchline, small_folder, tmp_path, content, cause
):
    path = tmp_path / "values.csv"
    if content:
        path.write_text(content)
    status, _, err = touchline("strategy", small_folder, "--market-values", path)
    assert status == 2
    assert f"{path}: {cause}" in err
    assert core.strategy_results(SMALL).stand_in


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--name", "../up"], "cannot be a name"),
        (["--only", "euro-2024"], f"has no euro-2024, only {SMALL}"),
        (["--seed", "-1"], "seed must be"),
    ],
)
def test_mistakes(touchline, small_folder, options, cause):
    status, out, err = touchline("strategy", small_folder, *options)
    assert (status, out) == (2, "")
    assert cause in err


def test_without_the_extra_it_says_how_to_get_it(touchline, small_folder, monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)
    status, _, err = touchline("strategy", small_folder)
    assert status == 2
    assert "touchline[train]" in err


def test_statsbomb_matches_too_few_to_say(
    trained, touchline, league_folder, tmp_path, brief_training
):
    report = ["report", SMALL, "--team", BEHIND, "--out", tmp_path / "team.pdf"]
    assert "no strategy results" in touchline("export", SMALL, "weights", "--out", "w.csv")[2]
    touchline(*report)
    before = pages(tmp_path / "team.pdf")
    status, out, _ = touchline("strategy", league_folder)
    assert status == 0
    assert out.count("n/a") == 3 * 6 + 1
    assert core.table(SMALL, "weights")["weight"].isna().all()
    assert touchline(*report)[0] == 0
    assert pages(tmp_path / "team.pdf") == before + 3


@pytest.mark.slow
def test_a_tournament_has_weights_only_for_what_happens_in_a_match(home, real_folder):
    (entry,) = core.strategy(real_folder, only=["world-cup-2022"])
    assert (entry.manifest.warnings, entry.manifest.skipped) == ({}, {})
    assert "non-commercial" in entry.manifest.notice
    results = core.strategy_results(entry.name)
    assert results.teams.index[:4].tolist() == ["Argentina", "France", "Croatia", "Morocco"]
    assert results.of("Argentina")["weight"].notna().tolist() == [False] * 3 + [True] * 3
    assert results.of("Germany")["weight"].isna().all()


def test_the_leagues_have_strategy_results_only(touchline, tmp_path):
    listed = [line for line in touchline("list")[1].splitlines() if "CC BY 4.0" in line]
    assert len(listed) == 5
    assert all("shipped" in line and "default, paper" in line for line in listed)
    for command in (
        ["export", BUNDESLIGA, "players", "--out", tmp_path / "p.csv"],
        ["export", BUNDESLIGA, "decisions", "--out", tmp_path / "p.csv"],
        ["report", BUNDESLIGA, "--player", "Müller", "--out", tmp_path / "p.pdf"],
    ):
        status, _, err = touchline(*command)
        assert status == 2
        assert "strategy results only" in err
    assert touchline("report", BUNDESLIGA, "--team", "koln", "--out", tmp_path / "k.pdf")[0] == 0
    assert pages(tmp_path / "k.pdf") == 3


def test_shipped_tables_are_counts_and_estimates(home):
    for entry in map(strategies.shelf.open, LEAGUES):
        assert entry.shipped
        assert "Pappalardo" in entry.manifest.notice
        assert np.isfinite(core.table(entry.name, "weights")["high"]).mean() > 0.98
        for part in entry.manifest.files:
            assert not set(entry.table(part)) & {"x", "y", "seconds", "player_id", "first"}


def test_browsing_needs_neither_torch_nor_the_extra(home, tmp_path):
    script = f"""
import core, json, sys
core.export("{BUNDESLIGA}", "weights", sys.argv[1] + "/w.parquet")
core.report("{BUNDESLIGA}", sys.argv[1] + "/t.pdf", team="Köln")
core.MatchDay(core.strategy_results("{BUNDESLIGA}"), "Köln", "Freiburg").table
import dashboard.strategy_views
print(json.dumps(list(sys.modules)))
"""
    ran = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, check=True)
    assert not {"torch", "socceraction", "d3rlpy", "sklearn"} & set(json.loads(ran.stdout))
