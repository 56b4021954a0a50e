"""Search queries made from a claim, in which nothing is an operator."""

import re
from collections.abc import Iterable

from crosscheck.language import Language
from crosscheck.statements import Claim

MAX_QUERY_LENGTH = 300  # CirrusSearch rejects a longer query
MAX_WORD_LENGTH = 60
WORDS_IN_PIECE = 4
MAX_PIECES = 3

# An apostrophe, a point or a comma inside a word is no operator, and both engines index "3.5" whole.
_WORD = re.compile(r"[^\W_]+(?:(?:'(?!s\b)|\.|(?<=\d),(?=\d))[^\W_]+)*")


def search_words(text: str, language: Language) -> list[str]:
    """The words worth searching for, each once. A name such as "The Who" keeps all of its own."""
    words = [word for word in _WORD.findall(text) if len(word) <= MAX_WORD_LENGTH]
    content = [word for word in words if word.lower() not in language.stopwords]
    # In capitals, AND, OR and NOT are operators.
    return list(dict.fromkeys(content or [word.lower() for word in words]))


def as_query(words: Iterable[str]) -> str:
    """As many whole words as the limit allows, which is kept in bytes to suit any way of counting."""
    query = ""
    for word in words:
        longer = f"{query} {word}".lstrip()
        if len(longer.encode()) <= MAX_QUERY_LENGTH:
            query = longer
    return query


def trusted_words(claim: Claim, language: Language) -> list[str]:
    """The claim's words without what an edit changed: an article that disagrees will not have that."""
    words = search_words(claim.sentence, language)
    before = set(search_words(claim.replaces or "", language))
    kept = [word for word in words if word in before]
    return kept if 2 * len(kept) > len(words) else words


def claim_query(claim: Claim, language: Language) -> str:
    """Numbers are left out, as the likeliest thing to be wrong."""
    words = trusted_words(claim, language)
    return as_query([word for word in words if not word[0].isdigit()] or words)


def piece_queries(claim: Claim, language: Language) -> list[str]:
    """Short runs of the claim's words, for an engine that needs every word. A wrong word spoils only one."""
    words = trusted_words(claim, language)
    if len(words) < 3:
        return []
    count = max(2, round(len(words) / WORDS_IN_PIECE))
    pieces = [words[len(words) * n // count : len(words) * (n + 1) // count] for n in range(count)]
    # Names and numbers are what two articles spell alike, however they word the rest.
    pieces.sort(key=lambda piece: -sum(not word.islower() for word in piece))
    return [as_query(piece) for piece in pieces[:MAX_PIECES]]
