"""Words that reverse what a sentence says."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from crosscheck.language.words import stem

NEGATION = re.compile(r"\b(?:not|no(?!\.)|never|neither|nor|none|cannot|without)\b|n['’]t\b")
_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "anti")
_TABLE = Path(__file__).parent.parent / "data" / "opposites.txt"


@cache
def opposites() -> dict[str, list[str]]:
    """For each word, its opposites in the same grammatical form."""
    table = defaultdict(list)
    for pair in _TABLE.read_text(encoding="utf-8").split():
        one, other = pair.split("/")
        table[one].append(other)
        table[other].append(one)
    return dict(table)


@lru_cache(maxsize=4096)
def opposites_of(word: str) -> frozenset[str]:
    """The keys of listed opposites, and of every form that a negating prefix would make."""
    word = word.lower()
    found = list(opposites().get(word, ()))
    if len(word) >= 5 and stem(word):
        found += [prefix + word for prefix in _PREFIXES]
        found += [word[len(p) :] for p in _PREFIXES if word.startswith(p) and len(word) - len(p) >= 5]
    return frozenset(stem(opposite) or opposite for opposite in found)
