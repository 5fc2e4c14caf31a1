"""The shipped model and results against the two tournaments."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import core
from core import moments, store
from core.analysis.players import leaderboard
from core.analysis.selection import Selection
from core.dv.boardfile import board_json, parse_boards
from core.validation.metrics import calibration_error
from tests.support import FINAL

pytestmark = pytest.mark.usefixtures("real")
TOURNAMENTS = ("world-cup-2022", "euro-2024")


def test_event_counts():
    world_cup, euro = (core.table(name, "decisions") for name in TOURNAMENTS)
    assert world_cup["type"].value_counts().to_dict() == {
        "pass": 68_515,
        "carry": 53_764,
        "clearance": 2_684,
        "take_on": 1_793,
        "shot": 1_453,
    }
    assert (len(world_cup), world_cup["has_frame"].sum()) == (128_209, 112_159)
    assert (len(euro), euro["has_frame"].sum()) == (102_477, 90_288)


@pytest.mark.parametrize("name", TOURNAMENTS)
def test_goals_add_up_to_the_official_scores(name):
    dataset = store.datasets.open(name)
    goals = dataset.table("goals").groupby(["match_id", "team"]).size()
    for match in dataset.table("matches").itertuples():
        scored = [goals.get((match.match_id, team), 0) for team in (match.home, match.away)]
        assert scored == [match.home_score, match.away_score]


def test_out_of_fold_quality():
    decisions = pd.concat(core.table(name, "decisions") for name in TOURNAMENTS).dropna(subset="dv")
    passes = decisions[decisions["type"] == "pass"]
    assert roc_auc_score(passes["kept"], passes["keep"]) >= 0.92
    assert roc_auc_score(passes["kept"], passes["dv"]) >= 0.85
    assert calibration_error(passes["keep"], passes["kept"]) <= 0.015
    assert decisions["familiar"].mean() >= 0.95


def test_an_exported_board_has_the_tables_value():
    match = moments.open_match(moments.collections()["world-cup-2022"], FINAL)
    some = match.table.iloc[::4]
    boards = parse_boards(
        b"".join(board_json(match.board(event)) for event in some["event_id"]), ""
    )
    assert {board.fold for board in boards} == {
        store.models.open("open-360").manifest.fold_by_match[FINAL]
    }
    for number in ("dv", "keep", "goal_value"):
        values = [getattr(verdict.actions[0], number) for verdict in core.value_all(boards)]
        assert values == pytest.approx(some[number].tolist(), abs=1e-5)


@pytest.mark.parametrize("name", TOURNAMENTS)
def test_the_shipped_totals_are_the_shipped_models(name, monkeypatch, tmp_path):
    fresh = store.datasets.open(name).table("totals")
    monkeypatch.setenv("TOUCHLINE_HOME", str(tmp_path))
    shipped = store.datasets.open(name)
    assert shipped.shipped
    pd.testing.assert_frame_equal(shipped.table("totals"), fresh, atol=1e-3)


@pytest.mark.parametrize("name", TOURNAMENTS)
def test_the_tables_equal_a_direct_calculation(name):
    decisions = core.table(name, "decisions").dropna(subset="dv")
    for table, key in (("players", "player_id"), ("teams", "team")):
        rows = core.table(name, table).set_index(key)
        columns = rows.columns.intersection(["dv", "dv_adjusted", "goal_value"])
        direct = decisions.groupby(key)
        assert rows["actions"].to_dict() == direct.size().to_dict()
        np.testing.assert_allclose(rows[columns], direct[columns].mean().loc[rows.index], atol=1e-5)
    for zone in core.table(name, "zones").query("actions > 0").iloc[::23].itertuples():
        x, y = decisions["x"].clip(0, 104.99), decisions["y"].clip(0, 67.99)
        there = decisions[
            x.between(zone.x_from, zone.x_to, "left") & y.between(zone.y_from, zone.y_to, "left")
        ]
        own = there.loc[there["team"] == zone.team, "dv"]
        expected = len(own), own.mean(), own.mean() - there["dv"].mean()
        assert (zone.actions, zone.dv, zone.difference) == pytest.approx(expected, abs=1e-5)


def test_a_filtered_list_equals_a_direct_calculation():
    chosen = Selection(("centre_back",), ("pass",), ("middle third",), (), (), True, open_play=True)
    results = core.results("euro-2024")
    board = leaderboard(results, chosen.apply(results.totals)).set_index("player_id")
    direct = core.table("euro-2024", "decisions").query(
        "position == 'centre_back' and type == 'pass' and 35 <= x < 70 and under_pressure "
        "and restart == 'open_play' and has_frame"
    )
    assert board["dv"].to_dict() == pytest.approx(
        direct.groupby("player_id")["dv"].mean().to_dict(), abs=1e-5
    )
