import io
import json
import shutil
from zipfile import ZipFile

import pandas as pd
import pytest

import core
from core import coverage, folders, store
from core.data.simulation.wyscout import write_wyscout
from core.data.sources import find_sources
from core.data.statsbomb import reader
from core.errors import DataError, StoreError
from tests.publisher import match_ids, zipped
from tests.support import SIMULATED, editing

pytestmark = pytest.mark.usefixtures("home")


def scored(source):
    core.score(source)
    return core.table(SIMULATED, "decisions")


def only(folder, wanted, copy):
    """A copy of the folder with these matches alone."""
    shutil.copytree(folder, copy)
    with editing(next(copy.glob("matches/*/*.json"))) as index:
        index[:] = [match for match in index if match["match_id"] in wanted]
    for path in copy.glob("*/*.json"):
        if int(path.stem) not in wanted:
            path.unlink()
    return copy


def test_however_it_is_wrapped_the_values_are_the_same(folder, tmp_path, monkeypatch):
    clean = scored(folder)
    mac = zipped(folder, tmp_path / "Saison à nous.ZIP", "open-data-master/data")
    deep = shutil.copytree(folder, tmp_path / "above" / "open-data-master" / "data")
    for path in deep.rglob("*.json"):
        text = json.dumps(json.loads(path.read_text()), indent=1)
        path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    for number, source in enumerate((mac, tmp_path / "above", folder / "events")):
        monkeypatch.setenv("TOUCHLINE_HOME", str(tmp_path / f"home {number}"))
        pd.testing.assert_frame_equal(scored(source), clean)


def test_a_matchday_is_added_and_only_it_is_scored(folder, tmp_path, monkeypatch):
    *earlier, new = match_ids(folder)
    first = zipped(only(folder, earlier, tmp_path / "a"), tmp_path / "a.zip")
    week = zipped(only(folder, [new], tmp_path / "b"), tmp_path / "b.zip", "Matchday 3")
    core.score(folders.add_zip("ours", first, "a.zip", licensed=True).path)
    kept = folders.add_zip("ours", week, "b.zip", licensed=True)
    read, real = [], reader.read_match
    monkeypatch.setattr(reader, "read_match", lambda files: read.append(files) or real(files))
    grown = scored(kept.path)
    assert [files.fixture.match_id for files in read] == [new]
    monkeypatch.undo()
    monkeypatch.setenv("TOUCHLINE_HOME", str(tmp_path / "fresh"))
    pd.testing.assert_frame_equal(grown, scored(folder))


def test_a_wyscout_matchday_loses_no_earlier_match(league, tmp_path):
    source = write_wyscout(league, tmp_path / "wyscout")
    folders.add_zip("ours", zipped(source, tmp_path / "a.zip"), "a.zip", licensed=True)
    events = next(source.glob("events_*.json"))
    whole = json.loads(events.read_text())
    last = whole[-1]["matchId"]
    for path, key in ((events, "matchId"), (next(source.glob("matches_*.json")), "wyId")):
        with editing(path) as rows:
            rows[:] = [row for row in rows if row[key] == last]
    kept = folders.add_zip("ours", zipped(source, tmp_path / "b.zip"), "b.zip", licensed=True)
    assert len(find_sources(kept.path)[0].fixtures) == 3
    assert json.loads((kept.path / events.name).read_text()) == whole


@pytest.mark.parametrize("fate", ["unlisted", "unreadable"])
def test_a_lost_match_leaves_no_stale_row_and_changes_no_other(folder, fate):
    before, lost = scored(folder), match_ids(folder)[0]
    if fate == "unlisted":
        with editing(next(folder.glob("matches/*/*.json"))) as index:
            del index[0]
    else:
        (folder / "three-sixty" / f"{lost}.json").write_bytes(b"[{\0\0\0")
    values = ["event_id", "dv", "keep", "goal_value"]
    others = before.query("match_id != @lost").reset_index()
    pd.testing.assert_frame_equal(scored(folder)[values], others[values])
    dataset = store.datasets.open(SIMULATED)
    for part in dataset.manifest.files.keys() - {"matches"}:
        assert lost not in set(dataset.table(part)["match_id"])
    shown = coverage.of_datasets()[0]
    assert f"frames in 2 of {2 if fate == 'unlisted' else 3} matches" in shown.lines[0]
    assert ["NUL bytes" in gap for gap in shown.gaps] == [True] * (fate == "unreadable")


def test_no_zip_entry_leaves_the_workspace(folder, tmp_path, home):
    with ZipFile(zipped(folder, tmp_path / "z.zip"), "a") as archive:
        for name in ("../../../teams.json", str(tmp_path / "events/1.json"), "..\\lineups\\2.json"):
            archive.writestr(name, "[]")
        archive.writestr("matches/../x.json", "[]")
        archive.writestr("../run.py", "")
    before = set(tmp_path.rglob("*"))
    kept = folders.add_zip("z", tmp_path / "z.zip", "z.zip", licensed=True)
    new = {path for path in set(tmp_path.rglob("*")) - before if path.is_file()}
    assert all(path.is_relative_to(home) for path in new)
    assert (kept.path / "lineups" / "2.json").exists()
    assert not {"x.json", "run.py"} & {path.name for path in new}


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (None, "not a zip"),
        ({"photo.jpg": ""}, "no StatsBomb files"),
        ({"a/events/1.json": "[]", "b/events/1.json": "[1]"}, "holds both a/events/1.json and b/"),
        ({"matches/1/1.json": "<html>"}, "web page"),
        ({"events_X.json": "[]", "matches_X.json": "[]"}, "another provider"),
    ],
)
def test_a_bad_zip_is_named_and_changes_nothing(folder, tmp_path, entries, cause):
    kept = folders.add_zip("ours", zipped(folder, tmp_path / "a.zip"), "a.zip", licensed=True)
    before, file = find_sources(kept.path)[0].fixtures, io.BytesIO()
    if entries:
        with ZipFile(file, "w") as archive:
            for name, content in entries.items():
                archive.writestr(name, content)
    with pytest.raises(DataError, match=f"^week.zip.*{cause}"):
        folders.add_zip("ours", file, "week.zip", licensed=True)
    assert find_sources(kept.path)[0].fixtures == before


def test_removing_never_deletes_the_users_own_folder(folder, tmp_path):
    folders.add_folder("theirs", f' "{folder}" ', licensed=True)
    copy = folders.add_zip("copy", zipped(folder, tmp_path / "a.zip"), "a.zip", licensed=True)
    with pytest.raises(StoreError, match="from elsewhere"):
        folders.add_zip("theirs", tmp_path / "a.zip", "a.zip", licensed=True)
    for name in ("theirs", "copy"):
        folders.remove(name)
    assert (folders.known(), copy.path.exists(), len(match_ids(folder))) == ([], False, 3)


@pytest.mark.parametrize("name", ["../up", "/tmp/x", "a/b", "..", "", "a\\b"])
def test_no_name_reaches_outside_the_workspace(name, folder, tmp_path):
    for attempt in (
        lambda: core.score(folder, name=name),
        lambda: folders.add_zip(name, zipped(folder, tmp_path / "a.zip"), "", licensed=True),
        lambda: folders.remove(name),
        lambda: core.delete_dataset(name),
        lambda: core.delete_model(name),
    ):
        with pytest.raises(StoreError, match="cannot be a name"):
            attempt()
