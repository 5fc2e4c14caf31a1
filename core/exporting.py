"""Tables as files that open correctly elsewhere."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from core import datasets, store, strategies
from core.analysis import players, teams, zones
from core.analysis.strategy import sentences
from core.analysis.zoning import GRID
from core.errors import StoreError, UnknownNameError
from core.girl.vocabulary import Method

# A spreadsheet runs a cell that starts with one of these.
FORMULA = r"^(?=\s*[=+\-@]|[\t\r])"


def _players(dataset: str) -> pd.DataFrame:
    results = datasets.results(dataset)
    return players.leaderboard(results, results.totals)


def _zones(dataset: str) -> pd.DataFrame:
    rows = zones.zone_table(datasets.results(dataset).totals, GRID).sort_values(["team", "number"])
    leading = ["team", "zone", "actions", "dv", "difference", "low", "high", "verdict"]
    return rows[[*leading, *GRID.zones.columns.drop("zone")]].reset_index(drop=True)


def _weights(dataset: str, method: Method | None) -> pd.DataFrame:
    results = strategies.strategy_results(dataset, method)
    return sentences.weight_rows(results, results.teams.index)


WEIGHT_TABLES: dict[str, Method | None] = {"weights": None, "paper-weights": "paper"}
TABLES: dict[str, Callable[[str], pd.DataFrame]] = {
    "decisions": datasets.decisions,
    "players": _players,
    "teams": lambda dataset: teams.team_table(datasets.results(dataset)),
    "zones": _zones,
    **{name: partial(_weights, method=method) for name, method in WEIGHT_TABLES.items()},
}


def table(dataset: str, name: str) -> pd.DataFrame:
    """One of a dataset's `TABLES`."""
    if name not in TABLES:
        raise UnknownNameError(f"There is no table named {name!r}. There is: {', '.join(TABLES)}")
    return TABLES[name](dataset)


def export(dataset: str, name: str, out: str | Path) -> int:
    """Write a table as CSV or Parquet, with the data's terms in a last column. Returns its rows."""
    path = Path(out).expanduser()
    writers = {".csv": as_csv, ".parquet": as_parquet}
    if path.suffix.lower() not in writers:
        raise StoreError(f"{path}: the name must end in .csv or .parquet")
    shelf = strategies.shelf if name in WEIGHT_TABLES else store.datasets
    rows = table(dataset, name).assign(terms=shelf.open(dataset).manifest.notice)
    store.write_atomically(path, writers[path.suffix.lower()](rows))
    return len(rows)


def as_csv(rows: pd.DataFrame) -> bytes:
    """With a byte-order mark, for Excel to read accents, and with no cell that is a formula."""
    texts = rows.select_dtypes(["str", "object", "category"]).astype(str).astype(object)
    safe = rows.assign(
        **{name: texts[name].str.replace(FORMULA, "'", regex=True) for name in texts}
    )
    header = rows.columns.astype(object).str.replace(FORMULA, "'", regex=True)
    return str(safe.to_csv(index=False, header=header.tolist())).encode("utf-8-sig")


def as_parquet(rows: pd.DataFrame) -> bytes:
    return bytes(rows.to_parquet(index=False))
