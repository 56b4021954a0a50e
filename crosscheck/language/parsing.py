"""A sentence taken apart into the facts that it could get wrong."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from crosscheck.language.dates import Date, find_dates
from crosscheck.language.names import Name, find_names, spelt_alike
from crosscheck.language.opposites import NEGATION
from crosscheck.language.quantities import Quantity, find_quantities
from crosscheck.language.words import Word, split_words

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


@dataclass(frozen=True, slots=True)
class Parsed:
    text: str
    words: tuple[Word, ...]
    slots: tuple[Slot, ...]
    stems: frozenset[str]
    negations: tuple[Slot, ...]

    def quote(self, slot: Slot) -> str:
        return self.text[slot.start : slot.end]

    def holds(self, slot: Slot) -> bool:
        """Does any value here agree with that one?"""
        return any(map(slot.agrees, self.slots))

    def spells(self, part: str) -> bool:
        """Is this part of a name here, in any spelling?"""
        return part in self.stems or any(spelt_alike(part, stem) for stem in self.stems if stem[0] == part[0])

    def span(self, first: int, stop: int) -> Slot:
        """Plain words as a slot. With none, the gap before word `first`."""
        start = self.words[first].start if first < len(self.words) else len(self.text)
        return Slot(start, self.words[stop - 1].end if stop > first else start, first, stop)


@lru_cache(maxsize=512)
def parse(text: str) -> Parsed:
    words = split_words(text)[:MAX_WORDS]
    read = text if len(words) < MAX_WORDS else text[: words[-1].end]
    starts, ends = [word.start for word in words], [word.end for word in words]

    def slot(start: int, end: int, value: Value | None = None) -> Slot:
        return Slot(start, end, bisect_left(ends, start + 1), bisect_left(starts, end), value)

    dates = [found for found in find_dates(read) if not _is_measure(read, *found[:2])]
    quantities = list(find_quantities(_blank(read, dates)))
    rest = _blank(read, [*dates, *(found for found in quantities if not read[found[0]].isupper())])
    names = list(find_names(read, [word for word in words if rest[word.start] != "_"]))
    # "Second World War" is a name, and "Two" opening a sentence a number.
    names = [
        (start, end, name) for start, end, name in names if not any(q[:2] == (start, end) for q in quantities)
    ]
    quantities = [q for q in quantities if not any(start <= q[0] < end for start, end, _ in names)]
    values: list[tuple[int, int, Value]] = [*dates, *quantities, *names]
    slots = [slot(*found) for found in values[:MAX_SLOTS]]
    return Parsed(
        text,
        tuple(words),
        tuple(sorted((found for found in slots if found.first < found.stop), key=lambda found: found.start)),
        frozenset(word.stem for word in words if word.stem),
        tuple(slot(*match.span()) for match in NEGATION.finditer(read))[:MAX_SLOTS],
    )


_MEASURE = re.compile(
    r"\d+ ?(?:m|km|ft|kg|mm|feet|met(?:re|er)s|miles|acres|people|men|tons|years|million)\b"
)


def _is_measure(text: str, start: int, end: int) -> bool:
    """1500 is a year, but 1500 m is not."""
    return text[start:end].isdigit() and bool(_MEASURE.match(text, start))


def _blank(text: str, found: list[tuple[int, int, Any]]) -> str:
    for start, end, _ in found:
        text = text[:start] + "_" * (end - start) + text[end:]
    return text
