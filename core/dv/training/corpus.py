"""From matches on disk to everything that training needs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from core.data.fixtures import MatchFiles
from core.data.statsbomb.reader import read_match
from core.dv.decisions import Decisions, match_decisions
from core.dv.reward import rewards, target_control
from core.dv.training import vaep
from core.dv.training.examples import Examples
from core.errors import DataError
from core.parallel import in_parallel, per_match
from core.pitch import Array
from core.progress import say, track


@dataclass(frozen=True)
class Corpus:
    """The training matches, split into folds.

    Attributes
    ----------
    rewards
        (folds, decisions). VAEP is fitted anew for each fold, without the matches it leaves out.
    rated
        `vaep.rate`'s table, each match by the fold that left it out.
    """

    decisions: Decisions
    fold_by_match: dict[int, int]
    rewards: Array
    rated: pd.DataFrame
    spadl: list[vaep.SpadlMatch]

    @cached_property
    def examples(self) -> Examples:
        return Examples.of(self.decisions, self.fold_by_match)

    @property
    def folds(self) -> range:
        return range(len(self.rewards))

    @classmethod
    def read(cls, matches: list[MatchFiles], folds: int) -> Self:
        """Read the matches. One that is damaged, or has no frames, is named and left out."""
        usable: dict[int, tuple[Decisions, Array, vaep.SpadlMatch]] = {}
        results = per_match(_read, [(files,) for files in matches])
        for result, files in zip(track(results, "Reading", len(matches)), matches, strict=True):
            if isinstance(result, DataError):
                say(f"Not training on match {files.fixture.match_id}. {result}")
            else:
                usable[files.fixture.match_id] = result
        if len(usable) < 2:
            raise DataError(
                f"{matches[0].events.parent.parent}: training needs two matches with 360 frames, "
                f"and {len(usable)} could be read"
            )

        # Matches come in order of date, so dealing them out spreads each round over the folds.
        folds = min(folds, len(usable))
        fold_by_match = {match_id: number % folds for number, match_id in enumerate(usable)}
        parts, controls, spadl = map(list, zip(*usable.values(), strict=True))
        decisions, control = Decisions.concatenate(parts), np.concatenate(controls)
        table = decisions.table
        _require_shots(table, fold_by_match, matches[0])

        jobs = [(spadl, [f != fold for f in fold_by_match.values()]) for fold in range(folds)]
        has_obv = table.groupby("match_id")["obv"].transform("count") > 0
        by_fold, held_out = [], []
        for fold, rated in enumerate(track(in_parallel(vaep.rate, jobs), "Fitting VAEP", folds)):
            change = np.where(
                has_obv, table["obv"].fillna(0), vaep.by_decision(rated, table)["vaep"]
            )
            by_fold.append(rewards(table, change, control))
            held_out.append(rated[rated["match_id"].map(fold_by_match) == fold])
        return cls(decisions, fold_by_match, np.array(by_fold), pd.concat(held_out), spadl)


def _read(files: MatchFiles) -> tuple[Decisions, Array, vaep.SpadlMatch] | DataError:
    try:
        decisions = match_decisions(read_match(files), guess=False)
        if not decisions.table["has_frame"].any():
            return DataError(f"{files.frames}: no freeze-frames")
        return decisions, target_control(decisions), vaep.SpadlMatch.read(files)
    except DataError as error:
        return error


def _require_shots(table: pd.DataFrame, fold_by_match: dict[int, int], files: MatchFiles) -> None:
    with_shots = table.loc[table["has_frame"] & (table["xg"] > 0), "match_id"]
    if with_shots.map(fold_by_match).nunique() < 2:
        raise DataError(f"{files.events.parent}: too few shots with xG and a frame to train on")
