"""Taking providers' files out of a zip, whatever folders they are wrapped in."""

import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from core import limits
from core.errors import DataError

# An entry goes where this match says, never where its own path does, so it cannot leave the folder.
PROVIDER_FILE = re.compile(
    r"(?:^|/)(?:(?P<statsbomb>(?:events|lineups|three-sixty)/\d{1,20}|matches/\d{1,20}/[\w-]{1,50})"
    r"|(?P<kind>events_|matches_)(?P<league>[\w -]{1,50})|(?P<names>players|teams|competitions))"
    r"\.json\Z",
    re.IGNORECASE,
)


def unpack(archive: Path | IO[bytes], folder: Path, source: str, league: str | None = None) -> None:
    """Write the zip's provider files to `folder`, in the publisher's layout.

    `source` names the zip in messages. With `league`, only that Wyscout league's files are taken.
    """
    with opened(archive, source) as zipped:
        entries = _provider_files(zipped, source, league)
        if sum(entry.file_size for entry in entries.values()) > limits.UNPACKED_BYTES:
            raise DataError(limits.too_large(f"{source}, unpacked", limits.UNPACKED_BYTES))
        for place, entry in entries.items():
            limit = limits.MATCH_FILE_BYTES if "/" in place else limits.PROVIDER_FILE_BYTES
            if entry.file_size > limit:
                raise DataError(limits.too_large(f"{source}, {place}", limit))
        for place, entry in entries.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            with zipped.open(entry) as packed, (folder / place).open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)


@contextmanager
def opened(archive: Path | IO[bytes], source: str) -> Iterator[ZipFile]:
    try:
        if isinstance(archive, Path) and archive.stat().st_size > limits.ZIP_BYTES:
            raise DataError(limits.too_large(source, limits.ZIP_BYTES))
        with ZipFile(archive) as zipped:
            yield zipped
    except (BadZipFile, zlib.error, EOFError, UnicodeDecodeError) as error:
        raise DataError(f"{source}: damaged, or not a zip ({error})") from error
    except NotImplementedError as error:
        raise DataError(f"{source}: {error}; unzip it and add the folder") from error
    except OSError as error:
        raise DataError(f"{source}: {error.strerror or error}") from error


def _provider_files(zipped: ZipFile, source: str, league: str | None) -> dict[str, ZipInfo]:
    if len(zipped.infolist()) > limits.ZIP_ENTRIES:
        raise DataError(f"{source}: has more than the limit of {limits.ZIP_ENTRIES:,} files")
    entries: dict[str, ZipInfo] = {}
    for entry in zipped.infolist():
        found = PROVIDER_FILE.search(entry.filename.replace("\\", "/"))
        if not found or league not in (None, found["league"]):
            continue
        if entry.flag_bits & 1:
            raise DataError(f"{source}: has a password; unzip it and add the folder")
        stem = (found["statsbomb"] or found["names"] or found["kind"]).lower()
        twin = entries.setdefault(f"{stem}{found['league'] or ''}.json", entry)
        if twin.CRC != entry.CRC:
            raise DataError(f"{source}: holds both {twin.filename} and {entry.filename}; keep one")
    if not entries:
        raise DataError(
            f"{source}: has no StatsBomb files (matches/, events/, three-sixty/) "
            "and no Wyscout files (matches_NAME.json, events_NAME.json)"
        )
    return entries
