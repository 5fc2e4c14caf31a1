"""A small simulated workspace of format 1, which every later release must open whole."""

import json
import shutil
from pathlib import Path

import pytest

import core
from core import boards, coverage, folders, jobs, moments, scouting
from core.errors import StoreError
from tests.support import editing

FIXTURE = Path(__file__).with_name("fixtures") / "workspace-1"
EXPECTED = json.loads(FIXTURE.with_suffix(".json").read_text())
DOCUMENTS = sorted(path.relative_to(FIXTURE) for path in FIXTURE.rglob("*.json"))


@pytest.fixture(autouse=True)
def workspace(home):
    return shutil.copytree(FIXTURE, home)


def test_its_tables_open():
    for table, column in (
        *((name, "dv") for name in ("decisions", "players", "teams", "zones")),
        ("weights", "weight"),
    ):
        rows = core.table("season", table)
        assert [len(rows), rows[column].sum()] == pytest.approx(EXPECTED[table], abs=1e-3)
    assert "simulated" in coverage.of_datasets()[0].badges


def test_its_model_gives_the_values_that_it_gave():
    (action,) = core.value(boards.open_board("Saturday's press")).actions
    assert [action.dv, action.keep] == pytest.approx(EXPECTED["board"], abs=1e-4)
    collection = moments.collections()["season"]
    match = moments.open_match(collection, int(collection.matches().index[0]))
    first = match.table.iloc[0]
    assert core.value(match.board(first["event_id"])).actions[0].dv == pytest.approx(
        first["dv"], abs=1e-4
    )


def test_what_people_typed_is_there():
    assert [entry.note for entry in scouting.shortlist().values()] == ["Très bon"]
    assert [(row.age, row.contract_end) for row in scouting.club_rows()] == [(23, 2029)]
    assert [(folder.name, folder.licensed) for folder in folders.known()] == [("ours", True)]
    assert [(job.title, job.state) for job in jobs.listed()] == [("Score ours", "done")]


def test_a_newer_format_is_refused_and_left_untouched(workspace, league_folder):
    for name in DOCUMENTS:
        with editing(workspace / name) as content:
            assert content["format_version"] == 1
            content["format_version"] = 2
    before = {path: path.read_bytes() for path in workspace.rglob("*") if path.is_file()}
    for attempt in (
        lambda: core.table("season", "players"),
        lambda: core.table("season", "weights"),
        lambda: core.score(league_folder, name="season"),
        lambda: core.strategy(league_folder, name="season"),
        lambda: core.train(league_folder, name="small"),
        lambda: core.delete_dataset("season"),
        lambda: core.rename_model("small", "other"),
        lambda: boards.save_board("Saturday's press", boards.EMPTY, replace=True),
        lambda: scouting.set_listed(1, scouting.Listed("A", "B")),
        lambda: scouting.save_club_file(None),
        lambda: folders.remove("ours"),
    ):
        with pytest.raises(StoreError, match="format 2, which needs a newer Touchline"):
            attempt()
    assert {path: path.read_bytes() for path in before} == before
