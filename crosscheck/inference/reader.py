"""Natural language inference."""

from collections.abc import Sequence

from crosscheck.inference.runtime import Model, softmax
from crosscheck.inference.stages import Reading


class OnnxReader:
    def __init__(self, model: Model) -> None:
        self._model = model
        # The order of the labels differs between models.
        self._order = [model.labels.index(label) for label in ("entailment", "contradiction", "neutral")]

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        logits = (self._model.logits(self._model.encode(*pair))[0] for pair in pairs)
        return [Reading(*softmax(row)[self._order].tolist()) for row in logits]
