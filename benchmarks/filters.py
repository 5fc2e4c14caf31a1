"""A leaderboard's rerun after a filter changes, on a tournament and on ten times its data."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import msgspec
import pandas as pd

from benchmarks.browsing import EMPTY_APP, RERUN, chromium, seconds_until
from benchmarks.table import Row
from core import store
from tests.dashboard.driver import LAPTOP, serving

USUAL, LARGE = "world-cup-2022", "ten-world-cups"
CLICKS = ("Under pressure", "Unpressed", "Unpressed") * 6


def rows(scratch: Path) -> Iterator[Row]:
    _write_ten_times(scratch)
    with chromium() as browser, serving(scratch) as url, serving(scratch, EMPTY_APP) as empty_url:

        def rerun(address: str, ready: str) -> float:
            with browser.new_page(viewport=LAPTOP) as page:
                page.goto(address)
                page.locator(ready).first.wait_for()
                app = page.get_by_test_id("stApp")
                return median(
                    seconds_until(app, RERUN, page.get_by_role("radio", name=name).click)
                    for name in CLICKS
                )

        empty = rerun(empty_url, ".echo")
        for name, job, target in (
            (USUAL, "A leaderboard filter, 64 matches", "About 0.3 s"),
            (LARGE, "A leaderboard filter, 640 matches", "At most 1 s"),
        ):
            ours = rerun(f"{url}/leaderboards?dataset={name}", ".scatterlayer .point")
            yield Row(job, ours, "An empty page", empty, target)


def _write_ten_times(home: Path) -> None:
    """Ten copies with their own matches and players."""
    usual = store.datasets.open(USUAL)
    with store.datasets.writing(LARGE, home) as draft:
        for part in usual.manifest.files:
            table = usual.table(part)
            ids = table.columns.intersection(["match_id", "player_id"])
            copies = (table.assign(**table[ids] + 10**7 * copy) for copy in range(10))
            draft.add_table(part, pd.concat(copies))
        draft.commit(msgspec.structs.replace(usual.manifest, fingerprint=LARGE))
