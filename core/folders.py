"""The folders of matches that the workspace knows: the user's own, unzipped ones and downloads."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import msgspec

from core import store
from core.data import archive
from core.data.sources import find_sources
from core.errors import DataError, StoreError
from core.jsonfile import read_json
from core.manifest import fingerprint

# Each provider's lists, and the field that tells their rows apart.
INDEXES = {
    "players.json": "wyId",
    "teams.json": "wyId",
    "events_*.json": "matchId",
    "matches_*.json": "wyId",
    "matches/*/*.json": "match_id",
}


class MatchFolder(store.Document, frozen=True, kw_only=True):
    """`elsewhere` is a folder of the user's, which we only read. Else it is in the workspace."""

    licensed: bool
    elsewhere: str | None = None

    @property
    def path(self) -> Path:
        return Path(self.elsewhere) if self.elsewhere else _kept(self.name)


_known = store.Drawer("folder", MatchFolder)


def known() -> list[MatchFolder]:
    return [_known.open(name) for name in _known.names()]


def add_folder(name: str, path: str | Path, *, licensed: bool) -> MatchFolder:
    """Remember where a folder of matches is."""
    # Windows' "Copy as path" puts quotes around it.
    folder = Path(str(path).strip().strip('"')).expanduser().resolve()
    find_sources(folder)
    added = MatchFolder(name=store.check_name(name), licensed=licensed, elsewhere=str(folder))
    with _known.changing(name) as existing:
        if existing and existing.path != folder:
            raise StoreError(f"There are already matches named {name}; choose another name")
        _known.save(added)
    return added


def add_zip(name: str, zipped: Path | IO[bytes], source: str, *, licensed: bool) -> MatchFolder:
    """Keep a zip's matches, beside those that this name already has. It may hold one matchday."""
    with filling(name, licensed=licensed) as folder, _unpacked(zipped, source, folder) as new:
        if not folder.exists():
            find_sources(new)
            new.replace(folder)
        else:
            _merge(new, folder, source)
    return _known.open(name)


@contextmanager
def filling(name: str, *, licensed: bool) -> Iterator[Path]:
    """A folder in the workspace, to change in peace. It becomes known once the block succeeds."""
    with store.locked(f"folder-{store.check_name(name)}"), store.naming(_kept(name)):
        wanted = MatchFolder(name=name, licensed=licensed)
        if _known.find(name) not in (None, wanted):
            raise StoreError(f"{name} holds matches from elsewhere, or under other terms")
        yield wanted.path
        _known.save(wanted)


def remove(name: str) -> None:
    """Forget a folder. Its files are deleted only if they are the workspace's own copy."""
    with store.locked(f"folder-{store.check_name(name)}", wait=False), store.naming(_kept(name)):
        if _known.open(name).elsewhere is None and _kept(name).exists():
            shutil.rmtree(_kept(name))
        _known.delete(name)


def as_folder(source: str | Path) -> Path:
    """A command's SOURCE. A zip is unpacked into the workspace, and again only when it changes."""
    path = Path(source).expanduser().absolute()
    if path.suffix.lower() != ".zip" or not path.is_file():
        return path
    copies = store.home() / "unzipped" / fingerprint(str(path.resolve()))
    folder = copies / fingerprint(path)
    with store.locked(f"unzipped-{copies.name}"), store.naming(folder):
        if not folder.exists():
            shutil.rmtree(copies, ignore_errors=True)
            with _unpacked(path, str(path), folder) as new:
                find_sources(new)
                new.replace(folder)
    return folder


def _kept(name: str) -> Path:
    return store.home() / "matches" / store.check_name(name)


@contextmanager
def _unpacked(zipped: Path | IO[bytes], source: str, beside: Path) -> Iterator[Path]:
    new = beside.with_name(f".{beside.name}.unpacking")
    shutil.rmtree(new, ignore_errors=True)
    try:
        archive.unpack(zipped, new, source)
        yield new
    except DataError as error:
        raise DataError(str(error).replace(str(new), source)) from error
    finally:
        shutil.rmtree(new, ignore_errors=True)


def _merge(new: Path, folder: Path, source: str) -> None:
    """A newer copy of a match replaces the older, and no other match is lost."""
    if any(new.glob("*_*.json")) != any(folder.glob("*_*.json")):
        raise DataError(f"{source}: is from another provider than {folder.name}")
    lists = {path: key for pattern, key in INDEXES.items() for path in new.glob(pattern)}
    for path, key in lists.items():
        rows, old = read_json(path, list[dict[str, Any]]), folder / path.relative_to(new)
        replaced = {str(row.get(key)) for row in rows}
        earlier = read_json(old, list[dict[str, Any]]) if old.exists() else []
        kept = [row for row in earlier if str(row.get(key)) not in replaced]
        path.write_bytes(msgspec.json.encode(kept + rows))
    # The lists of matches go last, so that they never name what has not arrived.
    for path in [*(path for path in new.rglob("*.json") if path not in lists), *lists]:
        (folder / path.relative_to(new)).parent.mkdir(parents=True, exist_ok=True)
        path.replace(folder / path.relative_to(new))
