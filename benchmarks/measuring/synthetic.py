"""A corpus of any size, made from a real one."""

import bz2
import random
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

from support.exports import export, page

from crosscheck.language import ENGLISH
from crosscheck.wiki.exports import Export
from crosscheck.wikitext import redirect_target
from measuring.bench import Row

# A name or a number, but not the digits of an entity.
_VARIED = re.compile(r"\b(?:[A-Z][a-z]{2,}\b|(?<!#)\d{2,})")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
# A larger wiki has more to say of the same countries and people too, which is what slows a search.
RENAMED_SHARE = 0.5


def write_corpus(source: Path, target: Path, every: int, factor: int, claims: Iterable[Row]) -> None:
    """Every `every`th page of the source, and `factor` - 1 variants of each, as a bzip2 export.

    The variants lack the `claims`, each of which would otherwise conflict with all its own copies.
    """
    closing = b"</mediawiki>\n"
    with source.open("rb") as file:
        pages = [
            (each.title, getattr(each, "text", None) or "")
            for each in islice(Export(file).pages(), 0, None, every)
        ]
    varying = dict(pages)
    for row in claims:
        if row["page"] in varying:
            varying[row["page"]] = varying[row["page"]].replace(row["claim"], "")
    draft = target.with_suffix(".part")
    with bz2.open(draft, "wb") as output:
        output.write(export([]).removesuffix(closing))
        for copy in range(factor):
            for title, text in _variants(varying.items(), copy) if copy else pages:
                output.write(page(title, text).encode())
        output.write(closing)
    draft.replace(target)


def _variants(pages: Iterable[tuple[str, str]], copy: int) -> Iterator[tuple[str, str]]:
    """Each copy has titles of its own, other numbers, and its own spelling for half of all names."""

    @lru_cache(maxsize=200_000)
    def varied(word: str) -> str:
        chance = random.Random(zlib.crc32(f"{copy} {word}".encode()))
        if word.isdigit():
            return word[:-2] + str(chance.randrange(10, 100))
        if word.lower() in ENGLISH.stopwords or chance.random() > RENAMED_SHARE:
            return word
        return "".join(chance.choices(_SYLLABLES, k=max(2, len(word) // 2))).title()

    def vary(text: str) -> str:
        return _VARIED.sub(lambda match: varied(match[0]), text)

    def retitle(title: str) -> str:
        return f"{vary(title)} {_SYLLABLES[copy % len(_SYLLABLES)].title()}{copy}"

    for title, text in pages:
        target = redirect_target(text)
        yield retitle(title), f"#REDIRECT [[{retitle(target)}]]" if target else vary(text)
