"""The shipped model, on boards of our own."""

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.boards import starters
from core.errors import BoardError
from core.valuing import suggestions
from tests.support import BOARD

HALFWAY, OUTSIDE_THE_BOX, OWN_BOX, _ = starters().values()
EVERY_TYPE = [
    {"type": "pass", "to": [70, 12]},
    {"type": "carry", "to": [58, 34]},
    {"type": "take_on"},
    {"type": "shot"},
    {"type": "clearance", "to": [85, 60]},
]


def numbers(board):
    return np.array([(a.dv, a.keep, a.goal_value) for a in core.value(board).actions])


def changed(board, **changes):
    return msgspec.to_builtins(board) | changes


def opponent(x, y):
    return {"at": [x, y], "side": "opponent"}


def test_the_papers_first_situation():
    wing, pressed, simple, in_space = core.value(HALFWAY).actions
    assert wing.dv < pressed.dv < min(simple.dv, in_space.dv)
    assert in_space.goal_value > simple.goal_value


def test_the_papers_second_situation():
    carry, back, left, right = core.value(OUTSIDE_THE_BOX).actions
    assert back.dv > left.dv > right.dv
    # The paper gives this carry the lowest DV. We grey it instead: see docs/methods.md.
    assert not carry.familiar


def test_the_papers_third_situation():
    carry, to_opponents, to_teammates = core.value(OWN_BOX).actions
    assert carry.dv < min(to_opponents.dv, to_teammates.dv)
    assert to_teammates.goal_value > to_opponents.goal_value


POINT = st.tuples(
    st.integers(0, 210).map(lambda n: n / 2), st.integers(0, 136).map(lambda n: n / 2)
)
PLAYER = st.fixed_dictionaries({"at": POINT, "side": st.sampled_from(["own", "opponent"])})
ACTION = st.fixed_dictionaries(
    {"type": st.sampled_from([a["type"] for a in EVERY_TYPE]), "to": POINT}
)
BOARDS = st.fixed_dictionaries(
    {
        "ball": POINT,
        "players": st.lists(PLAYER, max_size=15),
        "actions": st.lists(ACTION, min_size=1, max_size=4),
    }
)


@given(BOARDS)
def test_any_board_gets_sane_values_whichever_way_round(board):
    def flip(point):
        return point[0], 68 - point[1]

    values = numbers(board)
    assert (np.abs(values) <= 1).all()
    assert (values[:, 1] >= 0).all()
    mirrored = {
        "ball": flip(board["ball"]),
        "players": [player | {"at": flip(player["at"])} for player in reversed(board["players"])],
        "actions": [action | {"to": flip(action["to"])} for action in board["actions"]],
    }
    np.testing.assert_allclose(numbers(mirrored), values, atol=1e-4)


@given(BOARDS, POINT)
def test_an_opponent_never_helps_keep_the_ball(board, at):
    crowded = board | {"players": [*board["players"], opponent(*at)]}
    assert (numbers(crowded)[:, :2] <= numbers(board)[:, :2] + 1e-6).all()


@pytest.mark.parametrize("at", [(53, 23), (58, 10)], ids=["lane", "receiver"])
def test_an_opponent_in_the_way_clearly_lowers_all_three(at):
    board = changed(HALFWAY)
    drop = numbers(board)[3] - numbers(board | {"players": [*board["players"], opponent(*at)]})[3]
    assert (drop > [0.02, 0.03, 0.0005]).all()


@pytest.mark.parametrize(
    "change",
    [
        {"players": [{"at": [70, 12], "side": "own"}]},
        {"players": [{"at": [70, 12], "side": "own"}] * 2},
        {"players": [{"at": [70, 12], "side": "own"}, opponent(80, 40), opponent(80, 40)]},
        {"ball": [60, 0]},
    ],
    ids=["no opponents", "two on one spot", "no keeper", "ball on a line"],
)
def test_a_free_teammate_is_a_safe_pass_on_odd_boards(change):
    verdict = core.value(BOARD | change | {"actions": EVERY_TYPE[:1] + EVERY_TYPE[3:]})
    assert verdict.best == 0
    assert verdict.actions[0].keep > 0.85


def test_a_target_out_of_view_is_unknown_and_not_empty():
    board = changed(HALFWAY, actions=[{"type": "pass", "to": [22, 56]}])
    (empty,) = core.value(board).actions
    (unseen,) = core.value(board | {"visible_area": [[35, 0], [80, 0], [80, 68], [35, 68]]}).actions
    assert unseen.keep > empty.keep


def test_what_nobody_tries_is_unfamiliar_and_does_not_win():
    odd = [{"type": "shot"}, {"type": "carry", "to": [98, 36]}, {"type": "pass", "to": [100, 66]}]
    verdict = core.value(changed(HALFWAY, actions=[*odd, {"type": "pass", "to": [58, 10]}]))
    assert [action.familiar for action in verdict.actions] == [False, False, False, True]
    assert verdict.actions[0].goal_value < verdict.actions[3].goal_value


def test_xg_falls_with_distance():
    boards = [BOARD | {"ball": [x, 34], "actions": [{"type": "shot"}]} for x in range(95, 0, -5)]
    xg = [verdict.actions[0].xg for verdict in core.value_all(boards)]
    assert xg == sorted(xg, reverse=True)
    assert xg[0] > 0.2
    assert xg[9] < 0.01


def test_offside_is_marked_except_from_a_throw_in():
    line = [opponent(70, 20), opponent(71, 40)]
    board = {
        "ball": [62, 0],
        "players": [{"at": [74, 8], "side": "own"}, *line],
        "actions": [{"type": "pass", "to": [74, 8]}],
    }
    verdict = core.value(board)
    assert verdict.actions[0].offside
    assert verdict.best is None
    assert not core.value(board | {"restart": "throw_in"}).actions[0].offside
    assert (
        not core.value(board | {"players": [*board["players"], opponent(74, 50)]})
        .actions[0]
        .offside
    )


def test_restarts_are_valued_as_restarts():
    penalty = BOARD | {"ball": [94, 34], "restart": "penalty", "actions": [{"type": "shot"}]}
    assert core.value(penalty).actions[0].xg == pytest.approx(0.78, abs=0.02)
    throw_in = BOARD | {
        "ball": [90, 0],
        "restart": "throw_in",
        "actions": [{"type": "shot"}, {"type": "carry", "to": [92, 5]}],
    }
    assert not any(action.familiar for action in core.value(throw_in).actions)


def test_a_free_board_gets_the_folds_mean():
    by_fold = [numbers(BOARD | {"fold": fold}) for fold in range(6)]
    assert not np.allclose(by_fold[0], by_fold[1])
    np.testing.assert_allclose(numbers(BOARD), np.mean(by_fold, axis=0), atol=1e-6)
    with pytest.raises(BoardError, match="has 0 to 5"):
        numbers(BOARD | {"fold": 6})


def test_goal_value_is_made_of_its_parts():
    for a in core.value(changed(HALFWAY, actions=EVERY_TYPE)).actions:
        assert a.goal_value == pytest.approx(
            a.xg + a.keep * a.if_kept + (1 - a.keep) * a.if_lost, abs=1e-7
        )


def test_boards_do_not_affect_each_other():
    together = core.value_all([HALFWAY, BOARD | {"actions": []}, BOARD | {"fold": 2}])
    assert together[1].actions == []
    assert [a.dv for a in together[2].actions] == pytest.approx(
        numbers(BOARD | {"fold": 2})[:, 0], abs=1e-6
    )


def test_suggestions_are_sound_distinct_and_new():
    empty = HALFWAY.with_actions([])
    first = suggestions(empty)
    verdict = core.value(empty.with_actions(first))
    assert verdict.ranking == [0, 1, 2]
    assert all(action.recommendable for action in verdict.actions)
    more = suggestions(empty.with_actions(first))
    targets = np.array([action.to for action in first + more if action.type == "pass"])
    gaps = np.linalg.norm(targets[:, None] - targets, axis=2)
    assert gaps[np.triu_indices(len(targets), 1)].min() >= 12
