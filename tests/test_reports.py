import re

import pytest

import core
from core.analysis.profiles import Profile, everyone
from core.figures.output import figure_bytes

pytestmark = pytest.mark.usefixtures("home")


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


@pytest.mark.parametrize(
    ("subject", "count"), [(("--player", "MBAPPE"), 3), (("--team", "morocco"), 4)]
)
def test_a_report(touchline, tmp_path, subject, count):
    out = tmp_path / "new folder" / "report.pdf"
    assert touchline("report", "world-cup-2022", *subject, "--out", out)[0] == 0
    assert pages(out) == count


@pytest.mark.parametrize(
    ("subject", "cause"),
    [
        (("--player", "Martinez"), "fits . players; give one's id"),
        (("--player", "Haaland"), "no player named 'Haaland'"),
        (("--team", "Marocco"), "Did you mean Morocco"),
        ((), "either one --player or one --team"),
    ],
)
def test_an_unclear_subject_is_refused(touchline, tmp_path, subject, cause):
    status, _, error = touchline("report", "world-cup-2022", *subject, "--out", tmp_path / "r.pdf")
    assert status == 2
    assert re.search(cause, error)
    assert not (tmp_path / "r.pdf").exists()


def test_a_name_with_dollars_is_no_formula():
    results = core.results("euro-2024")
    board = everyone(results).head(3).assign(player=r"$\nonsense$ <b>")
    drawn = figure_bytes(core.leaderboard_slide(board, r"$\nonsense$", results.notice), "svg")
    assert rb"$\nonsense$ &lt;b&gt;" in drawn


def test_a_slide_is_300_dpi_and_carries_the_sample_and_credit():
    results = core.results("euro-2024")
    figure = core.zone_slide(
        Profile(results, everyone(results).index[0]).zone_map(), results.notice
    )
    assert figure_bytes(figure, "png")[16:24] == (3840).to_bytes(4) + (2160).to_bytes(4)
    drawn = figure_bytes(figure, "svg").decode()
    assert re.search(r"\d actions.*StatsBomb open data, non-commercial", drawn, re.DOTALL)
    assert "Attacking" in drawn
