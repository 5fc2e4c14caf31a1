"""Our networks beside the paper's pixel model, one fold each, on one thread."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from benchmarks.processes import real_data
from benchmarks.table import Row
from core import store
from core.data.statsbomb.folder import find_seasons
from core.dv.fold import Batch, FoldNetworks
from core.dv.settings import Method, Settings
from core.dv.tensors import batches
from core.dv.training import critic
from core.dv.training.corpus import Corpus
from core.models import load_model

PAPER, TARGET = "The paper's pixel model", "At most 1/20"


def rows(scratch: Path) -> Iterator[Row]:
    torch.set_num_threads(1)
    corpus = Corpus.read(list(find_seasons(real_data() / "statsbomb")[0].matches[:4]), 2, scratch)
    examples, model = corpus.examples, load_model(store.models.open(store.SHIPPED_MODEL))
    played, paper = (
        examples.played[np.flatnonzero(examples.has_frame)[:2000]],
        FoldNetworks("paper"),
    )

    @torch.inference_mode()
    def by_pixels() -> None:
        for rows in batches(played):
            inputs = Batch(rows, model.device).pixels
            for each in paper.critics:
                each(*inputs)

    ours = _seconds(lambda: model.value(played, 0))
    yield Row("Valuing 2,000 actions", ours, PAPER, _seconds(by_pixels), TARGET)

    def step_seconds(method: Method) -> float:
        settings, networks = replace(Settings(), method=method), FoldNetworks(method)
        steps = min(critic.total_steps(examples, settings), critic.ROUND_STEPS[method])
        arguments = examples, corpus.rewards(0), settings, networks, 0, 0, None
        return _seconds(lambda: critic.train_round(*arguments)) / steps

    yield Row("A step of IQL", step_seconds("default"), PAPER, step_seconds("paper"), TARGET)


def _seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started
