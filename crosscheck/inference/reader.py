"""Natural language inference."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from tokenizers import Encoding

from crosscheck.inference.interfaces import Reading, ReadingWithStates, Span, States
from crosscheck.inference.runtime import Floats, Model, softmax


class OnnxReader:
    def __init__(self, model: Model) -> None:
        self._model = model
        # The order of the labels differs between models.
        self._order = [model.labels.index(label) for label in ("entailment", "contradiction", "neutral")]

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        return [self._reading(self._model.logits(self._model.encode(*pair))) for pair in pairs]

    def read_with_states(
        self, pair: tuple[str, str], places: Sequence[tuple[Span, Span]]
    ) -> ReadingWithStates:
        encoding = self._model.encode(*pair)
        logits, exact = self._model.outputs(encoding)
        # Training keeps them in half precision, and must score as a check does.
        states = exact.astype(np.float16).astype(np.float32)
        states_at = partial(_states_at, encoding, states)
        return ReadingWithStates(self._reading(logits), states_at(places), states_at)

    def _reading(self, logits: Floats) -> Reading:
        return Reading(*softmax(logits[0])[self._order].tolist())


def _states_at(encoding: Encoding, states: Floats, places: Sequence[tuple[Span, Span]]) -> States:
    tokens = cache(partial(_tokens, encoding))
    rows = [np.concatenate([states[tokens(*each)].mean(axis=0) for each in enumerate(p)]) for p in places]
    return np.array(rows, dtype=np.float16)


def _tokens(encoding: Encoding, side: int, span: Span) -> list[int]:
    """A gap stands for the token after it. Words that were cut off stand for the whole pair."""
    start, end = span[0], max(span[1], span[0] + 1)
    tokens = enumerate(zip(encoding.sequence_ids, encoding.offsets, strict=True))
    return [n for n, (own, (first, last)) in tokens if own == side and first < end and start < last] or [0]
