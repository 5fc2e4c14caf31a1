import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import core
from tests.dashboard.driver import choose, download

BUNDESLIGA = "bundesliga-2017-18"


@pytest.fixture
def results(home):
    return core.strategy_results(BUNDESLIGA)


def title(page):
    return page.get_by_role("heading", level=2)


def buttons(page, key):
    """The row of downloads with this key, in the form that `download` takes."""
    row = page.locator(f".st-key-{key}")
    row.expect_download = page.expect_download
    return row


def test_a_team_then_two_then_the_papers_weights(page, fresh_url, results):
    page.goto(f"{fresh_url}/strategy")
    expect(title(page)).to_contain_text("Bayern München attack more")
    expect(page.get_by_text("Attacks more at home, as most teams do")).to_be_visible()
    expect(page.get_by_text("Player (stand-in)")).to_be_visible()
    expect(page.get_by_text("Pappalardo")).to_be_attached()

    choose(page, "Compare with", "Köln")
    expect(title(page)).to_contain_text("Bayern München and Köln")
    bars = buttons(page, "bars")
    rows = pd.read_csv(io.BytesIO(download(bars, "CSV")))
    assert rows["weight"].tolist()[6:] == pytest.approx(results.of("Köln")["weight"].tolist())
    assert download(bars, "PNG").startswith(b"\x89PNG")
    assert download(page, "Team report").startswith(b"%PDF")

    page.get_by_text("The paper's", exact=True).click()
    expect(title(page)).to_contain_text("by the paper's method")
    page.reload()
    expect(title(page)).to_have_text("Bayern München and Köln, by the paper's method")

    choose(page, "Competition", "Serie A")
    expect(title(page)).to_have_text("Juventus, by the paper's method")


def test_match_day_follows_the_score_and_the_venue(page, fresh_url, results):
    page.goto(f"{fresh_url}/strategy?league={BUNDESLIGA}&show=Match day&team=Köln&minute=80")
    choose(page, "Opponent", "Freiburg")
    choose(page, "Score", "A goal down")
    page.get_by_text("Away", exact=True).click()
    moment = core.MatchDay(results, "Köln", "Freiburg", "away", -1, 80)
    expect(page.get_by_text(moment.situation)).to_be_visible()
    expect(title(page)).to_have_text(moment.finding)
    rows = pd.read_csv(io.BytesIO(download(page, "CSV")))
    assert rows["count"].tolist() == moment.table["count"].tolist()
    assert b"<svg" in download(page, "SVG")


def test_the_league_on_a_tablet(page, fresh_url):
    page.set_viewport_size({"width": 820, "height": 1100})
    page.goto(f"{fresh_url}/strategy?league=no-such-league&show=The league")
    expect(page.get_by_text("no strategy results for")).to_be_visible()
    expect(title(page)).to_have_text(re.compile("The paper's claim"))
    expect(page.locator(".js-plotly-plot")).to_have_count(5)
    grid = pd.read_csv(io.BytesIO(download(buttons(page, "weights"), "CSV")))
    assert grid["team"].iloc[[0, -1]].tolist() == ["Bayern München", "Köln"]
    assert b"Pappalardo" in download(buttons(page, "rewards"), "SVG")
