"""Words, their stems, and how much each says about a topic."""

import math
import re
import threading
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import Stemmer

from crosscheck.language.stopwords import STOPWORDS

# Shipped, not asked of a search engine, so that every evidence source weighs words alike.
WEIGHTS_FILE = Path(__file__).parent.parent / "data" / "word_weights.tsv"
RARE = 1.0
WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_PAUSE = re.compile(r"[,;:()—]|\s[–-]\s")
_PAUSE_LENGTH = 2

_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()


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


@lru_cache(maxsize=32_768)
def stem(word: str) -> str:
    """The form in which words are compared; empty for one that says nothing about the topic."""
    word = word.lower().replace(",", "")
    if word in STOPWORDS:
        return ""
    plain = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    with _stemmer_lock:
        return str(_stemmer.stemWord(plain))


@lru_cache(maxsize=2048)
def stems(text: str | None) -> frozenset[str]:
    return frozenset(filter(None, map(stem, WORD.findall(text or ""))))


@cache
def _table() -> tuple[dict[str, float], frozenset[str]]:
    rows = [line.split("\t") for line in WEIGHTS_FILE.read_text(encoding="utf-8").splitlines()]
    weights = {word.lower(): int(weight) / 100 for word, weight in rows}
    return weights | {"": 0.0}, frozenset(word for word, _ in rows if word.islower())


def weight(stem: str) -> float:
    """Inverse sentence frequency, from 0 for a stop word to 1 for a rare one."""
    return _table()[0].get(stem, RARE)


def total_weight(stems: frozenset[str]) -> float:
    # Exact, because the order of a set changes from run to run, and the last digit of a plain sum with it.
    weights = _table()[0]
    return math.fsum([weights.get(stem, RARE) for stem in stems])


def is_common_word(word: Word) -> bool:
    """Is it usually written in lower case? A capital at the start of a sentence does not tell."""
    return not word.stem or word.stem in _table()[1]


def split_words(text: str) -> list[Word]:
    words: list[Word] = []
    place = end = 0
    for match in WORD.finditer(text):
        place += 1 + _PAUSE_LENGTH * bool(_PAUSE.search(text, end, match.start()))
        root, end = stem(match[0]), match.end()
        words.append(Word(match[0], match.start(), end, root, weight(root), place))
    return words


_SHAPE = re.compile(
    r"(?P<d>\d)|(?P<adjective>[A-Z]\w+(?:an|ish|ese|ch))\b|(?P<name>[A-Z]\w*)|(?P<word>[a-z]+)"
)


def shape(words: str) -> str:
    """Like things look alike: two four-digit numbers, two names of two words, two nationalities."""
    return _SHAPE.sub(lambda part: part.lastgroup or "", words)
