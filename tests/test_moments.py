import io

import pytest
from kloppy import sportscode

import core
from core import moments
from core.data import sample
from core.moments import Filter
from core.sportscode import sportscode_xml
from tests.support import SIMULATED


@pytest.fixture
def match(home):
    return moments.open_match(moments.collections()[sample.NAME], 3788741)


def test_only_matches_on_disk_can_be_browsed(trained):
    assert list(moments.collections()) == [SIMULATED, sample.NAME]
    league = moments.collections()[SIMULATED]
    assert league.matches_of(Filter(team="Simulated 03")) == [900000002, 900000001]
    opened = moments.open_match(league, 900000000)
    assert "Simulated" in core.value(opened.board(opened.opener())).notice


def test_another_model_still_leaves_the_match_out(trained, league_folder):
    out_of_fold = core.table(SIMULATED, "decisions").set_index("event_id")["dv"]
    core.score(league_folder)
    opened = moments.open_match(moments.collections()[SIMULATED], 900000001)
    board = opened.board(opened.opener())
    assert board.fold is None
    assert core.value(board, "small").actions[0].dv == pytest.approx(
        out_of_fold[opened.opener()], abs=1e-6
    )


def test_filters_and_the_clock(match):
    found = Filter(team="Italy", type="pass", zone="left wing").apply(match.table)
    assert found["player"].mode()[0] == "Leonardo Spinazzola"
    assert found["y"].min() >= 54.16
    assert match.table["seconds"][match.row(match.nearest(2, 1200))] == pytest.approx(1200, abs=30)
    assert match.nearest(3, 0) is None


@pytest.mark.parametrize("missed", [True, False])
def test_the_board_bears_out_each_listed_moment(match, missed):
    listed = moments.standouts(
        match.collection, [match.match_id], Filter(team="Italy"), missed=missed
    )
    assert len(listed) > 5
    assert listed["gain"].abs().is_monotonic_decreasing
    for moment in listed.itertuples():
        verdict = core.value(match.with_alternative(moment.event_id))
        played, other = verdict.actions
        assert other.recommendable
        assert (verdict.best, verdict.too_close) == (int(missed), False)
        assert played.goal_value - other.goal_value == pytest.approx(moment.gain, abs=1e-5)


def test_clips_follow_each_halfs_offset_and_names_stay_text(match):
    listed = match.table.groupby("period").nth(100).assign(player="<b>&Çağlar\x00")
    xml = sportscode_xml(listed, "Missed options", {1: 30, 2: 3600}, "Terms")
    codes = sportscode.load(io.BytesIO(xml)).codes
    starts = [code.timestamp.total_seconds() for code in codes]
    assert starts == pytest.approx((listed["seconds"] + [30 - 6, 3600 - 6]).tolist(), abs=0.01)
    assert codes[0].labels["Player"].strip() == "<b>&Çağlar"
