"""From typing `touchline` to seeing the players of a freeze-frame."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.browsing import EMPTY_APP, chromium
from benchmarks.table import Row
from tests.dashboard.driver import LAPTOP, TOUCHLINE, serving


def rows(scratch: Path) -> Iterator[Row]:
    with chromium() as browser:

        def seconds(command: Sequence[str], visible: str) -> float:
            with browser.new_page(viewport=LAPTOP) as page:
                started = time.perf_counter()
                with serving(scratch, command) as url:
                    page.goto(url)
                    page.locator(visible).first.wait_for(state="attached")
                    return time.perf_counter() - started

        pairs = [(seconds(TOUCHLINE, ".scene *"), seconds(EMPTY_APP, ".echo")) for _ in range(5)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    yield Row("Start to a freeze-frame", ours, "An empty app", theirs, "At most 1.5 times")
