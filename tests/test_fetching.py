import json
import socket
import time

import pytest

import core
from core import folders
from core.data import download
from core.data.simulation.wyscout import write_wyscout
from core.data.sources import find_sources
from tests.publisher import match_ids, publishing
from tests.support import SIMULATED, editing


@pytest.fixture
def publisher(folder, home, monkeypatch):
    monkeypatch.setattr(download, "PAUSE", 0.001)
    monkeypatch.setattr(download, "CHUNK", 1000)
    with publishing(folder) as server:
        server.events = f"events/{match_ids(folder)[0]}.json"
        server.frames = f"three-sixty/{match_ids(folder)[0]}.json"
        yield server


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {p.relative_to(folder): p.read_bytes() for p in files if p.name != "competitions.json"}


def test_it_shows_the_terms_and_copies_the_season(publisher, touchline, folder, home):
    status, out, error = touchline("fetch", SIMULATED)
    assert (status, out.strip()) == (0, str(home / "matches" / SIMULATED))
    assert "may be used commercially" in error.splitlines()[0]
    (known,) = folders.known()
    assert contents(known.path) == contents(folder)
    assert not known.licensed


def test_the_list_is_the_publishers_own_and_names_are_unique(publisher, touchline, folder):
    with editing(folder / "competitions.json") as index:
        other = {"competition_name": "La Liga", "season_name": "2017/2018", "season_id": 1}
        index.append(other | {"competition_id": 11, "match_available_360": None})
    found = {each.name: (each.provider, each.frames) for each in core.open_datasets()}
    assert found[SIMULATED] == ("StatsBomb", True)
    assert found["la-liga-2017-18-11-1"] == ("StatsBomb", False)
    assert found["la-liga-2017-18"] == ("Wyscout", False)
    assert all(name in touchline("fetch")[1] for name in found)
    assert f"Did you mean {SIMULATED}?" in touchline("fetch", "Simulated league")[2]


@pytest.mark.parametrize("faults", [[503, 503], ["cut", "cut"], ["cut", "no ranges"]])
def test_a_passing_fault_is_ridden_out(publisher, folder, faults):
    publisher.faults[publisher.events] = list(faults)
    assert contents(core.fetch(SIMULATED)) == contents(folder)
    starts = [start for name, start in publisher.asked if name == publisher.events]
    assert not publisher.faults[publisher.events]
    assert (starts[-1] > 0) == ("cut" in faults)


def test_retry_after_is_obeyed(publisher, folder, monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    publisher.faults[publisher.events] = [429]
    assert contents(core.fetch(SIMULATED)) == contents(folder)
    assert pauses == [1]


def test_a_lasting_fault_ends_the_run_and_the_next_resumes(publisher, touchline, folder):
    publisher.faults[publisher.frames] = ["cut"] + [503] * 6
    status, _, error = touchline("fetch", SIMULATED)
    assert status == 2
    assert f"{publisher.frames}: the server answers 503" in error
    assert folders.known() == []
    publisher.asked.clear()
    assert contents(core.fetch(SIMULATED)) == contents(folder)
    asked = dict(publisher.asked)
    assert asked[publisher.frames] > 0
    assert publisher.events not in asked


def test_a_file_that_changed_between_its_halves_is_fetched_whole(publisher, folder, home):
    partial = home / "matches" / SIMULATED / publisher.events.replace("/", "/.")
    partial.parent.mkdir(parents=True)
    partial.with_suffix(".json.part").write_text('[{"an older version')
    assert contents(core.fetch(SIMULATED)) == contents(folder)


@pytest.mark.parametrize(("fault", "cause"), [(404, "no such file"), ("html", "a web page")])
def test_a_missing_or_false_file_is_named_and_not_kept(publisher, touchline, folder, fault, cause):
    publisher.faults[publisher.frames] = [fault]
    status, _, error = touchline("fetch", SIMULATED)
    assert status == 0
    assert any(publisher.frames in line and cause in line for line in error.splitlines())
    missing = contents(folder).keys() ^ contents(folders.known()[0].path).keys()
    assert [path.as_posix() for path in missing] == [publisher.frames]
    assert contents(core.fetch(SIMULATED)) == contents(folder)


def test_a_web_page_in_place_of_the_index(publisher, touchline):
    publisher.faults["competitions.json"] = ["html"]
    status, _, error = touchline("fetch", SIMULATED)
    assert status == 2
    assert "competitions.json: damaged, it holds a web page" in error


def test_a_publisher_that_cannot_be_reached(publisher, touchline, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("TOUCHLINE_STATSBOMB_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        status, _, error = touchline("fetch", SIMULATED)
    assert (status, "cannot be reached" in error) == (2, True)


def test_only_what_the_publisher_has_changed_is_fetched_again(publisher, folder):
    core.fetch(SIMULATED)
    with editing(next(folder.glob("matches/*/*.json"))) as index:
        index[0]["last_updated"] = "2031-01-01"
    (folder / publisher.events).write_text(json.dumps([]))
    publisher.asked.clear()
    assert contents(core.fetch(SIMULATED)) == contents(folder)
    assert {name.split("/")[-1] for name, _ in publisher.asked[2:]} == {publisher.events[7:]}


def test_wyscouts_zips_are_downloaded_once_for_all_leagues(league, folder, tmp_path, home):
    source = write_wyscout(league, tmp_path / "wyscout")
    with publishing(folder, source) as server:
        server.faults["14464685"] = ["cut"]
        germany = core.fetch("bundesliga-2017-18")
        server.asked.clear()
        core.fetch("la-liga-2017-18")
    assert sorted(path.name for path in germany.iterdir()) == [
        *("events_Germany.json", "matches_Germany.json", "players.json", "teams.json")
    ]
    assert find_sources(germany)[0].fixtures == find_sources(source)[0].fixtures
    assert len(server.asked) == 2


def test_the_real_index_and_a_real_tournament(real_folder, home):
    with publishing(real_folder):
        names = [each.name for each in core.open_datasets() if each.frames]
        fetched = core.fetch("euro-2024")
    assert names == ["euro-2024", "world-cup-2022"]
    assert len(list(fetched.glob("three-sixty/*.json"))) == 51
