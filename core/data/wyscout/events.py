"""One match's events as arrays."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from core.data.wyscout.layout import PERIODS, Event, Position
from core.pitch import Array

NOWHERE = Position()


@dataclass(frozen=True)
class Events:
    """A row for each event. `start` and `end` are Wyscout's percentages, and `tags` is padded."""

    id: Array
    kind: Array
    sub: Array
    period: Array
    seconds: Array
    team: Array
    player: Array
    start: Array
    end: Array
    tags: Array

    @classmethod
    def of(cls, listed: list[Event]) -> Self:
        """In the order played, without the shoot-out."""
        events = [event for event in listed if event.match_period in PERIODS]
        counts = np.array([len(event.tags) for event in events], int)
        tags = np.zeros((len(events), counts.max(initial=0)), int)
        tags[np.arange(tags.shape[1]) < counts[:, None]] = [t.id for e in events for t in e.tags]
        unordered = cls(
            id=np.array([event.id for event in events], int),
            kind=np.array([event.event_id for event in events], int),
            sub=np.array([event.sub_event_id or 0 for event in events], int),
            period=np.array([PERIODS[event.match_period] for event in events], int),
            seconds=np.array([event.event_sec for event in events], float),
            team=np.array([event.team_id for event in events], int),
            player=np.array([event.player_id or 0 for event in events], int),
            start=_places(events, 0),
            end=_places(events, 1),
            tags=tags,
        )
        return unordered[np.lexsort((unordered.seconds, unordered.period))]

    def __len__(self) -> int:
        return len(self.id)

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(*(getattr(self, column.name)[rows] for column in fields(self)))

    def tagged(self, *tags: int) -> Array:
        """Whether each event has any of these tags."""
        return np.asarray(np.logical_or.reduce([self.tags == tag for tag in tags]).any(1))

    def among(self, *subs: int) -> Array:
        """Whether each event is of any of these sub-kinds."""
        return np.asarray(np.logical_or.reduce([self.sub == sub for sub in subs]))


def _places(events: list[Event], which: int) -> Array:
    places = [e.positions[which] if len(e.positions) > which else NOWHERE for e in events]
    return np.array([[place.x for place in places], [place.y for place in places]], float).T
