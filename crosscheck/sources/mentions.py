"""Phrases of a claim that may be the titles of articles."""

import re
from collections.abc import Iterable, Sequence

from crosscheck.language import Language
from crosscheck.statements import Claim

NAMED_ARTICLES = 6
MAX_TITLE_WORDS = 7
# The Action API takes 50 titles in one request, and the claim's own page needs a place.
MAX_GUESSES = 49

_WORD = re.compile(r"\w+(?:[-.&]\w+|'(?!s\b)\w+)*(?:(?<=\b[A-Z])\.|(?<=\b[JS]r)\.|[!+]+)?")
# Each may be the title's or the sentence's: "Jr." but "World War I.", "Jay-z" but "Tellby-based".
_DOUBTFUL_END = re.compile(r"(?:[.!]|-[a-z]+)$")
_NO_TITLE_HAS = re.compile(r'[;"“”|#<>\[\]{}]|^[^(]*\)|\([^)]*$')


def title_guesses(claim: Claim, language: Language) -> list[str]:
    """The claim's subject and links, then its phrases, those most like a name first."""
    text = claim.sentence.replace("’", "'")
    words = list(_WORD.finditer(text))
    likeness: dict[str, float] = {}
    for first in range(len(words)):
        for last in range(first, min(first + MAX_TITLE_WORDS, len(words))):
            span = [word[0] for word in words[first : last + 1]]
            phrase = text[words[first].start() : words[last].end()]
            if phrase.count("(") > phrase.count(")") and text.startswith(")", words[last].end()):
                phrase += ")"
            score = _name_likeness(span, language, opens_sentence=first == 0)
            if score and not _NO_TITLE_HAS.search(phrase):
                # "Paris, Texas" is a title, but most commas part the names in a list.
                score -= 0.4 * phrase.count(", ")
                for spelling in (phrase, phrase if phrase.islower() else _DOUBTFUL_END.sub("", phrase)):
                    likeness[spelling] = max(score, likeness.get(spelling, score))
    phrases = sorted(likeness, key=lambda phrase: -likeness[phrase])
    return list(dict.fromkeys([*filter(None, [claim.subject]), *claim.links, *phrases]))[:MAX_GUESSES]


def _name_likeness(span: list[str], language: Language, *, opens_sentence: bool) -> float:
    content = [word for word in span if word.lower() not in language.stopwords]
    if (
        not content
        or span[0] in language.stopwords
        or span[-1] in language.stopwords
        or all(map(str.isdigit, content))
    ):
        return 0
    plain = sum(word.islower() for word in content)
    if plain > 3:
        return 0
    capitalised = 1 - plain / len(content)
    return 1 + capitalised + 0.5 * opens_sentence - 0.1 * len(span) - 0.2 * (len(span) - len(content))


def is_plain_word(name: str) -> bool:
    """Such a word may be a title, but "film" does not mean "Film (band)"."""
    return name.islower() and " " not in name


def by_promise(names: Iterable[str], links: Sequence[str]) -> list[str]:
    """Links first, and last any name that is only part of another: "York" in "New York City"."""
    names = list(names)

    def is_part(name: str) -> bool:
        return any(other != name and f" {name} " in f" {other} " for other in names)

    return sorted(names, key=lambda name: (name not in links, name not in links and is_part(name)))
