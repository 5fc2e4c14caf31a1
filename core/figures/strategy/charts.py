"""Strategy as Plotly charts, for the screen."""

import numpy as np
import plotly.graph_objects as go

from core.analysis.strategy import league, sentences
from core.analysis.strategy.matchday import ENDING_LABELS, MatchDay
from core.analysis.strategy.results import Strategies
from core.figures import theme
from core.figures.charts import as_text, chart, interval_chart
from core.figures.strategy import marks
from core.girl.vocabulary import FEATURES

LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemclick": False}
ZERO = {"zeroline": True, "zerolinecolor": theme.GREYED, "showgrid": True}
TICK = {"symbol": "line-ns", "size": 26, "line": {"color": theme.INK, "width": 2}}


def _rows(labels: list[str], top: float = -0.5, colour: str = theme.INK) -> dict[str, object]:
    return {
        "tickvals": np.arange(len(labels)),
        "ticktext": labels,
        "range": [len(labels) - 0.5, top],
        "tickfont": {"color": colour},
        **{"zeroline": False, "showgrid": False, "automargin": True},
    }


def weights_chart(results: Strategies, team: str, rival: str | None = None) -> go.Figure:
    """A bar for each feature, with the league's mean as a tick, and a sentence above it."""
    said, traces = list(sentences.words(results).values()), []
    interval = "" if results.published else " (%{customdata[0]:+.2f} to %{customdata[1]:+.2f})"
    for bars in marks.weight_bars(results, team, rival):
        weight, low, high = bars.rows[["weight", "low", "high"]].to_numpy().T
        ends = {
            "array": high - weight,
            "arrayminus": weight - low,
            "visible": not results.published,
        }
        bar = go.Bar(
            x=weight,
            y=bars.places,
            width=bars.thickness,
            orientation="h",
            name=as_text([bars.team])[0],
            marker={"color": bars.colour, "opacity": bars.opacity},
            error_x=ends | {"color": theme.MUTED, "width": 3, "thickness": 1.5},
            customdata=np.column_stack([low, high]),
            hovertemplate=f"%{{x:+.2f}}{interval}",
        )
        traces.append(bar)
    mean = go.Scatter(
        x=results.of(team)["league"],
        y=np.arange(len(said)),
        name="League mean",
        mode="markers",
        marker=TICK,
        hovertemplate="%{x:+.2f}",
        yaxis="y2",
    )
    captions = as_text(sentences.captions(results, team, rival))
    notes = [
        {"text": f"<b>{words.label}</b>&nbsp; {caption}", "y": row - 0.44}
        | {"x": 0, "xref": "paper", "xanchor": "left", "showarrow": False, "bgcolor": theme.PAPER}
        | {"font": {"size": 14, "color": theme.INK}}
        for row, (words, caption) in enumerate(zip(said, captions, strict=True))
    ]
    reach = marks.reach(results)
    return chart(
        [*traces, mean],
        455,
        annotations=notes,
        barmode="overlay",
        showlegend=True,
        legend=LEGEND,
        xaxis=ZERO | {"range": [-reach, reach], "tickformat": "+.1f", "showgrid": False},
        yaxis=_rows([words.low for words in said], -0.7, theme.MUTED),
        yaxis2=_rows([words.high for words in said], -0.7, theme.MUTED)
        | {"overlaying": "y", "side": "right"},
    )


def match_day_chart(moment: MatchDay) -> go.Figure:
    rows, places = moment.table, np.arange(len(ENDING_LABELS))
    likely, usual, happened = marks.MATCH_DAY_KEY
    traces = [
        go.Bar(
            x=rows["chance"],
            y=places - 0.12,
            width=0.36,
            orientation="h",
            name=likely,
            marker_color=theme.ACCENT,
            hovertemplate="%{x:.0%}",
        ),
        go.Scatter(
            x=rows["usual"],
            y=places - 0.12,
            name=usual,
            mode="markers",
            marker=TICK,
            hovertemplate="%{x:.0%}",
        ),
        go.Scatter(
            x=rows["share"],
            y=places + 0.25,
            name=happened,
            mode="markers",
            marker={"size": 9, "color": theme.MUTED},
            error_x={
                "array": rows["high"] - rows["share"],
                "arrayminus": rows["share"] - rows["low"],
            }
            | {"color": theme.GREYED, "width": 0},
            customdata=rows["count"],
            hovertemplate="%{customdata} possessions, %{x:.0%}",
        ),
    ]
    labels = [f"{ENDING_LABELS[row.ending]} <b>{row.chance:.0%}</b> " for row in rows.itertuples()]
    shares = {
        "tickformat": ".0%",
        "rangemode": "nonnegative",
        "title": "Share of their possessions",
    }
    return chart(
        traces, 360, showlegend=True, legend=LEGEND, xaxis=ZERO | shares, yaxis=_rows(labels)
    )


def grid_chart(results: Strategies) -> go.Figure:
    grid = league.weight_grid(results)
    limit = marks.colour_limit(grid)
    cells = go.Heatmap(
        z=grid[list(FEATURES)].fillna(0),
        text=league.grid_cells(results),
        texttemplate="%{text}",
        textfont={"size": 13},
        colorscale=list(theme.DIVERGING),
        **{"zmin": -limit, "zmax": limit, "xgap": 2, "ygap": 2},
        showscale=False,
        hoverinfo="skip",
    )
    labels = [label.replace(" ", "<br>") for label in sentences.labels(results).values()]
    teams = [f"{team}  {place:>2}" for team, place in grid["final_position"].items()]
    return chart(
        [cells],
        60 + 23 * len(grid),
        xaxis=_rows(labels) | {"range": [-0.5, len(labels) - 0.5], "side": "top", "tickangle": 0},
        yaxis=_rows(as_text(teams)),
    )


def ranges_chart(results: Strategies) -> go.Figure:
    traces = [
        go.Scatter(
            x=rows["mean"],
            y=marks.tier_places(rows),
            name=f"{tier} third",
            mode="markers",
            marker={"size": 9, "color": marks.TIER_COLOURS[tier]},
            error_x={
                "array": rows["highest"] - rows["mean"],
                "arrayminus": rows["mean"] - rows["lowest"],
            }
            | {"width": 0, "thickness": 3},
            customdata=rows[["lowest", "highest"]],
            hovertemplate="%{x:+.2f}, from %{customdata[0]:+.2f} to %{customdata[1]:+.2f}",
        )
        for tier, rows in league.ranges(results).groupby("tier", sort=False)
    ]
    return chart(
        traces,
        400,
        showlegend=True,
        legend=LEGEND,
        xaxis=ZERO | {"title": marks.RANGES_AXIS},
        yaxis=_rows(list(sentences.labels(results).values())),
    )


def correlation_chart(results: Strategies) -> go.Figure:
    rows = results.correlations.dropna()
    return interval_chart(
        rows["feature"].map(sentences.labels(results)),
        rows[["correlation", "low", "high"]],
        marks.CORRELATION_AXIS,
        (rows["low"] > 0) | (rows["high"] < 0),
    )


def reward_chart(results: Strategies, policy: str) -> go.Figure:
    rows, goals = league.rewards_and_goals(results), league.GOALS[policy]
    dots = go.Scatter(
        x=rows[policy],
        y=rows[goals],
        text=as_text(rows["team"].where(marks.named_points(rows, policy, goals), "")),
        hovertext=as_text(rows["team"]),
        mode="markers+text",
        textposition="top center",
        textfont={"size": 11, "color": theme.INK},
        cliponaxis=False,
        marker={"size": 9, "color": theme.ACCENT},
        hovertemplate="%{hovertext}: reward %{x:.2f}, %{y:.2f} goals<extra></extra>",
    )
    across, up = marks.REWARD_AXES[policy]
    room = 0.2 * (rows[policy].max() - rows[policy].min())
    span = [rows[policy].min() - room, rows[policy].max() + room]
    return chart(
        [dots], 340, xaxis={"title": across, "range": span, "zeroline": False}, yaxis={"title": up}
    )
