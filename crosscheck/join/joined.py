"""A set of statements whose values are paired and scored, each only when it is asked for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from crosscheck.compare.features import Features
from crosscheck.join.differences import (
    Differences,
    are_of_sister_subjects,
    disagree,
    is_among,
    is_trifling,
    realness_features,
)
from crosscheck.join.mentions import Mention, mentions_in
from crosscheck.join.model import JoinModel
from crosscheck.join.pairs import Pairs
from crosscheck.join.sameness import in_order, sameness_features
from crosscheck.language import Language, Slot
from crosscheck.scoring.trees import Scorer, chance
from crosscheck.statements import Passage

# A logit. Of the pairs below it, fewer than one in five agrees.
MIN_SAMENESS = -1.5
# A logit. No pair below it was labelled.
MIN_DIFFERENCE = -2.0
MAX_NOTES = 20
_BATCH = 512  # rows, since the trees take some 20 kB for each

Pair = tuple[int, int]


class Disagreement(NamedTuple):
    score: float
    one: int
    other: int


class Joined:
    """Mentions are known by their place in `mentions`. Training and checking both go through this."""

    def __init__(self, mentions: Sequence[Mention], model: JoinModel, language: Language) -> None:
        self.mentions, self._model, self._language = mentions, model, language
        self.values = [each.slot for each in mentions]
        self._pairs = Pairs(mentions, model.like_words)
        self._differences = Differences(mentions, self.partners)
        # The values of each statement that says that sources differ.
        self._noted = [
            each.slots
            for each in dict.fromkeys(m.place for m in mentions)
            if each.notes_dissent and len(each.slots) > 1
        ][:MAX_NOTES]
        self._sameness: dict[Pair, float] = {}

    @classmethod
    def of(cls, passages: Iterable[Passage], model: JoinModel, language: Language) -> "Joined":
        return cls([found for each in passages for found in mentions_in(each, language)], model, language)

    def pairs_of(self, indexes: Iterable[int]) -> list[Pair]:
        pairs = self._pairs
        return list(dict.fromkeys(in_order(pairs, i, j) for i in indexes for j in pairs.affinities(i)))

    def sameness_features(self, pair: Pair) -> Features:
        return sameness_features(self._pairs, *pair, self._model.properties, self._language)

    def sameness(self, pairs: Iterable[Pair]) -> list[float]:
        """For each pair, the logit that the two agree, as far as all but their values tell."""
        ordered = [in_order(self._pairs, *pair) for pair in pairs]
        new = [pair for pair in dict.fromkeys(ordered) if pair not in self._sameness]
        logits = _logits(self._model.sameness, map(self.sameness_features, new))
        self._sameness.update(zip(new, logits, strict=True))
        return [self._sameness[pair] for pair in ordered]

    def partners(self, index: int) -> dict[int, float]:
        others = self._pairs.affinities(index)
        return dict(zip(others, self.sameness((index, other) for other in others), strict=True))

    def differs(self, pair: Pair, values: Sequence[Slot]) -> bool:
        one, other = pair
        ours, theirs = values[one], values[other]
        is_noted = any(is_among(ours, each) and is_among(theirs, each) for each in self._noted)
        return not is_noted and disagree(self.mentions[one], ours, self.mentions[other], theirs)

    def is_disputed(self, pair: Pair) -> bool:
        return self.differs(pair, self.values) and not is_trifling(*(self.mentions[each] for each in pair))

    def likely(self, pairs: Sequence[Pair]) -> list[Pair]:
        return [pair for pair, same in zip(pairs, self.sameness(pairs), strict=True) if same >= MIN_SAMENESS]

    def difference_features(self, pair: Pair, values: Sequence[Slot]) -> Features:
        return self._differences.features(pair, values, self.sameness([pair])[0])

    def realness_features(self, pairs: Iterable[Pair]) -> dict[Pair, Features]:
        """For those of the pairs that differ, may state one fact, and could be a slip."""
        likely = self.likely([pair for pair in pairs if self.is_disputed(pair)])
        likely = [pair for pair in likely if not self._are_of_sisters(pair)]
        self.sameness(self.pairs_of(index for pair in likely for index in pair))  # in one batch
        rows = [self.difference_features(pair, self.values) for pair in likely]
        return {
            pair: realness_features(row, logit)
            for pair, row, logit in zip(
                likely, rows, _logits(self._model.difference, iter(rows)), strict=True
            )
            if logit >= MIN_DIFFERENCE
        }

    def _are_of_sisters(self, pair: Pair) -> bool:
        return are_of_sister_subjects(
            self.mentions[pair[0]].place, self.mentions[pair[1]].place, self._language
        )

    def disagreements(self, pairs: Iterable[Pair]) -> list[Disagreement]:
        """The surest first. A score is about the chance that a reader would agree."""
        rows = self.realness_features(pairs)
        logits = _logits(self._model.realness, iter(rows.values()))
        found = (Disagreement(chance(logit), *pair) for pair, logit in zip(rows, logits, strict=True))
        return sorted(found, key=lambda each: -each.score)


def _logits(trees: Scorer, rows: Iterator[Features]) -> Iterator[float]:
    while batch := list(islice(rows, _BATCH)):
        yield from trees.logits(batch)[:, 0].tolist()
