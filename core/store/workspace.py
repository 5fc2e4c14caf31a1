"""The workspace's folder, its locks, and safe reading and writing of its files."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from core.errors import StoreError
from core.manifest import FORMAT_VERSION
from core.progress import say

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
        raise StoreError(f"{path}: {error.strerror or error}") from error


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


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


class _Version(msgspec.Struct):
    format_version: int


class DamagedError(StoreError):
    """Unlike a newer format, a damaged manifest may be written over."""


def read_json[T](path: Path, shape: type[T]) -> T:
    with naming(path):
        text = path.read_bytes()
    try:
        if (version := msgspec.json.decode(text, type=_Version).format_version) > FORMAT_VERSION:
            raise StoreError(f"{path}: has format {version}, which needs a newer Touchline")
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedError(f"{path}: damaged ({error})") from error


def write_json(path: Path, content: object) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n")


def readable[K, T](keys: Iterable[K], read: Callable[[K], T]) -> Iterator[T]:
    """One damaged item is named and passed over, so that it does not hide the rest."""
    for key in keys:
        try:
            yield read(key)
        except StoreError as error:
            say(str(error))
