"""Four people's jobs from start to finish, each in an empty workspace, as the README has them.

`TOUCHLINE_TEST_PYTHON` names the Python of another install to do them with.
"""

import io
import os
import re
import subprocess
import sys

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.dashboard.driver import BoardPage, choose, download, press, serving
from tests.publisher import publishing
from tests.support import examples

PYTHON = os.environ.get("TOUCHLINE_TEST_PYTHON", sys.executable)
SLIDE = (3840, 2160)


@pytest.fixture
def app(page, home, tmp_path, real_folder):
    with publishing(real_folder), serving(home, [PYTHON, "-m", "core"], cwd=tmp_path) as url:
        page.goto(url)
        yield page


def visit(app, name):
    app.get_by_role("link", name=name, exact=True).click()
    expect(app).to_have_title(re.compile(name))


def test_a_coach(app, tmp_path):
    visit(app, "Data")
    app.get_by_role("tab", name="Open data").click()
    press(app, "List the open datasets")
    choose(app, "Dataset", "World Cup 2022")
    app.get_by_text("I accept these terms").click()
    press(app, "Download")
    expect(app.get_by_text("Done", exact=True)).to_be_visible(timeout=240_000)

    visit(app, "Tactics board")
    expect(app.get_by_role("heading")).to_contain_text("Argentina 3-3 France")
    app.get_by_role("radio", name="Missed").click()
    board = BoardPage(app)
    expect(board.rows).to_have_count(2)
    assert list(board.shown()) == ["A", "Played"]

    frame = board.exported()
    for target in ((frame["ball"][0] - 12, 20), (frame["ball"][0] - 12, 48)):
        board.drag(frame["ball"], target)
    expect(board.rows).to_have_count(4)
    before, target = board.shown(), board.exported()["actions"][2]["to"]
    defender = next(p for p in frame["players"] if p["side"] == "opponent" and not p.get("keeper"))
    board.drag(defender["at"], [(a + b) / 2 for a, b in zip(frame["ball"], target, strict=True)])
    expect(app.get_by_text("Edited frame")).to_be_visible()
    assert float(board.shown()["B"][0]) < float(before["B"][0])
    picture = Image.open(io.BytesIO(download(app, "PNG")))
    assert picture.size == SLIDE
    picture.save(tmp_path / "slide.png")
    app.screenshot(path=tmp_path / "board.png")


def test_a_scout(app, tmp_path):
    visit(app, "Leaderboards")
    for position in ("Defensive", "Central", "Attacking"):
        choose(app, "Position", f"{position} midfielder")
        app.keyboard.press("Escape")
        expect(app).to_have_url(re.compile(position))
    choose(app, "Action", "Pass")
    app.keyboard.press("Escape")
    app.get_by_role("radio", name="Under pressure").click()
    expect(app.get_by_text("Midfielders, passes, under pressure ·")).to_be_visible()
    title = app.get_by_role("heading", level=2)
    expect(title).to_have_text(re.compile(r"leads, but \w+ of the other \d+ could be as good"))
    leaders = pd.read_csv(io.BytesIO(download(app, "CSV"))).head(3)
    assert (leaders["rating_low"] < leaders["rating"]).all()

    app.get_by_role("button", name="Compare").click()
    app.screenshot(path=tmp_path / "leaderboard.png")
    press(app, "Show them side by side")
    expect(title).to_contain_text(f"{leaders['player'][0]}'s strongest suit")
    expect(app.locator(".legendtext")).to_have_text(leaders["player"].tolist())
    app.get_by_role("textbox", name="Your note").fill("Calm when pressed")
    press(app, "Save to the shortlist")
    expect(app.get_by_text("On your shortlist")).to_be_visible()
    assert download(app, "PDF report").startswith(b"%PDF")
    app.screenshot(path=tmp_path / "profile.png")

    visit(app, "Shortlist")
    expect(app.get_by_text("change his note")).to_be_visible()
    sent = pd.read_csv(io.BytesIO(download(app, "CSV")))
    assert sent[["player", "note"]].to_numpy().tolist() == [
        [leaders["player"][0], "Calm when pressed"]
    ]


def test_an_analyst(app, tmp_path):
    visit(app, "Zones")
    choose(app, "Team", "Costa Rica")
    title = app.get_by_role("heading", level=2)
    expect(title).to_contain_text(re.compile("Costa Rica.*furthest behind"))
    zone = title.inner_text().split(" in the ")[1]
    expect(app.get_by_role("heading", name=f"Best in the {zone}")).to_be_visible()
    picture = Image.open(io.BytesIO(download(app, "PNG")))
    assert picture.size == SLIDE
    picture.save(tmp_path / "slide.png")
    assert all(text in download(app, "SVG").decode() for text in ("Best in the", " over "))

    visit(app, "Strategy")
    app.get_by_text("Match day", exact=True).click()
    expect(app.get_by_role("combobox", name="Opponent")).to_be_visible()
    choose(app, "Team", "Köln")
    expect(title).to_contain_text("Köln")
    choose(app, "Score", "A goal down")
    app.get_by_text("Away", exact=True).click()
    expect(app.get_by_text(re.compile("away.*a goal down", re.IGNORECASE)).first).to_be_visible()
    endings = pd.read_csv(io.BytesIO(download(app, "CSV")))
    assert (set(endings["team"]), set(endings["venue"])) == ({"Köln"}, {"away"})
    assert endings["count"].sum() > 0
    app.screenshot(path=tmp_path / "match-day.png")


def test_a_data_scientist(home, real_folder, tmp_path):
    (script,) = examples("reference.md", "python")
    assert len(script.splitlines()) <= 10
    (tmp_path / "board.json").write_text(examples("reference.md", "json")[0])
    (tmp_path / "job.py").write_text(script.replace('"matches"', 'core.fetch("euro-2024")'))
    with publishing(real_folder):
        done = subprocess.run([PYTHON, "job.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Name: dv_adjusted" in done.stdout
    assert Image.open(tmp_path / "board.png").width > 1000
