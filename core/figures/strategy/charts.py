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
TICK = {"symbol": "line-ns", "size": 24, "line": {"color": theme.INK, "width": 2}}


def _rows(labels: list[str]) -> dict[str, object]:
    return {
        "tickvals": np.arange(len(labels)),
        "ticktext": labels,
        "range": [len(labels) - 0.5, -0.5],
        "tickfont": {"color": theme.INK},
        **{"zeroline": False, "showgrid": False, "automargin": True},
    }


def weights_chart(results: Strategies, team: str, rival: str | None = None) -> go.Figure:
    """A bar for each feature, with the league's mean as a tick, and a sentence above it."""
    said, traces = list(sentences.words(results).values()), []
    interval = "" if results.published else " (%{customdata[0]:+.2f} to %{customdata[1]:+.2f})"
    teams, rows = marks.weight_bars(results, team, rival), np.arange(len(said))
    for bars in teams:
        weight, low, high = bars.rows[["weight", "low", "high"]].to_numpy().T
        ends = {
            "array": high - weight,
            "arrayminus": weight - low,
            "visible": not results.published,
        }
        bar = _bar(
            bars,
            "weight",
            error_x=ends | {"color": theme.INK, "width": 0, "thickness": 1.3},
            customdata=np.column_stack([low, high]),
            hovertemplate=f"%{{x:+.2f}}{interval}",
        )
        traces.append(bar)
    mean = go.Scatter(
        x=results.of(team)["league"],
        y=rows,
        name="League mean",
        mode="markers",
        marker=TICK,
        hovertemplate="%{x:+.2f}",
    )
    captions = as_text(sentences.captions(results, team, rival))
    notes = []
    for row, (words, caption) in enumerate(zip(said, captions, strict=True)):
        notes += [
            _note(f"<b>{words.label}</b>&nbsp; {caption}", "left", row - 0.58, 14, theme.INK),
            _note(f"← {words.low}", "left", row - 0.3, 11, theme.MUTED),
            _note(f"{words.high} →", "right", row - 0.3, 11, theme.MUTED),
        ]
    reach = marks.reach(results, teams)
    line = {"type": "line", "line": {"color": theme.GREYED, "width": 1}, "layer": "below"}
    return chart(
        [*traces, mean],
        490,
        annotations=notes,
        shapes=[
            line | {"x0": -reach, "x1": reach, "y0": row, "y1": row, "opacity": 0.3} for row in rows
        ]
        + [line | {"x0": 0, "x1": 0, "y0": row - 0.3, "y1": row + 0.25} for row in rows],
        barmode="overlay",
        showlegend=True,
        legend=LEGEND,
        xaxis={"range": [-reach, reach], "zeroline": False, "showgrid": False},
        yaxis={"range": [len(said) - 0.7, -0.8], "visible": False},
    )


def _note(text: str, side: str, y: float, size: int, colour: str) -> dict[str, object]:
    place = {"x": int(side == "right"), "xref": "paper", "xanchor": side, "y": y}
    return place | {"text": text, "showarrow": False, "font": {"size": size, "color": colour}}


def scores_chart(results: Strategies, team: str, rival: str | None = None) -> go.Figure:
    teams = marks.score_bars(results, team, rival)
    mean = go.Scatter(
        x=teams[0].rows["league_share"],
        name="All teams",
        mode="markers",
        marker=TICK,
        hovertemplate="%{x:.0%}",
    )
    return chart(
        [*(_bar(bars, "share", hovertemplate="%{x:.0%}") for bars in teams), mean],
        320,
        barmode="overlay",
        showlegend=True,
        legend=LEGEND,
        xaxis=ZERO | {"tickformat": ".0%", "title": marks.SCORES_AXIS},
        yaxis=_rows(marks.score_labels(teams, "<br>")),
    )


def _bar(bars: marks.Bars, column: str, **style: object) -> go.Bar:
    return go.Bar(
        x=bars.rows[column],
        y=bars.places,
        width=bars.thickness,
        orientation="h",
        name=as_text([bars.team])[0],
        marker={"color": bars.colour, "opacity": bars.opacity},
        **style,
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
