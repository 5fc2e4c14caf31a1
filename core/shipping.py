"""Rebuild `artifacts/`: `python -m core.shipping FOLDER`, with the open data in FOLDER.

Only our own outputs are copied there: weights, counts and sums, and no event or frame.
"""

import shutil
from pathlib import Path

import msgspec
import typer

from core import pipeline, store
from core.datasets import RESULT_PARTS
from core.manifest import Manifest
from core.validating import validate

DATASETS = ("world-cup-2022", "euro-2024")
SOURCE = "StatsBomb open data, https://github.com/hudl/open-data"
# The model is trained in the workspace under this name, so that a second run can reuse it.
DRAFT = f"{store.SHIPPED_MODEL}-draft"


def rebuild(folder: Path) -> None:
    """Train, score and validate in the workspace, then replace the artifacts."""
    model, datasets = pipeline.train(folder, name=DRAFT, only=DATASETS)
    validation = validate(folder, model=DRAFT)
    _ship(store.models, model, store.SHIPPED_MODEL, tuple(model.manifest.files))
    _ship(store.validations, validation, store.SHIPPED_MODEL, tuple(validation.manifest.files))
    for dataset in datasets:
        _ship(store.datasets, dataset, dataset.name, RESULT_PARTS, model=store.SHIPPED_MODEL)


def _ship[M: Manifest](
    shelf: store.Shelf[M], entry: store.Entry[M], name: str, parts: tuple[str, ...], **changes: str
) -> None:
    shutil.rmtree(shelf.folder(store.ARTIFACTS, name), ignore_errors=True)
    with shelf.writing(name, store.ARTIFACTS) as draft:
        for part in parts:
            draft.copy(part, entry)
        draft.commit(msgspec.structs.replace(entry.manifest, sources=[SOURCE], **changes))


if __name__ == "__main__":
    typer.run(rebuild)
