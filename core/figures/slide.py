"""The frame that every exported picture shares: 16 by 9, a finding as its title, and a credit."""

import textwrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, LinearSegmentedColormap
from matplotlib.figure import Figure
from mplsoccer import Pitch

from core import pitch
from core.figures import theme

type Box = tuple[float, float, float, float]

INCHES = (12.8, 7.2)
MARGIN = 0.035
# The credit and terms can run to two sentences.
CREDIT_SIZE = 8.5


def write(figure: Figure, x: float, y: float, text: str, size: float, **style: Any) -> None:
    """Put text on the figure as it is typed: a `$` starts no formula."""
    style = {"color": theme.INK, "va": "center"} | style
    figure.text(x, y, text, size=size, parse_math=False, **style)


def slide(title: str, subtitle: str, credit: str) -> Figure:
    figure = Figure(figsize=INCHES, facecolor=theme.PAPER)
    lines = textwrap.wrap(title, 88, max_lines=2, placeholder="…")
    write(figure, MARGIN, 0.93, "\n".join(lines), 16, weight="bold")
    below = 0.858 if len(lines) > 1 else 0.875
    write(
        figure,
        MARGIN,
        below,
        textwrap.shorten(subtitle, 150, placeholder="…"),
        11.5,
        color=theme.MUTED,
    )
    write(figure, MARGIN, 0.03, credit, CREDIT_SIZE, color=theme.MUTED)
    write(figure, 1 - MARGIN, 0.03, "Touchline", 10, color=theme.ACCENT, weight="bold", ha="right")
    return figure


def colour_bar(
    figure: Figure, box: Box, colours: tuple[str, ...], ends: tuple[str, str]
) -> Colormap:
    """Draw a scale's legend, and return the scale."""
    scale = LinearSegmentedColormap.from_list("", colours)
    bar = figure.colorbar(ScalarMappable(cmap=scale), figure.add_axes(box), location="bottom")
    bar.set_ticks([0, 1], labels=ends, size=9, color=theme.MUTED)
    return scale


def draw_pitch(figure: Figure, box: Box, attack: str = "Attacking") -> Axes:
    """A pitch in our coordinates, with the direction of attack marked beneath it."""
    axes = figure.add_axes(box)
    Pitch(
        pitch_type="custom",
        pitch_length=pitch.LENGTH,
        pitch_width=pitch.WIDTH,
        pitch_color=theme.GRASS,
        line_color=theme.LINES,
        linewidth=1.2,
        line_zorder=2,
        goal_type="box",
        pad_bottom=5,
    ).draw(ax=axes)
    axes.text(pitch.LENGTH / 2, -2.7, f"{attack}  →", color=theme.MUTED, ha="center", va="center")
    return axes
