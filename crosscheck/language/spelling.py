"""Which words are one name: Italy and Italian, Faroes and Faeroes, but not Austria and Australia."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from crosscheck.language.lexicon import Lexicon, any_of
from crosscheck.language.numerals import Numerals
from crosscheck.language.words import Vocabulary

_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = {"x" * (n // 10) + _ROMAN_ONES[n % 10]: n for n in range(1, 40)}
_MIN_RESPELT = 4  # letters
_MIN_REVOWELLED = 7
_DOUBLED = re.compile(r"(.)\1+")
# An unstressed vowel is what spellings most often differ in: Hindenburg and Hindenberg.
_INNER_VOWELS = re.compile(r"(?<=[^aeiou])[aeiou]++(?=.)")
_FIRST_SYLLABLE = re.compile(r"[^aeiou]*+[aeiou]*+")


class Keys(NamedTuple):
    """Two words are one name if one seeks a key that the other offers."""

    offers: frozenset[str]
    seeks: frozenset[str]


class Spelling:
    def __init__(self, lexicon: Lexicon, numerals: Numerals, vocabulary: Vocabulary) -> None:
        def stems(name: str) -> str:
            return " ".join(vocabulary.stem(word) or word.lower() for word in name.split())

        self.code = lexicon.code
        self._places = _numbered("place", (map(stems, group) for group in lexicon.groups("places")))
        self._variants = _numbered("variant", (map(stems, group) for group in lexicon.groups("variants")))
        self._numbers = {
            stems(word): n for word, n in (numerals.cardinals | numerals.ordinals).items()
        } | ROMAN
        self._qualifiers = frozenset(map(stems, lexicon.words("qualifiers")))
        self._part_qualifiers = frozenset(map(stems, lexicon.words("part_qualifiers")))
        self._endings = lexicon.words("adjective_endings")
        self._sounds = lexicon.labels("sounds")
        self._sound = re.compile(any_of(self._sounds))
        self.keys = lru_cache(maxsize=16_384)(self._keys)
        self.same_name = lru_cache(maxsize=4096)(self._same_name)

    def _keys(self, stem: str) -> Keys:
        own = {stem, str(self._numbers.get(stem, stem)), *self._variants.get(stem, ())}
        offers, seeks = set[str](), set[str]()
        if len(stem) >= _MIN_RESPELT and stem.isalpha() and stem not in self._numbers:
            root = stem.rstrip("aeiou")
            bases = [stem.removesuffix(end).rstrip("aeiou") for end in self._endings if stem.endswith(end)]
            bases = [base for base in bases if len(base) >= _MIN_RESPELT]
            sound = f"sound {self._sounded(stem)}"
            offers = {sound, f"place of {root}", *(f"adjective of {base}" for base in bases)}
            seeks = {sound, f"adjective of {root}", *(f"place of {base}" for base in bases)}
        # A likeness counts only if the list of places lacks one of the two words.
        if places := self._places.get(stem):
            return Keys(
                frozenset({*own, *places, *(f"listed {key}" for key in offers)}),
                frozenset(own | places | seeks),
            )
        return Keys(frozenset(own | offers), frozenset({*own, *seeks, *(f"listed {key}" for key in seeks)}))

    def _sounded(self, stem: str) -> str:
        sounds = _DOUBLED.sub(r"\1", self._sound.sub(lambda letters: self._sounds[letters[0]], stem))
        first = _FIRST_SYLLABLE.match(sounds)
        if not first or len(stem) < _MIN_REVOWELLED:
            return sounds
        return first[0].replace("u", "o") + _INNER_VOWELS.sub("a", sounds[first.end() :])

    def _alike(self, one: str, other: str, *, by_initial: bool) -> bool:
        if by_initial and one[0] == other[0] and 1 in (len(one), len(other)) and max(one, other) not in ROMAN:
            return True
        return one == other or not self.keys(one).seeks.isdisjoint(self.keys(other).offers)

    def _same_name(self, ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
        """Is one the other, or a short form of it?"""
        short, long = sorted((ours, theirs), key=lambda parts: (len(parts), parts))
        place, other_place = self._places.get(" ".join(short)), self._places.get(" ".join(long))
        if place and other_place:
            return not place.isdisjoint(other_place)
        # "J. Voss" is John Voss, but U-47 is not UB-47.
        by_initial = len(short) > 1 and all(map(str.isalpha, short))
        matches = [
            [n for n, rival in enumerate(long) if self._alike(part, rival, by_initial=by_initial)]
            for part in short
        ]
        matched = {n for found in matches for n in found}
        if not all(matches) or len(matched) < len(set(short)):
            return False
        first = min(matched)
        if first == 0:
            return True
        if longer_place := self._places.get(" ".join(long[first - 1 : first + 1])):
            return bool(place and place & longer_place)
        return long[first - 1] not in self._qualifiers and (
            bool(place) or long[first - 1] not in self._part_qualifiers
        )


def _numbered(kind: str, groups: Iterable[Iterable[str]]) -> dict[str, set[str]]:
    """For each word, the keys of the groups that it is in."""
    keys = defaultdict(set)
    for number, group in enumerate(groups):
        for word in group:
            keys[word].add(f"{kind} {number}")
    return dict(keys)
