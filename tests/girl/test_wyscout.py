import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import converting
from core.analysis.standings import standings
from core.data.fixtures import Fixture
from core.data.sources import find_sources, read_actions
from core.data.wyscout.reader import WyscoutMatch
from core.errors import DataError
from tests.girl.reference import socceraction_actions
from tests.girl.support import AWAY, BUNDESLIGA, HOME
from tests.support import editing

FIXTURE = Fixture(7, "2000-01-01", HOME, "Home", AWAY, "Away", 0, 0)
PASS, SHOT, SAVE, TOUCH = (8, 85), (10, 100), (9, 90), (7, 72)
DEFENDING_DUEL, CLEARANCE, GOAL_KICK, OFFSIDE = (1, 12), (7, 71), (3, 34), (6, "")


def event(kind, *tags, at=((40, 25), (50, 25)), **fields):
    return {
        **{"eventId": kind[0], "subEventId": kind[1], "tags": [{"id": tag} for tag in tags]},
        **{"positions": [{"x": x, "y": y} for x, y in at], "matchPeriod": "1H"},
        **{"teamId": HOME, "playerId": 5, **fields},
    }


def converted(*events):
    """The actions after an opening pass."""
    listed = [{"id": n, "eventSec": n} | e for n, e in enumerate([event(PASS), *events])]
    match = WyscoutMatch(FIXTURE, (0, 0), "events.json", json.dumps(listed).encode())
    return read_actions(match).actions[1:].reset_index(drop=True)


def test_places_are_metres_with_the_left_wing_at_high_y():
    (row,) = converted(event(PASS, teamId=AWAY))[["x", "y", "end_x", "end_y"]].to_numpy()
    assert row == pytest.approx([42, 51, 52.5, 51])


def test_a_goal_counts_once_although_the_keeper_has_its_tag():
    actions = converted(event(SHOT, 101), event(SAVE, 101, teamId=AWAY))
    assert actions[["type", "goal"]].to_numpy().tolist() == [["shot", 1]]
    late = converted(event(SHOT, 101), event(SAVE, 101, teamId=AWAY, eventSec=40))
    assert late["goal"].tolist() == [1, 0]


@pytest.mark.parametrize("kind", [TOUCH, CLEARANCE, DEFENDING_DUEL, SAVE])
def test_an_own_goal_on_any_event(kind):
    actions = converted(event(kind, 102, 703))
    assert actions[["result", "goal"]].to_numpy().tolist() == [["owngoal", -1]]


def test_placeholders_are_never_places():
    actions = converted(
        event(SHOT, at=((90, 50), (0, 0))),
        event(SHOT, 1201, at=((90, 50), (100, 100))),
        event(GOAL_KICK, at=((100, 100), (50, 50))),
        event(PASS, 1802, at=((90, 10), (0, 0))),
        event(PASS, at=((90, 10),)),
    )
    np.testing.assert_allclose(actions["end_x"], [np.nan, 105, 52.5, np.nan, np.nan])
    assert actions.loc[2, ["x", "y"]].tolist() == [5, 34]


def test_player_zero_is_nobody():
    assert converted(event(PASS, playerId=0))["player_id"].isna().all()


def test_extra_time_is_kept_and_the_shoot_out_is_not():
    actions = converted(*(event(SHOT, 101, matchPeriod=period) for period in ("P", "E2", "E1")))
    assert actions["period"].tolist() == [3, 4]


def test_winning_the_ball():
    actions = converted(
        event(DEFENDING_DUEL, 703, 504),
        event(DEFENDING_DUEL, 701),
        event(DEFENDING_DUEL, 701, 1601, 503, 1802),
        event(CLEARANCE, 1401),
        event(PASS, 1401),
        event(OFFSIDE),
    )
    assert actions["type"].tolist() == ["tackle", "tackle", "clearance", "interception", "pass"]
    assert actions["result"].tolist() == ["success", "fail", "success", "success", "offside"]


def test_a_folder_as_people_unpack_it(wyscout_folder, small):
    for kind in ("events", "matches"):
        path = wyscout_folder / f"{kind}_Simulated.json"
        (wyscout_folder / kind).mkdir()
        (wyscout_folder / kind / path.name).write_text(path.read_text(), "utf-8-sig")
        path.unlink()
    (wyscout_folder / "teams.json").unlink()
    (source,) = find_sources(wyscout_folder.parent)
    assert find_sources(wyscout_folder / "events")[0].files == source.files
    again = converting.convert(source)
    pd.testing.assert_frame_equal(again.actions, small.actions)
    pd.testing.assert_frame_equal(again.matches, small.matches)


def test_a_cup_has_stages_and_is_decided_on_penalties(wyscout_folder):
    with editing(wyscout_folder / "matches_Simulated.json") as matches:
        del matches[4:]
        for match in matches:
            match |= {"simulated": False, "roundId": 1, "groupName": "Group A"}
        matches[-1] |= {"roundId": 2, "groupName": "", "duration": "Penalties"}
        loser, winner = matches[-1]["teamsData"].values()
        loser |= {"score": 0, "scoreET": 1, "scoreP": 2}
        winner |= {"score": 0, "scoreET": 1, "scoreP": 4}
    (source,) = find_sources(wyscout_folder)
    cup = converting.convert(source).matches
    assert source.name == "simulated-2000"
    assert cup.iloc[-1][["stage", "home_score", "neutral"]].tolist() == ["Final", 1, True]
    assert standings(cup, "").index[0] == cup.iloc[-1]["away"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [('[{"matchId": 1', "cut short"), ("<html>", "web page"), ("[1]", "provider's format")],
)
def test_a_damaged_file_of_events_is_named(wyscout_folder, content, cause):
    (wyscout_folder / "events_Simulated.json").write_text(content)
    with pytest.raises(DataError, match=rf"events_Simulated\.json: .*{cause}"):
        converting.convert(find_sources(wyscout_folder)[0])


def test_the_five_leagues_and_their_names(real_sources):
    sizes = {name: len(source.fixtures) for name, source in real_sources.items()}
    assert sizes.pop(BUNDESLIGA) == 306
    assert sizes == {
        f"{n}-2017-18": 380 for n in ("premier-league", "ligue-1", "serie-a", "la-liga")
    }
    assert {"Bayern München", "Köln"} <= {f.home for f in real_sources[BUNDESLIGA].fixtures}
    assert "T. Müller" in set(real_sources[BUNDESLIGA].players()["player"])


def test_the_bundesligas_events(bundesliga_matches, bundesliga):
    assert sum(match.content.count(b'"matchId"') for match in bundesliga_matches) == 519_407
    assert (len(bundesliga.prints), bundesliga.skipped) == (306, {})
    actions = bundesliga.actions
    assert not (actions["player_id"] == 0).any()
    left_back = actions.loc[actions["player_id"] == 14724, "y"]
    assert left_back.median() > 50


def test_ours_is_socceractions_conversion_with_the_defending_kept(bundesliga_matches):
    for match in bundesliga_matches[::61]:
        events = json.loads(match.content)
        both = read_actions(match).actions.astype({"type": str, "result": str, "body_part": str})
        both = both.merge(
            socceraction_actions(events, match.fixture.home_id),
            on=["event_id", "type"],
            how="outer",
            suffixes=("", "_theirs"),
            indicator="side",
        )
        sub = both["event_id"].map({each["id"]: each["subEventName"] for each in events})
        differs = both["side"] != "both"
        assert set(both.loc[both["side"] == "left_only", "type"]) <= {"tackle", "interception"}
        assert sub[differs].str.contains("duel|Clearance").all()
        same = both[~differs & (both["type"] != "tackle")]
        assert len(same) > 0.93 * len(both)
        for column in ("result", "body_part", "team_id"):
            assert (same[column] == same[f"{column}_theirs"]).all()
        # It puts saves at the wrong end, and leaves the others' placeholders in.
        placed = same[same["type"] != "keeper_save"]
        ended = placed[~placed["type"].str.contains("shot") & placed["end_x"].notna()]
        for rows, columns in ((placed, ["x", "y"]), (ended, ["end_x", "end_y"])):
            np.testing.assert_allclose(
                rows[columns], rows[[f"{c}_theirs" for c in columns]], atol=1e-6
            )


def test_defensive_actions_match_the_raw_duels_and_tags(bundesliga_matches):
    for match in bundesliga_matches[::30]:
        events = [
            (e["subEventId"], {t["id"] for t in e["tags"]}) for e in json.loads(match.content)
        ]
        events = [(sub, tags) for sub, tags in events if not tags & {102, 1001}]
        actions = read_actions(match).actions
        won = actions.loc[actions["result"] == "success", "type"]
        assert (
            (won == "tackle").sum() >= sum(sub == 12 and 703 in tags for sub, tags in events) > 10
        )
        assert (actions["type"] == "clearance").sum() == sum(sub == 71 for sub, _ in events)
        tagged = sum(1401 in tags and sub != 71 for sub, tags in events)
        assert (actions["type"] == "interception").sum() == pytest.approx(tagged, abs=3)


def test_the_running_score_ends_at_the_official_one(real_sources, bundesliga):
    assert converting.score_warnings(bundesliga, real_sources[BUNDESLIGA].fixtures) == {}


@pytest.mark.slow
def test_one_match_in_five_leagues_lacks_its_goal(real_sources):
    warnings = {}
    for source in real_sources.values():
        season = converting.convert(source)
        assert season.skipped == {}
        assert not (season.actions["player_id"] == 0).any()
        warnings |= converting.score_warnings(season, source.fixtures)
    assert list(warnings) == [2499781]
    assert "add up to 0-0, but it ended 0-1" in warnings[2499781]


def test_a_folder_of_neither_provider_or_both(tmp_path, real_folder):
    with pytest.raises(DataError, match="neither Wyscout's"):
        find_sources(tmp_path)
    with pytest.raises(DataError, match="holds both"):
        find_sources(Path(real_folder).parent)
