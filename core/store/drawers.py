"""What users make and name, such as boards and shortlists: one JSON file each."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from core.errors import UnknownNameError
from core.manifest import FORMAT_VERSION
from core.names import slug
from core.store.workspace import digest, home, locked, naming, read_json, readable, write_json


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
        documents = readable(paths, lambda path: read_json(path, self.document_type))
        return sorted((document.name for document in documents), key=str.casefold)

    def find(self, name: str) -> D | None:
        path = self._path(name)
        return read_json(path, self.document_type) if path.exists() else None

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
        write_json(self._path(document.name), document)

    def delete(self, name: str) -> None:
        with naming(self._path(name)):
            self._path(name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return home() / f"{self.kind}s" / f"{slug(name)[:40]}-{digest(name.encode())}.json"
