"""Our own torch modules as d3rlpy's IQL. The only module that imports d3rlpy."""

import contextlib
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from core.dv.critics import NatureEncoder
from core.dv.fold import CRITICS
from core.dv.networks import ENCODING_SIZE
from core.dv.reward import DISCOUNT
from core.dv.settings import Method
from core.dv.training import ranks

# Gym prints a notice about itself when d3rlpy imports it.
with contextlib.redirect_stderr(io.StringIO()):
    from d3rlpy.algos import IQLConfig
    from d3rlpy.models.encoders import EncoderFactory
    from d3rlpy.torch_utility import TorchMiniBatch

EXPECTILE = 0.7


@dataclass
class _Modules(EncoderFactory):  # type: ignore[misc]
    """Hands d3rlpy a fresh module whenever it asks for an encoder."""

    make: Callable[[], nn.Module]

    def create(self, *_: object) -> nn.Module:
        return self.make()

    create_with_action = create

    @staticmethod
    def get_type() -> str:
        return "touchline"


def _state_encoder() -> nn.Module:
    return nn.Sequential(nn.Linear(ENCODING_SIZE, 64), nn.SiLU())


def config(method: Method) -> Any:
    """The paper gives two learning rates and otherwise keeps d3rlpy's defaults."""
    critic, count = CRITICS[method]
    state_encoder = _Modules(NatureEncoder if method == "paper" else _state_encoder)
    own = {
        "default": {"critic_learning_rate": 2e-3, "tau": 0.05, "batch_size": 512},
        "paper": {"critic_learning_rate": 3e-5, "actor_learning_rate": 6e-8},
    }
    return IQLConfig(
        critic_encoder_factory=_Modules(critic),
        value_encoder_factory=state_encoder,
        actor_encoder_factory=state_encoder,
        n_critics=count,
        gamma=DISCOUNT,
        expectile=EXPECTILE,
        **own[method],
    )


class _Loss(nn.Module):
    """One of d3rlpy's losses as a module, which is what DDP can wrap."""

    def __init__(self, loss: Callable[[Any], Tensor], *trained: nn.Module) -> None:
        super().__init__()
        self.forward, self.trained = loss, nn.ModuleList(trained)


class Learner:
    """IQL (Kostrikov et al., 2021): V is an upper expectile of Q, and Q = r + discount * V(s')."""

    def __init__(self, method: Method, state: Tensor, action: Tensor) -> None:
        self.algorithm = config(method).create(device=_device_name(state.device))
        self.algorithm.create_impl(tuple(state.shape[1:]), action.shape[1])
        impl = self.algorithm.impl
        modules = impl.modules
        # Our critics end in Q itself, so the layer that d3rlpy puts on top must do nothing.
        for q_function in (*modules.q_funcs, *modules.targ_q_funcs):
            q_function._fc = nn.Identity()
        self.critics = nn.ModuleList(q_function.encoder for q_function in modules.q_funcs)
        self.networks = nn.ModuleDict(
            {
                "critics": self.critics,
                "targets": modules.targ_q_funcs,
                "value": modules.value_func,
                "policy": modules.policy,
            }
        )
        self.optimisers = modules.critic_optim.optim, modules.actor_optim.optim
        critic = _Loss(
            lambda batch: impl.compute_critic_loss(batch, impl.compute_target(batch)).critic_loss,
            modules.q_funcs,
            modules.value_func,
        )
        actor = _Loss(
            lambda batch: (
                impl.compute_actor_loss(batch, impl.policy(batch.observations)).actor_loss
            ),
            modules.policy,
        )
        # IQL's critic never consults the actor, so only the paper's reference trains one.
        self.losses = list(
            map(ranks.synchronised, [critic, actor] if method == "paper" else [critic])
        )

    def update(
        self,
        states: Tensor,
        actions: Tensor,
        next_states: Tensor,
        rewards: Tensor,
        steps: Tensor,
        terminals: Tensor,
    ) -> None:
        """One gradient step. The last three arguments are (rows, 1)."""
        batch = TorchMiniBatch(
            observations=states,
            actions=actions,
            rewards=rewards,
            next_observations=next_states,
            next_actions=actions,
            returns_to_go=rewards,
            terminals=terminals,
            intervals=steps,
            device=_device_name(states.device),
        )
        for loss, optimiser in zip(self.losses, self.optimisers, strict=False):
            optimiser.zero_grad()
            loss(batch).backward()
            optimiser.step()
        self.algorithm.impl.update_critic_target()


def _device_name(device: torch.device) -> str:
    return f"{device.type}:{device.index or 0}"
