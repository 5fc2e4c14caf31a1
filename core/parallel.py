"""Independent jobs on all cores, or on a Dask cluster."""

import atexit
import gc
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any

from core.errors import TouchlineError

type Jobs = Sequence[tuple[Any, ...]]

CONNECT_SECONDS = 10
# Matches in hand for each of the cluster's threads. More would only hold results in its memory.
AHEAD = 3
_cluster: ContextVar[Any] = ContextVar("cluster", default=None)


def in_parallel[T](job: Callable[..., T], arguments: Jobs) -> Iterator[T]:
    """Yield `job(*each)` in order.

    `LOKY_MAX_CPU_COUNT` limits how many workers there are.
    """
    from joblib import Parallel, delayed, parallel_config

    with parallel_config("loky", inner_max_num_threads=1, initializer=_prepare_worker):
        workers = Parallel(n_jobs=-1 if len(arguments) > 1 else 1, return_as="generator")
        results: Iterator[T] = workers(delayed(job)(*each) for each in arguments)
    return results


def _prepare_worker() -> None:
    from joblib.externals.loky import process_executor

    # Otherwise loky takes a worker that loads torch for a leak, and replaces it.
    process_executor._get_memory_usage = lambda *_, **__: 0
    collect_less()


def collect_less() -> None:
    """Spare a process of our own the collector's searches through the libraries' objects."""
    gc.set_threshold(200_000)
    atexit.register(_skip_last_collection)


def _skip_last_collection() -> None:
    # Triton, which training loads, reports whatever is left uncollected as a leak.
    if "triton" not in sys.modules:
        gc.freeze()


def per_match[T](job: Callable[..., T], arguments: Jobs) -> Iterator[T]:
    """`in_parallel`, but on the cluster when there is one."""
    client = _cluster.get()
    return _on_cluster(client, job, arguments) if client else in_parallel(job, arguments)


@contextmanager
def cluster(address: str | None, *shared: Path) -> Iterator[None]:
    """Send `per_match` work to the Dask scheduler at `address`, whose workers read `shared`."""
    if address is None:
        yield
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise TouchlineError("--scheduler needs Dask: pip install distributed") from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TouchlineError(f"{address}: no Dask scheduler answers ({error})") from error
    with client, _cluster.set(client):
        # A worker without the files would have its matches skipped as damaged.
        for path in shared:
            if blind := [w for w, found in client.run(Path.exists, path).items() if not found]:
                raise TouchlineError(f"{path}: the worker {blind[0]} does not have it")
        try:
            yield
        except KilledWorker as error:
            raise TouchlineError(f"{address}: one match keeps killing its workers") from error


def _on_cluster[T](client: Any, job: Callable[..., T], arguments: Jobs) -> Iterator[T]:
    most = AHEAD * max(sum(client.nthreads().values()), 1)
    in_hand: deque[Any] = deque()
    for each in arguments:
        # As one object, since Dask would take a dataclass apart and look for futures in it.
        in_hand.append(client.submit(partial(job, *each), pure=False))
        if len(in_hand) > most:
            yield in_hand.popleft().result()
    while in_hand:
        yield in_hand.popleft().result()
