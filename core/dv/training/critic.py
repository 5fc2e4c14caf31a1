"""Training the critic, one round at a time."""

import math
from collections.abc import Callable

import numpy as np
import torch
from sklearn.preprocessing import minmax_scale
from torch import Tensor

from core.data.vocabulary import TAKE_ON
from core.dv.choices import Choices
from core.dv.critics import CHOICE_SIZE
from core.dv.fold import Batch, FoldNetworks
from core.dv.networks import ENCODING_SIZE
from core.dv.reward import Transitions, transitions
from core.dv.settings import Method, Settings
from core.dv.tensors import State, best_device
from core.dv.training import iql, ranks
from core.dv.training.examples import Examples
from core.dv.training.state import capture, restore, seeded, set_learning_rate
from core.pitch import Array

# Steps between checkpoints: some tens of seconds on one core.
ROUND_STEPS: dict[Method, int] = {"default": 4000, "paper": 25}
# A value travels back along a possession one step at a time, however few the matches.
FEWEST_STEPS_PER_EPOCH: dict[Method, int] = {"default": 100, "paper": 1}

# A round holds its decisions' encodings in memory, so beyond this many it takes a share of them.
MOST_DECISIONS = 200_000

type Inputs = Callable[[Array], tuple[Tensor, Tensor]]


def total_steps(examples: Examples, settings: Settings) -> int:
    """The same for every fold."""
    per_epoch = _decisions_per_fold(examples) / iql.config(settings.method).batch_size
    fewest = FEWEST_STEPS_PER_EPOCH[settings.method]
    return math.ceil(max(per_epoch, fewest) * settings.critic_passes)


def round_count(examples: Examples, settings: Settings) -> int:
    return math.ceil(total_steps(examples, settings) / _round_steps(examples, settings))


def _decisions_per_fold(examples: Examples) -> float:
    return float(examples.has_frame.sum() * (1 - 1 / (examples.fold.max() + 1)))


def _shares(examples: Examples) -> int:
    return math.ceil(_decisions_per_fold(examples) / MOST_DECISIONS)


def _round_steps(examples: Examples, settings: Settings) -> int:
    """Few enough that every share gets its turn."""
    each = math.ceil(total_steps(examples, settings) / _shares(examples))
    return min(ROUND_STEPS[settings.method], each)


def train_round(
    examples: Examples,
    rewards: Array,
    settings: Settings,
    networks: FoldNetworks,
    fold: int,
    number: int,
    state: State | None,
) -> State:
    """Carry a fold's IQL state through one more round. `networks` has its trained encoder."""
    rng, device, method = seeded(settings.seed, fold, number, 1), best_device(), settings.method
    steps = _training_steps(examples, rewards, method, fold, number)
    following = np.searchsorted(steps.row, steps.following)
    outcomes = torch.tensor(
        np.stack([steps.reward, steps.steps, steps.terminal])[..., None], dtype=torch.float32
    ).to(device)
    if method == "paper":
        inputs: Inputs = lambda rows: Batch(examples.played[steps.row[rows]], device).pixels  # noqa: E731
    else:
        inputs = _encoded(networks.to(device), examples.as_drawn(steps.row, rng), device)

    learner = iql.Learner(method, *inputs(np.arange(1)))
    if state:
        restore(state, learner.networks, *learner.optimisers)
    config, total = learner.algorithm.config, total_steps(examples, settings)
    length = _round_steps(examples, settings)
    for step in range(total)[number * length :][:length]:
        if method == "default":
            set_learning_rate(learner.optimisers[0], config.critic_learning_rate, step / total)
        rows = rng.integers(len(steps.row), size=config.batch_size)[ranks.share()]
        learner.update(*inputs(rows), inputs(following[rows])[0], *outcomes[:, rows])
    return capture(learner.networks, *learner.optimisers)


def _training_steps(
    examples: Examples, rewards: Array, method: Method, fold: int, number: int
) -> Transitions:
    training = examples.fold != fold
    if method == "paper":
        # The default leaves rewards on their own bounds, -1 and 1. Stretching them to the best
        # xG in the data moves zero, and so pays for every touch by an amount that is chance.
        rewards = np.array(rewards)
        rewards[training] = minmax_scale(rewards[training], (-1, 1))
    ends = examples.ends_possession
    in_turn = (ends.cumsum() - ends - number) % _shares(examples) == 0
    return transitions(examples.has_frame & training & in_turn, ends, rewards)


def _encoded(networks: FoldNetworks, played: Choices, device: torch.device) -> Inputs:
    """The set encoder's reading of each state and each choice, made once for the whole round.

    A state is read as if the player took the ball nowhere, which is how a take-on is described.
    """

    def encode(choices: Choices, size: int) -> Tensor:
        return ranks.filled(
            torch.zeros(len(choices), size, device=device),
            lambda rows: networks.encode(Batch(choices[rows], device))[2][:, :size],
        )

    states, choices = encode(played.instead(TAKE_ON), ENCODING_SIZE), encode(played, CHOICE_SIZE)
    return lambda rows: (states[rows], choices[rows])
