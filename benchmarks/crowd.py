"""Ten people drawing and filtering at once, a few seconds apart, beside one person."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import quantiles

from playwright.sync_api import Browser

from benchmarks.browsing import RERUN, STOPWATCH, VALUED, chromium
from benchmarks.table import Row
from tests.dashboard.driver import LAPTOP, BoardPage, serving

BALL, PRESSURES = (48, 36), ("Under pressure", "Unpressed")
# Each person has a column of targets, clear of the teammates that an arrow would snap to.
LEFT = 18
ACTS, PAUSE_MS = 80, 3000


def rows(scratch: Path) -> Iterator[Row]:
    with chromium() as browser, serving(scratch) as url:
        alone, crowd = _slow_end(browser, url, 1, 400), _slow_end(browser, url, 10, PAUSE_MS)
    yield Row("Ten people, 95th percentile", crowd, "One person", alone, "At most 3 times")


def _slow_end(browser: Browser, url: str, people: int, pause_ms: float) -> float:
    """Even people draw and odd ones filter. Nobody waits for anyone else's answer."""
    random, pages, laps = Random(0), [], []
    for person in range(max(people, 2)):
        page = browser.new_page(viewport=LAPTOP)
        if person % 2:
            page.goto(f"{url}/leaderboards")
            page.locator(".scatterlayer .point").first.wait_for()
        else:
            BoardPage(page, f"{url}/?starter=Centre-back+on+the+halfway+line")
        pages.append(page)
    turns = ACTS // len(pages) if people > 1 else 10
    for turn, (person, page) in product(range(turns), enumerate(pages)):
        laps += [page.evaluate("window.lap")] * (turn > 0)
        if person % 2:
            page.get_by_test_id("stApp").evaluate(STOPWATCH, RERUN)
            page.get_by_role("radio", name=PRESSURES[turn % 2]).click()
        else:
            page.locator(".board").evaluate(STOPWATCH, VALUED)
            BoardPage(page).drag(BALL, (LEFT + 2 * person, 4 + 6 * turn))
        page.wait_for_timeout(random.uniform(0.5, 1.5) * pause_ms / people)
    for person, page in list(enumerate(pages))[::2]:
        drawn = [action["to"][0] for action in BoardPage(page).exported()["actions"][4:]]
        if len(drawn) != turns or any(abs(x - LEFT - 2 * person) > 1 for x in drawn):
            raise RuntimeError(f"Person {person} has someone else's arrows, or lacks his own")
    for page in pages:
        if page.get_by_test_id("stException").count():
            raise RuntimeError("A page failed")
        page.close()
    return quantiles(laps, n=20)[-1]
