from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest

from core.analysis.ranks import with_ranks
from core.analysis.standings import standings
from tests.girl.support import BUNDESLIGA

NO_SHOOT_OUT = {"home_penalties": 0, "away_penalties": 0}


def fixtures(*rows, stage="Regular Season"):
    columns = ["date", "home", "away", "home_score", "away_score"]
    return pd.DataFrame(rows, columns=columns).assign(stage=stage, **NO_SHOOT_OUT)


def final_table(source, country):
    matches = pd.DataFrame(map(asdict, source.fixtures)).assign(**NO_SHOOT_OUT)
    return standings(matches, country).index.tolist()


ROUNDS = [
    *(("01", "A", "B", 1, 0), ("02", "C", "D", 0, 3)),
    *(("08", "B", "D", 5, 0), ("08", "A", "C", 0, 0)),
    ("15", "D", "A", 9, 0),
]


def test_ranks_are_those_of_the_morning_of_the_match():
    ranks = with_ranks(fixtures(*ROUNDS), "")[["home_rank", "away_rank"]]
    np.testing.assert_array_equal(ranks, [[np.nan] * 2, [np.nan] * 2, [3, 1], [2, 4], [3, 1]])


def test_a_tournament_has_no_ranks_and_no_home_side():
    ranked = with_ranks(fixtures(*ROUNDS, stage="Group Stage"), "")
    assert ranked["neutral"].all()
    assert ranked["home_rank"].isna().all()


def test_one_clubs_matches_make_no_table():
    ranked = with_ranks(fixtures(*((f"{day}", "A", f"B{day}", 1, 0) for day in range(8))), "")
    assert ranked["home_rank"].isna().all()
    assert not ranked["neutral"].any()


def test_the_bundesliga_ends_as_in_the_paper(real_sources):
    assert final_table(real_sources[BUNDESLIGA], "Germany") == [
        *("Bayern München", "Schalke 04", "Hoffenheim", "Borussia Dortmund", "Bayer Leverkusen"),
        *("RB Leipzig", "Stuttgart", "Eintracht Frankfurt", "Borussia M'gladbach", "Hertha BSC"),
        *("Werder Bremen", "Augsburg", "Hannover 96", "Mainz 05", "Freiburg", "Wolfsburg"),
        *("Hamburger SV", "Köln"),
    ]


@pytest.mark.parametrize(
    ("name", "place", "above", "below"),
    [
        ("serie-a-2017-18", 4, "Internazionale", "Lazio"),
        ("la-liga-2017-18", 11, "Espanyol", "Real Sociedad"),
    ],
)
def test_spain_and_italy_break_ties_head_to_head(real_sources, name, place, above, below):
    source = real_sources[name]
    assert final_table(source, source.country)[place - 1 : place + 1] == [above, below]
    by_goals = final_table(source, "")
    assert by_goals.index(below) < by_goals.index(above)
