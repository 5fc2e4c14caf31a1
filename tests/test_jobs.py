import time

import pytest

import core
from core import chores, extra, folders, jobs, store
from core.errors import MissingExtraError
from tests.support import SIMULATED

pytestmark = pytest.mark.usefixtures("home")


def until(job, reached):
    for _ in range(3000):
        if reached(now := next(each for each in jobs.listed() if each.name == job.name)):
            return now
        time.sleep(0.05)
    raise TimeoutError(now.log)


def ended(job):
    return until(job, lambda now: now.state != "running" and not now.process())


def test_scoring_brings_a_renamed_dataset_up_to_date(trained, league_folder):
    core.rename_dataset(SIMULATED, "ours")
    folder = folders.add_folder("season", league_folder, licensed=True)
    assert chores.usual_model(folder) == "small"
    job = ended(chores.score(folder, "open-360"))
    assert (job.state, job.progress) == ("done", ("Scoring ours: 3 of 3", 1))
    assert store.datasets.open("ours").manifest.model == "open-360"
    assert SIMULATED not in store.datasets.names()


def test_a_failure_is_one_readable_message(tmp_path):
    job = ended(jobs.start("Score", ["score", str(tmp_path / "gone")], ["list"]))
    assert (job.state, job.problem) == ("failed", f"{tmp_path / 'gone'}: no such folder")
    assert "open-360" not in job.log
    jobs.dismiss(job.name)
    assert jobs.listed() == []


def test_jobs_queue_and_cancelling_ends_every_process(league_folder, two_workers):
    training = chores.train([folders.add_folder("season", league_folder, licensed=True)], "mine")
    until(training, lambda now: "Reading" in now.log)
    assert jobs.start("Again", *training.steps).name == training.name
    listing = until(jobs.start("List", ["list"]), lambda now: "Waiting" in now.progress[0])
    family = [training.process(), *training.process().children(recursive=True)]
    jobs.cancel(training.name)
    assert (ended(training).state, ended(listing).state) == ("cancelled", "done")
    assert all(not each.is_running() or each.status() == "zombie" for each in family)
    assert store.models.names() == ["open-360"]


def test_a_job_that_is_killed_from_outside_says_so():
    with store.locked("job-queue"):
        job = jobs.start("List", ["list"])
        job.process().kill()
        assert ended(job).problem == jobs.VANISHED


def test_without_the_extra_no_such_job_starts(league_folder, monkeypatch):
    folder = folders.add_folder("season", league_folder, licensed=True)
    monkeypatch.setattr(extra, "installed", lambda: False)
    for chore in (lambda: chores.train([folder], "x"), lambda: chores.recover_strategies(folder)):
        with pytest.raises(MissingExtraError):
            chore()
    assert jobs.listed() == []
