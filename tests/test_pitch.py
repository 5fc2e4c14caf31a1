import numpy as np
import pytest

from core import pitch


def test_turning_twice_changes_nothing():
    points = np.array([[0, 0], [30.5, 60]])
    assert pitch.turn(points).tolist() == [[105, 68], [74.5, 8]]
    assert (pitch.turn(pitch.turn(points)) == points).all()


def test_zones_are_named_from_the_attackers_view():
    assert [pitch.LANES[lane] for lane in pitch.lane([0, 34, 68])] == [
        "right wing",
        "centre",
        "left wing",
    ]
    assert pitch.third([0, 34.9, 35, 105]).tolist() == [0, 0, 1, 2]


@pytest.mark.parametrize(
    ("point", "expected"),
    [((30, 30), True), ((60, 30), False), ((50, 30), True), ((0, 0), True), ((30, 70), True)],
)
def test_inside_counts_edges_and_the_run_off(point, expected):
    half = np.array([(0, 0), (50, 0), (50, 68), (0, 68), (0, 68)], float)
    assert pitch.inside(np.array(point, float), half) == expected
    assert pitch.inside(np.array(point, float), half[::-1]) == expected
