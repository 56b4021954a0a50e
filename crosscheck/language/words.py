"""Words, their stems and opposites, and how much each says about a topic."""

import math
import re
import threading
import unicodedata
from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import chain, islice, repeat
from pathlib import Path
from typing import NamedTuple

import Stemmer

from crosscheck.language.lexicon import Lexicon
from crosscheck.text import normalized

RARE = 1.0
WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_PAUSE = re.compile(r"[,;:()—]|\s[–-]\s")
_PAUSE_LENGTH = 2
_MIN_NEGATED = 5  # letters, below which "in" and "un" are seldom prefixes


class Word(NamedTuple):
    """`place` counts words, and adds some for each comma or bracket on the way."""

    text: str
    start: int
    end: int
    stem: str
    weight: float
    place: int

    @property
    def key(self) -> str:
        """The stem, or a stop word itself."""
        return self.stem or self.text.lower()


class Vocabulary:
    def __init__(self, folder: Path, lexicon: Lexicon) -> None:
        self._folder = folder
        self.stopwords = lexicon.set("stopwords")
        self.negation = re.compile(lexicon.pattern("negation"))
        self._negating_prefixes = lexicon.words("negating_prefixes")
        self._shape = re.compile(
            rf"(?P<d>\d)|(?P<adjective>[A-Z]\w++(?:{lexicon.pattern('after_nationality')}))"
            r"|(?P<name>[A-Z]\w*)|(?P<word>[a-z]+)"
        )
        self._stemmer = Stemmer.Stemmer(
            lexicon.words("stemmer")[0], 0
        )  # its own cache would only add to ours
        self._stemmer_lock = threading.Lock()
        self.stem = lru_cache(maxsize=65_536)(self._stem)
        self._stems_of_piece = lru_cache(maxsize=65_536)(self._split_piece)
        self.stems = lru_cache(maxsize=2048)(self._stems)
        self.opposites_of = lru_cache(maxsize=4096)(self._opposites_of)
        groups = lexicon.groups("properties")
        self._properties = {self.stem(word): self.stem(group[0]) for group in groups for word in group}

    def _stem(self, word: str) -> str:
        """The form in which words are compared; empty for one that says nothing about the topic."""
        word = word.lower().replace(",", "")
        if word in self.stopwords:
            return ""
        letters = () if word.isascii() else normalized("NFKD", word)
        plain = "".join(c for c in letters if not unicodedata.combining(c)) if letters else word
        with self._stemmer_lock:
            return str(self._stemmer.stemWord(plain))

    def property_stem(self, stem: str) -> str:
        """One stem for the words of one property, such as "long" and "length". Any other is its own."""
        return self._properties.get(stem, stem)

    def _stems(self, text: str | None) -> frozenset[str]:
        return frozenset(chain.from_iterable(map(self._stems_of_piece, (text or "").split())))

    def _split_piece(self, piece: str) -> tuple[str, ...]:
        """What stands between spaces recurs, and looking it up is quicker than finding its words."""
        return tuple(filter(None, map(self.stem, WORD.findall(piece))))

    @cached_property
    def _counted(self) -> tuple[dict[str, float], frozenset[str]]:
        # Shipped, not asked of a search engine, so that every evidence source weighs words alike.
        table = (self._folder / "word_weights.tsv").read_text(encoding="utf-8")
        rows = [line.split("\t") for line in table.splitlines()]
        weights = {word.lower(): int(weight) / 100 for word, weight in rows}
        return weights | {"": 0.0}, frozenset(word for word, _ in rows if word.islower())

    def weight(self, stem: str) -> float:
        """Inverse sentence frequency, from 0 for a stop word to 1 for a rare one."""
        return self._counted[0].get(stem, RARE)

    def total_weight(self, stems: frozenset[str]) -> float:
        # Exact, because the order of a set changes from run to run, and a plain sum's last digit with it.
        weights = self._counted[0]
        return math.fsum(map(weights.get, stems, repeat(RARE))) if stems else 0.0

    def is_common_word(self, word: Word) -> bool:
        """Is it usually written in lower case? A capital at the start of a sentence does not tell."""
        return not word.stem or word.stem in self._counted[1]

    def split_words(self, text: str, limit: int | None = None) -> list[Word]:
        words: list[Word] = []
        stem, weights = self.stem, self._counted[0]
        place = end = 0
        for match in islice(WORD.finditer(text), limit):
            word, start = match[0], match.start()
            place += 1 + _PAUSE_LENGTH * bool(text[end:start] != " " and _PAUSE.search(text, end, start))
            root, end = stem(word), match.end()
            words.append(Word(word, start, end, root, weights.get(root, RARE), place))
        return words

    def shape(self, words: str) -> str:
        """Like things look alike: two four-digit numbers, two names of two words, two nationalities."""
        return self._shape.sub(lambda part: part.lastgroup or "", words)

    @cached_property
    def _opposites(self) -> dict[str, list[str]]:
        """For each word, its opposites in the same grammatical form."""
        table = defaultdict(list)
        for pair in (self._folder / "opposites.txt").read_text(encoding="utf-8").split():
            one, other = pair.split("/")
            table[one].append(other)
            table[other].append(one)
        return dict(table)

    def listed_opposites(self, word: str) -> list[str]:
        return list(self._opposites.get(word, ()))

    def _opposites_of(self, word: str) -> frozenset[str]:
        """The keys of listed opposites, and of every form that a negating prefix would make."""
        word = word.lower()
        found = self.listed_opposites(word)
        if len(word) >= _MIN_NEGATED and self.stem(word):
            found += [prefix + word for prefix in self._negating_prefixes]
            bare = (word.removeprefix(prefix) for prefix in self._negating_prefixes)
            found += [each for each in bare if _MIN_NEGATED <= len(each) < len(word)]
        return frozenset(self.stem(opposite) or opposite for opposite in found)
