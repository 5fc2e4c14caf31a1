import io
import json

import pytest
from kloppy import sportscode
from PIL import Image
from playwright.sync_api import expect

from tests.dashboard.driver import BoardPage, choose, download
from tests.support import BOARD


@pytest.fixture
def board(page, fresh_url):
    return BoardPage(page, fresh_url)


def upload(page, content):
    file = {
        "name": "mine.json",
        "mimeType": "application/json",
        "buffer": json.dumps(content).encode(),
    }
    page.get_by_role("button", name="Import").click()
    page.locator("input[type=file]").set_input_files(file)


def test_saving_and_reopening(board, context, fresh_url):
    page, name = board.page, "Köln *press* ![x](http://localhost/x) :red[$1$]"
    board.press("Shot")
    values = board.shown()
    page.get_by_role("button", name="Save board").click()
    page.get_by_role("textbox", name="Name").fill(name)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved.")).to_be_visible()

    later = BoardPage(context.new_page(), f"{fresh_url}/?starter=Empty+pitch")
    choose(later.page, "Your boards", "Köln")
    expect(later.rows).to_have_count(2)
    assert later.shown() == values
    assert later.page.get_by_role("heading").inner_text().replace("\u2060", "") == name
    assert BoardPage(context.new_page(), later.page.url).shown() == values


def test_pictures_show_what_is_on_the_board(board):
    board.press("Shot")
    board.press("Pass map")
    dv = board.shown()["A"][0]
    assert Image.open(io.BytesIO(download(board.page, "PNG"))).size == (3840, 2160)
    picture = download(board.page, "SVG").decode()
    assert all(text in picture for text in (dv, "Goal value of a pass", "non-commercial"))


def test_importing(board, by_command_line):
    upload(board.page, BOARD)
    expect(board.rows).to_have_count(2)
    assert board.shown() == by_command_line(BOARD)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"ball": [500, 1]}, "off the pitch"), ({"model": "lost"}, "no model named")],
)
def test_an_invalid_import_leaves_the_board_alone(board, change, cause):
    board.press("Shot")
    before = board.exported()
    upload(board.page, BOARD | change)
    expect(board.page.get_by_role("alert").filter(has_text=cause)).to_contain_text("mine.json")
    board.page.keyboard.press("Escape")
    assert board.exported() == before


def test_a_list_exports_as_clips(board):
    page = board.page
    choose(page, "Action", "Shot")
    expect(page.get_by_role("heading")).to_contain_text("shot")
    page.get_by_role("button", name="Video clips").click()
    page.get_by_role("textbox", name="Second half").fill("1:00:00")
    page.keyboard.press("Enter")
    page.wait_for_timeout(1500)
    codes = sportscode.load(io.BytesIO(download(page, "Sportscode XML"))).codes
    assert {code.labels["Action"] for code in codes} == {"shot"}
    (insigne,) = (code for code in codes if code.labels["Clock"].startswith("78:"))
    assert insigne.timestamp.total_seconds() == pytest.approx(3600 + 33.5 * 60, abs=40)
