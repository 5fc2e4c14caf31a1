"""The figures of docs/strategy-method.md: `python -m benchmarks.strategy [SECTION...]`.

`TOUCHLINE_TEST_DATA` names the folder that holds `wyscout/`.
"""

import os
import resource
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from joblib.externals.loky import get_reusable_executor

from core import converting
from core.analysis.strategy import league, matchday, sentences, tables
from core.data.simulation.league import FORMATION
from core.data.simulation.planted import UNITS, PlantedSeason
from core.data.sources import find_sources
from core.girl import cloning, paper, quality, recovery, states
from core.girl.examples import Examples
from core.girl.possessions import possessions
from core.girl.vocabulary import ENDINGS, FEATURES, METHODS
from core.progress import console
from core.shipping import LEAGUES
from core.strategies import strategy_results

BUNDESLIGA = LEAGUES[0]
SEEDS = range(5)
TEAMS = 18


def unwatched(steps: Iterable[int], _: int) -> Iterable[int]:
    return steps


@cache
def real(name: str) -> converting.Converted:
    sources = find_sources(Path(os.environ["TOUCHLINE_TEST_DATA"]) / "wyscout")
    return converting.convert(next(source for source in sources if source.name == name))


def weights_of(examples: Examples, seed: int = 0) -> pd.DataFrame:
    chances = cloning.chances_at_start(cloning.clone(examples, seed, unwatched), examples)
    return recovery.recover(examples, chances, seed).weights


def flagged(weights: pd.DataFrame) -> pd.Series:
    return (weights["deviation_low"] > 0) | (weights["deviation_high"] < 0)


def across_teams(one: pd.DataFrame, other: pd.DataFrame, column: str = "weight") -> pd.Series:
    """By feature, the correlation between two runs."""
    first, second = (
        rows.pivot(index="team", columns="feature", values=column) for rows in (one, other)
    )
    return first.corrwith(second)[list(FEATURES)]


def cosine(one: pd.Series, other: pd.Series) -> float:
    """A weight that cannot be estimated counts as zero."""
    one = one.fillna(0)
    return float(one @ other / np.sqrt((one @ one) * (other @ other)))


def scattered(seed: int) -> PlantedSeason:
    """Every weight of every team is off the league's, by 0.15 as a rule."""
    return PlantedSeason(np.random.default_rng(seed).normal(0, 0.15, (TEAMS, 6)), seed=seed)


def standing_out(seed: int) -> PlantedSeason:
    """For each feature, four teams are 0.3 off the league, and the others not at all."""
    column = np.array([0.3, 0.3, -0.3, -0.3] + [0] * (TEAMS - 4))
    deviations = np.random.default_rng(seed).permuted(np.tile(column, (6, 1)), axis=1).T
    return PlantedSeason(deviations, seed=seed + 50)


def planted_examples(season: PlantedSeason) -> Examples:
    """Through Wyscout's files and their reader."""
    with TemporaryDirectory() as scratch:
        converted = converting.convert(find_sources(season.write(Path(scratch)))[0])
    ids = [team.player_id(role) for team in season.league.squads for role in range(len(FORMATION))]
    return converted.examples(pd.Series(season.values.ravel(), ids))


def beside_truth(season: PlantedSeason, examples: Examples, weights: pd.DataFrame) -> pd.DataFrame:
    """Add the `truth` and `true_deviation`, per standard deviation, and what was `planted`."""
    truth = season.weights * np.nanstd(examples.raw_features, (0, 1)) / UNITS
    return weights.assign(
        truth=truth.ravel(),
        true_deviation=(truth - truth.mean(0)).ravel(),
        planted=season.deviations.ravel(),
    )


def recovery_scores(rows: pd.DataFrame) -> dict[str, float]:
    return {
        "cosine": cosine(rows["weight"], rows["truth"]),
        "deviations' cosine": cosine(rows["deviation"], rows["true_deviation"]),
        "covered": rows["truth"].between(rows["low"], rows["high"]).mean(),
        "deviations covered": rows["true_deviation"]
        .between(rows["deviation_low"], rows["deviation_high"])
        .mean(),
    }


def with_teams_shuffled(examples: Examples, seed: int) -> Examples:
    """Each match keeps its play, ranks and venue, under the team names of another."""
    old, labels = examples.matches, ["home_id", "home", "away_id", "away"]
    drawn = old[labels].sample(frac=1, random_state=seed).set_axis(old.index)
    match = examples.actions["match_id"]
    at_home = examples.actions["team_id"] == match.map(old["home_id"])
    teams = match.map(drawn["home_id"]).where(at_home, match.map(drawn["away_id"]))
    actions = examples.actions.assign(team_id=teams)
    return Examples(actions, possessions(actions), old.assign(**drawn))


def of_matches(examples: Examples, match_ids: pd.Index) -> Examples:
    actions = examples.actions[examples.actions["match_id"].isin(match_ids)].reset_index(drop=True)
    return replace(examples, actions=actions, possessions=possessions(actions))


def planted() -> None:
    """Five simulated seasons of 306 matches, in which every weight is off the league's."""
    _report_recovery(scattered)


def power() -> None:
    """Five more, in which four teams are 0.3 off the league in each feature."""
    for moment, rows in _report_recovery(standing_out).items():
        hits, false = flagged(rows)[rows["planted"] != 0], flagged(rows)[rows["planted"] == 0]
        show(f"Flagged, {moment}", hits.groupby(rows["feature"]).mean())
        print(f"All: {hits.mean():.3f}. Where none was planted: {false.mean():.3f}")


def _report_recovery(design: Callable[[int], PlantedSeason]) -> dict[str, pd.DataFrame]:
    moments = {"at the start": cloning.chances_at_start, "at the end": cloning.chances_at_end}
    runs: dict[str, list[pd.DataFrame]] = {moment: [] for moment in moments}
    for season in map(design, SEEDS):
        examples = planted_examples(season)
        policies = cloning.clone(examples, 0, unwatched)
        for moment, ask in moments.items():
            weights = recovery.recover(examples, ask(policies, examples), 0).weights
            runs[moment].append(beside_truth(season, examples, weights))
    found = {moment: pd.concat(each, ignore_index=True) for moment, each in runs.items()}
    for moment, rows in found.items():
        scores = pd.DataFrame(map(recovery_scores, runs[moment]))
        show(f"With the gradient {moment}", scores.agg(["mean", "min"]))
        known = rows.dropna(subset="weight")
        slope = np.polyfit(known["truth"], known["unpooled"], 1, w=1 / known["error"])[0]
        print(f"Unpooled weight per unit of truth: {slope:.2f}")
    return found


def shuffled() -> None:
    """Deviations flagged in the Bundesliga when its team labels are shuffled."""
    examples = real(BUNDESLIGA).examples()
    rows = pd.concat(weights_of(with_teams_shuffled(examples, seed)) for seed in SEEDS)
    alone = (rows["unpooled"] - rows["league"]).abs() > recovery.Z * rows["error"]
    print(f"Of {len(rows)}: {flagged(rows).mean():.1%}, and {alone.mean():.1%} without pooling")


def policies() -> None:
    """The Bundesliga's policies on the last 30% of matches, and with parts of the state hidden."""
    hidden = {
        "Everything": (),
        "Without where actions ended": (slice(None), slice(states.PAPER_COLUMNS + 4, None)),
        "Without the result of the attack's last action": (-1, 4),
    }
    for label, part in hidden.items():
        examples = real(BUNDESLIGA).examples()
        if part:
            examples.states[:, *part] = 0
        chances = cloning.chances_at_end(cloning.clone(examples, 0, unwatched), examples)
        scores = quality.policy_scores(examples, chances)
        show(label, scores.eval("gain = 1 - log_loss / base_log_loss"))


def league_means() -> None:
    """The Bundesliga's mean weights: as shown, from shots alone, and from possessions' ends."""
    examples = real(BUNDESLIGA).examples()
    policies = cloning.clone(examples, 0, unwatched)
    chances = cloning.chances_at_start(policies, examples)
    asked = {"shown": chances, "shots alone": chances[:1]}
    asked["at the end"] = cloning.chances_at_end(policies, examples)
    found = {label: recovery.recover(examples, some, 0).weights for label, some in asked.items()}
    means = pd.DataFrame({label: rows["league"][: len(FEATURES)] for label, rows in found.items()})
    show("League means", means.set_axis(FEATURES))


def claims() -> None:
    """The shipped results: the paper's claim, by league and method."""
    for name, method in product(LEAGUES, METHODS):
        results = strategy_results(name, method)
        verdict = league.verdict(results)
        print(f"{name}, {method}: {verdict.finding}. {verdict.evidence}")
        print(f"{league.grid_finding(results)}. {league.reward_note(results)}")
        print(sentences.quality_note(results))


def seeds_and_speed() -> None:
    """Both methods on the Bundesliga, from its possessions, with two seeds."""
    methods: dict[str, Callable[[Examples, int], pd.DataFrame]] = {
        "default": weights_of,
        "paper": lambda examples, seed: paper.run(examples, seed, unwatched).recovered.weights,
    }
    converted = real(BUNDESLIGA)
    for name, method in methods.items():
        runs = []
        for seed in (0, 1):
            examples = converted.examples()
            wall, cpu = time.perf_counter(), _cpu_seconds()
            runs.append(method(examples, seed))
            wall, cpu = time.perf_counter() - wall, _cpu_seconds() - cpu
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
            print(f"{name}, seed {seed}: {wall:.1f} s, {cpu:.1f} s of CPU, peak {peak:.1f} GB")
        show("Correlation across teams between the seeds", across_teams(*runs))


def _cpu_seconds() -> float:
    # Workers' time is only counted once they have ended.
    get_reusable_executor(reuse=True).shutdown()
    return sum(os.times()[:4])


def halves() -> None:
    """Correlation across teams between the first and the second half of each season."""
    found = {}
    for name in LEAGUES:
        examples = real(name).examples()
        ids = examples.matches.index
        parts = [
            of_matches(examples, half) for half in (ids[: len(ids) // 2], ids[len(ids) // 2 :])
        ]
        shots = [pd.Series(part.choice[0]).groupby(part.team[0]).mean() for part in parts]
        found[name] = across_teams(*map(weights_of, parts))
        found[name]["shots per possession"] = shots[0].corr(shots[1])
    show("Weights", pd.DataFrame(found).assign(mean=lambda table: table.mean(axis=1)))


def match_day() -> None:
    """The match-day chances, fitted to the first 70% of matches and tested on the rest."""
    found = {}
    for name in LEAGUES:
        examples = real(name).examples()
        spells = tables.spell_counts(examples)
        early = spells["match_id"].isin(examples.possessions.loc[examples.training, "match_id"])
        later = spells[~early].eval(f"minute = (spell + 0.5) * {matchday.SPELL_MINUTES}")
        chances = matchday.fitted(matchday.fit_chances(spells[early]), later)
        counts, usual = later[list(ENDINGS)].to_numpy(float), spells.loc[early, list(ENDINGS)].sum()
        totals = counts.sum(1)
        shots = pd.DataFrame({"said": chances[:, 0] * totals, "seen": counts[:, 0], "n": totals})
        fifths = shots.groupby(pd.qcut(chances[:, 0], 5, labels=False)).sum()
        found[name] = {
            "log loss": -(counts * np.log(chances)).sum() / totals.sum(),
            "base rate's": -(counts @ np.log(usual / usual.sum())).sum() / totals.sum(),
            **{
                f"{label} fifth, {kind}": fifths[kind].iloc[at] / fifths["n"].iloc[at]
                for label, at in (("lowest", 0), ("highest", -1))
                for kind in ("said", "seen")
            },
        }
    show("Shots per possession", pd.DataFrame(found).assign(mean=lambda table: table.mean(axis=1)))


def endings() -> None:
    """The Bundesliga's actions, and the possessions that they end."""
    examples = real(BUNDESLIGA).examples()
    actions, ended = examples.actions, examples.possessions
    counts = pd.DataFrame({"possessions": ended["ending"].value_counts()})
    counts["share"] = counts["possessions"] / len(ended)
    counts["actions"] = actions["type"].astype(str).str.partition("_")[0].value_counts()
    cleared = actions.index[actions["type"] == "clearance"]
    following = actions["team_id"].shift(-1)[cleared] != actions["team_id"][cleared]
    show(f"{len(ended):,} possessions, {ended['snatched'].mean():.1%} snatched", counts)
    print(f"The attackers play next after {following.mean():.0%} of clearances")


def show(title: str | None, table: pd.DataFrame | pd.Series) -> None:
    print(title, table.round(3).to_string(), sep="\n", flush=True)


SECTIONS = (
    endings,
    claims,
    policies,
    league_means,
    planted,
    power,
    shuffled,
    halves,
    match_day,
    seeds_and_speed,
)

if __name__ == "__main__":
    console.quiet = True
    for section in SECTIONS:
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n== {section.__doc__}")
            section()
