"""A valued board as a slide."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from core import pitch
from core.dv.board import Board
from core.dv.boardfile import to_board
from core.dv.verdict import PLAYED, Verdict
from core.figures import theme
from core.figures.overlays import Overlay, OverlayKind, overlay
from core.figures.slide import colour_bar, draw_pitch, slide, write
from core.wording import spoken

LISTED = 10
COLUMNS = {"Goal value": 0.835, "Keep": 0.895, "DV": 0.965}
LINE_STYLES = {"carry": (0, (1, 1.5)), "take_on": (0, (1, 1.5)), "clearance": (0, (4, 2))}
TAKE_ON_LENGTH = 5.0


def board_figure(board: Board, verdict: Verdict, show: OverlayKind | None = None) -> Figure:
    """The board with its arrows, their values, and the reason as the title."""
    board = to_board(board)
    subtitle = " · ".join(filter(None, [board.title, "Edited frame" * board.edited]))
    figure = slide(verdict.reason or board.title or "Board", subtitle, verdict.notice)
    axes = draw_pitch(figure, (0.02, 0.07, 0.64, 0.76))
    if show:
        _draw_overlay(figure, axes, overlay(board, show))
    _draw_frame(axes, board)
    colours = [
        colour if value.recommendable or value.label == PLAYED else theme.GREYED
        for colour, value in zip(theme.action_colours(board.actions), verdict.actions, strict=True)
    ]
    _draw_actions(axes, board, verdict, colours)
    _draw_table(figure, verdict, colours)
    return figure


def _draw_overlay(figure: Figure, axes: Axes, shown: Overlay) -> None:
    limits = axes.get_xlim(), axes.get_ylim()
    extent = (0, pitch.LENGTH, 0, pitch.WIDTH)
    axes.imshow(shown.image, origin="lower", extent=extent, interpolation="bilinear", zorder=1)
    axes.set(xlim=limits[0], ylim=limits[1])
    colour_bar(figure, (0.69, 0.115, 0.26, 0.015), shown.colours, (shown.low, shown.high))
    write(figure, 0.69, 0.148, shown.title, 9, color=theme.MUTED)


def _draw_frame(axes: Axes, board: Board) -> None:
    if board.visible_area:
        view = pitch.onto_pitch(np.array(board.visible_area))
        # A hole must wind against its surround, which goes anticlockwise.
        x, y = view.T
        view = view[::-1] if x @ np.roll(y, -1) > y @ np.roll(x, -1) else view
        outlines = (Path([*ring, ring[0]], closed=True) for ring in (pitch.CORNERS, view))
        unseen = Path.make_compound_path(*outlines)
        axes.add_patch(PathPatch(unseen, color=theme.UNSEEN, alpha=0.16, linewidth=0))
    for player in board.players:
        colour = theme.OWN if player.side == "own" else theme.OPPONENT
        marker = "s" if player.keeper else "o"
        axes.scatter(*player.at, s=150, c=colour, marker=marker, edgecolors="white", zorder=4)
    axes.scatter(*board.ball, s=190, c="white", edgecolors=theme.OWN, linewidths=3.5, zorder=6)
    key = (("On the ball", theme.OWN), ("Opponents", theme.OPPONENT))
    for x, (name, colour) in zip((0, 15), key, strict=True):
        axes.text(x, -2.7, f"● {name}", color=colour, va="center", size=9)
    notes = "■ Keeper" + "    Shaded: out of view" * bool(board.visible_area)
    axes.text(pitch.LENGTH, -2.7, notes, color=theme.MUTED, va="center", ha="right", size=9)


def _draw_actions(axes: Axes, board: Board, verdict: Verdict, colours: list[str]) -> None:
    ball = np.array(board.ball)
    ends = board.choices().aim
    for index, (value, end, colour) in enumerate(zip(verdict.actions, ends, colours, strict=True)):
        tip = ball + np.array([TAKE_ON_LENGTH, 0]) if value.type == "take_on" else end
        width = 3.2 if index == verdict.best else 2
        style = LINE_STYLES.get(value.type, "-")
        heading = (tip - ball) / max(np.hypot(*(tip - ball)), 0.01)
        neck = tip - heading * min(2.2, np.hypot(*(tip - ball)))
        axes.plot(*np.transpose([ball, neck]), color=colour, lw=width, linestyle=style, zorder=5)
        head = {"arrowstyle": "-|>", "color": colour, "mutation_scale": 22, "shrinkB": 4}
        axes.annotate("", tuple(tip), tuple(neck - heading * 0.01), arrowprops=head, zorder=5)
        badge = {"boxstyle": "round,pad=0.28", "fc": colour, "ec": "white"}
        x, y = pitch.onto_pitch(tip + heading * 4, 1)
        axes.text(
            x,
            y,
            value.label,
            c="white",
            weight="bold",
            ha="center",
            va="center",
            bbox=badge,
            zorder=7,
        )


def _draw_table(figure: Figure, verdict: Verdict, colours: list[str]) -> None:
    for name, x in COLUMNS.items():
        write(figure, x, 0.79, name, 10, color=theme.MUTED, ha="right")
    for place, index in enumerate(verdict.ranking[:LISTED]):
        value, y = verdict.actions[index], 0.74 - place * 0.056
        style = {
            "color": theme.INK if value.recommendable else theme.GREYED,
            "weight": "bold" if index == verdict.best and not verdict.too_close else "normal",
        }
        write(figure, 0.665, y, value.label, 11, color=colours[index], weight="bold")
        note = ", ".join(filter(None, [spoken(value.type), value.remark]))
        write(figure, 0.665, y - 0.024, note, 8.5, color=theme.MUTED)
        cells = f"{value.goal_value:+.3f}", f"{value.keep:.0%}", f"{value.dv:+.3f}"
        for x, cell in zip(COLUMNS.values(), cells, strict=True):
            write(figure, x, y, cell, 12, ha="right", **style)
    if (more := len(verdict.ranking) - LISTED) > 0:
        write(figure, 0.665, 0.74 - LISTED * 0.056, f"and {more} more", 9, color=theme.MUTED)
