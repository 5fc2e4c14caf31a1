import numpy as np
import pandas as pd
import pytest

from core.analysis.adjusted import adjusted_totals, with_adjusted
from core.analysis.totals import totals


@pytest.fixture(scope="module")
def planted():
    """Value is role, zone, pressure and opponent, plus a quality that only player 7 has."""
    rng, rows = np.random.default_rng(0), 60_000
    player = rng.integers(40, size=rows)
    team, striker = player // 4, player % 2 == 1
    opponent = (team + rng.integers(1, 4, rows)) % 10
    x = np.where(striker, rng.uniform(40, 105, rows), rng.uniform(0, 70, rows))
    pressed = rng.random(rows) < np.where(striker, 0.6, 0.1)
    dv = (
        -0.1 * striker
        - 0.2 * (x > 52.5)
        - 0.1 * pressed
        - 0.1 * (opponent < 3)
        + 0.05 * (player == 7)
    )
    columns = {"match_id": opponent, "team": team, "opponent": opponent, "player_id": player}
    return pd.DataFrame(columns).assign(
        position=np.where(striker, "striker", "centre_back"),
        type="pass",
        restart="open_play",
        touch="controlled",
        under_pressure=pressed,
        x=x,
        y=rng.uniform(0, 68, rows),
        target_x=x,
        keep=1.0,
        goal_value=0.0,
        dv=dv + rng.normal(0, 0.05, rows),
    )


def test_role_and_opponent_are_taken_out_and_quality_is_left(planted):
    means = with_adjusted(planted).groupby("player_id")[["dv", "dv_adjusted"]].mean()
    assert means["dv"].idxmax() != 7
    assert means["dv_adjusted"][7] == pytest.approx(0.05, abs=0.01)
    assert means["dv_adjusted"].drop(7).abs().max() < 0.015


def test_totals_give_what_the_decisions_give(planted):
    from_totals = adjusted_totals(totals(planted)).groupby("player_id")["dv_adjusted"].sum()
    direct = with_adjusted(planted).groupby("player_id")["dv_adjusted"].sum()
    np.testing.assert_allclose(from_totals, direct, atol=1e-3)
