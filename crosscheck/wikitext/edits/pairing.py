"""Which old sentence each new one overwrote."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from crosscheck.language import Language, Words

_FUNCTION_WORD_WEIGHT = 0.3
# A sentence in the same place needs less in common than one from elsewhere on the page.
_SAME_PLACE_BONUS = 0.2
_SAME_SECTION_BONUS = 0.05
_MIN_LIKENESS = 0.45
# Caps the comparisons for each sentence, so that rewriting a whole page takes linear time.
_MAX_CANDIDATES = 24


class Wording(NamedTuple):
    """A sentence's words and its place. `neighbours` is the same for two sentences in the same spot."""

    words: Words
    section: str
    field: Hashable | None
    value: Hashable
    neighbours: tuple[Hashable, ...]


def pair(removed: Sequence[Wording], added: Sequence[Wording], language: Language) -> dict[int, int]:
    """For each added sentence that resembles a removed one, the index of that one. Best matches go first."""
    holders: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, old in enumerate(removed):
        for feature in _features(old):
            holders[feature].append(index)
    scored = []
    for index, new in enumerate(added):
        expected = index * len(removed) // len(added)
        for candidate in _candidates(new, holders, expected):
            likeness = _likeness(removed[candidate], new, language.function_words)
            if likeness >= _MIN_LIKENESS:
                scored.append((-likeness, abs(candidate - expected), index, candidate))
    pairs: dict[int, int] = {}
    taken = set()
    for _, _, index, candidate in sorted(scored):
        if index not in pairs and candidate not in taken:
            pairs[index] = candidate
            taken.add(candidate)
    return pairs


def _features(wording: Wording) -> Iterator[Hashable]:
    yield from dict.fromkeys(wording.words)
    yield from wording.neighbours
    if wording.field:
        yield "field", wording.field
        yield "value", wording.value


def _candidates(new: Wording, holders: dict[Hashable, list[int]], expected: int) -> set[int]:
    """The sentences that share the rarest features, and of many that share one, the nearest."""
    found: set[int] = set()
    for indices in sorted((holders[feature] for feature in _features(new) if feature in holders), key=len):
        start = max(0, bisect_left(indices, expected) - _MAX_CANDIDATES // 2)
        found.update(indices if len(indices) <= _MAX_CANDIDATES else indices[start : start + _MAX_CANDIDATES])
        if len(found) >= _MAX_CANDIDATES:
            break
    return found


def _likeness(old: Wording, new: Wording, light: frozenset[str]) -> float:
    before, after = set(old.words), set(new.words)
    shared = 2 * _weight(before & after, light) / (_weight(before, light) + _weight(after, light) or 1)
    if old.field or new.field:
        # Statements about one subject all look alike, so the field says which replaces which.
        # Failing that, a value that stayed the same shows that its field was renamed.
        if old.field == new.field:
            return 2 + shared
        return 1 + shared if old.value == new.value else 0
    same_place = not set(old.neighbours).isdisjoint(new.neighbours)
    return shared + _SAME_PLACE_BONUS * same_place + _SAME_SECTION_BONUS * (old.section == new.section)


def _weight(words: set[str], light: frozenset[str]) -> float:
    return len(words) - (1 - _FUNCTION_WORD_WEIGHT) * len(words & light)
