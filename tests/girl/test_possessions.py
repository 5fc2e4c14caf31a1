from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.data.sources import find_sources, read_actions
from core.girl import intention
from core.girl.examples import Examples
from core.girl.possessions import possessions, touches
from core.girl.states import SEEN_BY, STEPS
from core.girl.vocabulary import FEATURES
from tests.girl.support import AWAY, HOME, play
from tests.support import FINAL

MATCH = pd.DataFrame(
    {"home_id": HOME, "home": "H", "away_id": AWAY, "away": "A"}
    | {"home_rank": 2, "away_rank": 10, "neutral": False},
    index=[7],
)


def spans(*periods):
    found = possessions(touches(play(*periods)))
    return [("HA"[row.team_id - 1], row.first, row.last, row.ending) for row in found.itertuples()]


def examples_of(actions, values=None):
    return Examples(actions, possessions(actions), MATCH, values)


def test_two_touches_by_the_opponent_do_not_take_the_ball():
    assert spans("H H A:interception A H H:shot") == [("H", 0, 5, "shot")]


@pytest.mark.parametrize(
    ("answer", "ending"),
    [*((kind, kind) for kind in ("interception", "tackle", "clearance")), ("throw_in", "other")],
)
def test_three_do_and_the_first_is_the_ending(answer, ending):
    assert spans(f"H H A:{answer} A A") == [("H", 0, 1, ending), ("A", 2, 4, "other")]


def test_fouls_and_carries_are_not_counted():
    assert spans("H H A:tackle A:dribble A A:foul H") == [("H", 0, 4, "other")]


def test_a_shot_takes_the_ball_at_once():
    actions = play("H H A:tackle A:shot")
    assert spans("H H A:tackle A:shot") == [("H", 0, 1, "tackle"), ("A", 2, 3, "shot")]
    assert possessions(actions)["snatched"].tolist() == [False, True]


def test_a_corner_after_a_shot_is_the_next_possession():
    words = "H H:shot A:keeper_save H:corner_crossed A:clearance A A"
    assert spans(words)[:2] == [("H", 0, 1, "shot"), ("H", 3, 3, "clearance")]
    assert possessions(play(words))["opening"].tolist() == ["open play", "corner", "ball won"]


def test_no_possession_crosses_a_goal_or_the_end_of_a_period():
    assert spans("H H", "H H") == [("H", 0, 1, "other"), ("H", 2, 3, "other")]
    assert spans("H H:bad_touch? H H") == [("H", 0, 1, "other"), ("H", 2, 3, "other")]
    assert spans("H H", "A:tackle A A")[0] == ("H", 0, 1, "other")


def test_each_team_sees_the_match_from_its_own_side():
    actions = play("H H:shot! A A A", "H H H A:tackle A A")
    values = pd.Series(np.arange(1, 12) * 10.0, np.arange(1, 12))
    features = examples_of(actions, values).raw_features
    assert features[0, 0].tolist() == [0.5, 0.1, 1, 0, 5400, 10]
    # In the second half, home's last player before the ending is the 7th, and away's the 5th.
    assert features[0, 2].tolist() == [0.5, 0.1, 1, 1, 2700, 70]
    assert features[1, 2].tolist() == [0.1, 0.5, 0, -1, 2700, 50]


def test_the_state_is_the_last_ten_actions_before_the_ending_padded():
    actions = play("H H H:shot " + "A " * 15)
    seen = examples_of(actions).states[:, SEEN_BY["offensive"]].any(2)
    assert seen.tolist() == [[False] * 8 + [True] * 2, [True] * STEPS]


def test_the_papers_features_are_discounted_sums():
    sums, _ = examples_of(play("H H H:shot")).along_possessions()
    assert sums[:, 0, FEATURES.index("home")] == pytest.approx([1 + 0.99 + 0.99**2, 0])


def test_nothing_of_the_ending_reaches_the_offensive_policy(small):
    examples = small.examples(pd.Series(np.arange(1e4), np.arange(900_000, 910_000)))
    ending = examples.possessions["last"].to_numpy()
    for chosen in (ending[::2], ending[1::2]):
        changed = examples.actions.copy()
        changed.loc[chosen, ["type", "result", "body_part"]] = "cross", "offside", "head"
        changed.loc[chosen, ["x", "y", "end_x", "end_y", "seconds", "player_id"]] = 1, 2, 3, 4, 5, 6
        other, own = replace(examples, actions=changed), np.isin(ending, chosen)
        before, after = (each.states[own] for each in (examples, other))
        assert (before[:, SEEN_BY["offensive"]] == after[:, SEEN_BY["offensive"]]).all()
        assert (before != after).any()
        np.testing.assert_array_equal(examples.raw_features[0, own], other.raw_features[0, own])


def test_the_stand_in_comes_from_other_matches_only(small):
    actions = small.actions
    first = (actions["match_id"] == actions["match_id"].iloc[0]).to_numpy()
    all_shots = actions.assign(type=actions["type"].mask(first, "shot"))
    everything = np.ones(len(actions), bool)
    before, after = (intention.attacking_tendency(a, everything) for a in (actions, all_shots))
    assert (before[first] == after[first]).all()
    assert (after[~first] > before[~first]).all()
    held_out = (intention.attacking_tendency(a, ~first) for a in (actions, all_shots))
    pd.testing.assert_series_equal(*held_out)


def test_an_unknown_rank_says_nothing_either_way(small):
    examples = small.examples()
    unknown = np.isnan(examples.raw_features[..., 0])
    assert set(examples.match[unknown.any(0)]) == {0, 1, 2}
    own = examples.team == 0
    assert examples.features[unknown & own, 0] == pytest.approx(examples.features[own, 0].mean())


def test_the_bundesligas_possessions(bundesliga):
    examples = bundesliga.examples()
    shares = examples.possessions["ending"].value_counts(normalize=True)
    assert examples.choice[0].sum() >= 6898 + 299 + 93
    assert shares["tackle"] > 0.1
    assert shares["clearance"] > 0.015
    first, last = (examples.possessions[end].to_numpy() for end in ("first", "last"))
    goals = examples.actions["goal"].abs().cumsum().shift(fill_value=0).to_numpy()
    for unchanged in (goals, examples.actions["period"].to_numpy()):
        assert (unchanged[first] == unchanged[last]).all()


def test_statsbombs_final_as_possessions(real_folder):
    matches = (match for source in find_sources(real_folder) for match in source.matches())
    final = read_actions(next(match for match in matches if match.fixture.match_id == FINAL))
    actions = touches(final.actions).assign(match_id=FINAL)
    assert final.penalties == (4, 2)
    assert actions.groupby("team_id")["goal"].sum().tolist() == [3, 3]
    assert actions.loc[actions["goal"] == 1, "x"].min() > 85
    assert possessions(actions)["ending"].value_counts()["shot"] == 30
