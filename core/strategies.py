"""Reading stored strategy results. It needs neither torch nor the matches."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from core import store
from core.errors import UnknownNameError
from core.girl.vocabulary import METHODS, Method
from core.manifest import StrategyManifest

if TYPE_CHECKING:
    from core.analysis.strategy.results import Strategies

type Stored = store.Entry[StrategyManifest]

shelf = store.Shelf("strategy", StrategyManifest, "strategies")
SHARED_PARTS = ("teams", "correlations", "spells", "chances")
BY_METHOD = ("weights", "rewards", "quality")


def parts_of(method: Method) -> tuple[str, ...]:
    return tuple(f"{method}_{part}" for part in BY_METHOD)


def methods_in(entry: Stored) -> tuple[Method, ...]:
    return tuple(method for method in METHODS if all(map(entry.has, parts_of(method))))


def open_strategy(name: str) -> Stored:
    if name in store.datasets.names() and name not in shelf.names():
        raise UnknownNameError(
            f"{name} has no strategy results. They come from its matches: touchline strategy FOLDER"
        )
    return shelf.open(name)


def strategy_results(name: str, method: Method | None = None) -> Strategies:
    """A dataset's strategy tables. `method` is by default the one that was last asked for."""
    entry = open_strategy(name)
    method = method or entry.manifest.method
    if method not in methods_in(entry):
        raise UnknownNameError(
            f"{name} has no weights by the method {method!r}. "
            "The paper's come from: touchline strategy FOLDER --method paper"
        )
    return _results(name, method, entry.folder, tuple(entry.manifest.files.values()))


@lru_cache(maxsize=8)
def _results(name: str, method: Method, folder: Path, files: tuple[str, ...]) -> Strategies:
    from core.analysis.strategy.results import Strategies

    entry = shelf.open(name)
    manifest = entry.manifest
    tables = {part: entry.table(part) for part in SHARED_PARTS}
    tables |= dict(zip(BY_METHOD, map(entry.table, parts_of(method)), strict=True))
    tables["teams"] = tables["teams"].set_index("team")
    place = tables["teams"].index.get_indexer
    tables["weights"] = tables["weights"].sort_values(
        "team", key=place, kind="stable", ignore_index=True
    )
    stand_in = not manifest.market_values
    return Strategies(
        manifest.title, manifest.notice, method, methods_in(entry), stand_in, **tables
    )
