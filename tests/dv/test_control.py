import numpy as np
import pytest

from core import pitch
from core.dv.control import control_at
from core.dv.control_map import control_map, control_maps, pixel

WHOLE = np.array(pitch.CORNERS)
NOBODY = np.full((1, 3), np.nan)


def test_each_player_holds_his_half_and_the_border_is_blurred():
    image = control_map(np.array([30.0, 34]), NOBODY, np.array([[75.0, 34, 0]]), WHOLE)
    assert image.shape == (68, 105)
    assert image[34, [10, 52, 95]] == pytest.approx([1, 0.5, 0], abs=0.06)
    assert 0.6 < image[34, 50] < 0.95


def test_space_out_of_view_is_unknown():
    left_half = np.array([(0, 0), (50, 0), (50, 68), (0, 68)], float)
    image = control_map(np.array([30.0, 34]), NOBODY, NOBODY, left_half)
    assert image[34, [10, 90]] == pytest.approx([1, 0.5], abs=0.01)


def test_rivals_on_one_spot_share_it():
    image = control_map(np.array([30.0, 34]), NOBODY, np.array([[30.0, 34, 0]]), WHOLE)
    assert image == pytest.approx(0.5, abs=0.01)


def test_the_formula_agrees_with_the_drawing(simulated):
    played = simulated.choices()[simulated.table["has_frame"].to_numpy()]
    aim, frames = played.aim, played.frames
    drawn = [
        image[pixel(at)] for image, at in zip(control_maps(played.ball, frames), aim, strict=True)
    ]
    worked_out = control_at(aim, played.ball, frames, frames.sees(aim))
    assert np.abs(drawn - worked_out).mean() < 0.05
    assert np.corrcoef(drawn, worked_out)[0, 1] > 0.95
