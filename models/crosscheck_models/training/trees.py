"""Growing each set of trees with CatBoost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from catboost import CatBoost, Pool
from numpy.typing import NDArray

from crosscheck.errors import InputError

Array = NDArray[Any]

_COMMON = {
    "border_count": 24,
    "leaf_estimation_iterations": 1,
    "random_seed": 0,
    "logging_level": "Silent",
    "allow_writing_files": False,
}
_BINARY = {"loss_function": "Logloss", "l2_leaf_reg": 5}
# The swap has few rows, and learns noise unless it is told which way each sign points.
_FOR = ("reading", "screen", "relevance", "swap_gain", "whole_refutes", "swapped_supports", "edit")
_SAME_FACT = ("one_subject", "least_absence", "most_covered", "least_covered_nearby")
_AGAINST = (
    *("whole_supports", "whole_neutral", "swapped_refutes", "swapped_neutral"),
    *("two_subjects", "for_us_margin"),
)
_SWAPS_LEANING = dict.fromkeys((*_FOR, *_SAME_FACT), 1) | dict.fromkeys(_AGAINST, -1)
SWAP_FEATURES = (*_SWAPS_LEANING, "is_figure", "is_name", "kind")
PARAMETERS = {
    "screen": _BINARY | {"iterations": 1000, "depth": 6, "learning_rate": 0.06, "rsm": 0.15},
    "swap": _BINARY
    | {"iterations": 600, "depth": 3, "learning_rate": 0.04, "rsm": 0.4}
    | {"monotone_constraints": _SWAPS_LEANING, "model_shrink_rate": 0},
    "subjects": _BINARY
    | {"iterations": 550, "depth": 6, "learning_rate": 0.08, "rsm": 0.15, "subsample": 0.3},
    "sameness": _BINARY
    | {"iterations": 500, "depth": 6, "learning_rate": 0.15, "rsm": 0.2, "subsample": 0.3},
    "difference": _BINARY
    | {"iterations": 300, "depth": 5, "learning_rate": 0.06, "rsm": 0.4}
    | {"l2_leaf_reg": 20},
    "meaning-conflict": _BINARY | {"iterations": 500, "depth": 5, "learning_rate": 0.05, "rsm": 0.3},
    "meaning-verdict": {"loss_function": "MultiClass", "classes_count": 3, "l2_leaf_reg": 20}
    | {"iterations": 600, "depth": 5, "learning_rate": 0.05, "rsm": 0.2},
    "verdict": {"loss_function": "MultiClass", "classes_count": 3, "l2_leaf_reg": 30}
    | {"iterations": 1000, "depth": 4, "learning_rate": 0.02, "rsm": 0.2, "random_strength": 5},
}


@dataclass(frozen=True)
class Table:
    """Rows to learn from. The trees learn what to add to `baseline`, if there is one."""

    names: Sequence[str]
    features: Array
    labels: Array
    folds: Array
    weights: Array
    baseline: Array | None = None

    def rows_without(self, fold: int, part: str) -> Array:
        rows: Array = (self.folds != fold) & (self.labels >= 0)
        if len(set(self.labels[rows])) < 2:
            raise InputError(
                f"There are too few labelled rows to train the {part}. Give a larger data folder."
            )
        return rows

    def pool(self, rows: Array) -> Pool:
        return Pool(
            self.features[rows],
            self.labels[rows],
            weight=self.weights[rows],
            baseline=None if self.baseline is None else self.baseline[rows],
            feature_names=[*self.names],
        )


def matrix(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> Array:
    return np.array([[row[name] for name in names] for row in rows], dtype=np.float32).reshape(-1, len(names))


def grow(part: str, table: Table, folds: int, threads: int) -> list[CatBoost]:
    """For each fold, trees that never saw it; and last, trees that saw every row."""
    parameters = _COMMON | PARAMETERS[part] | {"thread_count": threads}
    return [CatBoost(parameters).fit(table.pool(table.rows_without(fold, part))) for fold in range(folds + 1)]
