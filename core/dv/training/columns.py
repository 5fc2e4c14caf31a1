"""Arrays that grow on disk, and are read from there only where they are looked at."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from core.pitch import Array


@dataclass(frozen=True)
class Columns:
    """Named arrays in a folder. This object is small, so other processes can be handed it."""

    folder: Path
    row_types: dict[str, np.dtype] = field(default_factory=dict)

    def append(self, **arrays: Array) -> None:
        for name, array in arrays.items():
            row_type = self.row_types.setdefault(name, np.dtype((array.dtype, array.shape[1:])))
            with (self.folder / name).open("ab") as file:
                file.write(array.astype(row_type.base, casting="safe").tobytes())

    def __getitem__(self, name: str) -> Array:
        return np.asarray(np.memmap(self.folder / name, self.row_types[name], "r"))
