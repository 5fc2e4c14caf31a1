"""The process that carries out one of `core.jobs`."""

import os
import sys
import traceback

import psutil

from core import cli, jobs, progress, store
from core.errors import TouchlineError


def work(name: str) -> None:
    # The dashboard shares the cores, and must stay quick.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))
    os.environ.pop("OMP_NUM_THREADS", None)
    progress.log_lines = 100
    # This waits until whoever started the process has saved its job.
    with jobs.drawer.changing(name) as job:
        if job is None:
            return
    try:
        with store.locked("job-queue"):
            for step in job.steps:
                cli.app(step, prog_name="touchline", standalone_mode=False)
    except TouchlineError as error:
        jobs.finish(name, "failed", str(error))
    except Exception as error:
        traceback.print_exc()
        jobs.finish(name, "failed", f"Touchline met a fault of its own: {error!r}")
    else:
        jobs.finish(name, "done")


if __name__ == "__main__":
    work(sys.argv[1])
