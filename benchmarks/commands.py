"""Commands that should have nothing to do."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.processes import TOUCHLINE, Cost, cost, real_data
from benchmarks.table import Row

AGAIN = "At most 1/20, or 2 s"
SHORT_TRAINING = ("--only=euro-2024", "--folds=2", "--epochs=1", "--critic-epochs=1")


def rows(_: Path) -> Iterator[Row]:
    pandas = _quickest(sys.executable, "-c", "import pandas")
    for command in ("list", "--help"):
        ours = _quickest(*TOUCHLINE, command)
        yield Row.of(f"`{command}`", ours, "`import pandas`", pandas, "At most 2 times")
    statsbomb, wyscout = real_data() / "statsbomb", real_data() / "wyscout"
    for command in (
        ("score", statsbomb, "--only=world-cup-2022"),
        ("strategy", wyscout, "--only=bundesliga-2017-18"),
        ("train", statsbomb, *SHORT_TRAINING),
        ("validate", "--model=my-model", "--quick"),
    ):
        cold, again = cost(*TOUCHLINE, *command), _quickest(*TOUCHLINE, *command)
        yield Row.of(f"`{command[0]}` again", again, "Its cold run", cold, AGAIN)


def _quickest(*command: object) -> Cost:
    return min((cost(*command) for _ in range(3)), key=lambda each: each.seconds)
