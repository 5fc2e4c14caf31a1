"""The steps in order: from providers' folders to stored models and datasets."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from core import extra, store
from core.data.fixtures import MatchFiles, Season
from core.data.sources import picked
from core.data.statsbomb.folder import framed_seasons
from core.dv.settings import Settings
from core.errors import StoreError, UnknownNameError
from core.folders import as_folder
from core.manifest import Licence, ModelManifest, fingerprint
from core.parallel import cluster
from core.progress import say
from core.scoring import Dataset, score_season

# Raise this when the same files and settings would give another model.
TRAINING_VERSION = 1

type Folder = str | Path


def score(
    source: Folder,
    *,
    name: str | None = None,
    model: str = store.SHIPPED_MODEL,
    only: Sequence[str] = (),
    licensed: bool = False,
    scheduler: str | None = None,
) -> list[Dataset]:
    """Value every decision in a StatsBomb folder or zip, and save each season as a dataset.

    Parameters
    ----------
    name
        The dataset's name, when there is one season. By default it is named after the season.
    only
        The names of the seasons to take. By default, all.
    licensed
        The matches are under the club's own licence, and not StatsBomb's open data.
    scheduler
        The address of a Dask cluster for the work on each match. Its workers need Touchline, and
        the source and the model at the same paths as here.
    """
    folder = as_folder(source)
    seasons = picked(framed_seasons(folder), Path(source), only, name)
    entry = store.models.open(model)
    with cluster(scheduler, folder, entry.path("weights")):
        return [
            score_season(season, saved_as, entry, folder, _licence(season, licensed))
            for saved_as, season in seasons.items()
        ]


def train(
    *sources: Folder,
    name: str = store.OWN_MODEL,
    settings: Settings | None = None,
    only: Sequence[str] = (),
    licensed: bool = False,
    scheduler: str | None = None,
) -> tuple[store.Entry[ModelManifest], list[Dataset]]:
    """Train a model on StatsBomb folders, and score those matches out of fold.

    An interrupted run resumes, and one whose matches and settings have not changed is skipped.
    `only`, `licensed` and `scheduler` are as in `score`. Needs the `train` extra.
    Under torchrun the first process returns, and the others exit when training ends.
    """
    extra.require("train")
    with _torchrun():
        if name == store.SHIPPED_MODEL:
            raise StoreError(f"{name} is the shipped model; choose another name")
        seasons = seasons_in(sources, only)
        with cluster(scheduler, *(folder for folder, _ in seasons)):
            model = fit(name, seasons, settings or Settings(), licensed=licensed)
    with cluster(scheduler, model.path("weights")):
        return model, [
            score_season(season, season.name, model, folder, _licence(season, licensed))
            for folder, season in seasons
        ]


def _torchrun() -> AbstractContextManager[None]:
    if "TORCHELASTIC_RUN_ID" not in os.environ:
        return nullcontext()
    from core.dv.training import ranks

    return ranks.joined()


def fit(
    name: str, seasons: list[tuple[Path, Season]], settings: Settings, *, licensed: bool = False
) -> store.Entry[ModelManifest]:
    """The stored model of this name, trained first unless it is up to date."""
    matches = matches_of(seasons)
    data_print = fingerprint(matches)
    mark = training_fingerprint(data_print, settings)
    checkpoints = store.Checkpoints(mark)
    with store.models.writing(name) as draft, store.locked(f"checkpoints-{mark}"):
        previous = draft.previous
        if (
            previous
            and previous.manifest.fingerprint == mark
            and previous.intact("weights", "team_vaep")
        ):
            say(f"{name} is up to date: its matches and settings have not changed.")
            manifest = previous.manifest
            for part in manifest.files:
                draft.copy(part, previous)
            fold_by_match, decisions, seconds = (
                manifest.fold_by_match,
                manifest.decisions,
                manifest.fold_seconds,
            )
        else:
            from core.dv.training import schedule
            from core.dv.training.corpus import Corpus

            with store.scratch() as scratch:
                corpus = Corpus.read(matches, settings.folds, scratch)
                weights, seconds = schedule.train(corpus, settings, checkpoints)
                draft.add_tensors("weights", weights)
                draft.add_table("team_vaep", corpus.team_vaep())
                fold_by_match, decisions = (
                    corpus.fold_by_match,
                    int(corpus.examples.has_frame.sum()),
                )
        model = draft.commit(
            ModelManifest(
                sources=sorted({str(folder.resolve()) for folder, _ in seasons}),
                licences=sorted({_licence(season, licensed) for _, season in seasons}),
                settings=settings,
                fingerprint=mark,
                datasets=[season.name for _, season in seasons],
                data_fingerprint=data_print,
                fold_by_match=fold_by_match,
                decisions=decisions,
                fold_seconds=round(seconds, 1),
            )
        )
        checkpoints.discard()
    return model


def training_fingerprint(data_fingerprint: str, settings: Settings) -> str:
    return fingerprint(TRAINING_VERSION, data_fingerprint, settings)


def seasons_in(sources: Sequence[Folder], only: Sequence[str]) -> list[tuple[Path, Season]]:
    """Each wanted season with its folder, oldest first."""
    found: dict[str, tuple[Path, Season]] = {}
    for folder in dict.fromkeys(map(as_folder, sources)):
        for season in framed_seasons(folder):
            if season.name in found and (not only or season.name in only):
                raise StoreError(f"{season.name} is in both {found[season.name][0]} and {folder}")
            found[season.name] = folder, season
    if not found:
        raise UnknownNameError("No folder of matches was given")
    if missing := [name for name in only if name not in found]:
        where = ", ".join(map(str, sources))
        raise UnknownNameError(f"{where}: has no {missing[0]}, only {', '.join(found)}")
    wanted = [pair for name, pair in found.items() if not only or name in only]
    return sorted(wanted, key=lambda pair: (pair[1].matches[0].fixture.date, pair[1].name))


def matches_of(seasons: list[tuple[Path, Season]]) -> list[MatchFiles]:
    return [files for _, season in seasons for files in season.matches]


def _licence(season: Season, licensed: bool) -> Licence:
    if season.simulated:
        return Licence.SIMULATED
    return Licence.LICENSED if licensed else Licence.OPEN
