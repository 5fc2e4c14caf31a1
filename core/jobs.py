"""Commands that run in the background, one after another, and outlive the dashboard."""

import re
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal
from uuid import uuid4

import psutil
from msgspec.structs import replace

from core import store

type State = Literal["running", "done", "failed", "cancelled"]

PROGRESS = re.compile(r"^(.+): (\d+)/(\d+)$", re.MULTILINE)
VANISHED = "It was stopped from outside, by a restart or for lack of memory. Start it again."


class Job(store.Document, frozen=True, kw_only=True):
    """`steps` are `touchline` command lines. `born` tells its process from a later namesake."""

    title: str
    steps: list[list[str]]
    started: float
    pid: int
    born: float
    state: State = "running"
    problem: str = ""

    @property
    def log(self) -> str:
        path = _log(self.name)
        return path.read_text("utf-8", "replace") if path.exists() else ""

    @property
    def progress(self) -> tuple[str, float]:
        """What it is doing, and how much of that is done."""
        if not (reports := PROGRESS.findall(log := self.log)):
            return log.strip().rpartition("\n")[2][:80] or "Starting", 0.0
        step, done, total = reports[-1]
        return f"{step}: {done} of {total}", min(int(done) / int(total), 1)

    @property
    def skipped(self) -> list[str]:
        return [line for line in self.log.splitlines() if line.startswith("Skipped")]

    def process(self) -> psutil.Process | None:
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            if abs(process.create_time() - self.born) < 2 and process.status() != "zombie":
                return process
        return None


drawer = store.Drawer("job", Job)
# Our own children, which linger as zombies unless they are asked after.
_children: list[subprocess.Popen[bytes]] = []


def start(title: str, *steps: Sequence[str]) -> Job:
    """Run these command lines in turn. A job that is already under way is not started twice."""
    name, lines = uuid4().hex, [list(step) for step in steps]
    with drawer.changing(name), store.naming(_log(name)):
        documents = map(drawer.open, drawer.names())
        if twin := next((j for j in documents if j.steps == lines and _under_way(j)), None):
            return twin
        _log(name).parent.mkdir(exist_ok=True)
        with _log(name).open("wb") as log:
            # -P keeps a `core` folder in the current directory from being imported.
            command = [sys.executable, "-P", "-u", "-X", "utf8", "-m", "core.worker", name]
            child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        _children.append(child)
        born = psutil.Process(child.pid).create_time()
        job = Job(
            name=name, title=title, steps=lines, started=time.time(), pid=child.pid, born=born
        )
        drawer.save(job)
    return job


def listed() -> list[Job]:
    """Newest first."""
    _children[:] = [child for child in _children if child.poll() is None]
    found = []
    for job in filter(None, map(drawer.find, drawer.names())):
        if job.state == "running" and not job.process():
            # It may have finished since it was read.
            job = drawer.find(job.name) or job
            job = replace(job, state="failed", problem=VANISHED) if job.state == "running" else job
        found.append(job)
    return sorted(found, key=lambda job: -job.started)


def finish(name: str, state: State, problem: str = "") -> None:
    with drawer.changing(name) as job:
        if job and job.state == "running":
            drawer.save(replace(job, state=state, problem=problem))


def cancel(name: str) -> None:
    """Stop a job. What it was replacing stays as it was, and training keeps its checkpoint."""
    finish(name, "cancelled")
    if (job := drawer.find(name)) and (process := job.process()):
        with suppress(psutil.NoSuchProcess):
            process.suspend()
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()


def dismiss(name: str) -> None:
    with drawer.changing(name) as job:
        if job and not _under_way(job):
            drawer.delete(name)
            _log(name).unlink(missing_ok=True)


def _under_way(job: Job) -> bool:
    return job.state == "running" and job.process() is not None


def _log(name: str) -> Path:
    return store.home() / "jobs" / f"{store.check_name(name)}.log"
