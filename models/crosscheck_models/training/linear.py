"""A logistic regression on the reader's hidden states, beside the named features."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from crosscheck_models.training.trees import Array, Table

# The L2 penalty on each standardised column. Thousands of hidden states each say a little.
STATE_PENALTY, FEATURE_PENALTY = 1500, 150
TRUSTED = ("screen", "whole_supports", "whole_refutes", "whole_neutral")


@dataclass(frozen=True)
class Linear:
    weights: Array
    bias: float

    def logits(self, features: Array) -> Array:
        logits: Array = features @ self.weights + self.bias
        return logits


def fit(table: Table, folds: int) -> list[Linear]:
    """For each fold, a model that never saw it; and last, one that saw every row."""
    penalties = np.full(table.features.shape[1], STATE_PENALTY)
    penalties[: len(table.names)] = [3 if name in TRUSTED else FEATURE_PENALTY for name in table.names]
    fitted = []
    for fold in range(folds + 1):
        rows = table.rows_without(fold, "reading")
        centre, spread = table.features[rows].mean(axis=0), table.features[rows].std(axis=0)
        scale = np.where(spread > 1e-4, 1 / (spread * np.sqrt(penalties) + 1e-9), 0).astype(np.float32)
        model = LogisticRegression(max_iter=500, tol=1e-5)
        model.fit((table.features[rows] - centre) * scale, table.labels[rows], table.weights[rows])
        weights = (model.coef_[0] * scale).astype(np.float32)
        fitted.append(Linear(weights, float(model.intercept_[0] - centre @ weights)))
    return fitted
