"""Pairs of sentences made from the sample wiki, to calibrate a quantized model and to test it."""

import random
import re
from collections.abc import Iterator, Sequence

from crosscheck.statements import Article

Pair = tuple[str, str]
_NUMBER = re.compile(r"\b\d+\b")
_VERB = re.compile(r"\b(?:is|was|are|were)\b")


def varied_pairs(articles: Sequence[Article], count: int) -> list[Pair]:
    """(evidence, claim), with agreement, contradiction and irrelevance mixed, short and long."""
    pairs = sorted(set(_pairs(articles, random.Random(0))))
    return random.Random(0).sample(pairs, count)


def _pairs(articles: Sequence[Article], chance: random.Random) -> Iterator[Pair]:
    prose = {a.title: [s.text for s in a.statements if s.kind == "prose"] for a in articles}
    for title, sentences in prose.items():
        elsewhere = [text for other, texts in prose.items() if other != title for text in texts]
        for position, text in enumerate(sentences):
            evidence = f"{title}: {' '.join(sentences[position : position + chance.choice([1, 1, 2, 3])])}"
            words = set(text.split())
            yield evidence, text
            yield evidence, _NUMBER.sub(lambda number: str(int(number[0]) + chance.randint(1, 30)), text, 1)
            yield evidence, _VERB.sub(r"\g<0> not", text, 1)
            yield evidence, max(elsewhere, key=lambda other: len(words.intersection(other.split())))
            if position % 2:
                yield evidence, chance.choice(elsewhere)
