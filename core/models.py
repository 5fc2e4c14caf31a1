"""Stored models, loaded once per process."""

import threading

from core import store
from core.dv.model import CPU, Model
from core.dv.tensors import best_device
from core.errors import StoreError
from core.manifest import ModelManifest

_loaded: dict[tuple[str, bool], tuple[str, Model]] = {}
_loading = threading.Lock()


def load_model(entry: store.Entry[ModelManifest], *, gpu: bool = False) -> Model:
    """The entry's networks. With `gpu` they go to a GPU when there is one."""
    key, weights, manifest = (entry.name, gpu), entry.path("weights"), entry.manifest
    with _loading:
        if key not in _loaded or _loaded[key][0] != weights.name:
            try:
                model = Model.from_weights(
                    entry.name,
                    entry.tensors("weights"),
                    manifest.settings.method,
                    manifest.fold_by_match,
                    best_device() if gpu else CPU,
                )
            except RuntimeError as error:
                raise StoreError(f"{weights}: does not fit this release's networks") from error
            _loaded[key] = weights.name, model
        return _loaded[key][1]
