"""A short PDF on a player or a team."""

import difflib
import io
from collections.abc import Iterable
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from core import datasets, store, strategies
from core.analysis import players, zones
from core.analysis.profiles import Profile, everyone
from core.analysis.results import Results
from core.analysis.selection import Selection, minimum_actions
from core.analysis.strategy.results import Strategies
from core.analysis.zoning import POSITIONAL
from core.errors import StoreError, TouchlineError, UnknownNameError
from core.figures import slides, theme
from core.figures.slide import MARGIN, write
from core.figures.strategy import league_slides
from core.figures.strategy import slides as strategy_slides
from core.names import folded

STRATEGY_ONLY = "This dataset has strategy results only: Decision Value needs 360 frames."


def report(
    dataset: str, out: str | Path, *, player: str | None = None, team: str | None = None
) -> None:
    """Write a PDF on one player (by name or id) or one team."""
    path = Path(out).expanduser()
    if path.suffix.lower() != ".pdf":
        raise StoreError(f"{path}: the name must end in .pdf")
    if player is not None and team is None:
        results = datasets.results(dataset)
        content = player_report(Profile(results, _find_player(results, player)))
    elif team is not None and player is None:
        content = team_pdf(dataset, team)
    else:
        raise TouchlineError("A report is on either one --player or one --team")
    store.write_atomically(path, content)


def player_report(profile: Profile) -> bytes:
    zone_page = slides.zone_slide(profile.zone_map(), profile.results.notice)
    return _pdf([slides.radar_slide([profile]), zone_page, slides.form_slide(profile)])


def team_pdf(dataset: str, team: str) -> bytes:
    """The team's decisions and then its strategy, as far as the dataset has each."""
    pages = []
    with_strategy = dataset in strategies.shelf.names()
    if dataset in store.datasets.names() or not with_strategy:
        results = datasets.results(dataset)
        team = _find_team(results.teams, results.title, team)
        pages += _decision_pages(results, team)
    if with_strategy:
        found = strategies.strategy_results(dataset, "default")
        if not pages:
            team = _find_team(found.teams.index, found.title, team)
        if team in found.teams.index:
            pages += _strategy_pages(found, team, alone=not pages)
    return _pdf(pages)


def _strategy_pages(results: Strategies, team: str, *, alone: bool) -> list[Figure]:
    first = strategy_slides.weights_slide(results, team)
    if alone:
        write(first, 1 - MARGIN, 0.975, STRATEGY_ONLY, 8.5, color=theme.MUTED, ha="right")
    return [
        first,
        strategy_slides.scores_slide(results, team),
        league_slides.grid_slide(results, team),
    ]


def _decision_pages(results: Results, team: str) -> list[Figure]:
    sides: tuple[zones.Whose, ...] = ("team", "opponent")
    maps = [
        zones.zone_map(
            zones.zone_table(results.totals, POSITIONAL, by), by, team, team, results.title
        )
        for by in sides
    ]
    pages = [
        slides.table_slide(results, team),
        *(slides.zone_slide(m, results.notice) for m in maps),
    ]
    minimum = minimum_actions(Selection(), results.matches_per_team)
    squad = players.narrowed(players.leaderboard(results, results.totals, minimum), [team])
    if len(squad):
        pages.append(slides.leaderboard_slide(squad, f"{team} · {results.title}", results.notice))
    return pages


def _pdf(pages: Iterable[Figure]) -> bytes:
    file = io.BytesIO()
    with PdfPages(file, metadata={"Creator": "Touchline"}) as pdf:
        for page in pages:
            pdf.savefig(page)
    return file.getvalue()


def _find_team(names: Iterable[str], title: str, typed: str) -> str:
    teams = {folded(team): team for team in names}
    if folded(typed) not in teams:
        closest = difflib.get_close_matches(folded(typed), teams, n=1)
        hint = f" Did you mean {teams[closest[0]]}?" if closest else ""
        raise UnknownNameError(f"{title} has no team named {typed!r}.{hint}")
    return teams[folded(typed)]


def _find_player(results: Results, typed: str) -> int:
    table = everyone(results).reset_index()
    exact = (table["player"].map(folded) == folded(typed)) | (
        table["player_id"].astype(str) == typed
    )
    found = table[exact] if exact.any() else players.narrowed(table, search=typed)
    if len(found) == 1:
        return int(found["player_id"].iloc[0])
    if found.empty:
        raise UnknownNameError(f"{results.title} has no player named {typed!r}")
    options = "; ".join(
        f"{p.player} ({p.team}, id {p.player_id})" for p in found.head(8).itertuples()
    )
    raise UnknownNameError(f"{typed!r} fits {len(found)} players; give one's id: {options}")
