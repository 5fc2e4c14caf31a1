from pathlib import Path

import pytest

import core
from core import boards, store
from core.errors import StoreError
from tests.support import BOARD, SIMULATED, editing


def test_a_reader_keeps_the_state_that_it_opened(trained, league_folder):
    opened = store.datasets.open(SIMULATED)
    before = opened.table("totals")
    core.score(league_folder)
    assert opened.table("totals").equals(before)
    assert not store.datasets.open(SIMULATED).table("totals").equals(before)


def test_a_full_disk_leaves_the_old_dataset(trained, league_folder, monkeypatch):
    replace = Path.replace

    def full(self, target):
        if target.name == "manifest.json":
            raise OSError(28, "No space left on device")
        return replace(self, target)

    before = core.table(SIMULATED, "decisions")
    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(StoreError, match="No space left"):
        core.score(league_folder)
    assert core.table(SIMULATED, "decisions").equals(before)


def test_a_damaged_file_is_named_and_scoring_mends_it(trained, league_folder):
    path = store.datasets.open(SIMULATED).path("match-900000001")
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(StoreError, match=f"{path.name}: damaged"):
        core.table(SIMULATED, "decisions")
    core.score(league_folder, model="small")
    assert core.table(SIMULATED, "decisions")["match_id"].nunique() == 3


def test_a_newer_format_is_refused_and_left_alone(trained, league_folder):
    path = trained / "datasets" / SIMULATED / "manifest.json"
    with editing(path) as manifest:
        manifest["format_version"] = 2
    with pytest.raises(StoreError, match="newer Touchline"):
        core.score(league_folder)
    assert '"format_version": 2' in path.read_text()
    assert SIMULATED not in [dataset.name for dataset in core.catalogue().datasets]


def test_nothing_stored_is_a_pickle(trained):
    suffixes = {path.suffix for root in (trained, store.ARTIFACTS) for path in root.rglob("*.*")}
    assert suffixes <= {".json", ".parquet", ".safetensors", ".lock", ".md"}


@pytest.mark.parametrize("name", ["Köln, 63'", "../../up", "CON", "日本"])
def test_a_board_reopens_under_any_name(home, name):
    board = core.Board((1, 2), [], [core.Action("shot")])
    boards.save_board(name, board)
    assert boards.saved_names() == [name]
    assert boards.open_board(name) == board
    assert len(list(home.glob("boards/*.json"))) == 1


def test_a_board_is_only_replaced_on_request(home):
    boards.save_board("Plan", boards.EMPTY)
    other = core.Board(tuple(BOARD["ball"]), [], [core.Action("shot")])
    with pytest.raises(StoreError, match="already"):
        boards.save_board("Plan", other)
    assert boards.open_board("Plan") == boards.EMPTY
    boards.save_board("Plan", other, replace=True)
    assert boards.open_board("Plan") == other


def test_scratch_folders_go_when_their_run_has_ended(home):
    left_behind = home / "scratch" / "killed"
    left_behind.mkdir(parents=True)
    with store.scratch() as running, store.scratch() as other:
        assert set(home.glob("scratch/*")) == {running, other}
    assert not list(home.glob("scratch/*"))
