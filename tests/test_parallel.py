import os
import signal
import time

import pytest
from distributed import LocalCluster

import core
from core import parallel, scoring
from core.data.simulation.league import League
from core.data.simulation.statsbomb import write_statsbomb
from core.errors import TouchlineError


@pytest.fixture(scope="module")
def workers():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    options |= {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    folder = write_statsbomb(League(teams=5, decisions=300), tmp_path_factory.mktemp("ten"))
    min(folder.glob("events/*")).write_text("<html>")
    return folder


def test_two_workers_score_as_one_does(season, home, request):
    (alone,) = core.score(season, name="alone")
    request.getfixturevalue("two_workers")
    assert core.score(season, name="shared")[0].manifest == alone.manifest


@pytest.mark.parametrize("killing", [False, True])
def test_a_cluster_scores_as_this_machine_does(workers, season, home, monkeypatch, killing):
    (local,) = core.score(season, name="local")
    monkeypatch.setattr(parallel, "in_parallel", None)
    victims = [workers.workers[0].pid] * killing

    def track(results, *_):
        for result in results:
            while victims:
                os.kill(victims.pop(), signal.SIGKILL)
            yield result

    monkeypatch.setattr(scoring, "track", track)
    (remote,) = core.score(season, name="remote", scheduler=workers.scheduler_address)
    # Files are named after their content.
    assert (remote.manifest, victims) == (local.manifest, [])
    assert len(remote.manifest.skipped) == 1


def test_a_cluster_converts_as_this_machine_does(workers, league_folder, home):
    (local,) = core.strategy(league_folder, name="local")
    (remote,) = core.strategy(league_folder, name="remote", scheduler=workers.scheduler_address)
    assert remote.table("actions").equals(local.table("actions"))


def test_workers_that_lack_the_files_are_refused(workers, tmp_path):
    with (
        pytest.raises(TouchlineError, match=r"absent: the worker .* does not have it"),
        parallel.cluster(workers.scheduler_address, tmp_path / "absent"),
    ):
        pass


def test_an_address_that_is_none(touchline, league_folder):
    status, _, error = touchline("score", league_folder, "--scheduler", "nonsense://127.0.0.1:1")
    assert (status, "no Dask scheduler answers" in error) == (2, True)


def test_a_worker_that_grows_is_kept(two_workers, recwarn):
    def grow(megabytes):
        os.ballast = b"x" * megabytes * 10**6
        time.sleep(1.1)
        return os.getpid()

    small, large = (set(parallel.in_parallel(grow, [(size,)] * 4)) for size in (0, 400))
    list(parallel.in_parallel(grow, [(0,)] * 2))
    assert large <= small
    assert not recwarn
