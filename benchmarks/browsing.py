"""Timing the dashboard from inside Chromium, beside an empty Streamlit app."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, sync_playwright

from tests.dashboard.driver import CHROMIUM, QUIET

SCRIPT = str(Path(__file__).with_name("empty_app.py"))
EMPTY_APP = (
    *(sys.executable, "-c"),
    "import pathlib, sys; from dashboard.server import serve; "
    f"serve(int(sys.argv[2]), browser=False, script=pathlib.Path({SCRIPT!r}))",
)
# From the next release of the pointer until the element has changed, and is in the given state.
STOPWATCH = """(element, [attribute, value]) => { window.lap = new Promise((done) => {
  const before = element.textContent;
  addEventListener("pointerup", () => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
      if (element.getAttribute(attribute) !== value || element.textContent === before) return;
      observer.disconnect();
      done((performance.now() - start) / 1000);
    }).observe(element, { attributes: true, characterData: true, childList: true, subtree: true });
  }, { once: true, capture: true });
}); }"""
VALUED = ("data-state", "valued")
RERUN = ("data-test-script-state", "notRunning")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def seconds_until(element: Locator, state: tuple[str, str], act: Callable[[], object]) -> float:
    element.page.wait_for_timeout(250)
    element.evaluate(STOPWATCH, state)
    act()
    return element.page.evaluate("window.lap")
