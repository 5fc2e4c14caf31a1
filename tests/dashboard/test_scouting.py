import io

import pandas as pd
import pytest
from playwright.sync_api import expect

import core
from tests.dashboard.driver import BoardPage, choose, download

SIGNATURES = {"PNG": b"\x89PNG", "SVG": b"<?xml", "CSV": b"\xef\xbb\xbf", "report": b"%PDF"}
MESSI = "/player?dataset=world-cup-2022&player=5503"


@pytest.fixture
def finding(page):
    return page.get_by_role("heading", level=2)


def click_first_row(page):
    """The table is a canvas, with rows of 35 pixels."""
    page.get_by_test_id("stDataFrame").first.click(position={"x": 170, "y": 50}, delay=50)


def shown_table(page):
    return pd.read_csv(io.BytesIO(download(page, "CSV")))


def test_from_leaderboard_to_profile_to_board(page, real_url, finding):
    page.goto(f"{real_url}/leaderboards?dataset=world-cup-2022")
    choose(page, "Ready-made lists", "Midfielders' build-up passes")
    expect(page.get_by_text("Midfielders' build-up passes · World Cup 2022")).to_be_visible()
    leader = shown_table(page)["player"][0]
    expect(finding).to_contain_text(leader)
    click_first_row(page)
    expect(finding).to_contain_text(f"{leader}'s strongest suit")
    decision = page.get_by_test_id("stPageLink").first
    clock = decision.inner_text().rsplit(", ", 1)[1]
    decision.click()
    BoardPage(page)
    expect(page.get_by_role("heading", level=3)).to_contain_text(f"{clock} {leader}")


@pytest.mark.parametrize(
    ("path", "files"),
    [
        ("/leaderboards", ["PNG", "SVG", "CSV"]),
        (MESSI, ["PNG", "SVG", "report"]),
        ("/tables", ["PNG", "SVG", "CSV"]),
        ("/zones", ["PNG", "SVG", "CSV", "report"]),
    ],
)
def test_each_download(page, fresh_url, path, files):
    page.goto(fresh_url + path)
    expect(page.get_by_text("non-commercial use only")).to_be_visible()
    for name in files:
        assert download(page, name).startswith(SIGNATURES[name])


def test_filters_live_in_the_url(page, context, fresh_url, finding, home):
    page.goto(f"{fresh_url}/leaderboards?dataset=euro-2024")
    choose(page, "Team", "Spain")
    page.keyboard.press("Escape")
    page.get_by_role("radio", name="Under pressure").click()
    expect(page.get_by_text("Under pressure · Euro 2024")).to_be_visible()
    other = context.new_page()
    other.goto(page.url)
    expect(other.get_by_role("heading", level=2)).to_have_text(finding.inner_text())
    rows = shown_table(other).set_index("player_id")
    assert set(rows["team"]) == {"Spain"}
    pressed = core.results("euro-2024").totals.query("under_pressure")
    assert (rows["actions"] == pressed.groupby("player_id")["actions"].sum()[rows.index]).all()


@pytest.mark.parametrize("query", ["search=zzz", "positions=Goalkeeper&types=Shot"])
def test_a_filter_that_matches_nobody_says_so(page, fresh_url, query):
    page.goto(f"{fresh_url}/leaderboards?{query}")
    expect(page.get_by_text("Nobody matches these filters")).to_be_visible()


def test_the_clubs_own_file_adds_columns_and_filters(page, fresh_url, finding):
    page.goto(f"{fresh_url}/leaderboards?dataset=world-cup-2022")
    page.get_by_text("Your club's data").click()
    content = "Name;Age\nPEDRI;20\nluka modric;37\nNo [Such](x) Man;1\n".encode("utf-8-sig")
    upload = {"name": "club.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("No [Such](x) Man")).to_be_visible()
    page.get_by_role("spinbutton", name="Age, at most").fill("23")
    page.keyboard.press("Enter")
    expect(finding).to_have_text("Only Pedri qualifies")
    assert shown_table(page)["age"].tolist() == [20]
    page.get_by_role("button", name="Forget this file").click()
    expect(finding).to_contain_text("leads")


def test_the_shortlist(page, fresh_url):
    page.goto(fresh_url + MESSI)
    page.get_by_role("textbox", name="Your note").fill("=très bon")
    page.get_by_role("button", name="Save to the shortlist").click()
    expect(page.get_by_text("On your shortlist")).to_be_visible()
    page.get_by_role("link", name="Shortlist").click()
    expect(page.get_by_text("change his note")).to_be_visible()
    assert shown_table(page)[["player", "note"]].to_numpy().tolist() == [
        ["Lionel Messi", "'=très bon"]
    ]
    page.get_by_role("button", name="Remove a player").click()
    page.get_by_role("button", name="Lionel Messi").click()
    expect(page.get_by_text("Nobody is on it yet")).to_be_visible()


def test_a_click_on_a_zone_lists_who_is_best_there(page, fresh_url):
    page.goto(f"{fresh_url}/zones?dataset=world-cup-2022&team=Costa+Rica")
    best = page.get_by_role("heading", name="Best in")
    expect(best).to_contain_text("middle third")
    page.locator(".barlayer .point").last.click(force=True, delay=50)
    expect(best).to_contain_text("final third, left wing")


@pytest.mark.parametrize(
    ("view", "says"),
    [
        ("What a team concedes", "Opponents' mean DV"),
        ("Team against team", "Mean DV against Australia"),
        ("A player", "Mean DV against the average"),
    ],
)
def test_the_other_zone_maps(page, fresh_url, view, says):
    page.goto(f"{fresh_url}/zones?dataset=world-cup-2022&zones=Grid&show={view}")
    expect(page.get_by_text(says)).to_be_visible()
    expect(page.locator(".barlayer .point")).to_have_count(24)
