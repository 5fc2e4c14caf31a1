import contextlib

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.clubfile import ClubRow, parse_club_file
from core.analysis.identities import match_players
from core.errors import DataError

CLEAN = (
    "player,age,market_value,contract_end\nLuka Modrić,37.5,10000000,2025-06-30\nJoão,23,,2027\n"
)
ROWS = [ClubRow("Luka Modrić", "", 37.5, 1e7, 2025), ClubRow("João", "", 23, None, 2027)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace("37.5", "37,5"),
        "Targets, summer\n\n" + CLEAN.replace("\nJ", "\n,,,\n\nJ"),
        "NAME,Age,Value (€m),Contract until\nLuka Modrić,37.5,10,30/06/2025\nJoão,23,-,Jun 2027",
        'Player,Age,Market Value,Contract\nLuka Modrić,37.5,"€10,000,000",45838\nJoão,23,n/a,2027',
        "player;age;value;contract\nLuka Modrić;37,5;10.000.000;30.6.2025\nJoão;23;;2027",
    ],
)
def test_a_file_as_people_save_it(text, encoding):
    assert parse_club_file(text.encode(encoding), "club.csv") == ROWS


def test_a_single_euro_sign_is_not_mistaken_for_another_encoding():
    assert parse_club_file("player,value\nPedri,€100m".encode(), "")[0].market_value == 1e8


def test_excels_own_encoding():
    content = "player;age\nJosé Giménez;27\nThomas Müller;33\n".encode("cp1252")
    assert [row.player for row in parse_club_file(content, "")] == ["José Giménez", "Thomas Müller"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a header"),
        ("player,height\nA,180", "needs a header"),
        ("player,age\n", "no players"),
        ("player,age\nA,old", "line 2: 'old' is not a number"),
        ("player,value\nA,1.250m", "decimals or thousands"),
        ("player,contract\nA,30/06/25", "four-digit year"),
        ("player,age\nA,23,5", "more cells"),
        ("player,name,age\nA,B,1", "two columns"),
    ],
)
def test_what_is_unclear_is_named(text, cause):
    with pytest.raises(DataError, match=f"club.csv.*{cause}"):
        parse_club_file(text.encode(), "club.csv")


@given(st.binary(max_size=40) | st.text('A1.,;e-m"\n', max_size=20).map(str.encode))
def test_anything_else_is_read_or_refused(tail):
    with contextlib.suppress(DataError):
        assert parse_club_file(CLEAN.encode() + tail, "club.csv")[0].age == 37.5


def test_names_are_never_guessed():
    names = ["Luka Modrić", "Danilo", "Danilo", "Rodri"]
    roster = pd.DataFrame({"player": names, "full_name": names, "team": ["C", "Brazil", "P", "S"]})
    rows = [
        ClubRow("LUKA MODRIC", age=37),
        ClubRow("Danilo", age=1),
        ClubRow("Danilo", "brazil", age=31),
        ClubRow("Modric", age=2),
        ClubRow("Rodri", age=26),
        ClubRow("Rodri", age=22),
    ]
    matched = match_players(rows, roster)
    assert matched.facts["age"].to_dict() == {0: 37, 1: 31}
    assert (matched.unmatched, matched.ambiguous) == (["Modric"], ["Danilo", "Rodri"])
