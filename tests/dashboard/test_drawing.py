import pytest
from playwright.sync_api import expect

from tests.dashboard.driver import BoardPage

BALL, FREE_MAN, MARKER = (48, 36), (58, 10), (67, 24)


@pytest.fixture
def board(page, fresh_url):
    return BoardPage(page, f"{fresh_url}/?starter=Centre-back+on+the+halfway+line")


def test_every_type_has_the_command_lines_value(board, by_command_line):
    board.drag(BALL, (42, 23))
    board.press("Carry")
    board.drag(BALL, (50, 28))
    board.press("Take-on")
    board.press("Shot")
    board.press("Clearance")
    board.tap((90, 60))
    exported = board.exported()
    assert [action["type"] for action in exported["actions"][4:]] == [
        "pass",
        "carry",
        "take_on",
        "shot",
        "clearance",
    ]
    assert exported["actions"][4]["to"] == [41, 22]
    assert board.shown() == by_command_line(exported)
    expect(board.rows.filter(has_text="Shot")).to_contain_text("rarely tried")


def test_moving_a_defender_undo_redo_and_reset(board, by_command_line):
    before = board.shown()
    board.drag(MARKER, (56, 14))
    marked = board.shown()
    assert float(marked["D"][0]) < float(before["D"][0])
    assert marked == by_command_line(board.exported())
    for button, expected in (
        ("Undo", before),
        ("Redo", marked),
        ("Reset", before),
        ("Undo", marked),
    ):
        board.press(button)
        assert board.shown() == expected


def test_arrows_follow_their_receiver_and_can_be_moved_and_deleted(board):
    board.drag(FREE_MAN, (60, 6))
    exported = board.exported()
    assert (
        exported["actions"][3]["to"]
        == exported["players"][3]["at"]
        == pytest.approx([60, 6], abs=0.3)
    )
    board.drag((42, 55.4), (40, 25.4))
    assert board.exported()["actions"][2]["to"] == [41, 22]
    board.press("Remove A")
    assert len(board.exported()["actions"]) == 3


def test_building_on_an_empty_pitch_by_touch(page, fresh_url, by_command_line):
    board = BoardPage(page, f"{fresh_url}/?starter=Empty+pitch")
    steps = {
        "+ Teammate": (70, 20),
        "+ Opponent": (75, 40),
        "+ Keeper": (102, 34),
        "Move ball": (50, 30),
        "Pass": (71, 21),
    }
    for tool, at in steps.items():
        board.press(tool)
        page.touchscreen.tap(*board.pixel(at))
    fingers = page.context.new_cdp_session(page)
    for kind, at in (
        ("touchStart", (50, 30)),
        ("touchMove", (55, 40)),
        ("touchMove", (60, 50)),
        ("touchEnd", None),
    ):
        points = [dict(zip("xy", board.pixel(at), strict=True))] if at else []
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(board.rows).to_have_count(2)
    exported = board.exported()
    assert [player["side"] for player in exported["players"]] == ["own", "opponent", "opponent"]
    assert exported["actions"][0]["to"] == exported["players"][0]["at"]
    assert board.shown() == by_command_line(exported)

    board.press("Remove")
    board.tap((75, 40))
    board.tap((50, 30))
    expect(page.locator(".reason")).to_contain_text("put the ball down")
    board.tap((40, 30))
    exported = board.exported()
    assert (len(exported["players"]), exported["ball"]) == (2, pytest.approx([40, 30], abs=0.3))


def test_the_keyboard_does_it_all(board):
    board.page.locator(".pitch").focus()
    keys = "n Enter 2 " + "Shift+ArrowDown " + "Shift+ArrowLeft " * 4 + "Enter "
    keys += "3 4 Control+z n Space ArrowDown Space n Delete"
    for key in keys.split():
        board.page.keyboard.press(key)
    exported = board.exported()
    assert exported["actions"][4:] == [
        {"type": "pass", "to": [72, 63]},
        {"type": "carry", "to": [52, 58]},
        {"type": "take_on"},
    ]
    assert [player["at"] for player in exported["players"][:3]] == [[72, 63], [62, 36], [58, 10]]


def test_fast_drawing_loses_nothing(board, by_command_line):
    for y in range(4, 64, 3):
        board.drag(BALL, (25, y))
    exported = board.exported()
    assert len(exported["actions"]) == 24
    assert board.shown() == by_command_line(exported)


def test_no_value_is_shown_for_a_board_that_has_changed(board):
    board.drag(MARKER, (60, 20))
    board.drag((60, 20), (56, 14), release=False)
    # By now the answer for the first move has come, and it no longer applies.
    board.page.wait_for_timeout(1000)
    expect(board.page.locator(".dv")).to_have_count(0)
    board.page.mouse.up()
    assert len(board.shown()) == 4


def test_suggestions_and_overlays(board):
    page = board.page
    board.press("Suggest")
    expect(board.rows).to_have_count(7)
    images = set()
    for button, legend in (("Pitch control", "Ours"), ("Pass map", "Goal value of a pass")):
        board.press(button)
        expect(page.locator(".legend")).to_contain_text(legend)
        images.add(page.locator(".overlay").get_attribute("href"))
    assert len(images) == 2
    board.press("Undo")
    expect(board.rows).to_have_count(4)


def test_two_tabs_do_not_share_a_board(board, context):
    other = BoardPage(context.new_page(), board.page.url)
    board.press("Shot")
    other.press("Remove A")
    assert (len(board.exported()["actions"]), len(other.exported()["actions"])) == (5, 3)


@pytest.mark.parametrize("size", [(1366, 768), (820, 1180), (1180, 820)])
def test_the_pitch_and_the_answer_fit_the_screen(page, fresh_url, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    BoardPage(page, fresh_url)
    for part in (".pitch", ".reason", ".board tbody"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
