"""What a training run keeps while it lasts."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from filelock import FileLock, Timeout

from core.manifest import FORMAT_VERSION
from core.store.workspace import home, locked, naming, write_atomically

if TYPE_CHECKING:
    from torch import Tensor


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


@contextmanager
def scratch() -> Iterator[Path]:
    """An empty folder, gone afterwards. Those that killed runs left behind go too.

    It is in the workspace, since the system's temporary folder may be small, shared or in memory.
    """
    folder = home() / "scratch" / uuid4().hex
    with naming(folder), ExitStack() as cleanup:
        with locked("scratch"):
            for other in folder.parent.glob("*/"):
                with suppress(Timeout), FileLock(other / "in-use", timeout=0):
                    shutil.rmtree(other, ignore_errors=True)
            cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
            cleanup.enter_context(FileLock(folder / "in-use"))
        yield folder
