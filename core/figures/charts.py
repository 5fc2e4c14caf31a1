"""Players and teams as Plotly charts, for the screen."""

from collections.abc import Sequence
from html import escape

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from core import pitch
from core.analysis.profiles import Profile
from core.analysis.zones import ZoneMap
from core.figures import theme
from core.figures.marks import MARKINGS, table_ticks, zone_labels

MARGIN = {"l": 0, "r": 10, "t": 10, "b": 0}


def as_text(values: Sequence[object] | pd.Series) -> list[str]:
    """Plotly reads tags in any label."""
    return [escape(str(value), quote=False) for value in values]


def chart(traces: Sequence[object], height: int, **layout: object) -> go.Figure:
    return go.Figure(
        traces,
        {"height": height, "margin": MARGIN, "showlegend": False, "dragmode": False} | layout,
    )


def interval_chart(
    names: pd.Series, values: pd.DataFrame, axis: str, marked: Sequence[bool] | pd.Series
) -> go.Figure:
    """A dot and its interval for each name, from top to bottom. `values` is (value, low, high)."""
    value, low, high = values.to_numpy(float).T
    dots = go.Scatter(
        x=value,
        y=np.arange(len(names)),
        customdata=np.column_stack([low, high]),
        text=as_text(names),
        mode="markers",
        marker={"size": 11, "color": np.where(marked, theme.ACCENT, theme.MUTED)},
        error_x={
            "array": high - value,
            "arrayminus": value - low,
            "color": theme.GREYED,
            "width": 0,
        },
        hovertemplate="%{text}: %{x:+.3f} (%{customdata[0]:+.3f} "
        "to %{customdata[1]:+.3f})<extra></extra>",
    )
    rows = {
        "tickvals": np.arange(len(names)),
        "ticktext": as_text(names),
        "range": [len(names) - 0.5, -0.5],
    }
    return chart(
        [dots],
        70 + 28 * len(names),
        xaxis={"title": axis, "zeroline": True, "zerolinecolor": theme.GREYED, "showgrid": True},
        yaxis=rows | {"zeroline": False, "showgrid": False, "tickfont": {"color": theme.INK}},
    )


def ratings_chart(board: pd.DataFrame, marked: Sequence[bool] | pd.Series) -> go.Figure:
    values = board[["rating", "rating_low", "rating_high"]]
    return interval_chart(board["player"], values, "Rating, with its 95% interval", marked)


def radar_chart(profiles: Sequence[Profile]) -> go.Figure:
    """Percentiles against each player's own position. A spoke with too few actions has no dot."""
    traces = []
    for profile, colour in zip(profiles, theme.ARROWS, strict=False):
        known = profile.percentiles.dropna()
        loop = pd.concat([known, known[:1]])
        traces.append(
            go.Scatterpolar(
                r=loop,
                theta=loop.index,
                name=escape(profile.name, quote=False),
                fill="toself",
                fillcolor=f"rgba{(*bytes.fromhex(colour[1:]), 0.2 / len(profiles))}",
                line_color=colour,
                hovertemplate="%{theta}: ahead of %{r:.0f}%",
                hoveron="points",
            )
        )
    spokes = {
        "categoryarray": profiles[0].percentiles.index,
        "rotation": 90,
        "direction": "clockwise",
    }
    rings = {
        "range": [0, 100],
        "tickvals": [25, 50, 75],
        "showticklabels": False,
        "showline": False,
    }
    return chart(
        traces,
        380,
        polar={"radialaxis": rings, "angularaxis": spokes | {"tickfont": {"color": theme.INK}}},
        showlegend=len(profiles) > 1,
        legend={"orientation": "h"},
        margin={"l": 100, "r": 100, "t": 30, "b": 30},
    )


def match_chart(matches: pd.DataFrame) -> go.Figure:
    bars = go.Bar(
        y=matches["dv_adjusted"],
        customdata=matches[["date", "actions"]].map(lambda cell: escape(str(cell))),
        marker_color=np.where(matches["dv_adjusted"] > 0, theme.OWN, theme.OPPONENT),
        hovertemplate="%{customdata[0]}: %{y:+.3f} over %{customdata[1]} actions<extra></extra>",
    )
    opponents = {"tickvals": np.arange(len(matches)), "ticktext": as_text(matches["opponent"])}
    return chart([bars], 260, xaxis=opponents, yaxis={"title": "Adjusted DV"})


def table_chart(teams: pd.DataFrame) -> go.Figure:
    """DV rank against where each team finished. On the line, the two agree."""
    lowest, ticks = teams["final_position"].max(), table_ticks(len(teams))
    level = go.Scatter(x=[1, lowest], y=[1, lowest], mode="lines", line_color=theme.RULE)
    dots = go.Scatter(
        x=teams["dv_rank"],
        y=teams["final_position"],
        customdata=teams["dv"],
        hovertext=as_text(teams["team"] + ": " + teams["result"]),
        mode="markers",
        marker={"size": 10, "color": theme.ACCENT},
        hovertemplate="%{hovertext}<br>DV %{customdata:.3f}<extra></extra>",
    )
    upright = {"textangle": -90, "yanchor": "top", "yshift": -5, "showarrow": False}
    names = [
        upright | {"x": x, "y": y, "text": name, "font": {"size": 11, "color": theme.INK}}
        for x, y, name in zip(dots.x, dots.y, as_text(teams["team"]), strict=True)
    ]
    bare = {"zeroline": False, "showgrid": False}
    return chart(
        [level.update(hoverinfo="skip"), dots],
        380,
        annotations=names,
        xaxis=bare | {"title": "Rank by mean DV", "range": [len(teams) + 1, 0], "tickvals": ticks},
        yaxis=bare
        | {"title": "Final position", "range": [lowest * 1.3 + 1, 0]}
        | {"tickvals": ticks[ticks <= lowest]},
    )


def zone_chart(shown: ZoneMap, height: int = 470) -> go.Figure:
    """Zones are bars, because Streamlit reports a click on a bar and not on a heatmap."""
    zones, goodness = shown.zones, shown.goodness
    sign = -1 if shown.conceded else 1
    legend = {
        "tickvals": [-1, 0, 1],
        "ticktext": [f"{-sign * shown.limit:+.3f} worse", "0", f"{sign * shown.limit:+.3f} better"],
        "thickness": 10,
        "len": 0.7,
    }
    hover = [
        f"{z.zone.capitalize()}<br>{z.actions:,} actions: {z.verdict}"
        + f"<br>{z.difference:+.3f} ({z.low:+.3f} to {z.high:+.3f})" * (z.actions > 0)
        for z in zones.itertuples()
    ]
    bars = go.Bar(
        x=(zones["x_from"] + zones["x_to"]) / 2,
        width=zones["x_to"] - zones["x_from"],
        base=zones["y_from"],
        y=zones["y_to"] - zones["y_from"],
        text=zone_labels(shown),
        textposition="inside",
        insidetextanchor="middle",
        textfont={"size": 14, "color": np.where(goodness.abs() > 0.6, theme.PAPER, theme.INK)},
        hovertext=hover,
        hovertemplate="%{hovertext}<extra></extra>",
        marker={
            "color": goodness.fillna(0),
            "colorscale": list(theme.DIVERGING),
            "cmin": -1,
            "cmax": 1,
            "colorbar": legend,
            "line": {"color": theme.PAPER, "width": 2},
            "pattern": {
                "shape": np.where(goodness.isna(), "/", ""),
                "fgcolor": theme.GREYED,
                "bgcolor": theme.PAPER,
                "solidity": 0.15,
            },
        },
        unselected={"marker": {"opacity": 1}},
    )
    line = {"line": {"color": theme.INK, "width": 1}, "opacity": 0.3}
    attack = "Opponents attacking →" if shown.conceded else "Attacking →"
    bare = {"showgrid": False, "zeroline": False, "showticklabels": False, "constrain": "domain"}
    return chart(
        [bars],
        height,
        barmode="overlay",
        shapes=[
            line | dict(zip(("type", "x0", "y0", "x1", "y1"), m, strict=True)) for m in MARKINGS
        ],
        xaxis=bare | {"range": [-1, pitch.LENGTH + 1], "title": {"text": attack, "standoff": 2}},
        yaxis=bare | {"range": [-1, pitch.WIDTH + 1], "scaleanchor": "x"},
    )
