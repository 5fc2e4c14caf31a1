"""Independent jobs on all cores."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from joblib import Parallel, delayed, parallel_config


def in_parallel[T](job: Callable[..., T], arguments: Sequence[tuple[Any, ...]]) -> Iterator[T]:
    """Yield `job(*each)` in order.

    `LOKY_MAX_CPU_COUNT` limits how many workers there are.
    """
    with parallel_config("loky", inner_max_num_threads=1):
        workers = Parallel(n_jobs=-1 if len(arguments) > 1 else 1, return_as="generator")
        results: Iterator[T] = workers(delayed(job)(*each) for each in arguments)
    return results
