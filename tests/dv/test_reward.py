import numpy as np
import pandas as pd
import pytest

from core.dv.returns import Flow
from core.dv.reward import possession_reward, rewards, transitions


def test_the_papers_worked_rewards():
    worked = possession_reward(np.array([0.1, -0.1]), np.array([0.95, 0.55]))
    assert worked == pytest.approx([0.095, -0.045])


def test_only_shots_and_clearances_end_a_possession_free():
    table = pd.DataFrame(
        {
            "type": ["pass", "carry", "pass", "shot", "clearance"],
            "ends_possession": [False, True, True, True, True],
            "xg": [np.nan, np.nan, np.nan, 0.3, np.nan],
        }
    )
    assert rewards(table, np.full(5, 0.1), np.full(5, 0.5)) == pytest.approx(
        [0.05, -1, -1, 0.3, 0.05]
    )


def test_a_decision_without_a_frame_keeps_its_place():
    has_frame = np.array([1, 0, 1, 0, 0, 1], bool)
    ends = np.array([0, 0, 0, 1, 0, 1], bool)
    steps = transitions(has_frame, ends, np.array([0.1, 0.2, 0.3, -1, 0.5, 0.4]))
    assert steps.row.tolist() == [0, 2, 5]
    assert steps.reward == pytest.approx([0.1 + 0.99 * 0.2, 0.3 - 0.99, 0.4])
    assert steps.steps.tolist() == [2, 2, 1]
    assert steps.terminal.tolist() == [False, True, True]
    assert steps.following[0] == 2


@pytest.fixture
def flow():
    return Flow.of(
        pd.DataFrame(
            {
                "team_id": [1, 2, 2, 1],
                "seconds": [0, 5, 90, 95],
                "xg": [np.nan, np.nan, 0.8, 0.1],
                "ends_play": [False, False, True, True],
            }
        )
    )


def test_xg_counts_against_whoever_lost_the_ball_and_stops_at_a_goal(flow):
    wait, stoppage = 0.5 ** (5 / 20), 0.5 ** (6 / 20)
    assert flow.net() == pytest.approx([-0.8 * wait * stoppage, 0.8 * stoppage, 0.8, 0.1])


def test_lambda_returns_blend_in_the_forecast(flow):
    forecast = np.array([[0, 0], [0.2, 0.1], [np.nan, np.nan], [0, 0]])
    theirs = 0.3 * 0.2 + 0.7 * 0.8 * 0.5 ** (6 / 20)
    assert flow.after(forecast)[0] == pytest.approx(np.array([0.3 * 0.1, theirs]) * 0.5 ** (5 / 20))
