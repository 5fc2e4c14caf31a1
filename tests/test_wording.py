import pytest

from core.names import season_title, slug
from core.wording import clock, parse_clock, parse_video_time


@pytest.mark.parametrize(
    ("period", "seconds", "text"),
    [
        (1, 5, "00:05"),
        (1, 2830, "45+2:10"),
        (2, 130, "47:10"),
        (2, 2700, "90+0:00"),
        (4, 1080, "120+3:00"),
    ],
)
def test_the_clock_reads_back(period, seconds, text):
    assert clock(period, seconds) == text
    assert parse_clock(text) == (period, seconds)


@pytest.mark.parametrize("text", ["63", "63'", " 63:00 ", "63.00"])
def test_clocks_as_people_type_them(text):
    assert parse_clock(text) == (2, 1080)


@pytest.mark.parametrize("text", ["", "soon", "63:75", "-4"])
def test_what_is_not_a_clock(text):
    assert parse_clock(text) is None


def test_video_times():
    typed = ["47:30", "1:02:15", "0:03,5", "0", "47"]
    assert list(map(parse_video_time, typed)) == [2850, 3735, 3.5, 0, None]


@pytest.mark.parametrize(
    ("competition", "season", "name"),
    [
        ("FIFA World Cup", "2022", "world-cup-2022"),
        ("1. Bundesliga", "2023/2024", "bundesliga-2023-24"),
        ("UEFA Women's Euro", "2022", "womens-euro-2022"),
        ("Süper Lig", "../2020", "super-lig-2020"),
    ],
)
def test_dataset_names(competition, season, name):
    assert slug(season_title(competition, season)) == name
