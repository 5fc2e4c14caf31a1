"""What is known of a match and a season before their events are read."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Fixture:
    """A match's teams, date and official score."""

    match_id: int
    date: str
    home_id: int
    home: str
    away_id: int
    away: str
    home_score: int
    away_score: int
    stage: str = ""
    simulated: bool = False

    @property
    def teams(self) -> dict[int, str]:
        return {self.home_id: self.home, self.away_id: self.away}


@dataclass(frozen=True)
class MatchFiles:
    """Where a StatsBomb match lies. A fidelity version is None where the index gives none."""

    fixture: Fixture
    events: Path
    lineups: Path
    frames: Path
    xy_fidelity: int | None = None
    shot_fidelity: int | None = None

    @property
    def match_id(self) -> int:
        return self.fixture.match_id

    @property
    def paths(self) -> tuple[Path, Path, Path]:
        return self.events, self.lineups, self.frames


@dataclass(frozen=True)
class Season:
    """One competition season, which becomes one dataset."""

    name: str
    title: str
    country: str
    matches: tuple[MatchFiles, ...]

    @property
    def simulated(self) -> bool:
        return any(match.fixture.simulated for match in self.matches)

    @property
    def has_frames(self) -> bool:
        return any(match.frames.exists() for match in self.matches)
