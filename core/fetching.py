"""`touchline fetch`: download an open dataset into the workspace."""

import difflib
from pathlib import Path

from core import folders, store
from core.data import publishers
from core.data.publishers import WYSCOUT, OpenDataset
from core.data.sources import find_sources
from core.errors import UnknownNameError
from core.names import slug
from core.progress import say


def open_datasets() -> list[OpenDataset]:
    """What can be fetched. StatsBomb's part comes from its own index, so it needs the network."""
    return [*publishers.statsbomb_datasets(), *WYSCOUT]


def fetch(name: str) -> Path:
    """Download an open dataset, or whatever is new or missing in it. Returns its folder."""
    dataset = next((each for each in WYSCOUT if each.name == name), None) or _look_up(name)
    say(dataset.terms)
    with folders.filling(name, licensed=False) as folder, store.locked("downloads"):
        publishers.fetch_into(dataset, folder, store.home() / "downloads")
        find_sources(folder)
    return folder


def _look_up(name: str) -> OpenDataset:
    datasets = {each.name: each for each in open_datasets()}
    if name not in datasets:
        closest = difflib.get_close_matches(slug(name), datasets, n=1)
        hint = f"Did you mean {closest[0]}?" if closest else "`touchline fetch` lists them."
        raise UnknownNameError(f"There is no open dataset named {name!r}. {hint}")
    return datasets[name]
