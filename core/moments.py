"""Real moments to put on the board: the sample match's, and those of every scored dataset."""

from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache

import msgspec
import numpy as np
import pandas as pd

from core import datasets, pitch, store
from core.analysis.summaries import goal_table
from core.data import sample
from core.dv.board import Action, Board, point
from core.dv.decisions import Decisions, match_decisions
from core.errors import UnknownNameError
from core.wording import clock, spoken

ZONES = (*pitch.THIRDS, *pitch.LANES)


@dataclass(frozen=True)
class Collection:
    """Matches whose frames are on disk. `version` changes whenever they or their model do."""

    name: str
    title: str
    model: str
    version: str
    notice: str

    def matches(self) -> pd.DataFrame:
        """Their fixtures, with a `title`, by `match_id` and newest first."""
        if self.name == sample.NAME:
            table = pd.DataFrame([asdict(sample.sample_season().matches[0].fixture)])
        else:
            table = store.datasets.open(self.name).table("matches").query("valued > 0")
        titles = [f"{m.home} {m.home_score}-{m.away_score} {m.away}" for m in table.itertuples()]
        table = table.assign(title=titles).sort_values(["date", "match_id"], ascending=False)
        return table.set_index("match_id")

    def matches_of(self, wanted: Filter) -> list[int]:
        """The matches in which the filter's team or player took part."""
        matches = self.matches()
        if self.name == sample.NAME:
            return list(matches.index)
        appearances = store.datasets.open(self.name).table("appearances")
        took_part = Filter(wanted.team, wanted.player_id).apply(appearances)["match_id"]
        return list(matches.index[matches.index.isin(took_part)])


def collections() -> dict[str, Collection]:
    """By name: the scored datasets, then the sample match."""
    found = {
        entry.name: Collection(entry.name, datasets.label(entry), m.model, m.fingerprint, m.notice)
        for entry in store.datasets.readable()
        if datasets.on_disk(entry) and (m := entry.manifest)
    }
    title, model = sample.sample_season().title, store.models.open(store.SHIPPED_MODEL)
    return found | {
        sample.NAME: Collection(sample.NAME, title, model.name, "", model.manifest.notice)
    }


def holder_of(match_id: int, names: list[str]) -> str | None:
    """Which of these datasets has the match's frames on disk, if any."""
    return next(
        (name for name in names if store.datasets.open(name).has(f"match-{match_id}")), None
    )


@dataclass(frozen=True)
class MatchMoments:
    """One match, ready to browse."""

    collection: Collection
    match_id: int
    title: str
    home: str
    decisions: Decisions
    goals: pd.DataFrame
    simulated: bool

    @cached_property
    def table(self) -> pd.DataFrame:
        """The decisions that have a frame."""
        return self.decisions.table[self.decisions.table["has_frame"]]

    def nearest(self, period: int, seconds: float, among: pd.DataFrame | None = None) -> str | None:
        """The moment closest to a time, if the match had that period. Ties go to the later one."""
        table = (self.table if among is None else among).query("period == @period")[::-1]
        if table.empty:
            return None
        return str(table["event_id"].iloc[(table["seconds"] - seconds).abs().argmin()])

    def opener(self) -> str:
        """A moment to start from: a pass in the attacking half with as many players as any."""
        table, frames = self.table, self.decisions.frames[self.table.index.to_numpy()]
        players = sum((~np.isnan(team[..., 0])).sum(1) for team in (frames.own, frames.opponents))
        usual = (table["type"] == "pass") & (table["restart"] == "open_play") & table["kept"]
        return str(
            table["event_id"].iloc[(players * (usual & table["x"].between(60, 80))).argmax()]
        )

    def row(self, event_id: str) -> int:
        rows = self.table.index[self.table["event_id"] == event_id]
        if rows.empty:
            raise UnknownNameError(f"{self.title} has no moment {event_id!r} with a frame")
        return int(rows[0])

    def board(self, event_id: str) -> Board:
        """The moment's frame and the action played, valued as it is in the dataset's tables."""
        row, model = self.row(event_id), self.collection.model
        folds = store.models.open(model).manifest.fold_by_match
        return msgspec.structs.replace(
            Board.played(self.decisions.choices(), row),
            title=f"{describe(self.table.loc[[row]])[0]} · {self.title}"[:200],
            model=model,
            match_id=self.match_id,
            fold=folds.get(self.match_id),
            simulated=self.simulated,
        )

    def with_alternative(self, event_id: str) -> Board:
        """`board`, and the best other option if that was clearly better or worse."""
        board, found = self.board(event_id), reviewed(self.collection, self.match_id)
        others = [
            Action(kind, None if kind == "shot" else point(np.array(target)))
            for kind, *target in found.loc[
                found["event_id"] == event_id, ["other_type", "other_x", "other_y"]
            ].to_numpy()
        ]
        return board.with_actions(board.actions + others)


@lru_cache(maxsize=64)
def open_match(collection: Collection, match_id: int) -> MatchMoments:
    matches = collection.matches()
    if match_id not in matches.index:
        raise UnknownNameError(f"{collection.name} has no match {match_id} with frames")
    title = str(matches["title"][match_id])
    if collection.name == sample.NAME:
        from core.data.statsbomb.reader import read_match

        match = read_match(sample.sample_season().matches[0])
        decisions, goals, simulated = match_decisions(match), goal_table(match), False
    else:
        dataset = store.datasets.open(collection.name)
        decisions = datasets.stored_match(dataset, match_id)
        goals = dataset.table("goals").query("match_id == @match_id")
        simulated = bool(matches["simulated"][match_id])
    return MatchMoments(
        collection, match_id, title, str(matches["home"][match_id]), decisions, goals, simulated
    )


@lru_cache(maxsize=512)
def reviewed(collection: Collection, match_id: int) -> pd.DataFrame:
    """`core.dv.review.review` of a match."""
    from core.dv.review import review
    from core.models import load_model

    model = load_model(store.models.open(collection.model))
    return review(model, open_match(collection, match_id).decisions)


@dataclass(frozen=True)
class Filter:
    """Which decisions to list. None means any, and `zone` is one of `ZONES`."""

    team: str | None = None
    player_id: int | None = None
    type: str | None = None
    zone: str | None = None

    def apply(self, table: pd.DataFrame) -> pd.DataFrame:
        for column in ("team", "player_id", "type"):
            if (wanted := getattr(self, column)) is not None:
                table = table[table[column] == wanted]
        if self.zone in pitch.THIRDS:
            return table[pitch.third(table["x"]) == pitch.THIRDS.index(self.zone)]
        if self.zone in pitch.LANES:
            return table[pitch.lane(table["y"]) == pitch.LANES.index(self.zone)]
        return table


def standouts(
    collection: Collection, match_ids: list[int], wanted: Filter, *, missed: bool, count: int = 25
) -> pd.DataFrame:
    """The largest missed options, or else the best decisions, one for a player in a possession.

    Shooting from close in is too obvious to count as a best decision, unless shots are asked for.
    """
    table = wanted.apply(pd.concat([reviewed(collection, match_id) for match_id in match_ids]))
    if missed:
        table = table[table["gain"] < 0]
    else:
        table = table[(table["gain"] > 0) & ((table["type"] != "shot") | (wanted.type == "shot"))]
    ordered = table.sort_values("gain", ascending=missed)
    return ordered.drop_duplicates(["match_id", "possession", "player_id"]).head(count)


def describe(table: pd.DataFrame) -> list[str]:
    """Each decision as its clock, player and action."""
    columns = (table[name].tolist() for name in ("period", "seconds", "player", "type", "restart"))
    return [
        f"{clock(period, seconds)} {player}, {spoken(kind if restart == 'open_play' else restart)}"
        for period, seconds, player, kind, restart in zip(*columns, strict=True)
    ]
