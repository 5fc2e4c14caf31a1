"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from core.analysis.clubfile import parse_club_file
from core.names import slug
from dashboard.access import read_sign_in
from tests.girl.support import small_season
from tests.support import examples

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture
def desk(home, league_folder, tmp_path, monkeypatch):
    """A folder with the files that the reference's examples name."""
    shutil.copytree(league_folder, tmp_path / "matches")
    (tmp_path / "board.json").write_text(examples("reference.md", "json")[0])
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_commands(desk, touchline):
    for line in examples("reference.md", "sh")[0].splitlines():
        status, _, error = touchline(*shlex.split(line)[1:])
        assert status == 0, error
    made = {path.name for path in desk.iterdir()}
    assert {"board.png", "players.csv", "spain.pdf", "decisions.parquet"} <= made


def test_the_python_example(desk, capsys):
    exec(examples("reference.md", "python")[0])
    assert "Simulated 0" in capsys.readouterr().out
    assert (desk / "board.png").exists()


def test_the_strategy_examples(desk, touchline):
    shutil.copy(small_season().write(desk / "wyscout") / "market-values.csv", desk / "values.csv")
    for line in examples("strategy.md", "sh")[0].splitlines():
        status, _, error = touchline(*shlex.split(line)[1:])
        assert status == 0, error
    exec(examples("strategy.md", "python")[0])
    assert {"weights.csv", "köln.pdf", "match-day.png"} <= {path.name for path in desk.iterdir()}
    rows = parse_club_file(examples("strategy.md", "csv")[0].encode(), "")
    assert [row.market_value for row in rows] == [8e7, 5e7]


def test_the_example_files(tmp_path):
    (row,) = parse_club_file(examples("scout.md", "csv")[0].encode(), "")
    assert (row.market_value, row.contract_end) == (1e8, 2026)
    (tmp_path / "a.toml").write_text(examples("your-data.md", "toml")[0])
    assert read_sign_in(tmp_path / "a.toml").admits({"email": "coach@club.example"})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            assert anchor in map(slug, re.findall("^#+ (.*)", target.read_text(), re.MULTILINE))
