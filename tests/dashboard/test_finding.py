import pytest
from playwright.sync_api import expect

from tests.dashboard.driver import BoardPage, choose
from tests.support import FINAL


@pytest.fixture
def board(page, fresh_url):
    return BoardPage(page, fresh_url)


@pytest.fixture
def title(page):
    return page.get_by_role("heading")


def test_a_pass_drawn_in_the_world_cup_final(page, title, real_url, by_command_line):
    board = BoardPage(page, real_url)
    choose(page, "Competition", "World Cup")
    expect(title).to_contain_text("Argentina 3-3 France")
    frame = board.exported()
    teammates = [p["at"] for p in frame["players"] if p["side"] == "own"]
    for teammate in teammates[:2]:
        board.drag(frame["ball"], teammate)
    exported = board.exported()
    assert (exported["match_id"], "fold" in exported) == (FINAL, True)
    assert [action["to"] for action in exported["actions"][1:]] == teammates[:2]
    assert board.shown() == by_command_line(exported)


def test_missed_options_across_a_players_matches(page, title, real_url):
    board = BoardPage(page, f"{real_url}/?dataset=world-cup-2022")
    choose(page, "Player", "Lionel Messi")
    expect(title).to_contain_text("Lionel Messi")
    page.get_by_role("radio", name="Missed").click()
    page.get_by_text("All of his matches").click()
    choose(page, "Moment", "v Poland")
    expect(title).to_contain_text("Poland")
    expect(board.rows).to_have_count(2)
    assert list(board.shown()) == ["A", "Played"]


def test_it_opens_on_the_sample_match(board, page, title):
    expect(title).to_contain_text("Turkey 0-3 Italy")
    assert list(board.shown()) == ["Played"]
    expect(page.get_by_text("non-commercial")).to_be_visible()


def test_the_clock_the_timeline_and_the_url(board, page, title, context):
    page.get_by_role("textbox", name="Match clock").fill("20:30")
    page.keyboard.press("Enter")
    expect(title).to_contain_text("20:")
    page.get_by_role("button", name="Goal: Ciro Immobile").click()
    expect(title).to_contain_text("Ciro Immobile, shot")
    page.get_by_role("button", name="The action before").click()
    expect(title).not_to_contain_text("Ciro Immobile")
    reopened = BoardPage(context.new_page(), page.url)
    expect(reopened.page.get_by_role("heading")).to_have_text(title.inner_text())
    assert reopened.shown() == board.shown()


def test_an_edited_frame_is_marked(board, page):
    mark, frame = page.get_by_text("Edited frame"), board.exported()
    board.press("Shot")
    expect(mark).to_be_hidden()
    board.drag(frame["players"][-1]["at"], (20, 20))
    expect(mark).to_be_visible()
    assert board.exported()["edited"]


def test_filters_that_match_nothing_say_so(board, page, title):
    choose(page, "Player", "Donnarumma")
    expect(title).to_contain_text("Donnarumma")
    choose(page, "Action", "Shot")
    expect(page.get_by_text("No moment fits")).to_be_visible()


def test_a_stale_link_still_opens(page, fresh_url):
    BoardPage(page, f"{fresh_url}/?dataset=gone&match=1&moment=x")
    expect(page.get_by_text("not on this machine")).to_be_visible()


def test_how_good_is_it(board, page):
    page.get_by_role("link", name="How good is it?").click()
    expect(page.get_by_text("of our")).to_contain_text("targets")
    expect(page.locator(".js-plotly-plot")).to_have_count(6)
    expect(page.get_by_role("columnheader", name="The paper's model").first).to_be_visible()
