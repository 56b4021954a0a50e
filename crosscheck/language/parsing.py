"""A sentence taken apart into the facts that it could get wrong."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from crosscheck.language.dates import Date
from crosscheck.language.days import DateReader
from crosscheck.language.lexicon import Lexicon
from crosscheck.language.names import Name, NameReader
from crosscheck.language.numerals import Numerals
from crosscheck.language.quantities import Quantity, QuantityReader
from crosscheck.language.spelling import Spelling
from crosscheck.language.units import Units
from crosscheck.language.words import WORD, Vocabulary, Word
from crosscheck.language.years import YearReader

# Comparing two sentences costs the product of their sizes. Past these a sentence is a list.
MAX_WORDS = 150
MAX_SLOTS = 24

Value = Date | Quantity | Name


@dataclass(frozen=True, slots=True)
class Slot:
    """Characters `start` to `end`, which are words `first` up to `stop`. Plain words have no value."""

    start: int
    end: int
    first: int
    stop: int
    value: Value | None = field(default=None, compare=False)

    def comparable(self, other: "Slot") -> bool:
        same_type = self.value is not None and type(self.value) is type(other.value)
        value: Any = self.value
        return same_type and value.comparable(other.value)

    def agrees(self, other: "Slot") -> bool:
        value: Any = self.value
        return self.comparable(other) and value.agrees(other.value)

    def restates(self, other: "Slot") -> bool:
        """Is this the same date or amount, and not merely one that allows it?"""
        value: Any = self.value
        return not isinstance(value, Name) and self.agrees(other) and value.is_as_exact_as(other.value)


@dataclass(frozen=True)
class Parsed:
    text: str
    words: tuple[Word, ...]
    slots: tuple[Slot, ...]
    stems: frozenset[str]
    negations: tuple[Slot, ...]
    spelling: Spelling = field(compare=False, repr=False)

    def quote(self, slot: Slot) -> str:
        return self.text[slot.start : slot.end]

    def holds(self, slot: Slot) -> bool:
        """Does any value here agree with that one?"""
        return any(map(slot.agrees, self.slots))

    def spells(self, part: str) -> bool:
        """Is this part of a name here, in any spelling?"""
        return part in self.stems or not self.spelling.keys(part).seeks.isdisjoint(self._spellings)

    @cached_property
    def _spellings(self) -> frozenset[str]:
        named = (word.key for word in self.words if not word.text.islower())
        return frozenset().union(*(self.spelling.keys(key).offers for key in named))

    def worded_as(self, other: "Parsed") -> str:
        """The text, with each date and amount in the words that `other` has for it. Models cannot convert."""
        text = self.text
        for slot in reversed(self.slots):
            same = [other.quote(theirs) for theirs in other.slots if slot.restates(theirs)]
            if same and not any(words in self.quote(slot) for words in same):
                text = text[: slot.start] + same[0] + text[slot.end :]
        return text

    def span(self, first: int, stop: int) -> Slot:
        """Plain words as a slot. With none, the gap before word `first`."""
        start = self.words[first].start if first < len(self.words) else len(self.text)
        return Slot(start, self.words[stop - 1].end if stop > first else start, first, stop)


class Parser:
    def __init__(
        self, lexicon: Callable[[str], Lexicon], vocabulary: Vocabulary, numerals: Numerals, units: Units
    ) -> None:
        self._vocabulary = vocabulary
        numbers, dates, names = lexicon("numbers"), lexicon("dates"), lexicon("names")
        self._quantities = QuantityReader(numbers, numerals, units, vocabulary)
        self._dates = DateReader(dates, numerals, YearReader(dates, numerals, self._quantities))
        self._names = NameReader(names, numerals, self._quantities, vocabulary, dates.words("months"))

    def parse(self, text: str) -> Parsed:
        words = self._vocabulary.split_words(text, MAX_WORDS)
        read = text if len(words) < MAX_WORDS else text[: words[-1].end]
        starts, ends = [word.start for word in words], [word.end for word in words]

        def slot(start: int, end: int, value: Value | None = None) -> Slot:
            return Slot(start, end, bisect_left(ends, start + 1), bisect_left(starts, end), value)

        slots = [slot(*found) for found in self._values(read, words)[:MAX_SLOTS]]
        return Parsed(
            text,
            tuple(words),
            tuple(sorted((each for each in slots if each.first < each.stop), key=lambda each: each.start)),
            frozenset(word.stem for word in words if word.stem),
            tuple(
                slot(*match.span()) for match in islice(self._vocabulary.negation.finditer(read), MAX_SLOTS)
            ),
            self._names.spelling,
        )

    def may_have_figure(self, text: str) -> bool:
        return any(self._quantities.may_begin(e) or self._dates.may_begin(e) for e in WORD.findall(text))

    def _values(self, text: str, words: list[Word]) -> list[tuple[int, int, Value]]:
        """Each reader sees the text without what those before it took."""
        designations = self._names.designations(text, words)
        dates = self._dates.find(_blank(text, designations), words)
        taken = [(found.start, found.end) for found in dates]
        quantities = list(self._quantities.find(_blank(text, designations + taken), words))
        # "Second World War" is a name, and "Two" opening a sentence a number.
        doubtful = [
            found
            for found in quantities
            if text[found[0] : found[1]].replace("-", "").replace(" ", "").isalpha()
            and text[found[0]].isupper()
        ]
        rest = _blank(text, taken + [found[:2] for found in quantities if found not in doubtful])
        names = list(
            self._names.find(text, [word for word in words if rest[word.start] != "_"], designations)
        )
        names = [
            name
            for name in names
            if not any(start <= name[0] and name[1] <= end for start, end, _ in doubtful)
        ]
        return [
            *((start, end, date) for start, end, date in dates if date),
            *(found for found in quantities if not any(start <= found[0] < end for start, end, _ in names)),
            *names,
        ]


def _blank(text: str, spans: list[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + "_" * (end - start) + text[end:]
    return text
