"""Running a command in a process of its own, without importing the libraries again each time."""

import errno
import multiprocessing
import os
import resource
import signal
import sys
from pathlib import Path

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    ["core.cli", "core.tabulating", "core.dv.training.schedule", "core.recovering", "torch._dynamo"]
)


def start(home, arguments, fault=None, at=None):
    """With `fault`, change number `at` to the workspace kills the command, or fills the disk."""
    changes = _context.Value("i", 0, lock=False)
    arguments = [str(each) for each in arguments]
    process = _context.Process(
        target=_run, args=(dict(os.environ), str(home), arguments, fault, at, changes)
    )
    process.changes, process.errors = changes, Path(f"{home}.errors")
    process.start()
    return process


def run(*arguments, **options):
    process = start(*arguments, **options)
    process.join(300)
    process.kill()
    return process


def _run(environment, home, arguments, fault, at, changes):
    from core import cli

    os.environ.update(environment, TOUCHLINE_HOME=home, LOKY_MAX_CPU_COUNT="1")
    os.dup2(os.open(f"{home}.errors", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    if fault == "caps":
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    def watch(event, details):
        writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        changing = writes or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir")
        if not changing or not str(details[0]).startswith(home) or "/locks" in str(details[0]):
            return
        changes.value += 1
        if fault == "kill" and changes.value >= at:
            os.kill(os.getpid(), signal.SIGKILL)
        if fault == "full disk" and changes.value >= at:
            # Files can still be made, but no more than a few bytes go into them.
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
            if event == "os.mkdir" and not Path(details[0]).exists():
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    sys.addaudithook(watch)
    sys.argv = ["touchline", *arguments]
    cli.main()
