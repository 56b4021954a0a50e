"""Team Athene's two networks, as `crosscheck-models train gplsi` exports them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from crosscheck.inference.interfaces import Reading
from crosscheck.inference.runtime import Floats, open_session, softmax
from crosscheck.methods.gplsi.vectors import WordVectors

RANKER, READER = "ranker.onnx", "reader.onnx"
INPUTS = ("claims", "claim_lengths", "sentences", "sentence_lengths")
BATCH = 16


class _Network:
    def __init__(self, path: Path, vectors: WordVectors, threads: int) -> None:
        self._session, self._vectors = open_session(path, threads), vectors

    def _run(self, claim: str, sentences: Sequence[str]) -> Floats:
        inputs = (*self._vectors.embed([claim] * len(sentences)), *self._vectors.embed(sentences))
        output: Floats = self._session.run(None, dict(zip(INPUTS, inputs, strict=True)))[0]
        return output


class EsimRanker(_Network):
    def rank(self, claim: str, passages: Sequence[str]) -> list[float]:
        """The ensemble's mean score. Sentences of like length go together, to spare padding."""
        order, scores = np.argsort([len(text) for text in passages], kind="stable"), np.zeros(len(passages))
        for start in range(0, len(order), BATCH):
            places = order[start : start + BATCH]
            scores[places] = self._run(claim, [passages[place] for place in places])
        return list(scores.tolist())


class EsimReader(_Network):
    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        return [self.read_together(claim, [evidence]) for evidence, claim in pairs]

    def read_together(self, claim: str, sentences: Sequence[str]) -> Reading:
        return Reading(*softmax(self._run(claim, sentences))[0].tolist())
