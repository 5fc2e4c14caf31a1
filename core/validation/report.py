"""A saved validation as a table to read."""

import pandas as pd

from core.validation.measures import MEASURES, METHODS, OURS, SECTIONS


def figure_table(figures: pd.DataFrame) -> pd.DataFrame:
    """A row for each measure: `section, measure, label, target, met, sample`, and each method."""
    rows = []
    for section, measures in SECTIONS.items():
        for key, measure in measures.items():
            found = figures[figures["measure"] == key].set_index("method")
            values = {str(method): float(value) for method, value in found["value"].items()}
            if OURS in values:
                about = {"section": section, "measure": key, "label": measure.label}
                verdict = {"target": measure.target, "met": measure.met(values)}
                rows.append(about | verdict | {"sample": found["sample"][OURS]} | values)
    table = pd.DataFrame(rows)
    methods = [method for method in METHODS if method in table]
    return table[[*table.columns.drop(methods), *methods]]


def beside(row: pd.Series) -> str:
    """The baselines' figures in a row of `figure_table`, as text."""
    others = row.filter(METHODS).drop(OURS).dropna()
    show = MEASURES[row["measure"]].show
    return "; ".join(f"{method}: {show(value)}" for method, value in others.items())
