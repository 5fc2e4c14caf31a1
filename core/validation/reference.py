"""The paper's model as a baseline: its critic on the first fold, for a set time."""

import time
from dataclasses import replace

import torch

from core.dv.fold import FoldNetworks
from core.dv.model import Model
from core.dv.settings import Settings
from core.dv.tensors import State, under
from core.dv.training import critic
from core.dv.training.examples import Examples
from core.dv.training.schedule import Checkpoints
from core.pitch import Array
from core.progress import say
from core.validation.probes import Valuer

# How many times one fold's whole training, its set encoder included, the paper's critic is given.
TIME_ALLOWED = 10


def train_paper_critic(
    examples: Examples, rewards: Array, settings: Settings, seconds: float, checkpoints: Checkpoints
) -> State:
    """Train on the first fold until `seconds` of one core are spent, counting earlier runs."""
    settings = replace(settings, method="paper", critic_epochs=None)
    state = checkpoints.load("paper") or {"rounds": torch.tensor(0), "seconds": torch.tensor(0.0)}
    networks, rounds = FoldNetworks("paper"), critic.round_count(examples, settings)
    # A second thread would spend part of the allowance on waiting for the first.
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    while (spent := float(state["seconds"])) < seconds and (done := int(state["rounds"])) < rounds:
        if done % 5 == 0:
            say(f"Training the paper's model: {spent:.0f}/{seconds:.0f} s")
        started = time.process_time()
        state = critic.train_round(
            examples, rewards, settings, networks, 0, done, state if done else None
        )
        spent += time.process_time() - started
        state |= {"rounds": torch.tensor(done + 1), "seconds": torch.tensor(spent)}
        checkpoints.save("paper", state)
    torch.set_num_threads(threads)
    return state


def paper_valuer(state: State) -> Valuer:
    networks = FoldNetworks("paper")
    networks.critics.load_state_dict(under("network.critics", state))
    model = Model("paper", [networks], {})
    return lambda choices: model.value(choices)[["dv"]]
