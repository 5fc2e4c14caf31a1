"""The cloned policies: the paper's CNN-LSTM, and the one that a whole league shares."""

import torch
from torch import Tensor, nn

from core.girl.examples import START_COLUMNS
from core.girl.states import COLUMNS, PAPER_COLUMNS, SEEN_BY
from core.girl.vocabulary import CHOICES, FEATURES

FILTERS, KERNEL = 32, 3
PAPER_UNITS, SHARED_UNITS = 100, 48


class BuildUp(nn.Module):
    """A convolution over a possession's actions, then an LSTM.

    Its output at each action sums up the possession so far, and owes nothing to later actions.
    """

    def __init__(self, columns: int, units: int) -> None:
        super().__init__()
        self.convolution = nn.Conv1d(columns, FILTERS, KERNEL)
        self.memory = nn.LSTM(FILTERS, units, batch_first=True)

    def forward(self, states: Tensor) -> Tensor:
        patterns = self.convolution(nn.functional.pad(states.mT, (KERNEL - 1, 0))).relu()
        summaries: Tensor = self.memory(patterns.mT)[0]
        return summaries


def against_first(logits: Tensor) -> Tensor:
    """Logits for all choices, from the log-odds of the others against the first."""
    return nn.functional.pad(logits, (1, 0))


class TeamPolicy(nn.Module):
    """The paper's network, for one policy of one team. With two choices it ends in a sigmoid."""

    def __init__(self, choices: int) -> None:
        super().__init__()
        self.build_up = BuildUp(PAPER_COLUMNS, PAPER_UNITS)
        self.head = nn.Linear(PAPER_UNITS, choices - 1)

    def forward(self, states: Tensor) -> Tensor:
        return against_first(self.head(self.build_up(states)[:, -1]))


class Head(nn.Module):
    """One policy for all teams. Each team adds its own habits and its own response to context."""

    def __init__(self, teams: int, choices: int) -> None:
        super().__init__()
        inputs = SHARED_UNITS + START_COLUMNS + len(FEATURES)
        self.league = nn.Sequential(
            nn.Linear(inputs, SHARED_UNITS), nn.SiLU(), nn.Linear(SHARED_UNITS, choices - 1)
        )
        self.habit = nn.Parameter(torch.zeros(teams, choices - 1))
        self.response = nn.Parameter(torch.zeros(teams, len(FEATURES)))

    def forward(self, seen: Tensor, features: Tensor, team: Tensor) -> Tensor:
        own = self.habit[team] + (self.response[team] * features).sum(1, keepdim=True)
        return against_first(self.league(torch.cat([seen, features], dim=1)) + own)


class LeaguePolicies(nn.Module):
    """Both policies of every team, on one CNN-LSTM.

    They can be asked at two moments: as a possession begins, when they see how it began, and just
    before it ends, when they see its build-up. `features` and `team` have a row for each policy.
    """

    def __init__(self, teams: int) -> None:
        super().__init__()
        self.build_up = BuildUp(COLUMNS, SHARED_UNITS)
        self.heads = nn.ModuleList(Head(teams, len(choices)) for choices in CHOICES.values())

    def at_start(self, start: Tensor, features: Tensor, team: Tensor) -> list[Tensor]:
        seen = nn.functional.pad(start, (SHARED_UNITS, 0))
        return self._logits([seen] * len(self.heads), features, team)

    def at_end(self, states: Tensor, features: Tensor, team: Tensor) -> list[Tensor]:
        summaries = nn.functional.pad(self.build_up(states), (0, START_COLUMNS))
        seen = [summaries[:, steps.stop - 1] for steps in SEEN_BY.values()]
        return self._logits(seen, features, team)

    def _logits(self, seen: list[Tensor], features: Tensor, team: Tensor) -> list[Tensor]:
        return [
            head(seen[side], features[side], team[side]) for side, head in enumerate(self.heads)
        ]
