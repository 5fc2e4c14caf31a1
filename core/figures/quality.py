"""A validation's figures as charts."""

import pandas as pd
import plotly.graph_objects as go

from core.figures import theme
from core.validation.measures import MEASURES, METHODS, OURS

LAYOUT = {"height": 250, "margin": {"l": 0, "r": 10, "t": 10, "b": 0}, "showlegend": False}


def comparison_chart(row: pd.Series, floor: float = 0.0) -> go.Figure:
    """One measure, by every method that has it. `floor` is what guessing would score."""
    values = row.filter(METHODS).dropna().astype(float).sort_values()
    texts = [MEASURES[row["measure"]].show(value) for value in values]
    bars = go.Bar(
        x=(values - floor).clip(lower=0),
        y=values.index,
        base=floor,
        orientation="h",
        text=texts,
        textposition="outside",
        cliponaxis=False,
        hovertemplate="%{y}: %{text}<extra></extra>",
        marker_color=[theme.ACCENT if method == OURS else theme.GREYED for method in values.index],
    )
    reach = floor + (values.max() - floor) * 1.2
    return go.Figure(bars, LAYOUT | {"xaxis": {"range": [floor, reach]}})


def calibration_chart(bins: pd.DataFrame) -> go.Figure:
    """What was predicted against what happened. The diagonal is perfect."""
    diagonal = go.Scatter(x=[0, 1], y=[0, 1], mode="lines", line_color=theme.RULE, hoverinfo="skip")
    points = go.Scatter(
        x=bins["predicted"],
        y=bins["observed"],
        customdata=bins["actions"],
        mode="markers",
        marker={"color": theme.ACCENT, "size": 10},
        hovertemplate="Said %{x:.0%}, kept %{y:.0%} of %{customdata:,} passes<extra></extra>",
    )
    axes = {
        "xaxis": {"title": "The chance it gave", "tickformat": ".0%"},
        "yaxis": {"title": "Passes really kept", "tickformat": ".0%"},
    }
    return go.Figure([diagonal, points], LAYOUT | axes)
