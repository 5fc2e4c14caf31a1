"""How well cloned policies foresee endings in matches that they were not trained on."""

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from core.girl.examples import Examples
from core.girl.vocabulary import POLICIES
from core.pitch import Array

COLUMNS = ["policy", "possessions", "auc", "accuracy", "base_accuracy", "log_loss", "base_log_loss"]


def policy_scores(examples: Examples, chances: list[Array]) -> pd.DataFrame:
    """A row for each policy, beside the base rate: always the training matches' shares.

    The defensive policy's AUC is the mean of its four choices', each against the rest.
    """
    rows = []
    for side, policy in enumerate(POLICIES):
        choice, tested = examples.choice[side], examples.tested[side]
        made, given = choice[tested], chances[side][tested]
        if len(np.unique(made)) < 2:
            continue
        seen = choice[examples.training & examples.faced[side]]
        counts = np.bincount(seen, minlength=given.shape[1]) + 0.5
        base = counts / counts.sum()
        auc = np.mean([roc_auc_score(made == each, given[:, each]) for each in np.unique(made)])
        accuracies = np.mean(given.argmax(1) == made), np.mean(base.argmax() == made)
        losses = -np.log(given[np.arange(len(made)), made]).mean(), -np.log(base[made]).mean()
        rows.append((policy, len(made), auc, *accuracies, *losses))
    return pd.DataFrame(rows, columns=COLUMNS)
