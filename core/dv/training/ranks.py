"""Training as several processes under torchrun. With one process, each helper does nothing extra.

The first process runs the command, and alone reads the matches and writes results. It hands each
round to the others, and all do their share of each of its batches.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import torch
from torch import Tensor, distributed, nn

from core.dv.tensors import BATCH
from core.errors import TouchlineError
from core.parallel import Jobs, in_parallel

# The others wait all the while that the first reads the matches.
PATIENCE = timedelta(days=7)


@contextmanager
def joined() -> Iterator[None]:
    """The first process runs the block. The others work for it until then, and exit."""
    if torch.cuda.is_available():
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]) % torch.cuda.device_count())
    # The networks are so small that NCCL would gain little, and Gloo works on any device.
    distributed.init_process_group("gloo", timeout=PATIENCE)
    if distributed.get_rank():
        while order := _from_the_first(None):
            job, arguments = order
            job(*arguments)
        distributed.destroy_process_group()
        raise SystemExit
    try:
        yield
    except TouchlineError:
        _dismiss()
        raise
    _dismiss()


def _dismiss() -> None:
    _from_the_first(None)
    distributed.destroy_process_group()


def _from_the_first(message: object) -> Any:
    box = [message]
    distributed.broadcast_object_list(box)
    return box[0]


def count() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


def share() -> slice:
    """This process's rows of any batch."""
    return slice(distributed.get_rank(), None, count()) if count() > 1 else slice(None)


def together[T](job: Callable[..., T], arguments: Jobs) -> Iterator[T]:
    """`in_parallel`, but under torchrun all processes do each job in turn."""
    if count() == 1:
        yield from in_parallel(job, arguments)
        return
    for each in arguments:
        _from_the_first((job, each))
        yield job(*each)


def synchronised(module: nn.Module) -> nn.Module:
    """The module, with its gradients averaged over the processes."""
    return nn.parallel.DistributedDataParallel(module) if count() > 1 else module


@torch.no_grad()
def filled(table: Tensor, batch_of: Callable[[slice], Tensor]) -> Tensor:
    """Fill a table of zeros batch by batch. Every process does some, and ends with all."""
    for start in range(0, len(table), BATCH)[share()]:
        table[start : start + BATCH] = batch_of(slice(start, start + BATCH))
    if count() > 1:
        distributed.all_reduce(table)
    return table
