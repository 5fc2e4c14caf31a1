"""What is past a limit is refused within 500 MB of memory and 10 s of processor time."""

import contextlib
import copy
import hashlib
import pickle
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import limits, store
from core.data.simulation.league import League
from core.data.simulation.statsbomb import write_statsbomb
from core.data.simulation.wyscout import write_wyscout
from core.data.sources import find_sources, read_actions
from core.data.statsbomb.folder import find_seasons
from core.data.statsbomb.reader import read_match
from core.dv.decisions import match_decisions
from core.errors import DataError
from tests import forking
from tests.support import BOARD, editing, write


def refusal(tmp_path, *arguments):
    process = forking.run(tmp_path / "home", arguments, "caps")
    assert process.exitcode == 2, process.errors.read_text()
    return process.errors.read_text()


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)
    return path


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: sparse(path, 10**11), "limit of 50 MB"),
        (lambda path: path.write_text("[" * 10**7), "nested too deeply"),
        (lambda path: write(path, BOARD | {"players": BOARD["players"] * 10**5}), "more than 16"),
        (lambda path: write(path, BOARD | {"actions": BOARD["actions"] * 10**5}), "<= 10000"),
    ],
)
def test_a_board(tmp_path, make, cause):
    make(tmp_path / "board.json")
    assert cause in refusal(tmp_path, "value", tmp_path / "board.json")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: sparse(path, 10**11), "limit of 100 MB"),
        (lambda path: path.write_text('[{"x":' + "[" * 10**7), "nested too deeply"),
    ],
)
def test_a_match_file(tmp_path, folder, make, cause):
    for path in folder.glob("events/*.json"):
        make(path)
    assert cause in refusal(tmp_path, "score", folder)


def test_a_csv(tmp_path, folder):
    values = sparse(tmp_path / "values.csv", 10**11)
    assert "limit of 10 MB" in refusal(tmp_path, "strategy", folder, "--market-values", values)


@pytest.mark.parametrize(
    ("files", "declared", "cause"),
    [
        (1, 10**9, "events/0.json: larger than the limit of 100 MB"),
        (400, 10**8, "unpacked: larger than the limit of 30,000 MB"),
        (limits.ZIP_ENTRIES + 1, 1, "limit of 100,000 files"),
        (1, 5, "damaged"),
    ],
)
def test_a_zip(tmp_path, files, declared, cause):
    with ZipFile(tmp_path / "a.zip", "w", ZIP_DEFLATED if files == 1 else 0) as archive:
        for number in range(files):
            archive.writestr(f"events/{number}.json", " " * (10**7 if files == 1 else 1))
            archive.filelist[-1].file_size = declared
    assert cause in refusal(tmp_path, "score", tmp_path / "a.zip")
    assert not list((tmp_path / "home").rglob("*.json"))


def test_a_huge_zip(tmp_path):
    assert "limit of 2,000 MB" in refusal(tmp_path, "score", sparse(tmp_path / "a.zip", 10**11))


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_someone_elses_model_runs_no_code_and_reads_no_other_file(touchline, home, tmp_path):
    model = shutil.copytree(store.models.open("open-360").folder, home / "models" / "theirs")
    content = pickle.dumps(Trap(tmp_path / "ran"))
    name = f"weights-{hashlib.sha256(content).hexdigest()[:12]}.safetensors"
    board = write(tmp_path / "board.json", BOARD | {"model": "theirs"})
    for place, listed, cause in (
        (home, f"../../{name}", "No such file"),
        (model, name, "not a safetensors file"),
    ):
        (place / name).write_bytes(content)
        with editing(model / "manifest.json") as manifest:
            manifest["files"]["weights"] = listed
        status, _, error = touchline("value", board)
        assert (status, cause in error) == (2, True)
    assert not (tmp_path / "ran").exists()


def test_the_workspace_is_private(touchline, home, league_folder):
    touchline("score", league_folder)
    assert home.stat().st_mode & 0o077 == 0


ODD = st.sampled_from([None, "", "x", -1, 0, 10**30, 1e300, -1e300, True, [], {}, [0], [1e9, 1e9]])


def spoil(node, draw):
    """Replace or remove one value, anywhere in a parsed file."""
    key = draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
    if isinstance(node[key], dict | list) and node[key] and draw(st.integers(0, 5)):
        spoil(node[key], draw)
    elif draw(st.integers(0, 3)):
        node[key] = copy.deepcopy(draw(ODD))
    else:
        del node[key]


@pytest.fixture(scope="module", params=["StatsBomb", "Wyscout"])
def one_match(request, tmp_path_factory):
    writer = write_statsbomb if request.param == "StatsBomb" else write_wyscout
    return request.param, writer(League(teams=2, decisions=20), tmp_path_factory.mktemp("small"))


@settings(max_examples=150)
@given(data=st.data())
def test_a_spoiled_provider_file_is_read_or_refused(one_match, data):
    provider, folder = one_match
    path = data.draw(st.sampled_from(sorted(folder.rglob("*.json"))))
    original = path.read_text()
    with editing(path) as content:
        for _ in range(3):
            if content:
                spoil(content, data.draw)
    try:
        with contextlib.suppress(DataError):
            if provider == "StatsBomb":
                for files in find_seasons(folder)[0].matches:
                    table = match_decisions(read_match(files)).table
                    assert table["x"].dropna().between(0, 105).all()
            else:
                for match in find_sources(folder)[0].matches():
                    assert read_actions(match).actions["x"].dropna().between(0, 105).all()
    finally:
        path.write_text(original)
