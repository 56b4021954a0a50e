"""Relevance, by a cross-encoder."""

from collections.abc import Sequence

from crosscheck.inference.runtime import Model


class OnnxRanker:
    def __init__(self, model: Model) -> None:
        self._model = model

    def rank(self, claim: str, passages: Sequence[str]) -> list[float]:
        return [float(self._model.logits(self._model.encode(claim, text))[0, 0]) for text in passages]
