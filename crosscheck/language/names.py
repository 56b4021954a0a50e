"""Names as values: "Roosevelt" agrees with "Theodore Roosevelt", and "UN" with "United Nations"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from crosscheck.language.words import Word, is_common_word

_PARTICLES = frozenset({"de", "da", "di", "du", "del", "der", "la", "le", "van", "von", "al", "bin", "ibn"})
_JOINS = frozenset({" ", "-", "'", "’"})


@dataclass(frozen=True, slots=True)
class Name:
    parts: tuple[str, ...]
    initials: str

    def comparable(self, _other: "Name") -> bool:
        return True

    def agrees(self, other: "Name") -> bool:
        return _agree(self.parts, self.initials, other.parts, other.initials)


@lru_cache(maxsize=4096)
def _agree(ours: tuple[str, ...], our_initials: str, theirs: tuple[str, ...], their_initials: str) -> bool:
    if "".join(ours) in (their_initials, "".join(theirs)) or "".join(theirs) == our_initials:
        return True
    short, long = sorted((ours, theirs), key=len)
    return all(any(spelt_alike(part, rival) for rival in long) for part in short)


@lru_cache(maxsize=4096)
def spelt_alike(one: str, other: str) -> bool:
    """Two spellings of a name, or a place and its adjective: Faeroes and Faroes, Italy and Italian."""
    if one == other:
        return True
    if min(len(one), len(other)) < 4 or one[0] != other[0] or set(one) <= set("ivx"):
        return False
    return one.startswith(other) or other.startswith(one) or SequenceMatcher(None, one, other).ratio() > 0.82


def find_names(text: str, words: Sequence[Word]) -> Iterator[tuple[int, int, Name]]:
    """Each run of capitalised words, with its start and end."""
    run: list[Word] = []
    for word in words:
        if run and not _joined(text, run[-1], word):
            yield from _name(text, run)
            run = []
        if _is_capitalised(word) or (run and word.text in _PARTICLES):
            run.append(word)
        elif run:
            yield from _name(text, run)
            run = []
    yield from _name(text, run)


def _is_capitalised(word: Word) -> bool:
    return word.text[0].isupper() and (bool(word.stem) or (word.text.isupper() and word.start > 0))


def _joined(text: str, before: Word, word: Word) -> bool:
    gap = text[before.end : word.start]
    return gap in _JOINS or (gap in (".", ". ") and len(before.text) <= 2)


def _name(text: str, run: list[Word]) -> Iterator[tuple[int, int, Name]]:
    while run and run[-1].text in _PARTICLES:
        run = run[:-1]
    if not run or (len(run) == 1 and run[0].start == 0 and is_common_word(run[0])):
        return
    parts = tuple(word.key for word in run if word.text not in _PARTICLES)
    initials = "".join(word.text[0].lower() for word in run)
    yield run[0].start, run[-1].end, Name(parts, initials if len(run) > 1 else "")
