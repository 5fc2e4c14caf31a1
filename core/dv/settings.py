"""How a model is trained."""

from dataclasses import dataclass
from typing import Literal

from core.errors import TouchlineError

type Method = Literal["default", "paper"]

CRITIC_EPOCHS: dict[Method, float] = {"default": 10, "paper": 1073}


@dataclass(frozen=True)
class Settings:
    """The choices that a user can make. A change to any of them trains afresh.

    Attributes
    ----------
    method
        Which critic gives `dv`. The other three numbers do not depend on it.
    folds
        How many groups the matches are split into. Each group is left out of one set of networks.
    epochs, critic_epochs
        Passes over the matches for the outcome network and for the critic. The latter defaults
        to the method's own.
    """

    method: Method = "default"
    seed: int = 0
    folds: int = 6
    epochs: int = 14
    critic_epochs: float | None = None

    def __post_init__(self) -> None:
        least = {"seed": 0, "folds": 2, "epochs": 1}
        for name, bound in least.items():
            if getattr(self, name) < bound:
                raise TouchlineError(f"{name} must be at least {bound}")
        if self.critic_epochs is not None and not 0 < self.critic_epochs < float("inf"):
            raise TouchlineError("critic epochs must be above 0")
        if self.critic_epochs is not None:
            # 1 and 1.0 must have one fingerprint.
            object.__setattr__(self, "critic_epochs", float(self.critic_epochs))
        if self.method not in CRITIC_EPOCHS:
            raise TouchlineError(f"method must be one of {', '.join(CRITIC_EPOCHS)}")

    @property
    def critic_passes(self) -> float:
        return self.critic_epochs or CRITIC_EPOCHS[self.method]
