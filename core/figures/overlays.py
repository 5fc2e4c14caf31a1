"""Images to lay over the pitch."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import msgspec
import numpy as np

from core.dv.board import Board
from core.figures import theme
from core.pitch import Array

type OverlayKind = Literal["control", "passes"]

OPACITY, FAINT = 0.62, 0.16


@dataclass(frozen=True)
class Overlay:
    """`image` is RGBA bytes indexed [y, x]. `colours` run from `low` to `high` in a legend."""

    image: Array
    colours: tuple[str, ...]
    title: str
    low: str
    high: str

    def png(self) -> bytes:
        """With the attacker's left at the top."""
        import cv2

        return cv2.imencode(".png", self.image[::-1, :, [2, 1, 0, 3]])[1].tobytes()


def overlay(board: Board, kind: OverlayKind) -> Overlay:
    """Pitch control, or the goal value of a pass to every point."""
    if kind == "control":
        from core.dv.control_map import control_maps

        situation = board.situation()
        (control,) = control_maps(situation.ball, situation.frames)
        image = _coloured(control, theme.DIVERGING, np.abs(2 * control - 1) * OPACITY / 2)
        return Overlay(image, theme.DIVERGING, "Pitch control", "Theirs", "Ours")
    from core.valuing import model_for

    # Arrows do not change the surface, so drawing on it costs nothing more.
    return _passes(msgspec.json.encode(board.with_actions([])), id(model_for(board)[0]))


@lru_cache(maxsize=64)
def _passes(situation: bytes, _model: int) -> Overlay:
    from core.dv.options import pass_surface
    from core.valuing import model_for

    board = msgspec.json.decode(situation, type=Board)
    model, fold = model_for(board)
    values, sound = pass_surface(model, board, fold)
    shown = values[sound] if sound.any() else values
    low, high = np.quantile(shown, 0.02), shown.max()
    scaled = (values - low) / max(high - low, 1e-6)
    image = _coloured(scaled, theme.SEQUENTIAL, np.where(sound, OPACITY, FAINT))
    title = "Goal value of a pass (faint: rarely tried or offside)"
    return Overlay(image, theme.SEQUENTIAL, title, f"{low:+.3f}", f"{high:+.3f}")


def _coloured(values: Array, colours: tuple[str, ...], opacity: Array) -> Array:
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in colours])
    channels = [np.interp(values, np.linspace(0, 1, len(stops)), stop) for stop in stops.T]
    return np.stack([*channels, opacity * 255], axis=-1).round().astype(np.uint8)
