"""One team's strategy as slides."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from core.analysis.strategy import matchday, sentences
from core.analysis.strategy.matchday import ENDING_LABELS, MatchDay
from core.analysis.strategy.results import Strategies
from core.figures import theme
from core.figures.slide import MARGIN, slide, write
from core.figures.slides import bar_axes
from core.figures.strategy import marks

TICK: dict[str, Any] = {"marker": "|", "s": 600, "color": theme.INK, "linewidth": 2, "zorder": 4}


def footnote(figure: Figure, *lines: str) -> None:
    text = "\n".join(textwrap.wrap(" ".join(filter(None, lines)), 185))
    write(figure, MARGIN, 0.052, text, 8.5, color=theme.MUTED, va="bottom")


def method_notes(results: Strategies) -> tuple[str, str]:
    return sentences.MEANING[results.method], sentences.STAND_IN_NOTE * results.stand_in


def legend(axes: Axes, handles: list[Any], labels: list[str]) -> None:
    key = axes.legend(
        handles,
        labels,
        ncols=len(labels),
        loc="lower left",
        bbox_to_anchor=(0, 1),
        frameon=False,
        markerscale=0.6,
    )
    for text in key.get_texts():
        text.set(parse_math=False, color=theme.INK)


def weights_slide(results: Strategies, team: str, rival: str | None = None) -> Figure:
    """A team's reward weights beside the league's mean, or two teams'."""
    sample = results.sample_of(*filter(None, (team, rival)))
    figure = slide(sentences.finding(results, team, rival), sample, results.notice)
    axes = bar_axes(figure, (0.19, 0.18, 0.62, 0.61), marks.WEIGHT_AXIS[results.method])
    axes.grid(visible=False)
    axes.axvline(0, color=theme.GREYED, linewidth=1)
    said, teams = list(sentences.words(results).values()), marks.weight_bars(results, team, rival)
    _draw_bars(axes, teams, "weight", "league", "League mean")
    for bars in teams:
        axes.hlines(
            bars.places, bars.rows["low"], bars.rows["high"], color=theme.INK, linewidth=1.2
        )
    rows = np.arange(len(said))
    for row, (words, caption) in enumerate(
        zip(said, sentences.captions(results, team, rival), strict=True)
    ):
        style: dict[str, Any] = {"size": 11, "color": theme.INK, "parse_math": False}
        style["bbox"] = {"facecolor": theme.PAPER, "linewidth": 0, "pad": 1}
        at = axes.get_yaxis_transform()
        label = axes.annotate(words.label, (0, row - 0.36), xycoords=at, weight="bold", **style)
        axes.annotate(caption, (1, 0), (8, 0), label, "offset points", va="bottom", **style)
    reach = marks.reach(results, teams)
    axes.set(xlim=(-reach, reach), ylim=(len(said) - 0.6, -0.7))
    axes.set_yticks(rows, [words.low for words in said], color=theme.MUTED)
    right = axes.secondary_yaxis("right")
    right.set_yticks(rows, [words.high for words in said])
    right.tick_params(length=0, colors=theme.MUTED)
    right.spines[:].set_visible(False)
    footnote(figure, *method_notes(results))
    return figure


def match_day_slide(moment: MatchDay) -> Figure:
    """How a team's possessions are likely to end, beside what happened in such spells."""
    figure = slide(moment.finding, moment.situation, moment.results.notice)
    axes = bar_axes(figure, (0.2, 0.18, 0.74, 0.6), "Share of their possessions")
    rows, places = moment.table, np.arange(len(ENDING_LABELS))
    axes.hlines(places + 0.25, rows["low"], rows["high"], color=theme.GREYED, linewidth=2)
    handles = [
        axes.barh(places - 0.12, rows["chance"], 0.36, color=theme.ACCENT),
        axes.scatter(rows["usual"], places - 0.12, **TICK),
        axes.scatter(rows["share"], places + 0.25, s=70, color=theme.MUTED, zorder=3),
    ]
    legend(axes, handles, list(marks.MATCH_DAY_KEY))
    labels = [f"{ENDING_LABELS[row.ending]}  {row.chance:.0%}" for row in rows.itertuples()]
    axes.set_yticks(places, labels, size=12)
    axes.set_ylim(len(places) - 0.5, -0.5)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    footnote(figure, *moment.evidence)
    return figure


def scores_slide(results: Strategies, team: str, rival: str | None = None) -> Figure:
    """How often a team's possessions ended in a shot at each score, beside the league's."""
    sample = results.sample_of(*filter(None, (team, rival)))
    figure = slide(matchday.shots_finding(results, team, rival), sample, results.notice)
    axes = bar_axes(figure, (0.22, 0.16, 0.72, 0.62), marks.SCORES_AXIS)
    teams = marks.score_bars(results, team, rival)
    _draw_bars(axes, teams, "share", "league_share", "All teams")
    labels = marks.score_labels(teams, "\n")
    axes.set_yticks(range(len(labels)), labels, size=11)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    footnote(figure, marks.SCORES_NOTE)
    return figure


def _draw_bars(
    axes: Axes, teams: list[marks.Bars], column: str, mean: str, mean_label: str
) -> None:
    for bars in teams:
        colours = [(bars.colour, opacity) for opacity in bars.opacity]
        axes.barh(bars.places, bars.rows[column].fillna(0), bars.thickness, color=colours)
    ticks = axes.scatter(teams[0].rows[mean], np.arange(len(teams[0].rows)), **TICK)
    patches = [Patch(color=(bars.colour, marks.SOLID)) for bars in teams]
    legend(axes, [*patches, ticks], [*(bars.team for bars in teams), mean_label])
