from dataclasses import replace

import numpy as np

from core.data.simulation.play import play_match
from core.data.statsbomb.folder import find_seasons
from core.data.statsbomb.reader import read_match
from core.dv.choices import distance
from core.dv.decisions import match_decisions


def test_a_possession_is_one_team_in_one_period(final):
    table = match_decisions(final).table
    possessions = table.groupby("possession")
    assert (possessions[["team_id", "period"]].nunique() == 1).all(axis=None)
    assert (possessions["ends_possession"].sum() == 1).all()
    assert possessions.tail(1)["ends_possession"].all()


def test_unrecorded_losses_end_a_possession(final):
    table = match_decisions(final).table
    assert table.query("type == 'pass' and outcome == 'success'")["ends_possession"].any()
    assert table.query("outcome == 'fail'")["ends_possession"].all()
    assert table.query("type == 'shot' and outcome == 'success'")["ends_play"].all()


def test_a_failed_pass_is_valued_where_it_was_aimed(league, simulated):
    aim = np.array([play.aim for play in play_match(league, 0)[1]])
    table = simulated.table.assign(
        miss=distance(aim, simulated.choices().target),
        recorded_miss=distance(aim, simulated.table[["end_x", "end_y"]].to_numpy()),
    )
    failed = table.query("type == 'pass' and not kept and has_frame")
    assert failed.query("not target_inferred")["miss"].max() < 0.02
    inferred = failed.query("target_inferred")
    assert inferred["miss"].median() < inferred["recorded_miss"].median()


def test_inferred_targets_do_not_sit_on_teammates(final):
    decisions = match_decisions(final)
    table = decisions.table.assign(gap=decisions.choices().nearest_teammate()[1])
    gaps = table.query("type == 'pass' and has_frame").groupby("target_inferred")["gap"]
    assert gaps.min()[True] > 0
    assert 0.6 < gaps.median()[True] / gaps.median()[False] < 1.8


def test_a_clearances_target_does_not_tell_how_far_the_next_touch_was(league_folder):
    match = read_match(find_seasons(league_folder)[0].matches[0])
    events = match.events.copy()
    row = events.index[
        (events["type"] == "clearance") & (events["team_id"] == events["team_id"].shift(-1))
    ][0]
    events.loc[row + 1, ["x", "y"]] = (
        events.loc[row, ["x", "y"]] + events.loc[row + 1, ["x", "y"]]
    ) / 2
    before, after = (
        match_decisions(m).choices().target[row] for m in (match, replace(match, events=events))
    )
    np.testing.assert_allclose(before, after, atol=0.02)
