import sys

import pytest
from playwright.sync_api import expect

from core import folders, store
from tests.dashboard.driver import choose, press, serving
from tests.publisher import match_ids, publishing, zipped
from tests.support import SIMULATED, editing

JOB = {"timeout": 180_000}
WITHOUT_EXTRA = (
    *(sys.executable, "-c"),
    "from core import cli, extra; extra.MODULES += ('absent',); cli.main()",
)


@pytest.fixture
def data(page, home):
    with serving(home) as url:
        page.goto(f"{url}/data")
        yield page


def test_from_an_empty_workspace_to_a_leaderboard(context, home, folder):
    with publishing(folder), serving(home) as url:
        page = context.new_page()
        page.goto(f"{url}/data")
        page.get_by_role("tab", name="Open data").click()
        press(page, "List the open datasets")
        choose(page, "Dataset", "Simulated League 0")
        expect(page.get_by_text("may be used commercially")).to_be_visible()
        expect(page.get_by_role("button", name="Download")).to_be_disabled()
        page.get_by_text("I accept these terms").click()
        press(page, "Download")
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.close()

        page = context.new_page()
        page.goto(f"{url}/data")
        expect(page.get_by_text("frames in 3 of 3 matches")).to_be_visible(**JOB)
        page.get_by_role("link", name="Leaderboards").click()
        choose(page, "Competitions", "Simulated League 0")
        page.goto(f"{url}/leaderboards?dataset={SIMULATED}")
        expect(page.get_by_role("heading", level=2)).to_contain_text("Simulated 0")
        expect(page.get_by_text("Based on simulated matches")).to_be_visible()


def test_a_zip_a_matchday_a_rename_and_a_delete(data, folder, tmp_path):
    *_, new = match_ids(folder)
    week = zipped(folder, tmp_path / "week.zip", keep=lambda n: str(new) in n or "matches/" in n)
    first = zipped(folder, tmp_path / "Équipe A.zip", "x", keep=lambda name: str(new) not in name)
    data.locator("input[type=file]").set_input_files(first)
    expect(data.get_by_text("Équipe A.zip")).to_be_visible()
    data.get_by_text("The club's licensed data").click()
    press(data, "Add")
    expect(data.get_by_text("frames in 2 of 3 matches")).to_be_visible(**JOB)
    card = data.locator(f".st-key-dataset-{SIMULATED}")
    card.get_by_text("1 skipped or incomplete").click()
    expect(card).to_contain_text(f"{new}.json: No such file")

    press(data, "Add a matchday")
    data.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(week)
    expect(card).to_contain_text("frames in 3 of 3 matches", **JOB)
    expect(data.get_by_text("Done")).to_have_count(2)

    press(card, "Rename")
    data.get_by_role("textbox", name="New name").fill("First team")
    press(data, "Yes, rename it")
    press(data.locator(".st-key-dataset-first-team"), "Delete")
    assert store.datasets.owns("first-team")
    press(data, "Yes, delete it")
    expect(data.get_by_text("first-team", exact=True)).to_have_count(0)
    assert not store.datasets.owns("first-team")


def test_a_folder_a_readable_failure_and_a_cancelled_job(data, folder):
    data.get_by_test_id("stRadio").get_by_text("Open data").click()
    path = data.get_by_role("textbox", name="Or a folder")
    path.fill(str(folder / "lost"))
    press(data, "Add")
    expect(data.get_by_role("alert")).to_contain_text("no such folder")
    for events in folder.glob("events/*.json"):
        with editing(events) as content:
            content.clear()
    path.fill(str(folder))
    press(data, "Add")
    expect(data.get_by_role("alert")).to_contain_text("holds no passes", **JOB)
    with store.locked("job-queue"):
        press(data, "Train")
        press(data, "Start training")
        expect(data.get_by_text("Waiting for another job")).to_be_visible()
        press(data, "Cancel")
        expect(data.get_by_text("Cancelled")).to_be_visible()


def test_without_the_extra_its_jobs_are_off_and_the_command_is_shown(page, home, folder):
    folders.add_folder("ours", folder, licensed=True)
    with serving(home, WITHOUT_EXTRA) as url:
        page.goto(f"{url}/data")
        expect(page.get_by_test_id("stCode")).to_contain_text("touchline[train] @")
        for name in ("Train", "Recover strategies"):
            expect(page.get_by_role("button", name=name)).to_be_disabled()
        expect(page.get_by_role("button", name="Score")).to_be_enabled()
