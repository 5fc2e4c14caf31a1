import numpy as np
import pandas as pd
import pytest

import core
from core import store
from core.errors import DataError
from core.models import load_model
from core.validation import rankings, reference, run
from core.validation.measures import FRAME_TREES, MEASURES, METHODS, OURS
from core.validation.metrics import calibration_error
from core.validation.probes import probe
from tests.support import editing


def test_calibration_error_weighs_bins_by_size():
    chance, happened = pd.Series([0.95] * 3 + [0.25]), pd.Series([True] * 3 + [False])
    assert calibration_error(chance, happened) == pytest.approx(0.75 * 0.05 + 0.25 * 0.25)


def test_a_target_is_met_missed_or_unmeasured():
    lead = MEASURES["keep_auc_lead"]
    assert lead.met({OURS: 0.93, FRAME_TREES: 0.91}) is True
    assert lead.met({OURS: 0.93, FRAME_TREES: 0.925}) is False
    assert lead.met({OURS: 0.93}) is None
    assert MEASURES["calibration_pass"].met({OURS: 0.02}) is False


def test_the_probes_catch_a_silly_model(simulated):
    def silly(choices):
        crowd = (~np.isnan(choices.frames.opponents[..., 0])).sum(1)
        return pd.DataFrame({"goal_value": crowd + choices.aim.sum(1), "familiar": True})

    framed = simulated.table["has_frame"].to_numpy()
    results = dict(
        probe(silly, simulated.choices()[framed], simulated.table["xg"].to_numpy()[framed], 100)
    )
    assert results["lane_lowers_goal_value"].mean() == 0
    assert results["midfield_shot_wins"].mean() > 0.5
    assert results["long_carry_unfamiliar"].mean() == 0
    assert results["mirroring_change"].max() > 1


@pytest.mark.slow
def test_planted_quality_is_recovered():
    model = load_model(store.models.open(store.SHIPPED_MODEL))
    (_, correlation, players), _ = rankings.planted_recovery(
        model, core.Settings(), rankings.PLANTED_LEAGUE
    )
    assert players > 50
    assert correlation >= 0.8


def test_validate_saves_every_baseline_and_is_not_repeated(trained, touchline, monkeypatch, league):
    monkeypatch.setattr(rankings, "PLANTED_LEAGUE", league)
    monkeypatch.setattr(reference, "TIME_ALLOWED", 0.01)
    monkeypatch.setattr(run, "PAPER_BOARDS", 20)
    status, out, _ = touchline("validate", "--model", "small")
    figures = store.validations.open("small").table("figures")
    assert status == 0
    assert "Simulated" in out
    assert set(figures["method"]) == set(METHODS)
    assert set(figures["measure"]) <= set(MEASURES)
    assert figures.set_index(["measure", "method"])["value"]["keep_auc", OURS] > 0.6
    assert touchline("validate", "--model", "small")[1:] == (
        out,
        "The validation of small is up to date.\n",
    )


def test_other_matches_are_refused(trained, folder):
    with editing(next(folder.glob("events/*"))) as events:
        events.pop()
    with pytest.raises(DataError, match="not the matches that small was trained on"):
        core.validate(folder, model="small")
