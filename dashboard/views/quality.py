"""How good is it? A model's saved validation, in plain words."""

import pandas as pd
import streamlit as st

from core import store
from core.figures.quality import calibration_chart, comparison_chart
from core.validation.measures import MEASURES, METHODS, OURS
from core.validation.report import figure_table
from core.validation.story import story
from dashboard.text import plain
from dashboard.widgets import STILL

# The measures that are drawn in each section, with a caption and what guessing would score.
CHARTS = {
    "keep_auc": ("Chance of keeping it: 0.5 is a coin toss, and 1 is perfect", 0.5),
    "dv_auc_one_fold": ("DV against the paper's model, on the same scale", 0.5),
    "net_xg": ("Correlation with the expected goals that followed", 0.0),
    "lane_lowers_goal_value": (
        "Share of boards where an opponent in the lane lowers goal value",
        0.0,
    ),
    "midfield_shot_wins": ("Share of boards where a shot from midfield comes out best", 0.0),
}

st.title("How good is it?", anchor=False)
names = store.models.names()
name = st.sidebar.selectbox(
    "Model", names, names.index(store.SHIPPED_MODEL), key="model", bind="query-params"
)
model = store.models.open(name).manifest
saved = store.validations.open(name) if name in store.validations.names() else None
if saved is None or saved.manifest.model_fingerprint != model.fingerprint:
    st.info("This model has not been measured yet. This command does it:")
    st.code(f"touchline validate --model {name}", language=None)
    st.stop()

rows = figure_table(saved.table("figures"))
judged = rows.dropna(subset="met")
st.markdown(
    f"Measured on {model.decisions:,} decisions in {len(model.fold_by_match)} matches, each "
    "valued by networks that never saw that match. "
    f"**It meets {judged['met'].sum()} of our {len(judged)} targets.**"
)
for section, measures in rows.groupby("section", sort=False):
    st.header(str(section), anchor=False)
    st.markdown(story(str(section), rows))
    charts = [
        (CHARTS[row["measure"]][0], comparison_chart(row, CHARTS[row["measure"]][1]))
        for _, row in measures[measures["measure"].isin(CHARTS)].iterrows()
        if row.filter(METHODS).count() > 1
    ]
    if "calibration_pass" in set(measures["measure"]):
        charts.append(
            ("Each dot is a tenth of the scale", calibration_chart(saved.table("calibration")))
        )
    for column, (caption, chart) in zip(st.columns(2), charts, strict=False):
        column.caption(caption)
        column.plotly_chart(chart, config=STILL)

    shown = pd.DataFrame(
        {
            "Check": row["label"],
            **{
                method: "" if pd.isna(row[method]) else MEASURES[row["measure"]].show(row[method])
                for method in measures.filter(METHODS).dropna(axis=1, how="all")
            },
            "Target": {True: "✓ ", False: "✗ Missed: "}.get(row["met"], "") + row["target"],
            "Sample": f"{row['sample']:,}",
        }
        for _, row in measures.iterrows()
    )
    st.table(shown.set_index("Check").rename(columns={OURS: f"**{OURS}**"}), border="horizontal")
st.caption(plain(saved.manifest.notice))
