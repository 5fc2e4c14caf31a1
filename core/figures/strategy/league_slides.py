"""The paper's results for a league, as slides."""

from collections.abc import Callable

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from core.analysis.strategy import league, sentences
from core.analysis.strategy.results import Strategies
from core.figures import theme
from core.figures.slide import slide
from core.figures.slides import bar_axes, draw_intervals
from core.figures.strategy import marks
from core.figures.strategy.slides import footnote, legend, method_notes
from core.girl.vocabulary import FEATURES


def grid_slide(results: Strategies, marked: str | None = None) -> Figure:
    """The paper's Table 3."""
    figure = slide(league.grid_finding(results), results.sample, results.notice)
    grid, cells = league.weight_grid(results), league.grid_cells(results)
    axes = bar_axes(figure, (0.22, 0.14, 0.74, 0.66), "")
    axes.grid(visible=False)
    weights, limit = grid[list(FEATURES)].fillna(0).to_numpy(), marks.colour_limit(grid)
    colours = LinearSegmentedColormap.from_list("", theme.DIVERGING)
    axes.pcolormesh(weights, cmap=colours, vmin=-limit, vmax=limit, edgecolor=theme.PAPER)
    size = min(10, 220 / len(grid))
    for (row, column), text in np.ndenumerate(cells.to_numpy()):
        ink = theme.PAPER if abs(weights[row, column]) > 0.7 * limit else theme.INK
        weight = "bold" if grid.index[row] == marked else None
        axes.text(
            column + 0.5,
            row + 0.55,
            text,
            color=ink,
            size=size,
            weight=weight,
            ha="center",
            va="center",
        )
    names = [f"{team}  {place:>2}" for team, place in grid["final_position"].items()]
    axes.set_yticks(np.arange(len(grid)) + 0.5, names, parse_math=False, size=size)
    for label, team in zip(axes.get_yticklabels(), grid.index, strict=True):
        label.set_fontweight("bold" if team == marked else "normal")
    axes.set_xticks(np.arange(len(FEATURES)) + 0.5, list(sentences.labels(results).values()))
    axes.tick_params(labeltop=True, labelbottom=False)
    axes.invert_yaxis()
    footnote(figure, league.GRID_KEYS[results.method], *method_notes(results))
    return figure


def ranges_slide(results: Strategies) -> Figure:
    """The paper's Figure 2, under the verdict on its claim."""
    verdict = league.verdict(results)
    figure = slide(verdict.finding, results.sample, results.notice)
    axes = bar_axes(figure, (0.2, 0.2, 0.74, 0.58), marks.RANGES_AXIS)
    axes.axvline(0, color=theme.GREYED, linewidth=1)
    handles = {}
    for tier, rows in league.ranges(results).groupby("tier", sort=False):
        places, colour = marks.tier_places(rows), marks.TIER_COLOURS[tier]
        axes.hlines(places, rows["lowest"], rows["highest"], color=colour, linewidth=3)
        handles[f"{tier} third"] = axes.scatter(rows["mean"], places, s=70, color=colour, zorder=3)
    if handles:
        legend(axes, list(handles.values()), list(handles))
    axes.set_yticks(range(len(FEATURES)), list(sentences.labels(results).values()), size=11)
    axes.set_ylim(len(FEATURES) - 0.5, -0.5)
    footnote(figure, verdict.evidence, *method_notes(results))
    return figure


def correlation_slide(results: Strategies) -> Figure:
    """The paper's Table 2."""
    figure = slide(league.correlation_finding(results), results.sample, results.notice)
    rows = results.correlations.dropna()
    if len(rows):
        draw_intervals(
            bar_axes(figure, (0.2, 0.18, 0.74, 0.62), marks.CORRELATION_AXIS),
            rows["feature"].map(sentences.labels(results)),
            rows[["correlation", "low", "high"]],
            (rows["low"] > 0) | (rows["high"] < 0),
        )
    footnote(figure, league.correlation_note(), sentences.STAND_IN_NOTE * results.stand_in)
    return figure


def reward_slide(results: Strategies) -> Figure:
    """The paper's Figure 3, with goals in place of its ratings."""
    figure = slide(league.reward_finding(results), results.sample, results.notice)
    rows = league.rewards_and_goals(results)
    for left, (policy, goals) in zip((0.08, 0.57), league.GOALS.items(), strict=True):
        across, up = marks.REWARD_AXES[policy]
        axes = bar_axes(figure, (left, 0.2, 0.39, 0.6), across)
        axes.set_ylabel(up, color=theme.MUTED)
        axes.grid(color=theme.RULE)
        axes.margins(0.2, 0.08)
        axes.scatter(rows[policy], rows[goals], s=45, color=theme.ACCENT)
        named = rows[marks.named_points(rows, policy, goals)]
        for team, *at in named[["team", policy, goals]].itertuples(index=False):
            axes.annotate(
                team,
                tuple(at),
                (0, 6),
                textcoords="offset points",
                size=8.5,
                ha="center",
                parse_math=False,
            )
    footnote(figure, league.reward_note(results))
    return figure


SLIDES: dict[str, Callable[[Strategies], Figure]] = {
    "ranges": ranges_slide,
    "weights": grid_slide,
    "correlations": correlation_slide,
    "rewards": reward_slide,
}
