"""What is recorded about each stored dataset and model."""

import hashlib
from enum import StrEnum
from pathlib import Path

import msgspec

from core import limits
from core.dv.settings import Settings
from core.girl.vocabulary import Method

FORMAT_VERSION = 1


class Licence(StrEnum):
    """The terms that data, or anything made from it, may be used under. The strictest is last."""

    SIMULATED = "simulated"
    WYSCOUT_OPEN = "wyscout-open-data"
    WYSCOUT_LICENSED = "wyscout-licensed"
    LICENSED = "licensed"
    OPEN = "statsbomb-open-data"

    @property
    def short(self) -> str:
        return {
            Licence.WYSCOUT_OPEN: "CC BY 4.0",
            Licence.WYSCOUT_LICENSED: "licensed",
            Licence.OPEN: "non-commercial",
        }.get(self, self.value)

    @property
    def notice(self) -> str:
        """The credit and terms, in a line that fits a footer."""
        return {
            Licence.SIMULATED: "Simulated matches",
            Licence.WYSCOUT_OPEN: "Data: Wyscout, from Pappalardo et al. (2019), CC BY 4.0",
            Licence.WYSCOUT_LICENSED: "Data: Wyscout, under the club's licence",
            Licence.LICENSED: "Data: StatsBomb, under the club's licence",
            Licence.OPEN: "Data: StatsBomb open data, non-commercial use only",
        }[self]


COMMERCIAL_USE = "For commercial use, train on your own matches: touchline train FOLDER --licensed"


def strictest(*licences: Licence) -> Licence:
    return max(licences, key=list(Licence).index)


def notice(*licences: Licence) -> str:
    """The line to show with numbers that come from data and models under these licences."""
    terms = strictest(*licences)
    lines = [terms.notice]
    if Licence.SIMULATED in licences and terms != Licence.SIMULATED:
        lines.insert(0, "Based on simulated matches")
    return ". ".join(lines + [COMMERCIAL_USE] * (terms == Licence.OPEN))


class Manifest(msgspec.Struct, kw_only=True, frozen=True):
    """`fingerprint` stands for the input and settings. `files` maps each part to its file."""

    format_version: int = FORMAT_VERSION
    sources: list[str]
    licences: list[Licence]
    fingerprint: str
    files: dict[str, str] = {}

    @property
    def simulated(self) -> bool:
        return Licence.SIMULATED in self.licences

    @property
    def notice(self) -> str:
        return notice(*self.licences)

    def notice_for(self, *, simulated: bool) -> str:
        """The notice for a board, which may itself come from a simulated match."""
        return notice(*self.licences, *[Licence.SIMULATED] * simulated)


class ModelManifest(Manifest, kw_only=True, frozen=True):
    """`fold_seconds` is how long one fold took to train on one core."""

    settings: Settings
    datasets: list[str]
    data_fingerprint: str
    fold_by_match: dict[int, int]
    decisions: int
    fold_seconds: float


class DatasetManifest(Manifest, kw_only=True, frozen=True):
    """`matches` holds a fingerprint for each scored match, and `skipped` why others are missing."""

    settings: Settings
    title: str
    country: str
    model: str
    model_fingerprint: str
    matches: dict[int, str]
    skipped: dict[int, str]
    decisions: int
    valued: int


class ValidationManifest(Manifest, kw_only=True, frozen=True):
    """`paper_seconds` and `paper_steps` are the training that the paper's model was given."""

    settings: Settings
    model_fingerprint: str
    quick: bool
    paper_seconds: float
    paper_steps: int


class StrategyManifest(Manifest, kw_only=True, frozen=True):
    """`method` was the last one asked for. `matches` and `skipped` are as for a dataset.

    `warnings` are on matches that were read, and `market_values` is whether any were given.
    """

    title: str
    country: str
    method: Method
    seed: int
    market_values: bool
    matches: dict[int, str]
    skipped: dict[int, str]
    warnings: dict[int, str]
    teams: int
    possessions: int

    @property
    def notice(self) -> str:
        """No DV model is involved, so training one would not lift the terms."""
        return strictest(*self.licences).notice


def fingerprint(*parts: object) -> str:
    """A short digest of values, and of the content of any paths among them."""
    return hashlib.sha256(msgspec.json.encode(parts, enc_hook=_content)).hexdigest()[:20]


def _content(path: Path) -> str:
    try:
        if (size := path.stat().st_size) > limits.ZIP_BYTES or not path.is_file():
            return f"refused at {size}"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        # Reading the match reports this; here it only has to differ from any content.
        return str(error.strerror)
