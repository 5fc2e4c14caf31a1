"""The jobs that the Data page starts, as command lines."""

from collections.abc import Sequence

from core import extra, jobs, store, strategies
from core.data.fixtures import Season
from core.data.publishers import OpenDataset
from core.data.sources import Source, find_sources
from core.data.statsbomb.folder import framed_seasons
from core.folders import MatchFolder
from core.manifest import DatasetManifest, StrategyManifest


def download(dataset: OpenDataset) -> jobs.Job:
    """Fetch it, and then do what this install can with it."""
    place = [str(MatchFolder(name=dataset.name, licensed=False).path), f"--name={dataset.name}"]
    steps = [["fetch", dataset.name]]
    if dataset.frames:
        steps.append(["score", *place])
    elif extra.installed():
        steps.append(["strategy", *place])
    return jobs.start(f"Download {dataset.title}", *steps)


def score(folder: MatchFolder, model: str) -> jobs.Job:
    steps = _by_season("score", folder, framed_seasons(folder.path), store.datasets)
    return jobs.start(f"Score {folder.name}", *([*step, f"--model={model}"] for step in steps))


def recover_strategies(folder: MatchFolder) -> jobs.Job:
    extra.require("strategy")
    steps = _by_season("strategy", folder, find_sources(folder.path), strategies.shelf)
    return jobs.start(f"Recover strategies from {folder.name}", *steps)


def train(folders: Sequence[MatchFolder], model: str) -> jobs.Job:
    extra.require("train")
    step = ["train", *(str(each.path) for each in folders), f"--name={store.check_name(model)}"]
    licensed = all(each.licensed for each in folders)
    return jobs.start(f"Train {model}", step + ["--licensed"] * licensed)


def usual_model(folder: MatchFolder) -> str:
    """The model that last scored these matches."""
    models = (each.manifest.model for each in _made_from(folder, store.datasets))
    return next(models, store.SHIPPED_MODEL)


def _by_season[M: (DatasetManifest, StrategyManifest)](
    command: str, folder: MatchFolder, seasons: Sequence[Season | Source], shelf: store.Shelf[M]
) -> list[list[str]]:
    """A season that was saved before is brought up to date under the name that it has now."""
    names = {each.manifest.title: each.name for each in _made_from(folder, shelf)}
    start: list[str] = [command, str(folder.path), *["--licensed"] * folder.licensed]
    return [
        [*start, f"--only={season.name}", f"--name={names.get(season.title, season.name)}"]
        for season in seasons
    ]


def _made_from[M: (DatasetManifest, StrategyManifest)](
    folder: MatchFolder, shelf: store.Shelf[M]
) -> list[store.Entry[M]]:
    source = [str(folder.path.resolve())]
    return [each for each in shelf.readable() if each.manifest.sources == source]
