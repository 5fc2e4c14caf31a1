"""What is in the workspace and what is shipped."""

from dataclasses import dataclass

from core import store
from core.manifest import DatasetManifest, ModelManifest


@dataclass(frozen=True)
class Catalogue:
    """Each entry has a `name`, a `manifest`, and says whether it is `shipped`."""

    datasets: list[store.Entry[DatasetManifest]]
    models: list[store.Entry[ModelManifest]]


def catalogue() -> Catalogue:
    """The datasets and models, shipped and own."""
    return Catalogue(store.datasets.readable(), store.models.readable())
