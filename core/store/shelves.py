"""Datasets, models and other results.

Each is a folder with a `manifest.json` that names its files. Files are named after their content
and never change, so replacing the manifest is the one step that makes a write count.
"""

import difflib
import io
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from core.errors import StoreError, UnknownNameError
from core.manifest import DatasetManifest, Manifest, ModelManifest, ValidationManifest
from core.names import slug
from core.store.workspace import (
    DamagedError,
    digest,
    home,
    locked,
    naming,
    read_json,
    readable,
    write_atomically,
    write_json,
)

if TYPE_CHECKING:
    import pandas as pd
    from torch import Tensor

    from core.pitch import Array

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the artifacts inside the package, and a checkout beside it.
ARTIFACTS = (_PACKAGE if (_PACKAGE / "artifacts").exists() else _PACKAGE.parent) / "artifacts"
SHIPPED_MODEL = "open-360"
OWN_MODEL = "my-model"
MANIFEST = "manifest.json"
LONGEST_NAME = 80


def check_name(name: str) -> str:
    """Refuse a name that is not lower case with hyphens, which also keeps it inside its folder."""
    if not name or name != slug(name) or len(name) > LONGEST_NAME:
        suggestion = slug(name)[:LONGEST_NAME].strip("-") or "my-club"
        raise StoreError(
            f"{name!r} cannot be a name: use up to {LONGEST_NAME} lower-case letters, digits "
            f"and hyphens, such as {suggestion!r}"
        )
    return name


def as_parquet(table: pd.DataFrame, **matrices: Array) -> bytes:
    """Each matrix becomes one more column, whose cells are its rows."""
    import pyarrow as pa
    from pyarrow import parquet

    columns, file = pa.Table.from_pandas(table, preserve_index=False, nthreads=1), io.BytesIO()
    # Measurements seldom repeat, so a dictionary of them would only take time.
    repeating = [each.name for each in columns.schema if not pa.types.is_floating(each.type)]
    for name, matrix in matrices.items():
        starts = pa.arange(0, matrix.size + 1, matrix.shape[1]).cast(pa.int32())
        columns = columns.append_column(name, pa.ListArray.from_arrays(starts, matrix.ravel()))
    parquet.write_table(columns, file, compression="zstd", use_dictionary=repeating)
    return file.getvalue()


@dataclass(frozen=True)
class Entry[M: Manifest]:
    """A stored dataset or model, as it was when it was opened."""

    name: str
    folder: Path
    manifest: M

    @property
    def shipped(self) -> bool:
        return self.folder.is_relative_to(ARTIFACTS)

    def has(self, part: str) -> bool:
        return part in self.manifest.files

    def path(self, part: str) -> Path:
        if not self.has(part):
            raise StoreError(f"{self.folder / MANIFEST}: damaged, it lists no {part}")
        return self.folder / Path(self.manifest.files[part]).name

    def read(self, part: str) -> bytes:
        path = self.path(part)
        with naming(path):
            content = path.read_bytes()
        if not path.stem.endswith(digest(content)):
            raise StoreError(f"{path}: damaged; run the command that made {self.name} again")
        return content

    def intact(self, *parts: str) -> bool:
        """Whether these parts can be read."""
        try:
            return all(self.has(part) and self.read(part) for part in parts)
        except StoreError:
            return False

    def table(self, part: str) -> pd.DataFrame:
        import pandas as pd
        import pyarrow as pa

        return pd.read_parquet(pa.BufferReader(self.read(part)))

    def tensors(self, part: str) -> dict[str, Tensor]:
        from safetensors import SafetensorError
        from safetensors.torch import load

        try:
            return load(self.read(part))
        except SafetensorError as error:
            raise StoreError(f"{self.path(part)}: not a safetensors file") from error


@dataclass
class Draft[M: Manifest]:
    """The next state of an entry. Nobody sees it before `commit`."""

    name: str
    folder: Path
    previous: Entry[M] | None
    files: dict[str, str] = field(default_factory=dict)

    def add(self, part: str, suffix: str, content: bytes) -> None:
        self.files[part] = f"{part}-{digest(content)}{suffix}"
        write_atomically(self.folder / self.files[part], content)

    def add_table(self, part: str, table: pd.DataFrame) -> None:
        self.add(part, ".parquet", as_parquet(table))

    def joined(self, parts: Iterable[str], columns: list[str]) -> pd.DataFrame:
        """Some columns of tables that this draft already has, one below the other."""
        from pyarrow import parquet

        paths = [self.folder / self.files[part] for part in parts]
        return parquet.read_table(paths, columns=columns, partitioning=None).to_pandas()

    def add_tensors(self, part: str, tensors: dict[str, Tensor]) -> None:
        from safetensors.torch import save

        self.add(part, ".safetensors", save(tensors))

    def copy(self, part: str, source: Entry[M]) -> None:
        if source.folder == self.folder:
            self.files[part] = source.path(part).name
        else:
            self.add(part, source.path(part).suffix, source.read(part))

    def commit(self, manifest: M) -> Entry[M]:
        manifest = msgspec.structs.replace(manifest, files=self.files)
        write_json(self.folder / MANIFEST, manifest)
        # The previous files stay for one more write, since a reader may be part-way through them.
        wanted = {MANIFEST, *self.files.values()}
        wanted |= set(self.previous.manifest.files.values()) if self.previous else set()
        for path in self.folder.iterdir():
            if path.name not in wanted and path.suffix in {".parquet", ".safetensors", ".partial"}:
                path.unlink()
        return Entry(self.name, self.folder, manifest)


@dataclass(frozen=True)
class Shelf[M: Manifest]:
    """All entries of one kind. The workspace's hide shipped ones of the same name."""

    kind: str
    manifest_type: type[M]
    plural: str = ""

    def names(self) -> list[str]:
        shelves = (self.folder(root, "") for root in (home(), ARTIFACTS))
        return sorted({p.parent.name for shelf in shelves for p in shelf.glob(f"*/{MANIFEST}")})

    def readable(self) -> list[Entry[M]]:
        return list(readable(self.names(), self.open))

    def open(self, name: str) -> Entry[M]:
        if name not in (names := self.names()):
            closest = difflib.get_close_matches(slug(name), names, n=1)
            hint = f"Did you mean {closest[0]}?" if closest else f"Choose from {', '.join(names)}"
            raise UnknownNameError(f"There is no {self.kind} named {name!r}. {hint * bool(names)}")
        own = self.folder(home(), name)
        return self._read(own if (own / MANIFEST).exists() else self.folder(ARTIFACTS, name))

    @contextmanager
    def writing(self, name: str, root: Path | None = None) -> Iterator[Draft[M]]:
        """Start a new state of an entry. A second writer waits for the first."""
        folder = self.folder(root or home(), check_name(name))
        with locked(f"{self.kind}-{name}"):
            previous = None
            if (folder / MANIFEST).exists():
                with suppress(DamagedError):
                    previous = self._read(folder)
            yield Draft(name, folder, previous)

    def owns(self, name: str) -> bool:
        """Whether the workspace has it, and not only the shipped artifacts."""
        return (self.folder(home(), check_name(name)) / MANIFEST).exists()

    def require_free(self, name: str) -> None:
        if check_name(name) in self.names():
            raise StoreError(f"The name {name} is taken")

    def copy(self, name: str, new: str) -> None:
        with self._holding(name) as entry, self.writing(new) as draft:
            self.require_free(new)
            for part in entry.manifest.files:
                draft.copy(part, entry)
            draft.commit(entry.manifest)

    def delete(self, name: str) -> None:
        with self._holding(name) as entry, naming(entry.folder):
            (entry.folder / MANIFEST).unlink()
            shutil.rmtree(entry.folder)

    @contextmanager
    def _holding(self, name: str) -> Iterator[Entry[M]]:
        with locked(f"{self.kind}-{check_name(name)}", wait=False):
            if (entry := self.open(name)).shipped:
                raise StoreError(f"{name} comes with Touchline, and cannot be changed")
            yield entry

    def folder(self, root: Path, name: str) -> Path:
        return root / (self.plural or f"{self.kind}s") / name

    def _read(self, folder: Path) -> Entry[M]:
        return Entry(folder.name, folder, read_json(folder / MANIFEST, self.manifest_type))


datasets = Shelf("dataset", DatasetManifest)
models = Shelf("model", ModelManifest)
validations = Shelf("validation", ValidationManifest)
