"""Each section of a validation in plain words, with the model's own figures filled in."""

from string import Formatter

import pandas as pd

from core.validation.measures import OURS, SECTIONS

# In the order of `SECTIONS`. A sentence is left out when its figure was not measured.
SENTENCES = (
    (
        "Given one pass that arrived and one that did not, it rates the first as safer "
        "**{keep_auc:.0%}** of the time. That share is called AUC.",
        "DV alone, which also weighs what comes next, does so {dv_auc:.0%} of the time.",
    ),
    (
        "Passes that it gives an 80% chance should arrive 80% of the time. "
        "On average it is off by **{calibration_pass:.1%}**,",
        "and by {calibration_snapped:.1%} when the arrow is drawn exactly to a teammate's feet.",
    ),
    (
        "Most of what follows a pass is luck, so no model's correlation is high: ours is "
        "**{net_xg:.2f}**. VAEP is told whether the action came off, and the others are not.",
        "On shots, goal value follows the provider's xG with a correlation of {shot_xg:.2f}.",
    ),
    (
        "We changed real frames, and drew actions that nobody played. An opponent put in a pass's "
        "lane takes **{lane_keep_drop:.0%}** off its chance of arriving.",
        "A shot from midfield comes out best on {midfield_shot_wins:.1%} of boards.",
    ),
    (
        "An action that players hardly ever try is greyed and never recommended, since there is "
        "no evidence to value it by. **{real_familiar:.0%}** of real actions are not greyed.",
    ),
    (
        "A real quality shows in both halves of a player's matches. With his role taken out, the "
        "halves correlate **{halves_adjusted:.2f}**, so read a ranking as evidence and not proof.",
        "Trained on a simulated league, where the truth is known, its ranking correlates "
        "{planted:.2f} with that truth.",
    ),
)


def story(section: str, report: pd.DataFrame) -> str:
    """A few sentences of Markdown."""
    figures = dict(zip(report["measure"], report[OURS], strict=True))
    return " ".join(
        sentence.format(**figures)
        for sentence in SENTENCES[list(SECTIONS).index(section)]
        if all(name in figures for _, name, _, _ in Formatter().parse(sentence) if name)
    )
