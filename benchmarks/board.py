"""From releasing the pointer to seeing values, on a real frame of 20 players."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.browsing import EMPTY_APP, VALUED, chromium, seconds_until
from benchmarks.table import Row
from core.boards import save_board
from core.dv.boardfile import to_board
from tests.dashboard.driver import LAPTOP, BoardPage, serving

REPEATS = 20


def rows(scratch: Path) -> Iterator[Row]:
    with chromium() as browser, serving(scratch) as url, serving(scratch, EMPTY_APP) as empty_url:
        empty = browser.new_page(viewport=LAPTOP)
        empty.goto(empty_url)
        echo = empty.locator(".echo")
        board = BoardPage(browser.new_page(viewport=LAPTOP), url)
        frame, root = board.exported(), board.page.locator(".board")
        ball = frame["ball"]
        defender = next(player["at"] for player in frame["players"] if player["side"] != "own")

        def beside_echo(job: str, start: list[float], target: str) -> Row:
            ours, theirs = [], []
            for number in range(REPEATS):
                board.drag(start, (30 + number, 20 + number), release=False)
                ours.append(seconds_until(root, VALUED, board.page.mouse.up))
                board.press("Undo")
                board.wait()
                theirs.append(seconds_until(echo, VALUED, echo.click))
            return Row(job, median(ours), "An empty component", median(theirs), target)

        yield beside_echo("An arrow's value", ball, "At most 2 times")
        board.press("Pass map")
        board.wait()
        yield beside_echo("A new surface of 1,768 passes, six folds", defender, "At most 3 times")
        # A match that the model was trained on is valued by one fold.
        save_board("one fold", to_board(frame | {"fold": 0}))
        board = BoardPage(board.page, f"{url}/?saved=one+fold")
        board.press("Pass map")
        board.wait()
        yield beside_echo("The same, one fold", defender, "At most 3 times")
