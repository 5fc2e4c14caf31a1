"""The open datasets, and downloading one into a folder in its publisher's layout."""

import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import requests

from core.data import archive
from core.data.download import connect, download
from core.data.wyscout.folder import LEAGUES
from core.errors import DataError
from core.jsonfile import read_json
from core.names import season_title, slug
from core.progress import say, track

TERMS = {
    "StatsBomb": "StatsBomb's open data may not be passed on. Neither it, nor analysis made from "
    "it, may be used commercially. Published analysis must credit StatsBomb. The full agreement "
    "is LICENSE.pdf at github.com/hudl/open-data.",
    "Wyscout": "Wyscout's open data is under CC BY 4.0. Credit Pappalardo et al., Scientific Data "
    "6:236, 2019.",
}
ADDRESSES = {
    "StatsBomb": "https://raw.githubusercontent.com/statsbomb/open-data/master/data",
    "Wyscout": "https://ndownloader.figshare.com/files",
}
# The index of matches comes last, so that a folder which is not complete is not taken for one.
FIGSHARE = {
    "teams.json": 15073697,
    "players.json": 15073721,
    "events.zip": 14464685,
    "matches.zip": 14464622,
}
AT_ONCE = 4


@dataclass(frozen=True)
class OpenDataset:
    """`key` is the publisher's name for it: "43/106", or "Germany"."""

    name: str
    title: str
    provider: str
    frames: bool
    key: str

    @property
    def terms(self) -> str:
        return TERMS[self.provider]


class _Listed(msgspec.Struct):
    competition_id: int
    season_id: int
    competition_name: str
    season_name: str
    match_available_360: str | None = None


class _Match(msgspec.Struct, frozen=True):
    match_id: int
    match_status: str | None = "available"
    match_status_360: str | None = "available"
    last_updated: str | None = None
    last_updated_360: str | None = None


WYSCOUT = [
    OpenDataset(slug(f"{league} 2017/18"), f"{league} 2017/18", "Wyscout", False, country)
    for league, country in LEAGUES.values()
]
_json_list = partial(read_json, shape=list[msgspec.Raw])


def address(provider: str) -> str:
    """`TOUCHLINE_STATSBOMB_URL` and `TOUCHLINE_WYSCOUT_URL` name a mirror."""
    return os.environ.get(f"TOUCHLINE_{provider.upper()}_URL", ADDRESSES[provider]).rstrip("/")


def statsbomb_datasets() -> list[OpenDataset]:
    """From StatsBomb's own index, those with 360 frames first."""
    read = partial(read_json, shape=list[_Listed])
    with connect() as session, TemporaryDirectory() as scratch:
        index = Path(scratch, "competitions.json")
        download(session, f"{address('StatsBomb')}/{index.name}", index, read)
        found = []
        for each in read(index):
            title = season_title(each.competition_name, each.season_name)
            key, frames = f"{each.competition_id}/{each.season_id}", bool(each.match_available_360)
            found.append(OpenDataset(slug(title), title, "StatsBomb", frames, key))
    uses = Counter(each.name for each in (*found, *WYSCOUT))
    unique = (
        each if uses[each.name] == 1 else replace(each, name=slug(f"{each.name} {each.key}"))
        for each in found
    )
    return sorted(unique, key=lambda each: (not each.frames, each.name))


def fetch_into(dataset: OpenDataset, folder: Path, zips: Path) -> None:
    """Bring `folder` up to date. Wyscout's zips hold every league, so they are kept in `zips`."""
    with connect() as session:
        if dataset.provider == "StatsBomb":
            _statsbomb(session, dataset, folder)
        else:
            _wyscout(session, dataset, folder, zips)


def _statsbomb(session: requests.Session, dataset: OpenDataset, folder: Path) -> None:
    base, place = address("StatsBomb"), f"matches/{dataset.key}.json"
    read = partial(read_json, shape=list[_Match])
    index, latest = folder / place, folder / ".latest.json"
    download(session, f"{base}/{place}", latest, read)
    before = {match.match_id: match for match in read(index)} if index.exists() else {}
    due = [
        name
        for match in read(latest)
        if match.match_status == "available"
        for part in ["events", "lineups"]
        + ["three-sixty"] * (match.match_status_360 == "available")
        if not (folder / (name := f"{part}/{match.match_id}.json")).exists()
        or before.get(match.match_id, match) != match
    ]

    def one(name: str) -> None:
        try:
            download(session, f"{base}/{name}", folder / name, _json_list)
        except DataError as error:
            say(f"Skipped {error}")

    with ThreadPoolExecutor(AT_ONCE) as threads:
        for _ in track(threads.map(one, due), f"Downloading {dataset.name}", len(due)):
            pass
    index.parent.mkdir(parents=True, exist_ok=True)
    latest.replace(index)


def _wyscout(session: requests.Session, dataset: OpenDataset, folder: Path, zips: Path) -> None:
    if (folder / f"matches_{dataset.key}.json").exists():
        return
    for name, number in track(FIGSHARE.items(), f"Downloading {dataset.name}", len(FIGSHARE)):
        url = f"{address('Wyscout')}/{number}"
        if name.endswith(".json"):
            download(session, url, folder / name, _json_list)
            continue
        if not (zips / name).exists():
            download(session, url, zips / name, _sound_zip)
        archive.unpack(zips / name, folder / ".unpacking", url, dataset.key)
        for path in (folder / ".unpacking").iterdir():
            path.replace(folder / path.name)
        (folder / ".unpacking").rmdir()


def _sound_zip(path: Path) -> None:
    with archive.opened(path, str(path)) as zipped:
        if damaged := zipped.testzip():
            raise DataError(f"{path}: {damaged} is damaged")
