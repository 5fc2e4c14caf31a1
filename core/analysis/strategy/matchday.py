"""How a team's possessions are likely to end against an opponent, at a score and a minute.

The reward's weights are shared between attack and defence, and leave out who the opponent is.
So these chances have a multinomial model of their own, fitted to the counts of endings.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.analysis.intervals import Z_95
from core.analysis.strategy.results import Strategies
from core.errors import UnknownNameError
from core.girl.vocabulary import ENDINGS
from core.pitch import Array

SPELL_MINUTES, SPELLS = 15, 6
# One spell at one score and venue seldom has enough possessions to count.
WINDOW_MINUTES = 2 * SPELL_MINUTES
LEADS = {-2: "two or more down", -1: "a goal down", 0: "level", 1: "a goal up", 2: "two or more up"}
VENUES = {"home": "at home", "away": "away", "neutral": "on neutral ground"}
ENDING_LABELS = dict(
    zip(ENDINGS, ("A shot", "Intercepted", "Tackled", "Cleared", "Lost another way"), strict=True)
)
# How large each kind of effect is expected to be, in log-odds. It sets how far each is shrunk.
PRIORS = {"league": 2.0, "team": 0.15, "opponent": 0.15, "response": 0.03}
FEW_POSSESSIONS = 30


def spell_of(minute: ArrayLike) -> Array:
    return np.asarray(np.minimum(np.asarray(minute) // SPELL_MINUTES, SPELLS - 1), int)


def lead_of(goal_difference: ArrayLike) -> Array:
    return np.clip(goal_difference, min(LEADS), max(LEADS)).astype(int)


def fit_chances(spells: pd.DataFrame) -> pd.DataFrame:
    """A row for each `term` of the model, with its effect on each ending's logit."""
    from scipy.sparse import csr_array
    from sklearn.linear_model import LogisticRegression

    terms = _terms(spells.assign(minute=(spells["spell"] + 0.5) * SPELL_MINUTES))
    priors = np.array([PRIORS[term.partition(":")[0]] for term in terms])
    # A trace of every ending keeps one that never happened in the model.
    counts = spells[list(ENDINGS)].to_numpy(float) + 1e-4
    model = LogisticRegression(fit_intercept=False, solver="newton-cg", tol=1e-7).fit(
        csr_array(terms.to_numpy() * priors)[np.arange(len(spells)).repeat(len(ENDINGS))],
        np.tile(np.arange(len(ENDINGS)), len(spells)),
        counts.ravel(),
    )
    effects = pd.DataFrame((model.coef_ * priors).T, terms.columns.rename("term"), ENDINGS)
    return effects.reset_index()


def fitted(chances: pd.DataFrame, situations: pd.DataFrame) -> Array:
    """The chance of each ending, for rows of `team, opponent, venue, lead, minute`."""
    terms = _terms(situations).reindex(columns=chances["term"], fill_value=0)
    odds = np.exp(terms.to_numpy() @ chances[list(ENDINGS)].to_numpy())
    return np.asarray(odds / odds.sum(1, keepdims=True))


def shots_by_score(results: Strategies, team: str) -> pd.DataFrame:
    """By lead: the team's `shots`, `possessions` and their `share`, and the same for the league."""
    spells = results.spells
    counts = pd.DataFrame(
        {"shots": spells["shot"], "possessions": spells[list(ENDINGS)].sum(axis=1)}
    )
    own, league = (
        rows.astype(int)
        .groupby(spells["lead"])
        .sum()
        .reindex(pd.Index(LEADS, name="lead"), fill_value=0)
        .eval("share = shots / possessions")
        for rows in (counts[spells["team"] == team], counts)
    )
    return own.join(league.add_prefix("league_"))


def shots_finding(results: Strategies, team: str, rival: str | None = None) -> str:
    def share(name: str, whose: str = "") -> float:
        sums = shots_by_score(results, name).sum()
        return float(sums[f"{whose}shots"] / sums[f"{whose}possessions"])

    other = f", {rival} {share(rival):.0%}" if rival else ""
    return (
        f"{team} ended {share(team):.0%} of their possessions with a shot{other}, "
        f"and all teams {share(team, 'league_'):.0%}"
    )


def _terms(rows: pd.DataFrame) -> pd.DataFrame:
    clock = rows["minute"] / 45 - 1
    context = {
        "home": rows["venue"].map({"home": 1, "away": -1, "neutral": 0}),
        "lead": rows["lead"],
        "clock": clock,
    }
    league = context | {
        "usual": 1,
        "clock squared": clock**2,
        "lead by clock": rows["lead"] * clock,
    }
    league |= {f"lead of {lead}": rows["lead"] == lead for lead in LEADS if lead}
    team, opponent = (pd.get_dummies(rows[who], dtype=float) for who in ("team", "opponent"))
    parts = [
        pd.DataFrame(league).add_prefix("league:"),
        team.add_prefix("team:"),
        opponent.add_prefix("opponent:"),
        *(team.mul(x, axis=0).add_prefix(f"response:{name}:") for name, x in context.items()),
    ]
    return pd.concat(parts, axis=1).astype(float)


@dataclass(frozen=True, eq=False)
class MatchDay:
    """A moment in a match. `lead` is the team's goal difference, and `venue` one of `VENUES`."""

    results: Strategies
    team: str
    opponent: str
    venue: str = "home"
    lead: int = 0
    minute: float = 0

    def __post_init__(self) -> None:
        for team in (self.team, self.opponent):
            if team not in self.results.teams.index:
                raise UnknownNameError(f"{self.results.title} has no team named {team!r}")
        if self.venue not in VENUES:
            raise UnknownNameError(f"A venue is one of {', '.join(VENUES)}, not {self.venue!r}")
        object.__setattr__(self, "lead", int(lead_of(self.lead)))
        object.__setattr__(self, "minute", min(max(self.minute, 0), 90))

    @property
    def inputs(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("team", "opponent", "venue", "lead", "minute")}

    @cached_property
    def table(self) -> pd.DataFrame:
        """By `ending`: its fitted `chance`, and the team's `usual` share over the season.

        Then what happened in `such_spells`: the `count`, its `share`, and that share's Wilson
        interval, `low` to `high`.
        """
        season, counts = self._own[list(ENDINGS)].sum(), self.such_spells[list(ENDINGS)].sum()
        total, pull = counts.sum() or np.nan, Z_95**2
        centre = (counts + pull / 2) / (total + pull)
        margin = Z_95 * np.sqrt(counts * (total - counts) / total + pull / 4) / (total + pull)
        table = {
            "chance": fitted(self.results.chances, pd.DataFrame([self.inputs]))[0],
            "usual": season / season.sum(),
            "count": counts,
            "share": counts / total,
            "low": centre - margin,
            "high": centre + margin,
        }
        return pd.DataFrame(table).rename_axis("ending").reset_index()

    @cached_property
    def such_spells(self) -> pd.DataFrame:
        """The team's at this venue and score and in this half-hour, against anyone."""
        own = self._own
        now = own["spell"] * SPELL_MINUTES // WINDOW_MINUTES * WINDOW_MINUTES == self._window_start
        return own[now & (own["venue"] == self.venue) & (own["lead"] == self.lead)]

    @property
    def finding(self) -> str:
        chance, usual = self.table.loc[0, ["chance", "usual"]]
        return (
            f"{self.team} should end {chance:.0%} of their possessions with a shot, "
            f"against {usual:.0%} over the season"
        )

    @property
    def situation(self) -> str:
        return (
            f"Against {self.opponent}, {VENUES[self.venue]}, {LEADS[self.lead]}, "
            f"minute {self.minute:.0f} · {self.results.title}"
        )

    @property
    def evidence(self) -> list[str]:
        """What the counts rest on, and what happened when the two teams met."""
        minutes = f"minutes {self._window_start} to {self._window_start + WINDOW_MINUTES}"
        when = f"{VENUES[self.venue]} and {LEADS[self.lead]} in {minutes}"
        total, matches = self.table["count"].sum(), self.such_spells["match_id"].nunique()
        met = self._own.loc[self._own["opponent"] == self.opponent, list(ENDINGS)].sum()
        return [
            f"Such spells: {when}, against anyone. {total} possessions in {matches} "
            f"{'match' if matches == 1 else 'matches'}"
            f"{', which is too few to go by' * bool(total < FEW_POSSESSIONS)}."
            if total
            else f"They were never {when}, so there is only the model to go by.",
            f"Against {self.opponent}, {met['shot']} of {met.sum()} possessions ended in a shot."
            if met.sum()
            else f"They did not play {self.opponent}.",
        ]

    @cached_property
    def _own(self) -> pd.DataFrame:
        return self.results.spells[self.results.spells["team"] == self.team]

    @property
    def _window_start(self) -> int:
        return int(min(self.minute, 89) // WINDOW_MINUTES * WINDOW_MINUTES)
