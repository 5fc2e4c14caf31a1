"""StatsBomb's 360 frames as arrays."""

import numpy as np
import pandas as pd

from core import pitch
from core.data.frames import MAX_AREA_CORNERS, MAX_PLAYERS_A_SIDE, Frames
from core.data.statsbomb.coordinates import to_metres
from core.data.statsbomb.layout import Frame
from core.data.vocabulary import ACTION_TYPES
from core.pitch import Array

# Metres within which a frame's player and an event's location are the same place.
SAME_PLACE = 2.0
WHOLE_PITCH = [0.05, 0.05, 120.05, 0.05, 120.05, 80.05, 0.05, 80.05]


def frame_arrays(frames: list[Frame], events: pd.DataFrame) -> Frames:
    """A frame for each decision that has one, the right way round and without its actor."""
    ball = events[["x", "y"]].to_numpy()
    wanted = events["type"].isin(ACTION_TYPES).to_numpy() & ~np.isnan(ball[:, 0])
    by_event = {frame.event_uuid: frame for frame in frames if frame.freeze_frame}
    found = [
        (row, by_event[event_id])
        for row, event_id in enumerate(events["event_id"].tolist())
        if wanted[row] and event_id in by_event
    ]
    listed = np.array(
        [
            (row, player.teammate, *player.location[:2], player.keeper, player.actor)
            for row, frame in found
            for player in frame.freeze_frame or ()
            if player.location
        ],
        float,
    ).reshape(-1, 6)
    corners = np.array(
        [(row, *corner) for row, frame in found for corner in _corners(frame)], float
    ).reshape(-1, 3)

    players, flagged = listed[:, :5], listed[:, 5] == 1
    players[:, 2:4] = to_metres(players[:, 2:4])
    corners[:, 1:] = to_metres(corners[:, 1:])
    row = players[:, 0].astype(int)
    mirrored = _mirrored(ball, row[flagged], players[flagged, 2:4])
    for places, rows in ((players[:, 2:4], row), (corners[:, 1:], corners[:, 0].astype(int))):
        places[mirrored[rows]] = pitch.turn(places[mirrored[rows]])
        places[:] = pitch.onto_pitch(places, pitch.RUN_OFF).round(2)

    others = np.delete(players, _actors(ball, players, flagged), axis=0)
    packed = Frames.pack(len(events), others, corners)
    return Frames(
        packed.own[:, :MAX_PLAYERS_A_SIDE], packed.opponents[:, :MAX_PLAYERS_A_SIDE], packed.area
    )


def _corners(frame: Frame) -> list[tuple[float, float]]:
    area = frame.visible_area or []
    if not 3 <= len(area) // 2 <= MAX_AREA_CORNERS:
        area = WHOLE_PITCH
    return list(zip(area[::2], area[1::2], strict=False))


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
