"""Sound rows from the corpus itself: sentences as they stand, some posed as corrections."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from crosscheck.language import ENGLISH
from crosscheck.statements import Claim
from crosscheck.wikitext import page_claims
from crosscheck_models.training.runner import Stages
from crosscheck_models.training.wrong_values import alter

NEIGHBOURS = 40
# The share of sound sentences that are posed as overwriting something, most of them a wrong value.
OVERWRITING = 0.15


@dataclass(frozen=True)
class Draw:
    """`rate` is the chance of each sentence. `enrich` favours short sentences and those with figures."""

    title: str
    rate: float
    enrich: bool


def page_group(title: str, groups: int, salt: str = "") -> int:
    return zlib.crc32((salt + title).encode()) % groups


def sound_edits(stages: Stages, draw: Draw) -> list[Claim]:
    sentences, chance = stages.source.article(draw.title).statements, Random(draw.title)
    return [
        _posed(claim, [each.text for each in sentences])
        for claim in page_claims(sentences, draw.title)
        if chance.random() < draw.rate * (_worth(claim) if draw.enrich else 1)
    ]


def _worth(claim: Claim) -> float:
    return (1.6 if any(map(str.isdigit, claim.text)) else 0.5) * (2 if len(claim.text) < 90 else 0.8)


def _posed(claim: Claim, article: Sequence[str]) -> Claim:
    chance = Random(claim.text)
    neighbours = chance.sample(article, min(len(article), NEIGHBOURS))
    overwrites = chance.random() < OVERWRITING
    return replace(claim, replaces=_earlier_version(claim.text, neighbours, chance) if overwrites else None)


def _earlier_version(text: str, neighbours: Sequence[str], chance: Random) -> str | None:
    """What a sound edit might have overwritten: a wrong value, or a shorter sentence."""
    statement = ENGLISH.parse(text)
    if statement.slots and chance.random() < 0.7:
        return alter(statement, chance.choice(statement.slots), neighbours, chance)
    words = text.split()
    start = chance.randrange(len(words))
    return " ".join(words[:start] + words[start + chance.randint(1, 8) :])
