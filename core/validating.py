"""`touchline validate`: measure a stored model, and store the result."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from core import extra, pipeline, store
from core.data.fixtures import Season
from core.errors import DataError
from core.manifest import ModelManifest, ValidationManifest, fingerprint
from core.progress import say

if TYPE_CHECKING:
    import pandas as pd

# Raise this when the same model would get other figures.
VALIDATION_VERSION = 1


def validate(
    *sources: pipeline.Folder, model: str = store.SHIPPED_MODEL, quick: bool = False
) -> store.Entry[ValidationManifest]:
    """Measure a model out of fold, beside baselines, and save the result.

    Parameters
    ----------
    sources
        The folders that the model was trained on. By default, where they were then. Without them,
        the shipped model gives its saved result.
    quick
        Leave out the two comparisons that need more training: the paper's model, and a second seed.
    """
    extra.require("validate")
    entry = store.models.open(model)
    manifest = entry.manifest
    if not sources and entry.shipped:
        names = " and ".join(manifest.datasets)
        say(f"These figures are saved. To measure {model} again, give the folder of {names}.")
        return store.validations.open(model)
    seasons = pipeline.seasons_in(sources or manifest.sources, manifest.datasets)
    if fingerprint(pipeline.matches_of(seasons)) != manifest.data_fingerprint:
        raise DataError(f"{seasons[0][0]}: these are not the matches that {model} was trained on")

    mark = fingerprint(VALIDATION_VERSION, entry.path("weights").name)
    with store.validations.writing(model) as draft:
        saved = draft.previous
        current = saved and saved.manifest.fingerprint == mark and saved.intact("figures")
        if saved and current and (quick or not saved.manifest.quick):
            say(f"The validation of {model} is up to date.")
            return saved
        with store.scratch() as scratch:
            tables, paper_seconds, paper_steps = _measure(entry, seasons, scratch, quick=quick)
        for part, table in tables.items():
            draft.add_table(part, table)
        return draft.commit(
            ValidationManifest(
                sources=manifest.sources,
                licences=manifest.licences,
                settings=manifest.settings,
                fingerprint=mark,
                model_fingerprint=manifest.fingerprint,
                quick=quick,
                paper_seconds=paper_seconds,
                paper_steps=paper_steps,
            )
        )


def paper_checkpoints(manifest: ModelManifest) -> store.Checkpoints:
    """These are kept, since any model of the same matches and folds can be held against them."""
    settings = manifest.settings
    key = pipeline.TRAINING_VERSION, manifest.data_fingerprint, settings.folds, settings.seed
    return store.Checkpoints(fingerprint("paper", key))


def _measure(
    entry: store.Entry[ModelManifest],
    seasons: list[tuple[Path, Season]],
    scratch: Path,
    *,
    quick: bool,
) -> tuple[dict[str, pd.DataFrame], float, int]:
    from core.dv.model import Model
    from core.dv.training import critic, schedule
    from core.dv.training.corpus import Corpus
    from core.models import load_model
    from core.validation import reference, run

    manifest, settings = entry.manifest, entry.manifest.settings
    corpus = Corpus.read(pipeline.matches_of(seasons), settings.folds, scratch)
    paper, second_seed = None, None
    if not quick:
        reseeded = replace(settings, seed=settings.seed + 1)
        checkpoints = store.Checkpoints(
            pipeline.training_fingerprint(manifest.data_fingerprint, reseeded)
        )
        weights, _ = schedule.train(corpus, reseeded, checkpoints)
        second_seed = Model.from_weights("", weights, settings.method, corpus.fold_by_match)
    if not quick and settings.method != "paper":
        seconds = reference.TIME_ALLOWED * manifest.fold_seconds
        paper = reference.train_paper_critic(
            corpus.examples, corpus.rewards(0), settings, seconds, paper_checkpoints(manifest)
        )
    datasets = {m.fixture.match_id: season.name for _, season in seasons for m in season.matches}
    tables = run.measure(corpus, load_model(entry), settings, datasets, paper, second_seed)
    if paper is None:
        return tables, 0.0, 0
    return (
        tables,
        round(float(paper["seconds"])),
        int(paper["rounds"]) * critic.ROUND_STEPS["paper"],
    )
