"""Renaming and deleting datasets and models, so that nothing else is left pointing at them."""

from msgspec.structs import replace

from core import boards, store, strategies
from core.errors import StoreError

# One name can have both values and strategy results.
_DATASET_SHELVES = (store.datasets, strategies.shelf)


def rename_dataset(name: str, new: str) -> None:
    shelves = [shelf for shelf in _DATASET_SHELVES if shelf.owns(name)] or [store.datasets]
    for shelf in _DATASET_SHELVES:
        shelf.require_free(new)
    for shelf in shelves:
        shelf.copy(name, new)
    delete_dataset(name)


def delete_dataset(name: str) -> None:
    """The provider's files stay."""
    for shelf in [shelf for shelf in _DATASET_SHELVES if shelf.owns(name)] or [store.datasets]:
        shelf.delete(name)


def rename_model(name: str, new: str) -> None:
    """Its datasets, validation and saved boards follow. The old name goes last."""
    store.models.copy(name, new)
    if store.validations.owns(name):
        store.validations.copy(name, new)
    for dataset in valued_by(name):
        with store.datasets.writing(dataset) as draft:
            if previous := draft.previous:
                draft.files |= previous.manifest.files
                draft.commit(replace(previous.manifest, model=new))
    boards.change_model(name, new)
    delete_model(name)


def delete_model(name: str) -> None:
    """Saved boards that it valued pass to the shipped model."""
    if store.models.owns(name) and (users := valued_by(name)):
        raise StoreError(
            f"{name} values {', '.join(users)}. Delete those, or score them with another model"
        )
    store.models.delete(name)
    boards.change_model(name, None)
    if store.validations.owns(name):
        store.validations.delete(name)


def valued_by(model: str) -> list[str]:
    return [each.name for each in store.datasets.readable() if each.manifest.model == model]
