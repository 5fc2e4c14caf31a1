"""Timing a whole process, and watching its memory."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

TOUCHLINE = (sys.executable, "-m", "core")


@dataclass(frozen=True)
class Cost:
    """`gigabytes` is the peak over the process and its workers, shared pages counted once."""

    seconds: float
    gigabytes: float


def real_data() -> Path:
    return Path(os.environ["TOUCHLINE_TEST_DATA"])


def cost(*command: object) -> Cost:
    started, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([str(word) for word in command], **quiet) as child:
        while True:
            with suppress(subprocess.TimeoutExpired):
                child.wait(0.5)
                break
            with suppress(psutil.Error):
                parent = psutil.Process(child.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return Cost(time.perf_counter() - started, peak / 1e9)
