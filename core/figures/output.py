"""Figures as files."""

import io
from collections.abc import Iterable
from pathlib import Path

from matplotlib.figure import Figure

from core import store
from core.errors import StoreError

DOTS_PER_INCH = 300
FORMATS = ("png", "svg")


def figure_bytes(figure: Figure, file_format: str) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=file_format, dpi=DOTS_PER_INCH)
    return file.getvalue()


def save_figures(figures: Iterable[Figure], path: Path, count: int) -> None:
    """Save one figure at `path`, or several as NAME-1, NAME-2 and so on."""
    file_format = path.suffix.lower().removeprefix(".")
    if file_format not in FORMATS:
        raise StoreError(f"{path}: the name must end in .png or .svg")
    for number, figure in enumerate(figures, 1):
        named = path if count == 1 else path.with_stem(f"{path.stem}-{number}")
        store.write_atomically(named, figure_bytes(figure, file_format))
