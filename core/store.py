"""The only code that knows where and how things are saved.

A dataset or model is a folder with a `manifest.json` that names its files. Files are named after
their content and never change, so replacing the manifest is the one step that makes a write count.
"""

import difflib
import hashlib
import io
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from core.errors import StoreError, UnknownNameError
from core.manifest import (
    FORMAT_VERSION,
    DatasetManifest,
    Manifest,
    ModelManifest,
    ValidationManifest,
)
from core.names import slug
from core.progress import say

if TYPE_CHECKING:
    import pandas as pd
    from torch import Tensor

    from core.pitch import Array

_PACKAGE = Path(__file__).parent
# A wheel carries the artifacts inside the package, and a checkout beside it.
ARTIFACTS = (_PACKAGE if (_PACKAGE / "artifacts").exists() else _PACKAGE.parent) / "artifacts"
SHIPPED_MODEL = "open-360"
OWN_MODEL = "my-model"
MANIFEST = "manifest.json"
LONGEST_NAME = 80
# While this environment variable is set, nothing in the workspace can be changed.
READ_ONLY = "TOUCHLINE_READ_ONLY"


def home() -> Path:
    """The workspace: `TOUCHLINE_HOME`, or else the user's data folder."""
    return (
        Path(os.environ.get("TOUCHLINE_HOME") or user_data_path("touchline"))
        .expanduser()
        .absolute()
    )


def write_atomically(path: Path, content: bytes) -> None:
    """A reader finds the old content or the new, whatever happens."""
    partial = path.with_name(f".{uuid4().hex}.partial")
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn the system's refusal, such as a full disk, into a message about this path."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror}") from error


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


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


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
        if not path.stem.endswith(_digest(content)):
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
        self.files[part] = f"{part}-{_digest(content)}{suffix}"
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
        _write_json(self.folder / MANIFEST, manifest)
        # The previous files stay for one more write, since a reader may be part-way through them.
        wanted = {MANIFEST, *self.files.values()}
        wanted |= set(self.previous.manifest.files.values()) if self.previous else set()
        for path in self.folder.iterdir():
            if path.name not in wanted and path.suffix in {".parquet", ".safetensors", ".partial"}:
                path.unlink()
        return Entry(self.name, self.folder, manifest)


class _Version(msgspec.Struct):
    format_version: int


class _DamagedError(StoreError):
    """Unlike a newer format, a damaged manifest may be written over."""


def _read_json[T](path: Path, shape: type[T]) -> T:
    with naming(path):
        text = path.read_bytes()
    try:
        if (version := msgspec.json.decode(text, type=_Version).format_version) > FORMAT_VERSION:
            raise StoreError(f"{path}: has format {version}, which needs a newer Touchline")
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _DamagedError(f"{path}: damaged ({error})") from error


def _write_json(path: Path, content: object) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n")


def _readable[K, T](keys: Iterable[K], read: Callable[[K], T]) -> Iterator[T]:
    """One damaged item is named and passed over, so that it does not hide the rest."""
    for key in keys:
        try:
            yield read(key)
        except StoreError as error:
            say(str(error))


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
        return list(_readable(self.names(), self.open))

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
                with suppress(_DamagedError):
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
        return Entry(folder.name, folder, _read_json(folder / MANIFEST, self.manifest_type))


datasets = Shelf("dataset", DatasetManifest)
models = Shelf("model", ModelManifest)
validations = Shelf("validation", ValidationManifest)


@contextmanager
def locked(name: str, *, wait: bool = True) -> Iterator[None]:
    """Hold the workspace's lock of this name. Every change to the workspace is made under one."""
    if os.environ.get(READ_ONLY):
        raise StoreError("Touchline is running read-only, so nothing can be changed")
    path = home() / "locks" / f"{name}.lock"
    lock = FileLock(path, timeout=1)
    with naming(path):
        # What a club keeps here is not for the machine's other users.
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            held = lock.acquire()
        except Timeout:
            if not wait:
                raise StoreError(f"The {name} is in use by a job that is running") from None
            say("Waiting for another job to finish")
            held = lock.acquire(timeout=-1)
    with held:
        yield


class Document(msgspec.Struct, frozen=True, kw_only=True):
    """Something small that a user made and named."""

    format_version: int = FORMAT_VERSION
    name: str


@dataclass(frozen=True)
class Drawer[D: Document]:
    """All documents of one kind. A name may be any text, since files are named by its digest."""

    kind: str
    document_type: type[D]

    def names(self) -> list[str]:
        paths = (home() / f"{self.kind}s").glob("*.json")
        documents = _readable(paths, lambda path: _read_json(path, self.document_type))
        return sorted((document.name for document in documents), key=str.casefold)

    def find(self, name: str) -> D | None:
        path = self._path(name)
        return _read_json(path, self.document_type) if path.exists() else None

    def open(self, name: str) -> D:
        if (document := self.find(name)) is None:
            raise UnknownNameError(f"There is no {self.kind} named {name!r}")
        return document

    @contextmanager
    def changing(self, name: str) -> Iterator[D | None]:
        """The document as it is, with other writers kept waiting until the block ends."""
        with locked(f"{self.kind}s"):
            yield self.find(name)

    def save(self, document: D) -> None:
        self.find(document.name)  # Refuses to write over a newer format.
        _write_json(self._path(document.name), document)

    def delete(self, name: str) -> None:
        with naming(self._path(name)):
            self._path(name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return home() / f"{self.kind}s" / f"{slug(name)[:40]}-{_digest(name.encode())}.json"


@dataclass(frozen=True)
class Checkpoints:
    """The state of a training run, kept under the fingerprint of its input and settings."""

    fingerprint: str

    @property
    def folder(self) -> Path:
        return home() / "checkpoints" / self.fingerprint

    def load(self, name: str) -> dict[str, Tensor] | None:
        from safetensors import SafetensorError
        from safetensors.torch import load

        try:
            return load((self.folder / f"{name}.safetensors").read_bytes())
        except FileNotFoundError, SafetensorError:
            return None

    def save(self, name: str, state: dict[str, Tensor]) -> None:
        from safetensors.torch import save

        content = save(state, {"format_version": str(FORMAT_VERSION)})
        write_atomically(self.folder / f"{name}.safetensors", content)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
