"""The paper's results for a whole league, and whether its claim holds there."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.analysis.intervals import Z_95
from core.analysis.strategy.results import Strategies
from core.analysis.strategy.sentences import WORDS, lean, words
from core.girl.vocabulary import FEATURES, PRE_GAME, THIN

TIERS = ("Top", "Middle", "Bottom")
FEWEST_TEAMS = 6
CLAIM = (
    "The paper claims that top teams play to what is known before the match (positions and venue), "
    "and bottom teams to what happens in it (score, clock and players)."
)
# Its Table 2, for the Bundesliga in 2017/18.
PUBLISHED_CORRELATIONS = dict(zip(FEATURES, (0.63, -0.21, 0.33, -0.12, 0.39, 0.41), strict=True))
GRID_KEYS = {
    "default": "* clearly differs from the league; (brackets) are mostly the league's figure; "
    "n/a cannot be estimated.",
    "paper": "n/a cannot be estimated.",
}
GOALS = {"offensive": "scored", "defensive": "conceded"}


def weight_grid(results: Strategies) -> pd.DataFrame:
    """By team in table order: `final_position`, `tier`, each weight, and `pre_game_share`.

    That share is the pre-game weights' part of all six's sizes. It needs all six.
    """
    grid = results.weights.pivot(index="team", columns="feature", values="weight")
    grid = results.teams[["final_position"]].join(grid[list(FEATURES)])
    thirds = (grid["final_position"].rank() - 0.5) * len(TIERS) // len(grid)
    grid.insert(1, "tier", np.take(TIERS, thirds.astype(int)))
    sizes = grid[list(FEATURES)].abs()
    return grid.assign(
        pre_game_share=sizes[list(PRE_GAME)].sum(axis=1) / sizes.sum(axis=1, skipna=False)
    )


def ranges(results: Strategies) -> pd.DataFrame:
    """`feature, tier`, and the `mean`, `lowest` and `highest` weight among the tier's teams."""
    rows = weight_grid(results).melt("tier", list(FEATURES), "feature", "weight").dropna()
    found = rows.groupby(["feature", "tier"], sort=False)["weight"]
    return found.agg(mean="mean", lowest="min", highest="max").reset_index()


def rewards_and_goals(results: Strategies) -> pd.DataFrame:
    """`team`, its mean `offensive` and `defensive` reward, and goals `scored` and `conceded`."""
    goals = results.teams[list(GOALS.values())]
    return goals.join(results.rewards.set_index("team")).dropna().reset_index()


@dataclass(frozen=True)
class RankCorrelation:
    """Spearman's, with Bonett and Wright's 95% interval. With too few teams it is NaN."""

    value: float = np.nan
    low: float = np.nan
    high: float = np.nan

    def __str__(self) -> str:
        if np.isnan(self.value):
            return "unknown"
        return f"{self.value:+.2f} ({self.low:+.2f} to {self.high:+.2f})"


def rank_correlation(one: pd.Series, other: pd.Series) -> RankCorrelation:
    ranks = pd.DataFrame({"one": one, "other": other}).dropna().rank()
    if len(ranks) < FEWEST_TEAMS or (ranks.nunique() < 2).any():
        return RankCorrelation()
    value = float(ranks["one"].corr(ranks["other"]))
    margin = Z_95 * np.sqrt((1 + value**2 / 2) / (len(ranks) - 3))
    low, high = np.tanh(np.arctanh(np.clip(value, -0.999, 0.999)) + np.array([-margin, margin]))
    return RankCorrelation(value, min(low, value), max(high, value))


@dataclass(frozen=True)
class Verdict:
    """`correlation` is between finishing high and the pre-game share, and `shares` is by tier."""

    finding: str
    evidence: str
    correlation: RankCorrelation
    shares: pd.Series


def verdict(results: Strategies) -> Verdict:
    """On `CLAIM`. It holds where the correlation's interval lies above zero."""
    grid = weight_grid(results)
    correlation = rank_correlation(-grid["final_position"], grid["pre_game_share"])
    shares = grid.groupby("tier")["pre_game_share"].mean().reindex(TIERS)
    if np.isnan(correlation.value):
        why = f"It needs a table, home matches, and {FEWEST_TEAMS} teams with all six weights."
        return Verdict("The paper's claim cannot be tested here", why, correlation, shares)
    findings = {
        1: "Top teams do weigh the pre-game features more, as the paper claims",
        0: "The paper's claim is not borne out: top teams do not clearly plan ahead more",
        -1: "The paper's claim is reversed: bottom teams weigh the pre-game features more",
    }
    evidence = (
        f"Pre-game features carry {shares['Top']:.0%} of the top third's weight and "
        f"{shares['Bottom']:.0%} of the bottom third's. The rank correlation between that share "
        f"and finishing high is {correlation}."
    )
    if results.published:
        evidence += " This method favours small features, and 1 / position is small at the bottom."
    return Verdict(findings[lean(correlation.low, correlation.high)], evidence, correlation, shares)


def grid_finding(results: Strategies) -> str:
    if results.published:
        return "Every team's weights by the paper's method, in table order"
    count = stands_out(results).to_numpy().sum()
    known = results.weights["weight"].count()
    if not known:
        return "No team has played enough matches for its weights to be estimated"
    differ = "differs" if count == 1 else "differ"
    return f"{count or 'None'} of the teams' {known} weights clearly {differ} from the league's"


def grid_cells(results: Strategies) -> pd.DataFrame:
    """By team in table order, and feature: the weight as text, with the marks of `GRID_KEYS`."""
    rows = results.weights.set_index(["team", "feature"])
    text = rows["weight"].map("{:+z.2f}".format).where(rows["weight"].notna(), "n/a")
    cells = text.mask(rows["note"] == THIN, "(" + text + ")").unstack()
    marks = stands_out(results).map(lambda apart: "*" * apart)
    return cells.loc[marks.index, marks.columns] + marks


def stands_out(results: Strategies) -> pd.DataFrame:
    """By team in table order, and feature: whether the weight clearly differs from the league's."""
    rows = results.weights.set_index(["team", "feature"])
    ends = rows.reindex(columns=["deviation_low", "deviation_high"])
    apart = ((ends["deviation_low"] > 0) | (ends["deviation_high"] < 0)) & (rows["note"] == "")
    return apart.unstack().loc[results.teams.index, list(FEATURES)]


def correlation_finding(results: Strategies) -> str:
    rows = results.correlations.set_index("feature")
    clear = rows.loc[(rows["low"] > 0) | (rows["high"] < 0), "correlation"]
    whens = [words(results)[f].when(clear[f]) for f in clear.abs().nlargest(3).index]
    if not whens:
        return "No feature clearly goes with more shots"
    return f"Teams shoot more {' and '.join(filter(None, (', '.join(whens[:-1]), whens[-1])))}"


def reward_finding(results: Strategies) -> str:
    attack, defence = _reward_correlations(results)
    scoring = {1: "score more", 0: "may not score more", -1: "score less"}
    conceding = {1: "concede more", 0: "may not concede less", -1: "concede less"}
    return (
        f"Teams that prize shots {scoring[lean(attack.low, attack.high)]}; those that prize "
        f"defending {conceding[lean(defence.low, defence.high)]}"
    )


def correlation_note() -> str:
    reported = ", ".join(
        f"{said.label.lower()} {PUBLISHED_CORRELATIONS[feature]:+.2f}"
        for feature, said in WORDS.items()
    )
    return (
        "Shots are counted per match for positions and venue, and per quarter of an hour for the "
        f"rest. For the Bundesliga in 2017/18, the paper reports: {reported}."
    )


def reward_note(results: Strategies) -> str:
    attack, defence = _reward_correlations(results)
    note = f"Rank correlation with goals scored: {attack}; with goals conceded: {defence}."
    if results.published:
        return note
    return (
        f"{note} The reward includes a team's usual taste for each ending, so the first mostly "
        "says that teams who shoot more score more."
    )


def _reward_correlations(results: Strategies) -> list[RankCorrelation]:
    rows = rewards_and_goals(results)
    return [rank_correlation(rows[policy], rows[goals]) for policy, goals in GOALS.items()]
