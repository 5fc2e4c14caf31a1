"""The counts that stand for a season's possessions once it is saved."""

import numpy as np
import pandas as pd

from core.analysis.standings import standings
from core.analysis.strategy.matchday import lead_of, spell_of
from core.girl.estimable import matches_played
from core.girl.examples import Examples
from core.girl.vocabulary import ENDINGS, FEATURES, PRE_GAME

RESAMPLES = 1000


def team_table(examples: Examples, country: str) -> pd.DataFrame:
    """`team, final_position, result, matches, possessions`, and `scored` and `conceded` per match.

    Positions and goals are the official ones, so they include matches that could not be read.
    """
    matches = examples.matches
    goals = pd.concat(
        pd.DataFrame(
            {"scored": matches[f"{us}_score"], "conceded": matches[f"{them}_score"]}
        ).set_index(matches[us])
        for us, them in (("home", "away"), ("away", "home"))
    )
    counts = {
        "matches": matches_played(examples),
        "possessions": np.bincount(examples.team[0], minlength=len(examples.teams)),
    }
    table = standings(matches, country).join(pd.DataFrame(counts, examples.teams), how="inner")
    return table.join(goals.groupby(level=0).mean()).rename_axis("team").reset_index()


def spell_counts(examples: Examples) -> pd.DataFrame:
    """How many possessions had each ending, by `match_id, team, opponent, venue, lead, spell`."""
    rows = _with_context(examples)
    counts = pd.get_dummies(rows["ending"]).groupby(
        [rows[key] for key in ("match_id", "team", "opponent", "venue", "lead", "spell")]
    )
    return counts.sum().set_axis(ENDINGS, axis=1).astype("int16").reset_index()


def attacking_correlations(examples: Examples) -> pd.DataFrame:
    """Each feature's correlation with a team's shots, with a 95% interval from resampled matches.

    Shots are counted in each match for a pre-game feature, and in each quarter of an hour for the
    others. The score is the one at the spell's start, which those shots have not yet changed.
    """
    rows = _with_context(examples).assign(shots=examples.choice[0])
    matches = examples.match.max() + 1
    draws = np.random.default_rng(0).multinomial(matches, np.full(matches, 1 / matches), RESAMPLES)
    counts = np.vstack([np.ones(matches), draws])
    found: list[tuple[object, ...]] = []
    for feature in FEATURES:
        keys = ["match", "team"] + ["spell"] * (feature not in PRE_GAME)
        summary = "mean" if feature == "player_intention" else "first"
        units = rows.groupby(keys).agg(x=(feature, summary), y=("shots", "sum")).dropna()
        if units["x"].nunique() < 2:
            found.append((feature, np.nan, np.nan, np.nan))
            continue
        moments = (
            units.eval("n = 1 \n xx = x * x \n xy = x * y \n yy = y * y").groupby("match").sum()
        )
        x, y, n, xx, xy, yy = (counts[:, moments.index] @ moments.to_numpy(float)).T
        with np.errstate(invalid="ignore", divide="ignore"):
            correlation = (n * xy - x * y) / np.sqrt((n * xx - x**2) * (n * yy - y**2))
        found.append(
            (feature, correlation[0], *pd.Series(correlation[1:]).quantile([0.025, 0.975]))
        )
    return pd.DataFrame(found, columns=["feature", "correlation", "low", "high"])


def _with_context(examples: Examples) -> pd.DataFrame:
    """Each possession, as the team on the ball saw it when it began."""
    possessions, names = examples.possessions, examples.teams.to_numpy()
    rows = pd.DataFrame(examples.raw_features[0], columns=FEATURES)
    period = examples.actions["period"].to_numpy()[possessions["first"]]
    # Added time belongs to the half that it ends, and extra time to the last spell.
    minute = np.where(period > 2, 90, np.minimum(90 - rows["time_remaining"] / 60, 45 * period - 1))
    return rows.assign(
        match_id=possessions["match_id"],
        match=examples.match,
        team=names[examples.team[0]],
        opponent=names[examples.team[1]],
        venue=rows["home"].map({1: "home", 0: "away"}).fillna("neutral"),
        lead=lead_of(rows["goal_difference"].to_numpy()),
        spell=spell_of(minute),
        ending=possessions["ending"],
    )
