"""`python -m docs.pictures` remakes the manual's pictures, from a fresh workspace."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.browsing import chromium
from tests.dashboard.driver import LAPTOP, BoardPage, choose, serving

HERE = Path(__file__).parent

with TemporaryDirectory() as home, serving(home) as url, chromium() as browser:
    page = browser.new_page(viewport=LAPTOP)

    def picture(name: str) -> None:
        page.mouse.move(0, 0)
        page.wait_for_timeout(3000)
        page.screenshot(path=HERE / f"{name}.png")

    # A starter board, since no real frame may be passed on.
    board = BoardPage(page, f"{url}/?starter=Midfielder+outside+the+box")
    board.press("Pass map")
    board.wait()
    picture("board")
    page.goto(f"{url}/leaderboards")
    choose(page, "Ready-made lists", "Midfielders' build-up passes")
    picture("leaderboard")
    page.goto(f"{url}/zones?team=Costa+Rica")
    page.get_by_text("Best in").wait_for()
    picture("zones")
