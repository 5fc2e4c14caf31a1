import json

import numpy as np
from scipy.stats import spearmanr

from core.data.simulation.league import League
from core.data.simulation.play import play_match
from core.data.simulation.statsbomb import write_statsbomb
from core.data.simulation.wyscout import write_wyscout
from core.data.statsbomb.folder import find_seasons
from core.data.statsbomb.reader import read_match
from core.data.wyscout.layout import Tag
from core.manifest import fingerprint


def test_the_seed_decides_the_files(league_folder, league, tmp_path):
    def mark(folder):
        return fingerprint(sorted(folder.glob("events/*")))

    assert mark(write_statsbomb(league, tmp_path / "same")) == mark(league_folder)
    assert mark(write_statsbomb(League(teams=3, seed=1), tmp_path / "other")) != mark(league_folder)


def test_what_was_played_is_what_is_read(league, league_folder):
    fixture, plays = play_match(league, 0)
    match = read_match(find_seasons(league_folder)[0].matches[0])
    assert match.fixture == fixture
    assert fixture.simulated
    assert match.events["type"].tolist() == [play.type for play in plays]
    np.testing.assert_allclose(match.events[["x", "y"]], [play.ball for play in plays], atol=0.02)
    assert len(match.goals()) == fixture.home_score + fixture.away_score


def test_better_players_complete_more_passes():
    league = League(teams=2, rounds=4, decisions=2000)
    passes = [p for n in range(4) for p in play_match(league, n)[1] if p.type == "pass"]
    quality = [play.team.quality[play.actor] for play in passes]
    result = spearmanr(quality, [play.success for play in passes])
    assert result.statistic > 0
    assert result.pvalue < 0.01


def test_wyscouts_layout_holds_the_same_matches(league, league_folder, tmp_path):
    write_wyscout(league, tmp_path)
    events = json.loads((tmp_path / "events_Simulated.json").read_text())
    matches = json.loads((tmp_path / "matches_Simulated.json").read_text())
    for listed, files in zip(matches, find_seasons(league_folder)[0].matches, strict=True):
        home = files.fixture.home_id
        goals = [
            event
            for event in events
            if (event["matchId"], event["teamId"]) == (listed["wyId"], home)
            and {"id": Tag.GOAL} in event["tags"]
        ]
        assert len(goals) == listed["teamsData"][str(home)]["score"] == files.fixture.home_score
    left_back = [e["positions"][0]["y"] for e in events if e["playerId"] % 100 == 5]
    assert np.median(left_back) < 30
