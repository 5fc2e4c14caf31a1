import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import core
from core import cli
from core.data.simulation.league import League
from core.data.simulation.statsbomb import write_statsbomb
from core.data.statsbomb.folder import find_seasons
from core.data.statsbomb.reader import read_match
from core.dv.decisions import match_decisions
from tests.support import FINAL, QUICK

# The tests run side by side, and their data is too small to pay for more threads or workers.
os.environ.update(OMP_NUM_THREADS="1", LOKY_MAX_CPU_COUNT="1")
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TOUCHLINE_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped here: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_workspace(tmp_path_factory):
    os.environ["TOUCHLINE_HOME"] = str(tmp_path_factory.mktemp("unused"))


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def touchline(home, monkeypatch, capsys):
    """Runs the command line, and gives its status, output and error output."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["touchline", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def league():
    return League(teams=3, decisions=600)


@pytest.fixture(scope="session")
def league_folder(league, tmp_path_factory):
    return write_statsbomb(league, tmp_path_factory.mktemp("league"))


@pytest.fixture
def folder(league_folder, tmp_path):
    """A copy of the simulated league that a test may damage."""
    return shutil.copytree(league_folder, tmp_path / "Ligue à moi")


@pytest.fixture(scope="session")
def simulated(league_folder):
    """The decisions of the league's first match."""
    return match_decisions(read_match(find_seasons(league_folder)[0].matches[0]))


@pytest.fixture
def two_workers(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")


def _workspace(path, fill):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(path))
        fill()
    return path


@pytest.fixture(scope="session")
def _trained(league_folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("workspace")
    return _workspace(path, lambda: core.train(league_folder, name="small", settings=QUICK))


@pytest.fixture
def trained(_trained, home):
    """A workspace with the model `small`, and the simulated league scored by it."""
    return shutil.copytree(_trained, home)


@pytest.fixture(scope="session")
def real_folder():
    if not os.environ.get("TOUCHLINE_TEST_DATA"):
        pytest.skip("TOUCHLINE_TEST_DATA does not name a folder of real matches")
    return Path(os.environ["TOUCHLINE_TEST_DATA"]) / "statsbomb"


@pytest.fixture(scope="session")
def real_workspace(real_folder, tmp_path_factory, worker_id):
    """Both tournaments, scored by the shipped model. Whichever test process comes first does it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    return _workspace(shared / "real-workspace", lambda: core.score(real_folder))


@pytest.fixture
def real(real_workspace, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_HOME", str(real_workspace))


@pytest.fixture(scope="session")
def final(real_folder):
    matches = (match for season in find_seasons(real_folder) for match in season.matches)
    return read_match(next(match for match in matches if match.fixture.match_id == FINAL))
