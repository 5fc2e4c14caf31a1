"""A provider's names stay text, wherever they are shown or saved."""

import io

import pandas as pd
import pytest
from kloppy import sportscode
from playwright.sync_api import expect

import core
from core.figures.output import figure_bytes
from tests.dashboard.driver import BoardPage, download, serving
from tests.support import SIMULATED

NAME = "=<b>x</b> $_^$ ![i](http://localhost/i) ../../ :red[&amp;]"
PAGES = {
    "/leaderboards": "Rating, with its",
    "/player": "Would he fit?",
    "/tables": "Rank by mean DV",
    "/zones": "no arrow",
}


@pytest.fixture
def url(folder, home):
    for path in folder.rglob("*.json"):
        text = path.read_text().replace("Simulated 0", f"{NAME} 0")
        path.write_text(text.replace("Simulated League", NAME))
    core.score(folder, name=SIMULATED)
    with serving(home) as address:
        yield address


def test_on_every_page_and_in_every_file(page, url, tmp_path):
    main = page.get_by_test_id("stMain")
    for path, last in PAGES.items():
        page.goto(f"{url}{path}?dataset={SIMULATED}")
        expect(page.get_by_text(last).first).to_be_attached()
        assert NAME in main.text_content().replace("\u2060", "")
        assert main.locator("img, a[href*=localhost], .katex, b").count() == 0
        if path == "/leaderboards":
            expect(page.locator(".ytick").first).to_contain_text(NAME)
    with page.expect_download() as started:
        page.get_by_role("button", name="Team report").click()
    assert started.value.suggested_filename.replace("-", "").removesuffix(".pdf").isalnum()
    assert started.value.path().read_bytes().startswith(b"%PDF")
    assert pd.read_csv(io.BytesIO(download(page, "CSV")))["team"][0] == f"'{NAME} 01"

    BoardPage(page, url)
    expect(page.locator(".own-name")).to_contain_text(NAME)
    assert b"$_^$" in download(page, "SVG")
    page.get_by_role("button", name="Video clips").click()
    clips = sportscode.load(io.BytesIO(download(page, "Sportscode XML")))
    assert clips.codes[0].labels["Team"].startswith(NAME)

    player = core.table(SIMULATED, "players")["player_id"][0]
    core.report(SIMULATED, tmp_path / "player.pdf", player=str(player))
    assert b"$_^$" in figure_bytes(core.table_slide(core.results(SIMULATED)), "svg")
