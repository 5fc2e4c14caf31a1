"""Whole processes, cold, beside socceraction and silly-kicks on the same cores."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.processes import TOUCHLINE, cost, real_data
from benchmarks.table import Row

PEER = Path(__file__).with_name("peer.py")
# socceraction's old pandera cannot import a newer multimethod.
PACKAGES = ("socceraction", "statsbombpy", "multimethod<2", "silly-kicks")
POSSESSIONS = """
import sys, pathlib
from core.converting import convert
from core.data.sources import find_sources
(season,) = (s for s in find_sources(pathlib.Path(sys.argv[1])) if s.name == "bundesliga-2017-18")
convert(season).examples()
"""


def rows(scratch: Path) -> Iterator[Row]:
    uv, python = (sys.executable, "-m", "uv", "--quiet"), scratch / "peers" / "bin" / "python"
    subprocess.run([*uv, "venv", "--no-project", "--python=3.11", python.parents[1]], check=True)
    install = [*uv, "pip", "install", "--no-config", "--compile-bytecode", f"--python={python}"]
    subprocess.run([*install, *PACKAGES], check=True)

    statsbomb, wyscout = real_data() / "statsbomb", real_data() / "wyscout"
    ours = cost(*TOUCHLINE, "score", statsbomb, "--only=world-cup-2022")
    for peer, target in (("socceraction", "At most 1/3"), ("silly_kicks", "At most 1/2")):
        theirs = cost(python, PEER, peer, "statsbomb", statsbomb)
        yield Row.of("`score`, 64 matches", ours, peer.replace("_", "-"), theirs, target)
    ours = cost(sys.executable, "-c", POSSESSIONS, wyscout)
    for peer in ("socceraction", "silly_kicks"):
        theirs = cost(python, PEER, peer, "wyscout", wyscout)
        job = "306 Wyscout matches to possessions"
        yield Row.of(job, ours, peer.replace("_", "-"), theirs, "At most 1/2")
