"""Whatever stops a command, the old result or the new one opens, and a rerun finishes."""

import shutil
import signal
from dataclasses import dataclass
from pathlib import Path

import pytest

from core import folders, store, strategies
from core.data.simulation.league import League
from core.data.simulation.statsbomb import write_statsbomb
from core.data.statsbomb.folder import find_seasons
from core.data.statsbomb.reader import read_match
from tests import forking
from tests.publisher import publishing
from tests.support import SIMULATED, editing

POINTS, IN_CI = 20, {"kill": (6, 17), "full disk": (10,)}
COMMANDS = {
    "score": lambda folder: ["score", folder],
    "train": lambda folder: ["train", folder, "--folds=2", "--epochs=1", "--critic-epochs=0.2"],
    "strategy": lambda folder: ["strategy", folder],
    "fetch": lambda folder: ["fetch", SIMULATED],
}


@dataclass
class Change:
    """A command that replaces an earlier result, and what the workspace holds before and after."""

    arguments: list
    home: Path
    old: dict
    new: dict
    steps: int


def held(home):
    """Everything that the workspace offers, each part opened."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(home))
        found = {}
        for shelf in (store.datasets, store.models, strategies.shelf):
            for entry in map(shelf.open, filter(shelf.owns, shelf.names())):
                assert entry.intact(*entry.manifest.files)
                # A strategy's quality table also says how long it took.
                parts = {p: f for p, f in entry.manifest.files.items() if "quality" not in p}
                found[shelf.kind] = parts
        for folder in folders.known():
            matches = find_seasons(folder.path)[0].matches
            found["folder"] = [len(read_match(match).events) for match in matches]
    return found


@pytest.fixture(scope="module", params=COMMANDS)
def change(request, tmp_path_factory):
    scratch = tmp_path_factory.mktemp(request.param)
    folder = write_statsbomb(League(teams=3, decisions=400), scratch / "league")
    index, arguments = next(folder.glob("matches/*/*.json")), COMMANDS[request.param](folder)
    with publishing(folder):
        with editing(index) as matches:
            last = matches.pop()
        assert forking.run(scratch / "old", arguments).exitcode == 0
        with editing(index) as matches:
            matches.append(last)
        new = shutil.copytree(scratch / "old", scratch / "new")
        steps = forking.run(new, arguments).changes.value
        found = Change(arguments, scratch / "old", held(scratch / "old"), held(new), steps)
        assert all(found.old[kind] != found.new[kind] for kind in found.old)
        yield found


@pytest.mark.parametrize(
    ("fault", "point"),
    [
        pytest.param(fault, point, marks=[pytest.mark.slow] * (point not in usual))
        for fault, usual in IN_CI.items()
        for point in range(POINTS)
    ],
)
def test_a_stopped_run(change, fault, point, tmp_path):
    home = shutil.copytree(change.home, tmp_path / "home")
    at = 1 + round(point * (change.steps - 1) / (POINTS - 1))
    stopped = forking.run(home, change.arguments, fault, at)
    after = held(home)
    if fault == "kill":
        assert stopped.exitcode == -signal.SIGKILL
    elif after != change.new:
        assert stopped.exitcode == 2
        assert stopped.errors.read_text().splitlines()[-1].startswith(str(home))
    assert all(after[kind] in (change.old[kind], change.new[kind]) for kind in change.old)
    assert forking.run(home, change.arguments).exitcode == 0
    assert held(home) == change.new


def test_two_runs_at_once(change, tmp_path):
    home = shutil.copytree(change.home, tmp_path / "home")
    runs = [forking.start(home, change.arguments) for _ in range(2)]
    for run in runs:
        run.join(300)
    assert [run.exitcode for run in runs] == [0, 0]
    assert held(home) == change.new
