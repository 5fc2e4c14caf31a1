"""Measuring a model and its baselines on the same folds."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.dv.decisions import Decisions
from core.dv.model import DECISION_VALUES, Model
from core.dv.settings import Settings
from core.dv.tensors import State
from core.dv.training.corpus import Corpus
from core.parallel import in_parallel
from core.pitch import Array
from core.progress import track
from core.validation import baselines, measures, rankings
from core.validation.leak import targets_inferred_alike
from core.validation.metrics import Figures, calibration, prediction_figures
from core.validation.probes import Valuer, probe
from core.validation.reference import paper_valuer

# Boards for each probe and fold. The paper's model is some hundred times slower to ask.
BOARDS, PAPER_BOARDS = 2000, 500


@dataclass(frozen=True)
class _Assessment:
    """One method on one fold's held-out matches."""

    method: str
    predictions: pd.DataFrame
    probes: dict[str, Array]


def measure(
    corpus: Corpus,
    model: Model,
    settings: Settings,
    dataset_by_match: dict[int, str],
    paper: State | None,
    second_seed: Model | None,
) -> dict[str, pd.DataFrame]:
    """The tables `figures` (`measure, method, value, sample`) and `calibration`."""
    examples, decisions = corpus.examples, corpus.decisions()
    table, alike = decisions.table, targets_inferred_alike(decisions)
    jobs = [
        (
            corpus,
            alike,
            model,
            fold,
            baselines.threat_grid(corpus, fold),
            paper if fold == 0 else None,
        )
        for fold in corpus.folds
    ]
    by_method: dict[str, list[_Assessment]] = defaultdict(list)
    for assessments in track(in_parallel(_assess_fold, jobs), "Measuring", len(jobs)):
        for assessment in assessments:
            by_method[assessment.method].append(assessment)
    rated = pd.DataFrame({"goal_value": corpus.vaep_state()})[examples.has_frame]
    by_method[measures.VAEP] = [_Assessment(measures.VAEP, rated, {})]

    truth = table.assign(
        net_xg=examples.flow.net(),
        fold=examples.fold,
        dataset=table["match_id"].map(dataset_by_match),
    )
    rows = {
        method: truth.join(pd.concat(each.predictions for each in assessments), how="inner")
        for method, assessments in by_method.items()
    }
    figures = {
        method: [*prediction_figures(rows[method]), *_probe_figures(assessments)]
        for method, assessments in by_method.items()
    }
    figures[measures.OURS] += _ranking_figures(rows[measures.OURS], decisions, second_seed)
    figures[measures.OURS] += rankings.planted_recovery(model, settings, rankings.PLANTED_LEAGUE)
    passes = rows[measures.OURS].query("type == 'pass'")
    return {
        "figures": pd.DataFrame(
            [(key, method, *rest) for method, found in figures.items() for key, *rest in found],
            columns=["measure", "method", "value", "sample"],
        ).dropna(),
        "calibration": calibration(passes["keep"], passes["kept"]),
    }


def _assess_fold(
    corpus: Corpus, alike: Array, model: Model, fold: int, threat: Array, paper: State | None
) -> list[_Assessment]:
    examples = corpus.examples
    valuers: dict[str, Valuer] = {
        measures.OURS: lambda choices: model.value(choices, fold)[DECISION_VALUES],
        measures.BASE_RATE: baselines.base_rate(examples, fold),
        measures.EVENT_TREES: baselines.trees(examples, fold, baselines.event_features),
        measures.FRAME_TREES: baselines.trees(examples, fold, baselines.frame_features),
        measures.XT: baselines.expected_threat(threat),
    } | ({measures.PAPER: paper_valuer(paper)} if paper else {})
    boards = {measures.OURS: BOARDS, measures.FRAME_TREES: BOARDS, measures.PAPER: PAPER_BOARDS}
    rows = np.flatnonzero(examples.has_frame & (examples.fold == fold))
    played, xg = examples.played[rows], examples.flow.xg[rows]

    assessments = []
    for method, value in valuers.items():
        predictions = value(played)
        if "keep" in predictions:
            predictions["keep_snapped"] = value(played.snapped())["keep"]
            predictions["keep_alike"] = value(replace(played, target=alike[rows]))["keep"]
        probes = dict(probe(value, played, xg, boards[method])) if method in boards else {}
        assessments.append(_Assessment(method, predictions.set_axis(rows), probes))
    return assessments


def _probe_figures(assessments: list[_Assessment]) -> Figures:
    for key in assessments[0].probes:
        if len(results := np.concatenate([assessment.probes[key] for assessment in assessments])):
            yield (
                key,
                float(results.max() if key.endswith("_change") else results.mean()),
                len(results),
            )


def _ranking_figures(valued: pd.DataFrame, played: Decisions, second_seed: Model | None) -> Figures:
    decisions = rankings.adjusted(valued)
    yield from rankings.repeatability(decisions)
    if second_seed:
        again = rankings.adjusted(valued.assign(dv=second_seed.value_decisions(played)["dv"]))
        means = map(rankings.player_means, (decisions, again))
        yield from rankings.agreement("seeds", *means, ranks=True)
