"""Widgets that several pages share."""

import mimetypes
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from core import datasets, store, strategies
from core.analysis.results import Results
from core.exporting import as_csv
from core.names import slug
from core.wording import EXPLAINED, spoken
from dashboard.text import plain

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STILL = {"displayModeBar": False}


def _number(label: str, pattern: str, key: str = "") -> Any:
    return st.column_config.NumberColumn(label, format=pattern, help=EXPLAINED.get(key))


COLUMNS = {
    **{
        name: name.capitalize()
        for name in ("player", "team", "type", "zone", "result", "note", "verdict")
    },
    "position": st.column_config.TextColumn("Position", width=140),
    "rank": _number("#", "%d"),
    "rating": _number("Rating", "%+.3f", "rating"),
    "rating_low": _number("From", "%+.3f", "interval"),
    "rating_high": _number("To", "%+.3f", "interval"),
    "dv_adjusted": _number("Adjusted DV", "%+.3f", "dv_adjusted"),
    "dv": _number("DV", "%+.3f", "dv"),
    "difference": _number("Team's DV gap", "%+.3f"),
    "actions": _number("Actions", "localized"),
    "matches": _number("Matches", "%d"),
    "minutes": _number("Minutes", "%.0f"),
    "age": _number("Age", "%.0f"),
    "market_value": _number("Market value", "compact"),
    "contract_end": _number("Contract ends", "%d"),
    "dv_rank": _number("DV rank", "%d"),
    "final_position": _number("Finished", "%d"),
    "places": _number("Places", "%+d", "places"),
    "goal_value": _number("Goal value", "%+.4f", "goal_value"),
    "xg": _number("xG", "%.2f", "xg"),
    "xg_against": _number("xG against", "%.2f", "xg"),
    "xg_difference": _number("xG difference", "%+.2f", "xg"),
    "vaep": _number("VAEP", "%.2f", "possession_value"),
    "obv": _number("OBV", "%.2f", "possession_value"),
    "pass_completion": _number("Passes completed", "percent"),
}


def choose[T](
    label: str,
    options: Mapping[T, str],
    current: T | None,
    chosen: Callable[[T], None],
    **style: Any,
) -> None:
    """A menu that always shows `current`, however that was arrived at."""
    key = f"choose-{label}"
    st.session_state[key] = current if current in options else None

    def changed() -> None:
        if st.session_state[key] is not None:
            chosen(st.session_state[key])

    st.selectbox(
        label, list(options), format_func=options.__getitem__, key=key, on_change=changed, **style
    )


def in_words(word: str) -> str:
    return spoken(word).capitalize()


def pick_results(*, several: bool) -> Results:
    """The sidebar's choice of datasets, which is kept in the URL and from page to page."""
    labels = {entry.name: datasets.label(entry) for entry in store.datasets.readable()}
    asked = st.query_params.get_all("dataset") or st.session_state.get("chosen", [])
    names = [name for name in asked if name in labels]
    if missing := [name for name in asked if name not in labels]:
        state = "is not on this machine"
        if missing[0] in strategies.shelf.names():
            state = "has no 360 frames, so it has strategy results only: see the Strategy page"
        st.warning(plain(f"{missing[0]} {state}."))
    names = (names or [list(labels)[-1]])[: None if several else 1]

    def pick(chosen: str | list[str]) -> None:
        if chosen:
            st.query_params["dataset"] = chosen

    with st.sidebar:
        if several:
            st.session_state["datasets"] = names
            st.multiselect(
                "Competitions",
                list(labels),
                format_func=labels.__getitem__,
                key="datasets",
                on_change=lambda: pick(st.session_state["datasets"]),
            )
        else:
            choose("Competition", labels, names[0], pick)
    st.session_state["chosen"] = names
    if asked != names or "dataset" not in st.query_params:
        st.query_params["dataset"] = names
    return datasets.results(*names)


def open_profile(player_id: int, *compared_with: int) -> None:
    st.session_state["versus"] = list(map(str, compared_with))
    st.switch_page(
        "views/player.py",
        query_params={"dataset": st.session_state["chosen"], "player": str(player_id)},
    )


def table(rows: pd.DataFrame, columns: list[str], **style: Any) -> Any:
    words = {
        name: rows[name].astype(str).map(in_words, na_action="ignore")
        for name in ("position", "type", "zone")
        if name in rows
    }
    shown = rows.assign(**words).filter(columns)
    return st.dataframe(shown, column_config=COLUMNS, hide_index=True, placeholder="", **style)


def player_table(rows: pd.DataFrame, columns: list[str], key: str) -> None:
    """A table in which a click opens the player."""
    clicked = table(rows, columns, key=key, on_select="rerun", selection_mode="single-cell")
    for row, _ in clicked["selection"]["cells"]:
        if row < len(rows):
            open_profile(rows["player_id"].iloc[row])


def download(name: str, suffix: str, content: Callable[[], bytes], label: str = "") -> None:
    """`content` runs only when the button is pressed."""
    file_name = f"{slug(name)[:80] or 'touchline'}.{suffix}"
    label = label or suffix.upper()
    st.download_button(
        label,
        content,
        file_name,
        mimetypes.guess_file_type(file_name)[0],
        on_click="ignore",
        icon=":material/download:",
    )


def picture_downloads(name: str, figure: Callable[[], Figure]) -> None:
    def drawn(file_format: str) -> bytes:
        from core.figures.output import figure_bytes

        return figure_bytes(figure(), file_format)

    download(name, "png", lambda: drawn("png"))
    download(name, "svg", lambda: drawn("svg"))


def team_report(dataset: str, team: str) -> None:
    def pdf() -> bytes:
        from core.reports import team_pdf

        return team_pdf(dataset, team)

    download(team, "pdf", pdf, "Team report")


def csv_download(name: str, rows: pd.DataFrame, notice: str) -> None:
    download(name, "csv", lambda: as_csv(rows.assign(terms=notice)))


def heading(finding: str, sample: str) -> None:
    st.markdown(f"## {plain(finding)}", anchors=False)
    st.caption(plain(sample))
