"""What is in the workspace and what is shipped."""

from dataclasses import dataclass

from core import store, strategies
from core.manifest import DatasetManifest, ModelManifest, StrategyManifest


@dataclass(frozen=True)
class Catalogue:
    """Each entry has a `name`, a `manifest`, and says whether it is `shipped`."""

    datasets: list[store.Entry[DatasetManifest]]
    models: list[store.Entry[ModelManifest]]
    strategies: list[store.Entry[StrategyManifest]]


def catalogue() -> Catalogue:
    """The datasets, models and strategy results, shipped and own."""
    return Catalogue(
        store.datasets.readable(), store.models.readable(), strategies.shelf.readable()
    )
