import json

import pytest
from playwright.sync_api import sync_playwright

from tests.dashboard.driver import CHROMIUM, LAPTOP, QUIET, serving
from tests.support import write


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is neither on the PATH nor named by TOUCHLINE_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def context(browser):
    """Fails the test if a page throws, or asks for anything beyond this machine."""
    context, faults = browser.new_context(viewport=LAPTOP, has_touch=True), []
    local = ("http://127.0.0.1", "data:", "blob:")
    context.on("weberror", lambda error: faults.append(error.error))
    context.on(
        "request", lambda request: request.url.startswith(local) or faults.append(request.url)
    )
    yield context
    tracebacks = [
        text
        for page in context.pages
        for text in page.get_by_test_id("stException").all_inner_texts()
    ]
    context.close()
    assert faults + tracebacks == []


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture(scope="package")
def fresh_url(browser, tmp_path_factory):
    """A dashboard as it is just after installing."""
    with serving(tmp_path_factory.mktemp("fresh")) as url:
        yield url


@pytest.fixture(scope="package")
def real_url(browser, real_workspace):
    with serving(real_workspace) as url:
        yield url


@pytest.fixture
def by_command_line(touchline, tmp_path):
    """What `touchline value` gives for a board, in the form of `BoardPage.shown`."""

    def values(board):
        _, out, _ = touchline("value", write(tmp_path / "board.json", board), "--json")
        return {
            a["label"]: [f"{a['dv']:+.3f}", f"{a['keep']:.0%}", f"{a['goal_value']:+.4f}"]
            for a in json.loads(out)["actions"]
        }

    return values
