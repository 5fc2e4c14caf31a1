"""Rebuild `artifacts/` from the providers' open data, one half at a time.

    python -m core.shipping dv STATSBOMB_FOLDER
    python -m core.shipping strategy WYSCOUT_FOLDER

Only our own outputs are copied there: weights, counts and sums, and no event or frame.
"""

import shutil
from pathlib import Path

import msgspec
import typer

from core import pipeline, store, strategies
from core.datasets import RESULT_PARTS
from core.girl.vocabulary import METHODS
from core.manifest import Manifest
from core.recovering import strategy
from core.validating import validate

DATASETS = ("world-cup-2022", "euro-2024")
LEAGUES = tuple(
    f"{league}-2017-18"
    for league in ("bundesliga", "premier-league", "la-liga", "serie-a", "ligue-1")
)
STATSBOMB = "StatsBomb open data, https://github.com/hudl/open-data"
WYSCOUT = "Wyscout open data, Pappalardo et al., Scientific Data 6:236, 2019"
# The model is trained in the workspace under this name, so that a second run can reuse it.
DRAFT = f"{store.SHIPPED_MODEL}-draft"


app = typer.Typer(add_completion=False)


@app.command("dv")
def rebuild_dv(folder: Path) -> None:
    """Train, score and validate in the workspace, then replace the artifacts."""
    model, datasets = pipeline.train(folder, name=DRAFT, only=DATASETS)
    validation = validate(folder, model=DRAFT)
    _ship(store.models, model, store.SHIPPED_MODEL, tuple(model.manifest.files))
    _ship(store.validations, validation, store.SHIPPED_MODEL, tuple(validation.manifest.files))
    for dataset in datasets:
        _ship(store.datasets, dataset, dataset.name, RESULT_PARTS, model=store.SHIPPED_MODEL)


@app.command("strategy")
def rebuild_strategy(folder: Path) -> None:
    """Recover the five leagues' weights by both methods in the workspace, then ship the tables."""
    parts = (*strategies.SHARED_PARTS, *(p for m in METHODS for p in strategies.parts_of(m)))
    for entry in strategy(folder, method="paper", only=LEAGUES):
        _ship(strategies.shelf, entry, entry.name, parts, sources=[WYSCOUT], method="default")


def _ship[M: Manifest](
    shelf: store.Shelf[M],
    entry: store.Entry[M],
    name: str,
    parts: tuple[str, ...],
    **changes: object,
) -> None:
    shutil.rmtree(shelf.folder(store.ARTIFACTS, name), ignore_errors=True)
    with shelf.writing(name, store.ARTIFACTS) as draft:
        for part in parts:
            draft.copy(part, entry)
        draft.commit(msgspec.structs.replace(entry.manifest, **{"sources": [STATSBOMB]} | changes))


if __name__ == "__main__":
    app()
