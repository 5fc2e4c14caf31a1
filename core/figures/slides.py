"""Players and teams as slides."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from mplsoccer import Radar

from core.analysis import players, teams
from core.analysis.profiles import Profile
from core.analysis.results import Results
from core.analysis.zones import ZoneMap
from core.figures import theme
from core.figures.marks import ZONE_KEY, table_ticks, zone_labels
from core.figures.slide import colour_bar, draw_pitch, slide, write

LISTED = 15


def bar_axes(figure: Figure, box: tuple[float, float, float, float], x_label: str) -> Axes:
    axes = figure.add_axes(box)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, colors=theme.INK)
    axes.grid(axis="x", color=theme.RULE)
    axes.set_axisbelow(True)
    axes.set_xlabel(x_label, color=theme.MUTED)
    return axes


def draw_intervals(axes: Axes, names: pd.Series, values: pd.DataFrame, marked: pd.Series) -> None:
    value, low, high = values.to_numpy(float).T
    rows = np.arange(len(names))
    axes.axvline(0, color=theme.GREYED, linewidth=1)
    axes.hlines(rows, low, high, color=theme.GREYED, linewidth=2)
    axes.scatter(value, rows, s=70, c=np.where(marked, theme.ACCENT, theme.MUTED), zorder=3)
    axes.set_yticks(rows, names, parse_math=False)
    axes.set_ylim(len(names) - 0.5, -0.5)


def leaderboard_slide(board: pd.DataFrame, scope: str, notice: str) -> Figure:
    top = board.head(LISTED)
    sample = f"{scope} · {len(board)} players, {board['actions'].sum():,} actions"
    figure = slide(players.how_sure(board), sample, notice)
    axes = bar_axes(
        figure, (0.3, 0.14, 0.55, 0.67), "Rating (adjusted DV, shrunk), with its 95% interval"
    )
    names = top["player"] + " · " + top["team"]
    draw_intervals(axes, names, top[["rating", "rating_low", "rating_high"]], top["rating_low"] > 0)
    counts = axes.secondary_yaxis("right")
    counts.set_yticks(range(len(top)), [f"{actions:,} actions" for actions in top["actions"]])
    counts.tick_params(length=0, colors=theme.MUTED)
    counts.spines[:].set_visible(False)
    return figure


def radar_slide(profiles: Sequence[Profile]) -> Figure:
    """Up to four players, each against his own position."""
    first = profiles[0]
    title = first.finding if len(profiles) == 1 else " v ".join(p.name for p in profiles)
    subtitle = (
        f"Percentile of adjusted DV among players of the same position · {first.results.title}"
    )
    figure = slide(title, subtitle, first.results.notice)
    spokes = first.percentiles.index.tolist()
    radar = Radar(spokes, [0] * len(spokes), [100] * len(spokes), round_int=[True] * len(spokes))
    axes = figure.add_axes((0.03, 0.06, 0.5, 0.78))
    radar.setup_axis(ax=axes)
    radar.draw_circles(ax=axes, facecolor=theme.PANEL, edgecolor=theme.RULE)
    radar.draw_range_labels(ax=axes, fontsize=7, color=theme.MUTED)
    radar.draw_param_labels(ax=axes, fontsize=10, color=theme.INK)
    for place, (profile, colour) in enumerate(zip(profiles, theme.ARROWS, strict=False)):
        shape, corners = radar.draw_radar_solid(profile.percentiles.fillna(0).tolist(), ax=axes)
        shape.remove()
        # A spoke with too few actions is passed by, and not drawn as a zero.
        x, y = corners[profile.percentiles.notna()].T
        axes.fill(
            x, y, facecolor=(colour, 0.2 / len(profiles)), edgecolor=colour, linewidth=2, zorder=2
        )
        axes.scatter(x, y, c=colour, s=30, zorder=3)
        row, top = profile.summary, 0.74 - place * 0.15
        write(figure, 0.56, top, profile.name, 14, color=colour, weight="bold")
        write(figure, 0.56, top - 0.04, profile.role, 9.5, color=theme.MUTED)
        rating = "Rating {rating:+z.3f} ({rating_low:+z.3f} to {rating_high:+z.3f})".format_map(row)
        write(figure, 0.56, top - 0.075, f"{rating} · DV {row['dv']:+z.3f}", 10.5)
    if len(profiles) == 1:
        for line, (strength, ahead) in enumerate(first.percentiles.items()):
            verdict = "too few actions" if np.isnan(ahead) else f"ahead of {ahead:.0f}%"
            write(figure, 0.56, 0.57 - 0.052 * line, strength, 11)
            write(figure, 0.74, 0.57 - 0.052 * line, verdict, 11, color=theme.MUTED)
    return figure


def form_slide(profile: Profile) -> Figure:
    matches = profile.match_by_match()
    above = (matches["dv_adjusted"] > 0).sum()
    title = f"{profile.name} chose better than average in {above} of {len(matches)} matches"
    figure = slide(title, profile.sample, profile.results.notice)
    axes = bar_axes(figure, (0.15, 0.14, 0.4, 0.67), "Adjusted DV")
    rows = np.arange(len(matches))
    colours = np.where(matches["dv_adjusted"] > 0, theme.OWN, theme.OPPONENT)
    axes.barh(rows, matches["dv_adjusted"], 0.6, color=colours)
    axes.set_yticks(rows, matches["opponent"], parse_math=False, size=min(10, 300 / len(rows)))
    axes.invert_yaxis()
    for top, heading, best in ((0.78, "Best decisions", True), (0.44, "Worst decisions", False)):
        write(figure, 0.63, top, heading, 12, weight="bold")
        for line, text in enumerate(profile.decisions(best=best)["text"], 1):
            write(figure, 0.63, top - 0.048 * line, text, 11)
    return figure


def table_slide(results: Results, marked: str | None = None) -> Figure:
    """Mean DV against the finish, and how well each measure follows the table."""
    table = teams.team_table(results)
    measures = teams.correlations(table)
    sample = f"{results.title} · {len(table)} teams, {table['actions'].sum():,} actions"
    title = teams.placing(table, marked) if marked else teams.finding(measures)
    figure = slide(title, sample, results.notice)
    axes = bar_axes(figure, (0.07, 0.14, 0.5, 0.67), "Rank by mean DV (1 is the highest)")
    axes.set_ylabel("Final position", color=theme.MUTED)
    axes.grid(visible=False)
    ticks = table_ticks(len(table))
    lowest = table["final_position"].max()
    axes.set(xticks=ticks, yticks=ticks[ticks <= lowest], xlim=(len(table) + 1, 0))
    axes.set_ylim(lowest * 1.22 + 0.5, 0)
    axes.plot([1, lowest], [1, lowest], color=theme.RULE, zorder=0)
    colours = np.where((table["team"] == marked) | (marked is None), theme.ACCENT, theme.GREYED)
    axes.scatter(table["dv_rank"], table["final_position"], s=50, c=colours)
    upright: dict[str, Any] = {"rotation": 90, "va": "top", "ha": "center", "parse_math": False}
    for team in table.itertuples():
        at, weight = (team.dv_rank, team.final_position), "bold" if team.team == marked else None
        axes.annotate(
            team.team, at, (0, -7), textcoords="offset points", size=8, weight=weight, **upright
        )
    if len(measures):
        right = bar_axes(figure, (0.72, 0.14, 0.24, 0.67), "Rank correlation with the table (95%)")
        draw_intervals(
            right, measures["measure"], measures.iloc[:, 1:], measures["measure"] == "DV"
        )
    return figure


def zone_slide(
    shown: ZoneMap, notice: str, zone_name: str = "", best: pd.DataFrame | None = None
) -> Figure:
    """`best` is a leaderboard of the named zone, whose first five are listed."""
    figure = slide(shown.finding, shown.sample, notice)
    axes = draw_pitch(
        figure, (0.02, 0.07, 0.72, 0.76), "Opponents attacking" if shown.conceded else "Attacking"
    )
    ends = (shown.limit, -shown.limit) if shown.conceded else (-shown.limit, shown.limit)
    labels = f"{ends[0]:+z.3f} worse", f"{ends[1]:+z.3f} better"
    colours = colour_bar(figure, (0.77, 0.7, 0.17, 0.02), theme.DIVERGING, labels)
    for zone, goodness, label in zip(
        shown.zones.itertuples(), shown.goodness, zone_labels(shown), strict=True
    ):
        patch = Rectangle(
            (zone.x_from, zone.y_from), zone.x_to - zone.x_from, zone.y_to - zone.y_from
        )
        if np.isnan(goodness):
            patch.set(facecolor=theme.PAPER, edgecolor=theme.RULE, hatch="///")
        else:
            patch.set(facecolor=colours((goodness + 1) / 2), edgecolor=theme.PAPER, linewidth=1.5)
        axes.add_patch(patch)
        ink = theme.PAPER if abs(goodness) > 0.6 else theme.INK
        x, y = patch.get_center()
        text = axes.text(x, y, label, color=ink, ha="center", va="center", size=11)
        text.set_bbox({"facecolor": patch.get_facecolor(), "linewidth": 0, "pad": 2})
    write(
        figure, 0.745, 0.58, ZONE_KEY.replace(" · ", "\n"), 10, color=theme.MUTED, linespacing=1.8
    )
    if best is not None and len(best):
        write(figure, 0.745, 0.44, f"Best in the\n{zone_name}", 11, weight="bold")
        for line, player in enumerate(best.head(5).itertuples()):
            top = 0.37 - 0.06 * line
            write(figure, 0.745, top, player.player, 10.5)
            about = f"{player.team} · {player.rating:+z.3f} over {player.actions:,} actions"
            write(figure, 0.745, top - 0.025, about, 8.5, color=theme.MUTED)
    return figure
