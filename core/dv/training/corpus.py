"""The training matches, laid out on disk so that no process has to hold them all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from core.data.fixtures import MatchFiles
from core.data.frames import COLUMNS, WIDEST, Frames
from core.data.statsbomb.reader import read_match
from core.data.vocabulary import CARRY
from core.dv.choices import Choices, distance
from core.dv.decisions import Decisions, match_decisions
from core.dv.returns import Flow
from core.dv.reward import rewards, target_control
from core.dv.training import vaep
from core.dv.training.columns import Columns
from core.dv.training.examples import Examples
from core.errors import DataError
from core.parallel import in_parallel, per_match
from core.pitch import Array
from core.progress import say, track

FLAGS = ("has_frame", "kept", "ends_possession")
CHOICE = [field.name for field in fields(Choices) if field.name != "frames"]
FLOW = [field.name for field in fields(Flow)]

# A match's decisions, the pitch control at their targets, and its SPADL.
type Read = tuple[Decisions, Array, vaep.SpadlMatch]


@dataclass(frozen=True)
class StoredMatch:
    """`decisions` and `actions` are its rows in the columns of each."""

    match_id: int
    home_id: int
    fold: int
    decisions: slice
    actions: slice


@dataclass(frozen=True)
class Corpus:
    """The matches, split into folds. It can be used for as long as its folder exists.

    Attributes
    ----------
    widths
        The slots that the fullest frame needs. The networks are spared the rest.
    """

    columns: Columns
    matches: list[StoredMatch]
    widths: tuple[int, ...]

    @classmethod
    def read(cls, matches: list[MatchFiles], folds: int, folder: Path) -> Self:
        """Read the matches. One that is damaged, or has no frames, is named and left out."""
        columns, widths, with_shots = Columns(folder), np.zeros(len(WIDEST), int), set()
        ids, sizes = [], []
        for number, (match_id, (decisions, control, spadl)) in enumerate(_usable(matches)):
            # Matches come in order of date, so dealing them out spreads each round over the folds.
            table, fold = decisions.table, number % folds
            columns.append(**_arrays(decisions), fold=np.full(len(table), fold, np.int16))
            columns.append(control=control, vaep_features=spadl.features, vaep_labels=spadl.labels)
            table.to_feather(folder / f"decisions-{match_id}")
            spadl.actions.to_feather(folder / f"actions-{match_id}")
            ids.append((match_id, spadl.home_id, fold))
            sizes.append((len(table), len(spadl.actions)))
            widths = np.maximum(widths, decisions.frames.widths)
            if (table["has_frame"] & (table["xg"] > 0)).any():
                with_shots.add(fold)
        if len(ids) < 2:
            raise DataError(
                f"{matches[0].events.parent.parent}: training needs two matches with 360 frames, "
                f"and {len(ids)} could be read"
            )
        if len(with_shots) < 2:
            raise DataError(
                f"{matches[0].events.parent}: too few shots with xG and a frame to train on"
            )
        carries = columns["has_frame"] & (columns["type"] == CARRY)
        lengths = distance(columns["target"][carries], columns["ball"][carries])
        np.save(folder / "carry_lengths.npy", np.sort(lengths))
        rows = zip(*map(_slices, zip(*sizes, strict=True)), strict=True)
        stored = [StoredMatch(*about, *slices) for about, slices in zip(ids, rows, strict=True)]
        corpus = cls(columns, stored, tuple(widths.tolist()))

        jobs = [(corpus, fold) for fold in corpus.folds]
        for rated in track(in_parallel(_rate, jobs), "Fitting VAEP", len(jobs)):
            columns.row_types.update(rated.row_types)
        return corpus

    @property
    def fold_by_match(self) -> dict[int, int]:
        return {match.match_id: match.fold for match in self.matches}

    @property
    def folds(self) -> range:
        return range(max(match.fold for match in self.matches) + 1)

    @property
    def examples(self) -> Examples:
        columns = self.columns
        frames = (columns[name][:, :n] for name, n in zip(COLUMNS, self.widths, strict=True))
        return Examples(
            played=Choices(Frames(*frames), *(columns[name] for name in CHOICE)),
            flow=Flow(*(columns[name] for name in FLOW)),
            **{name: columns[name] for name in (*FLAGS, "fold")},
            carry_lengths=np.load(columns.folder / "carry_lengths.npy", "r"),
        )

    def rewards(self, fold: int) -> Array:
        """Each decision's. VAEP is fitted anew for each fold, without the matches it leaves out."""
        return self.columns[f"rewards{fold}"]

    def vaep_state(self) -> Array:
        """Each decision's, by the fold that left its match out."""
        by_fold = [self.columns[f"vaep_state{fold}"] for fold in self.folds]
        return np.concatenate([by_fold[match.fold][match.decisions] for match in self.matches])

    def team_vaep(self) -> pd.DataFrame:
        """`match_id, team_id, vaep`, by the fold that left the match out."""
        teams = pd.concat(self.table("teams", fold) for fold in self.folds)
        return teams.sort_values(["match_id", "team_id"], ignore_index=True)

    def decisions(self) -> Decisions:
        """All of them, in memory."""
        tables = (self.table("decisions", match.match_id) for match in self.matches)
        return Decisions(pd.concat(tables, ignore_index=True), self.examples.played.frames)

    def table(self, kind: str, number: int) -> pd.DataFrame:
        return pd.read_feather(self.columns.folder / f"{kind}-{number}", use_threads=False)


def _usable(matches: list[MatchFiles]) -> Iterator[tuple[int, Read]]:
    results = per_match(_read, [(files,) for files in matches])
    for result, files in zip(track(results, "Reading", len(matches)), matches, strict=True):
        if isinstance(result, DataError):
            say(f"Not training on match {files.match_id}. {result}")
        else:
            yield files.match_id, result


def _read(files: MatchFiles) -> Read | DataError:
    try:
        decisions = match_decisions(read_match(files), guess=False)
        if not decisions.table["has_frame"].any():
            return DataError(f"{files.frames}: no freeze-frames")
        return decisions, target_control(decisions), vaep.SpadlMatch.read(files)
    except DataError as error:
        return error


def _arrays(decisions: Decisions) -> dict[str, Array]:
    played, frames = decisions.choices(), decisions.frames.widened(WIDEST)
    return (
        {name: getattr(frames, name) for name in COLUMNS}
        | {name: getattr(played, name) for name in CHOICE}
        | vars(Flow.of(decisions.table))
        | {name: decisions.table[name].to_numpy() for name in FLAGS}
    )


def _slices(sizes: Iterable[int]) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]


def _rate(corpus: Corpus, fold: int) -> Columns:
    """Fit a fold's VAEP, and write what follows from it. Returns the columns with those added."""
    columns = corpus.columns
    features, labels = columns["vaep_features"], columns["vaep_labels"]
    training = [match.actions for match in corpus.matches if match.fold != fold]
    trees = vaep.fit([features[rows] for rows in training], [labels[rows] for rows in training])
    control, teams = columns["control"], []
    for match in corpus.matches:
        rated = vaep.rate(trees, corpus.table("actions", match.match_id), features[match.actions])
        table = corpus.table("decisions", match.match_id)
        change, state = vaep.by_decision(rated, table["event_id"])
        if table["obv"].count():
            change = table["obv"].fillna(0).to_numpy(float)
        reward = rewards(table, change, control[match.decisions])
        columns.append(**{f"rewards{fold}": reward, f"vaep_state{fold}": state})
        if match.fold == fold:
            teams.append(rated.groupby(["match_id", "team_id"], as_index=False)[["vaep"]].sum())
    pd.concat(teams, ignore_index=True).to_feather(columns.folder / f"teams-{fold}")
    return columns
