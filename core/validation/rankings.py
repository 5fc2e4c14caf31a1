"""Whether players' values repeat: across matches, competitions and seeds, and against a truth."""

from dataclasses import replace

import pandas as pd

from core import store
from core.analysis.adjusted import with_adjusted
from core.data.simulation.league import League
from core.data.simulation.statsbomb import write_statsbomb
from core.data.statsbomb.folder import find_seasons
from core.dv.model import Model
from core.dv.settings import Settings
from core.dv.training import schedule
from core.dv.training.corpus import Corpus
from core.validation.metrics import Figures, correlation

# A player needs this many valued actions in each sample that is compared.
FEWEST_ACTIONS = 100
PLANTED_LEAGUE = League(teams=6, rounds=2, decisions=2000, seed=2718)


def adjusted(valued: pd.DataFrame) -> pd.DataFrame:
    """The valued decisions with `dv_adjusted`, each against its own `dataset`."""
    datasets = valued.dropna(subset="dv").groupby("dataset")
    return pd.concat(with_adjusted(decisions) for _, decisions in datasets).sort_index()


def player_means(decisions: pd.DataFrame, column: str = "dv_adjusted") -> pd.Series:
    players = decisions.groupby("player_id")[column]
    return players.mean()[players.count() >= FEWEST_ACTIONS]


def agreement(key: str, first: pd.Series, second: pd.Series, *, ranks: bool = False) -> Figures:
    first, second = first.align(second, join="inner")
    yield key, correlation(first, second, ranks=ranks), len(first)


def repeatability(decisions: pd.DataFrame) -> Figures:
    """Each player's odd matches against his even ones, and the first dataset against the second."""
    appearance = decisions.groupby("player_id")["match_id"].transform(
        lambda ids: ids.factorize()[0]
    )
    odd, even = decisions[appearance % 2 == 0], decisions[appearance % 2 == 1]
    for key, column in (("halves_adjusted", "dv_adjusted"), ("halves_raw", "dv")):
        yield from agreement(key, player_means(odd, column), player_means(even, column))
    datasets = [player_means(dataset) for _, dataset in decisions.groupby("dataset", sort=False)]
    if len(datasets) > 1:
        yield from agreement("datasets_adjusted", *datasets[:2])


def planted_recovery(model: Model, settings: Settings, league: League) -> Figures:
    """Rank a simulated league's players against the quality that was planted in them.

    Simulated football has rules of its own, so the method is tested by training it on that league.
    The model as it stands is asked too.
    """
    settings = replace(settings, method="default", folds=2, critic_epochs=None)
    with store.scratch() as folder:
        (season,) = find_seasons(write_statsbomb(league, folder / "league"))
        corpus = Corpus.read(list(season.matches), settings.folds, folder)
        weights, _ = schedule.train(corpus, settings, None)
        trained_there = Model.from_weights("", weights, settings.method, corpus.fold_by_match)
        valuers = {"planted": trained_there, "planted_untrained": model}
        valued = {key: each.value_decisions(corpus.decisions()) for key, each in valuers.items()}
    for key, decisions in valued.items():
        found = player_means(with_adjusted(decisions))
        yield from agreement(key, found, pd.Series(league.planted_quality()), ranks=True)
