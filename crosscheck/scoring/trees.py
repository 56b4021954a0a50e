"""Running boosted trees, or a linear model, that were exported to ONNX."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from crosscheck.inference.runtime import Floats, open_session


class Scorer(Protocol):
    def logits(self, rows: Sequence[Mapping[str, float]], states: ArrayLike | None = None) -> Floats:
        """A row of logits for each row of features. `states` are further columns, which have no names."""


class Trees:
    """`names` are the features that the trees were grown on, in the order of their input."""

    def __init__(self, path: Path, names: Sequence[str]) -> None:
        self._names = names
        self._session = open_session(path, threads=1)

    def logits(self, rows: Sequence[Mapping[str, float]], states: ArrayLike | None = None) -> Floats:
        named = np.reshape([[row[name] for name in self._names] for row in rows], (-1, len(self._names)))
        features = named if states is None else np.hstack([named, states])
        logits: Floats = self._session.run(None, {"features": features.astype(np.float32)})[0]
        return logits


def chance(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))
