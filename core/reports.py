"""A short PDF on a player or a team."""

import difflib
import io
from collections.abc import Iterable
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from core import datasets, store
from core.analysis import players, zones
from core.analysis.profiles import Profile, everyone
from core.analysis.results import Results
from core.analysis.selection import Selection, minimum_actions
from core.analysis.zoning import POSITIONAL
from core.errors import StoreError, TouchlineError, UnknownNameError
from core.figures import slides
from core.names import folded


def report(
    dataset: str, out: str | Path, *, player: str | None = None, team: str | None = None
) -> None:
    """Write a PDF on one player (by name or id) or one team."""
    path, results = Path(out).expanduser(), datasets.results(dataset)
    if path.suffix.lower() != ".pdf":
        raise StoreError(f"{path}: the name must end in .pdf")
    if player is not None and team is None:
        content = player_report(Profile(results, _find_player(results, player)))
    elif team is not None and player is None:
        content = team_report(results, _find_team(results, team))
    else:
        raise TouchlineError("A report is on either one --player or one --team")
    store.write_atomically(path, content)


def player_report(profile: Profile) -> bytes:
    zone_page = slides.zone_slide(profile.zone_map(), profile.results.notice)
    return _pdf([slides.radar_slide([profile]), zone_page, slides.form_slide(profile)])


def team_report(results: Results, team: str) -> bytes:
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
    return _pdf(pages)


def _pdf(pages: Iterable[Figure]) -> bytes:
    file = io.BytesIO()
    with PdfPages(file, metadata={"Creator": "Touchline"}) as pdf:
        for page in pages:
            pdf.savefig(page)  # type: ignore[no-untyped-call]
    return file.getvalue()


def _find_team(results: Results, typed: str) -> str:
    teams = {folded(team): team for team in results.teams}
    if folded(typed) not in teams:
        closest = difflib.get_close_matches(folded(typed), teams, n=1)
        hint = f" Did you mean {teams[closest[0]]}?" if closest else ""
        raise UnknownNameError(f"{results.title} has no team named {typed!r}.{hint}")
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
