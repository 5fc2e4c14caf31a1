"""Training all folds side by side, with a checkpoint after every round."""

import time
from collections.abc import Iterator
from typing import Protocol

import numpy as np
import torch

from core.data.vocabulary import ACTION_TYPES
from core.dv.fold import FoldNetworks
from core.dv.model import QUANTILES, Model
from core.dv.settings import Settings
from core.dv.tensors import BATCH, State, best_device, prefixed, under
from core.dv.training import critic, outcomes, ranks, shots
from core.dv.training.corpus import Corpus
from core.parallel import in_parallel
from core.pitch import Array
from core.progress import say, track


class Checkpoints(Protocol):
    """Somewhere that outlives the process."""

    def load(self, name: str) -> State | None: ...
    def save(self, name: str, state: State) -> None: ...


def train(
    corpus: Corpus, settings: Settings, checkpoints: Checkpoints | None
) -> tuple[State, float]:
    """The weights of a `Model`, and the seconds that one fold took on one core."""
    states = [(checkpoints and checkpoints.load(f"fold{fold}")) or {} for fold in corpus.folds]
    rounds = settings.epochs + 1 + critic.round_count(corpus.examples, settings)
    if done := sum(map(rounds_done, states)):
        say(f"Resuming from the checkpoint after round {done}.")

    def finish_rounds() -> Iterator[None]:
        while (slowest := min(map(rounds_done, states))) < rounds:
            due = [fold for fold in corpus.folds if rounds_done(states[fold]) == slowest]
            jobs = [(corpus, settings, fold, states[fold]) for fold in due]
            for fold, state in zip(due, ranks.together(advance, jobs), strict=True):
                if checkpoints:
                    checkpoints.save(f"fold{fold}", state)
                states[fold] = state
                yield

    for _ in track(finish_rounds(), "Training", rounds * len(states), done):
        pass
    weights: State = {}
    for fold, state in enumerate(states):
        weights |= prefixed(f"fold{fold}", fold_weights(state))
    weights["dv_quantiles"] = torch.tensor(_dv_quantiles(corpus, states, settings))
    return weights, float(np.mean([state["seconds"] for state in states]))


def rounds_done(state: State) -> int:
    return int(state.get("rounds", 0))


def advance(corpus: Corpus, settings: Settings, fold: int, state: State) -> State:
    """Do a fold's next round: an epoch of the outcome network, then shots, then the critic."""
    started, number, examples = time.process_time(), rounds_done(state), corpus.examples
    if number < settings.epochs:
        part = "outcomes"
        trained = outcomes.train_epoch(examples, settings, fold, number, under(part, state))
    elif number == settings.epochs:
        part, trained = "shots", shots.train_shots(examples, settings, fold)
    else:
        part, networks = "critic", FoldNetworks(settings.method)
        networks.load_state_dict(fold_weights(state), strict=False)
        critic_round = number - settings.epochs - 1
        trained = critic.train_round(
            examples,
            corpus.rewards(fold),
            settings,
            networks,
            fold,
            critic_round,
            under(part, state),
        )
    seconds = float(state.get("seconds", 0)) + (time.process_time() - started) * ranks.count()
    counters = {"rounds": torch.tensor(number + 1), "seconds": torch.tensor(seconds)}
    return state | prefixed(part, trained) | counters


def fold_weights(state: State) -> State:
    """What `FoldNetworks` holds, out of a fold's training state."""
    return (
        prefixed("outcomes", under("outcomes.network", state))
        | prefixed("shots", under("shots.network", state))
        | prefixed("critics", under("critic.network.critics", state))
    )


def _dv_quantiles(corpus: Corpus, states: list[State], settings: Settings) -> Array:
    jobs = [(corpus, settings, fold, fold_weights(state)) for fold, state in enumerate(states)]
    kinds, dv = map(np.concatenate, zip(*in_parallel(_held_out_dv, jobs), strict=True))
    samples = (dv[kinds == kind] for kind in range(len(ACTION_TYPES)))
    return np.array([np.quantile(sample if len(sample) else dv, QUANTILES) for sample in samples])


def _held_out_dv(
    corpus: Corpus, settings: Settings, fold: int, weights: State
) -> tuple[Array, Array]:
    """The type and `dv` of each valued decision that the fold left out."""
    model = Model.from_weights("", prefixed("fold0", weights), settings.method, {}, best_device())
    examples = corpus.examples
    rows = np.flatnonzero(examples.has_frame & (examples.fold == fold))
    parts = np.split(rows, range(BATCH, len(rows), BATCH))
    dv = [model.opinions(examples.played[part]).dv[0] for part in parts]
    return examples.played.type[rows], np.concatenate(dv)
