"""Ten times the matches: both tournaments repeated, as one season that no model has seen."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from benchmarks.processes import TOUCHLINE, cost, real_data
from benchmarks.table import Row

COMMANDS = {
    ("score",): "At most 11 times; memory 1.5 times",
    ("train", "--folds=2", "--epochs=1", "--critic-epochs=1"): "At most 11 times; 12 GB",
}


def rows(scratch: Path) -> Iterator[Row]:
    folders = [_repeated(scratch / f"{times}-times", times) for times in (1, 10)]
    for command, target in COMMANDS.items():
        usual, large = (cost(*TOUCHLINE, *command, folder) for folder in folders)
        yield Row.of(f"`{command[0]}`, 1,150 matches", large, "115 matches", usual, target)


def _repeated(folder: Path, times: int) -> Path:
    source = real_data() / "statsbomb"
    indexes = sorted(source.glob("matches/*/*.json"))
    originals = [match for index in indexes for match in json.loads(index.read_bytes())]
    season = {key: originals[0][key] for key in ("competition", "season")}
    copies = []
    for number, (_, match) in enumerate(product(range(times), originals), times * 10_000):
        copies.append(match | season | {"match_id": number})
        for kind in ("events", "lineups", "three-sixty"):
            link = folder / kind / f"{number}.json"
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(source / kind / f"{match['match_id']}.json")
    index = folder / indexes[0].relative_to(source)
    index.parent.mkdir(parents=True)
    index.write_text(json.dumps(copies))
    return folder
