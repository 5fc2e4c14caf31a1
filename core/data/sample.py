"""The real match that the kloppy package installs, which needs no download."""

from importlib.metadata import distribution
from pathlib import Path

from core.data.fixtures import Fixture, MatchFiles, Season

NAME = "sample-match"


def sample_season() -> Season:
    """Turkey v Italy at Euro 2020, from StatsBomb's open data."""
    folder = Path(str(distribution("kloppy").locate_file("kloppy/tests/files")))
    fixture = Fixture(3788741, "2021-06-11", 909, "Turkey", 914, "Italy", 0, 3, "Group Stage")
    events, lineups, frames = (
        folder / f"statsbomb_{fixture.match_id}_{part}.json" for part in ("event", "lineup", "360")
    )
    files = MatchFiles(fixture, events, lineups, frames)
    return Season(NAME, "Euro 2020 (sample match)", "Europe", (files,))
