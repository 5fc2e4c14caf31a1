from concurrent.futures import ThreadPoolExecutor

import pytest

import core
from core import scouting
from core.analysis.profiles import everyone
from core.errors import DataError
from core.scouting import Listed

pytestmark = pytest.mark.usefixtures("home")


def test_a_shortlist_keeps_notes_and_players_of_other_datasets():
    table = everyone(core.results("euro-2024"))
    scouting.set_listed(int(table.index[0]), Listed("First", "A", "=watch <b>him</b>"))
    scouting.set_listed(-1, Listed("Elsewhere", "B"))
    scouting.set_listed(-2, Listed("Dropped", "C"))
    scouting.set_listed(-2, None)
    listed = scouting.shortlist_table(table)
    assert listed["note"].tolist() == ["=watch <b>him</b>", ""]
    assert listed["rating"].notna().tolist() == [True, False]


def test_saving_at_the_same_time_loses_no_entry():
    with ThreadPoolExecutor(8) as tabs:
        list(tabs.map(lambda number: scouting.set_listed(number, Listed("A", "B")), range(24)))
    assert sorted(scouting.shortlist()) == list(range(24))


def test_a_bad_club_file_leaves_the_last_good_one():
    scouting.save_club_file(b"player,age\nRodri,28", "good.csv")
    with pytest.raises(DataError):
        scouting.save_club_file(b"player,age\nRodri,?!", "bad.csv")
    assert scouting.club_rows()[0].age == 28
