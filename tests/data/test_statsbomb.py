import json

import numpy as np
import pandas as pd
import pytest

from core.data.sample import sample_season
from core.data.statsbomb.folder import find_seasons
from core.data.statsbomb.reader import read_match
from core.dv.decisions import match_decisions
from core.errors import DataError
from tests.support import editing


@pytest.fixture
def files(folder):
    return find_seasons(folder)[0].matches[0]


def first(events, kind):
    return next(event for event in events if event["type"]["name"] == kind)


def row_of(match, event_id):
    return match.events.index[match.events["event_id"] == event_id][0]


def players_in(frames, row):
    return sum(int((~np.isnan(team[row, :, 0])).sum()) for team in (frames.own, frames.opponents))


def test_the_sample_match_is_read():
    match = read_match(sample_season().matches[0])
    assert match.goals()["team_id"].tolist() == [914] * 3
    assert (match.goals()["type"] == "own_goal").sum() == 1
    assert "Emerson" in set(match.players["player"])


def test_a_left_back_plays_on_the_left(final):
    by_name = final.events.merge(final.players, on="player_id").groupby("player")["y"].median()
    assert by_name["Theo Hernández"] > 55
    assert by_name["Nahuel Molina"] < 15


def test_the_shoot_out_is_not_a_decision(final):
    assert final.goals().groupby("period").size().to_dict() == {1: 2, 2: 2, 4: 2, 5: 6}
    assert match_decisions(final).table["period"].max() == 4


def test_minutes_follow_substitutions(final):
    minutes = final.players.set_index("full_name")["minutes"]
    assert minutes["Ousmane Dembélé"] == pytest.approx(40.5, abs=0.1)
    assert minutes["Ousmane Dembélé"] + minutes["Randal Kolo Muani"] == pytest.approx(
        minutes["Lionel Andrés Messi Cuccittini"]
    )


@pytest.mark.parametrize(("version", "expected"), [("2", [52.46, 51.04]), ("1", [52.06, 51.42])])
def test_yards_become_metres_by_fidelity(folder, version, expected):
    with editing(next(folder.glob("matches/*/*.json"))) as matches:
        matches[0]["metadata"]["xy_fidelity_version"] = version
    files = find_seasons(folder)[0].matches[0]
    with editing(files.events) as events:
        first(events, "Pass")["location"] = [60, 20]
    assert read_match(files).events.loc[0, ["x", "y"]].tolist() == pytest.approx(
        expected, abs=0.011
    )


@pytest.mark.parametrize("part", ["events", "frames", "lineups"])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: content[: len(content) // 2], "cut short"),
        (lambda content: content[:200] + b"\0" * 999, "NUL bytes"),
        (lambda content: content + b"\0" * 999, "interrupted download"),
        (lambda _: b"<!DOCTYPE html><h1>429</h1>", "web page"),
        (lambda _: b'{"message": "Not Found"}', "not in the provider's format"),
    ],
)
def test_damage_is_named(files, part, damage, cause):
    path = getattr(files, part)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(DataError, match=cause) as error:
        read_match(files)
    assert str(path) in str(error.value)


def test_a_windows_copy_reads_the_same(files):
    clean = read_match(files)
    for path in files.paths:
        text = json.dumps(json.loads(path.read_text()), indent=1)
        path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    pd.testing.assert_frame_equal(read_match(files).events, clean.events)


def test_frames_and_line_ups_may_be_absent(files):
    files.frames.unlink()
    files.lineups.unlink()
    decisions = match_decisions(read_match(files)).table
    assert len(decisions) > 500
    assert not decisions["has_frame"].any()
    assert decisions["player"].str.startswith("Simulated").all()


def test_a_mirrored_frame_is_turned_back(files):
    clean = read_match(files).frames
    with editing(files.frames) as frames:
        for frame in frames:
            area = np.reshape(frame["visible_area"], (-1, 2))
            frame["visible_area"] = ((120.1, 80.1) - area).ravel().tolist()
            for player in frame["freeze_frame"]:
                player["location"] = ((120.1, 80.1) - np.array(player["location"])).tolist()
    match = read_match(files)
    # On the centre spot, the actor cannot show which way round a frame is.
    clear = np.hypot(match.events["x"] - 52.5, match.events["y"] - 34).to_numpy() > 1.5
    for name in ("own", "opponents", "area"):
        np.testing.assert_allclose(
            getattr(match.frames, name)[clear], getattr(clean, name)[clear], atol=0.011
        )


def test_real_take_ons_are_the_right_way_round(final):
    take_ons = (final.events["type"] == "take_on").to_numpy() & final.frames.present
    ball, frames = final.events[["x", "y"]].to_numpy()[take_ons], final.frames[take_ons]
    assert frames.sees(ball).mean() > 0.95
    marker = np.nanmin(np.linalg.norm(frames.opponents[..., :2] - ball[:, None], axis=2), axis=1)
    assert marker.max() < 10


@pytest.mark.parametrize("actors", [0, 2])
def test_only_the_player_on_the_ball_is_left_out(files, actors):
    with editing(files.frames) as frames:
        frame = frames[5]
        players = frame["freeze_frame"]
        if actors:
            next(p for p in players if p["teammate"] and not p["actor"])["actor"] = True
        else:
            next(p for p in players if p["actor"])["actor"] = False
    match = read_match(files)
    assert players_in(match.frames, row_of(match, frame["event_uuid"])) == len(players) - 1


def test_a_frame_without_an_area_sees_the_whole_pitch(files):
    with editing(files.frames) as frames:
        del frames[0]["visible_area"]
    match = read_match(files)
    frame = match.frames[[row_of(match, frames[0]["event_uuid"])]]
    assert frame.sees(np.array([[[1.0, 1]], [[104, 67]]])).all()


def test_no_position_is_invented(files):
    with editing(files.events) as events:
        event = first(events, "Carry")
        del event["location"]
        event["something_new"] = {"id": 1}
    decision = match_decisions(read_match(files)).table.set_index("event_id").loc[event["id"]]
    assert np.isnan(decision["x"])
    assert not decision["has_frame"]


@pytest.mark.parametrize(("number", "name"), [(115, "Saved Off Target"), (116, "Saved to Post")])
def test_newer_shot_outcomes_are_not_goals(files, number, name):
    with editing(files.events) as events:
        shot = first(events, "Shot")
        shot["shot"]["outcome"] = {"id": number, "name": name}
    match = read_match(files)
    assert match.events["outcome"][row_of(match, shot["id"])] == "fail"


def test_an_impossible_value_is_refused(files):
    with editing(files.events) as events:
        first(events, "Shot")["shot"]["statsbomb_xg"] = 7
    with pytest.raises(DataError, match="xg"):
        read_match(files)


def test_a_folder_one_level_up_is_found(folder):
    assert find_seasons(folder.parent) == find_seasons(folder)


def test_folders_that_are_not_statsbombs(tmp_path):
    with pytest.raises(DataError, match="no such folder"):
        find_seasons(tmp_path / "absent")
    with pytest.raises(DataError, match="not a StatsBomb folder"):
        find_seasons(tmp_path)
