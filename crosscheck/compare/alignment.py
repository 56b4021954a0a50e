"""How well a place in one sentence corresponds to a place in another."""

from collections.abc import Iterator
from functools import cached_property
from operator import mul

from crosscheck.language import MAX_WORDS, Language, Name, Parsed, Slot, Word

# The distance, in words, at which a neighbour counts half.
CLOSE = 3
WIDE = 10
_FADING = {
    reach: [1 / (1 + (max(0, places - 1) / reach) ** 2) for places in range(4 * MAX_WORDS)]
    for reach in (CLOSE, WIDE)
}


class Side:
    """One sentence of an aligned pair."""

    def __init__(self, parsed: Parsed, other: Parsed, language: Language) -> None:
        self.language = language
        self.parsed = parsed
        self.words = parsed.words
        self.keys = [word.key for word in self.words]
        self._other = other
        self._places = [word.place for word in self.words]
        self._weights = [word.weight for word in self.words]
        self._echoes = [word.weight * (word.stem in other.stems) for word in self.words]
        self._shared: dict[str, list[int]] = {stem: [] for stem in sorted(parsed.stems & other.stems)}
        for index, word in enumerate(self.words):
            if word.stem in self._shared:
                self._shared[word.stem].append(index)
        self._pulls: dict[tuple[int, int, int], list[float]] = {}
        self._anchors: dict[tuple[int, int, int], list[float]] = {}

    @cached_property
    def open(self) -> dict[Slot, float]:
        """The values that the other sentence lacks, and how much of each, up to 1."""
        return {slot: absence for slot in self.parsed.slots if (absence := self._absence(slot))}

    def _absence(self, slot: Slot) -> float:
        if not isinstance(slot.value, Name):
            return float(not self._other.holds(slot))
        parts = [part for part in slot.value.parts if len(part) > 1 or part.isdigit()]
        missing = [part for part in parts if not self._other.spells(part)]
        if len(missing) == len(parts) and self._other.holds(slot):  # by its initials
            return 0
        return sum(map(self.language.weight, missing)) / (sum(map(self.language.weight, parts)) or 1)

    def pull(self, slot: Slot, reach: int) -> list[float]:
        """For each word, how much it has to do with the slot. The slot's own words have nothing."""
        key = (slot.first, slot.stop, reach)
        if key not in self._pulls:
            fading, places = _FADING[reach], self._places
            first, last = places[min(slot.first, len(places) - 1)], places[max(slot.stop - 1, 0)]
            self._pulls[key] = [
                *(fading[first - place] for place in places[: slot.first]),
                *[0.0] * (slot.stop - slot.first),
                *(fading[place - last] for place in places[slot.stop :]),
            ]
        return self._pulls[key]

    def anchors(self, slot: Slot, reach: int) -> list[float]:
        """The pull of each stem that the sentences share, times the root of its weight."""
        key = (slot.first, slot.stop, reach)
        if key not in self._anchors:
            pull = self.pull(slot, reach).__getitem__
            self._anchors[key] = [
                max(map(pull, at)) * self._weights[at[0]] ** 0.5 for at in self._shared.values()
            ]
        return self._anchors[key]

    def distance(self, slot: Slot, index: int) -> int:
        """0 for a word right beside the slot."""
        edge = min(slot.first, len(self.words) - 1) if index < slot.first else max(slot.stop - 1, 0)
        return max(0, abs(self.words[index].place - self.words[edge].place) - 1)

    def outwards(self, slot: Slot, step: int) -> range:
        """The indexes of the words before the slot (`step` -1) or after it (1), nearest first."""
        return range(slot.first - 1, -1, -1) if step < 0 else range(slot.stop, len(self.words))

    def around(self, slot: Slot) -> Iterator[Word]:
        yield from self.words[: slot.first]
        yield from self.words[slot.stop :]

    def echoed(self, slot: Slot, reach: int) -> float:
        """The share of the slot's neighbourhood that the other sentence has anywhere."""
        pull = self.pull(slot, reach)
        return _dot(pull, self._echoes) / (_dot(pull, self._weights) + 0.01)


def _dot(one: list[float], other: list[float]) -> float:
    return float(sum(map(mul, one, other)))


class Alignment:
    def __init__(self, claim: Parsed, evidence: Parsed, language: Language) -> None:
        self.language = language
        self.ours, self.theirs = Side(claim, evidence, language), Side(evidence, claim, language)

    def nearness(self, ours: Slot, theirs: Slot, reach: int = WIDE) -> float:
        """The weight of the words that stand near both slots."""
        return _dot(self.ours.anchors(ours, reach), self.theirs.anchors(theirs, reach))

    def run(self, ours: Slot, theirs: Slot, step: int) -> int:
        """How many words in a row are the same on one side of both slots."""
        count = 0
        for i, j in zip(self.ours.outwards(ours, step), self.theirs.outwards(theirs, step), strict=False):
            if self.ours.keys[i] != self.theirs.keys[j]:
                break
            count += 1
        return count

    def fit(self, ours: Slot, theirs: Slot) -> float:
        """One figure by which to choose between a slot's possible counterparts."""
        runs = min(self.run(ours, theirs, -1), 3) + min(self.run(ours, theirs, 1), 3)
        return self.nearness(ours, theirs) + self.nearness(ours, theirs, CLOSE) + 0.25 * runs
