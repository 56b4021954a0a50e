"""Models that answer each question once, for the length of one check."""

from collections.abc import Sequence

from crosscheck.inference.interfaces import Ranker, Reading, ReadingWithStates, Span, StateReader


class MemoizedModels:
    """A ranker and a reader. The sentence that conflicts is often also the one that bears most on a claim."""

    def __init__(self, ranker: Ranker, reader: StateReader) -> None:
        self._ranker, self._reader = ranker, reader
        self._scores: dict[tuple[str, str], float] = {}
        self._readings: dict[tuple[str, str], Reading] = {}
        self._with_states: dict[tuple[str, str], ReadingWithStates] = {}

    def rank(self, claim: str, passages: Sequence[str]) -> list[float]:
        new = [text for text in passages if (claim, text) not in self._scores]
        self._scores.update(zip([(claim, text) for text in new], self._ranker.rank(claim, new), strict=True))
        return [self._scores[claim, text] for text in passages]

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        new = [pair for pair in pairs if pair not in self._readings]
        self._readings.update(zip(new, self._reader.read(new), strict=True))
        return [self._readings[pair] for pair in pairs]

    def read_with_states(
        self, pair: tuple[str, str], places: Sequence[tuple[Span, Span]]
    ) -> ReadingWithStates:
        if known := self._with_states.get(pair):
            return known._replace(states=known.states_at(places))
        found = self._with_states[pair] = self._reader.read_with_states(pair, places)
        self._readings[pair] = found.reading
        return found
