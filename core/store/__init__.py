"""The only code that knows where and how things are saved."""

from core.store.drawers import Document, Drawer
from core.store.runs import Checkpoints, scratch
from core.store.shelves import (
    ARTIFACTS,
    OWN_MODEL,
    SHIPPED_MODEL,
    Draft,
    Entry,
    Shelf,
    as_parquet,
    check_name,
    datasets,
    models,
    validations,
)
from core.store.workspace import READ_ONLY, home, locked, naming, write_atomically

__all__ = [
    "ARTIFACTS",
    "OWN_MODEL",
    "READ_ONLY",
    "SHIPPED_MODEL",
    "Checkpoints",
    "Document",
    "Draft",
    "Drawer",
    "Entry",
    "Shelf",
    "as_parquet",
    "check_name",
    "datasets",
    "home",
    "locked",
    "models",
    "naming",
    "scratch",
    "validations",
    "write_atomically",
]
