"""`python -m benchmarks [NAME...]` prints the table of docs/performance.md."""

import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.table import HEADER

ALL = ("board", "filters", "starting", "crowd", "commands", "networks", "peers", "scale")

print(HEADER)
for name in sys.argv[1:] or ALL:
    with TemporaryDirectory() as scratch:
        os.environ["TOUCHLINE_HOME"] = scratch
        for row in import_module(f"benchmarks.{name}").rows(Path(scratch)):
            print(row, flush=True)
