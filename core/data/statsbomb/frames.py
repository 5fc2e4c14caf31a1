"""StatsBomb's 360 frames as arrays."""

from itertools import chain

import numpy as np
import pandas as pd

from core import pitch
from core.data.frames import MAX_AREA_CORNERS, MAX_PLAYERS_A_SIDE, Frames
from core.data.match import places
from core.data.statsbomb.coordinates import as_points, to_metres
from core.data.statsbomb.layout import Frame
from core.data.vocabulary import ACTION_TYPES
from core.pitch import Array

# Metres within which a frame's player and an event's location are the same place.
SAME_PLACE = 2.0
WHOLE_PITCH = [0.05, 0.05, 120.05, 0.05, 120.05, 80.05, 0.05, 80.05]


def frame_arrays(frames: list[Frame], events: pd.DataFrame) -> Frames:
    """A frame for each decision that has one, the right way round and without its actor."""
    ball = places(events)
    wanted = np.flatnonzero(events["type"].isin(ACTION_TYPES).to_numpy() & ~np.isnan(ball[:, 0]))
    by_event = {frame.event_uuid: frame for frame in frames if frame.freeze_frame}
    ids = events["event_id"].tolist()
    found = {row: by_event[ids[row]] for row in wanted.tolist() if ids[row] in by_event}
    row, spots, own, keeper, flagged = _players(found)
    corner_row, corners = _corners(found)

    mirrored = _mirrored(ball, row[flagged], spots[flagged])
    for points, rows in ((spots, row), (corners, corner_row)):
        points[mirrored[rows]] = pitch.turn(points[mirrored[rows]])
        points[:] = pitch.onto_pitch(points, pitch.RUN_OFF).round(2)

    players = np.column_stack([row, own, spots, keeper])
    others = np.delete(players, _actors(ball, players, flagged), axis=0)
    packed = Frames.pack(len(events), others, np.column_stack([corner_row, corners]))
    return Frames(
        packed.own[:, :MAX_PLAYERS_A_SIDE], packed.opponents[:, :MAX_PLAYERS_A_SIDE], packed.area
    )


def _players(frames: dict[int, Frame]) -> tuple[Array, ...]:
    """Each player's row and place, and whether he is a teammate, a keeper and the actor."""
    listed = [frame.freeze_frame or [] for frame in frames.values()]
    players = list(chain.from_iterable(listed))
    row = np.repeat(np.fromiter(frames, int), list(map(len, listed)))
    spots = to_metres(as_points([player.location for player in players]))
    flags = np.frombuffer(bytes([p.teammate + 2 * p.keeper + 4 * p.actor for p in players]), "u1")
    placed = ~np.isnan(spots[:, 0])
    return row[placed], spots[placed], *(flags[placed] & bit > 0 for bit in (1, 2, 4))


def _corners(frames: dict[int, Frame]) -> tuple[Array, Array]:
    """The row and place of each corner of the camera's view."""
    given = (frame.visible_area or [] for frame in frames.values())
    areas = [
        area[: len(area) // 2 * 2] if 3 <= len(area) // 2 <= MAX_AREA_CORNERS else WHOLE_PITCH
        for area in given
    ]
    row = np.repeat(np.fromiter(frames, int), [len(area) // 2 for area in areas])
    return row, to_metres(np.fromiter(chain.from_iterable(areas), float).reshape(-1, 2))


def _mirrored(ball: Array, row: Array, actors: Array) -> Array:
    """Rows whose actor stands on the ball only once the frame is turned round."""
    as_given, turned = np.full((2, len(ball)), np.inf)
    np.minimum.at(as_given, row, np.hypot(*(actors - ball[row]).T))
    np.minimum.at(turned, row, np.hypot(*(pitch.turn(actors) - ball[row]).T))
    mirrored: Array = (as_given > SAME_PLACE) & (turned < as_given / 2)
    return mirrored


def _actors(ball: Array, players: Array, flagged: Array) -> Array:
    """Each frame's player on the ball: its nearest actor, or else a teammate who is at it."""
    row = players[:, 0].astype(int)
    distance = np.hypot(*(players[:, 2:4] - ball[row]).T)
    candidates = np.flatnonzero(flagged | ((players[:, 1] == 1) & (distance < SAME_PLACE)))
    ordered = candidates[np.lexsort((distance[candidates], ~flagged[candidates], row[candidates]))]
    return ordered[np.unique(row[ordered], return_index=True)[1]]
