"""Touchline's Python API. docs/reference.md shows each function at work.

Names are imported on first use, so that `import core` does not wait for torch or pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from core.analysis.strategy.matchday import MatchDay as MatchDay
    from core.datasets import results as results
    from core.dv.board import Action as Action
    from core.dv.board import Board as Board
    from core.dv.board import Player as Player
    from core.dv.boardfile import read_boards as read_boards
    from core.dv.settings import Settings as Settings
    from core.errors import TouchlineError as TouchlineError
    from core.exporting import export as export
    from core.exporting import table as table
    from core.fetching import fetch as fetch
    from core.fetching import open_datasets as open_datasets
    from core.figures.board import board_figure as board_figure
    from core.figures.slides import leaderboard_slide as leaderboard_slide
    from core.figures.slides import radar_slide as radar_slide
    from core.figures.slides import table_slide as table_slide
    from core.figures.slides import zone_slide as zone_slide
    from core.figures.strategy.slides import match_day_slide as match_day_slide
    from core.figures.strategy.slides import scores_slide as scores_slide
    from core.figures.strategy.slides import weights_slide as weights_slide
    from core.listing import catalogue as catalogue
    from core.pipeline import score as score
    from core.pipeline import train as train
    from core.recovering import strategy as strategy
    from core.reports import report as report
    from core.strategies import strategy_results as strategy_results
    from core.tidying import delete_dataset as delete_dataset
    from core.tidying import delete_model as delete_model
    from core.tidying import rename_dataset as rename_dataset
    from core.tidying import rename_model as rename_model
    from core.validating import validate as validate
    from core.valuing import value as value
    from core.valuing import value_all as value_all

_HOMES = {
    "listing": ["catalogue"],
    "dv.board": ["Action", "Board", "Player"],
    "dv.boardfile": ["read_boards"],
    "dv.settings": ["Settings"],
    "errors": ["TouchlineError"],
    "exporting": ["export", "table"],
    "figures.board": ["board_figure"],
    "figures.slides": ["leaderboard_slide", "radar_slide", "table_slide", "zone_slide"],
    "figures.strategy.slides": ["match_day_slide", "scores_slide", "weights_slide"],
    "analysis.strategy.matchday": ["MatchDay"],
    "recovering": ["strategy"],
    "strategies": ["strategy_results"],
    "reports": ["report"],
    "datasets": ["results"],
    "pipeline": ["score", "train"],
    "fetching": ["fetch", "open_datasets"],
    "tidying": ["delete_dataset", "delete_model", "rename_dataset", "rename_model"],
    "validating": ["validate"],
    "valuing": ["value", "value_all"],
}


def __dir__() -> list[str]:
    return [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"core.{module}"), name)
    raise AttributeError(f"module 'core' has no attribute {name!r}")
