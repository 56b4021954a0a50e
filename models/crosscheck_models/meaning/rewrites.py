"""False versions of a sentence: a wrong value, an opposite, a denial, or two names in each other's places."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from crosscheck.language import ENGLISH, Name, Parsed
from crosscheck_models.training.wrong_values import alter

_AUXILIARY = re.compile(r"\b(?:was|were|is|are|(?:has|had|have)(?= \w+(?:ed|en)\b))(?= )")
_BETWEEN_ROLES = 4  # words


def false_versions(text: str, evidence: str, neighbours: Sequence[str], chance: Random) -> list[str]:
    """At most one of each kind, in random order. Each changes something that `evidence` has too."""
    claim, other = ENGLISH.parse(text), ENGLISH.parse(evidence)
    shared = [slot for slot in claim.slots if other.holds(slot)]
    kinds: list[list[str | None]] = [
        [alter(claim, slot, neighbours, chance) for slot in shared if not isinstance(slot.value, Name)],
        [
            alter(claim, slot, neighbours, chance)
            for slot in shared
            if isinstance(slot.value, Name) and slot.first > 1
        ],
        list(_opposites(claim, other)),
        list(_denials(claim, other)),
        list(_exchanges(claim, other)),
    ]
    versions = [chance.choice(found) for kind in kinds if (found := [*filter(None, kind)])]
    return chance.sample(versions, len(versions))


def _opposites(claim: Parsed, other: Parsed) -> Iterator[str]:
    for word in claim.words:
        if word.text.islower() and word.stem in other.stems:
            for opposite in ENGLISH.listed_opposites(word.text):
                yield claim.text[: word.start] + opposite + claim.text[word.end :]


def _denials(claim: Parsed, other: Parsed) -> Iterator[str]:
    if claim.negations or other.negations:
        for slot in claim.negations:
            if claim.quote(slot) in ("not", "never") and other.negations:
                yield claim.text[: slot.start] + claim.text[slot.end + 1 :]
        return
    for verb in _AUXILIARY.finditer(claim.text):
        following = next((word.stem for word in claim.words if word.start > verb.end() and word.stem), "")
        if following in other.stems:
            yield from (
                f"{claim.text[: verb.end()]} {word}{claim.text[verb.end() :]}" for word in ("not", "never")
            )


def _exchanges(claim: Parsed, other: Parsed) -> Iterator[str]:
    text = claim.text
    for one, two in pairwise(slot for slot in claim.slots if isinstance(slot.value, Name)):
        between = claim.words[one.stop : two.first]
        has_verb = any(word.stem and word.text.endswith("ed") for word in between)
        is_joined = any(word.text in ("and", "with") for word in between) or "," in text[one.end : two.start]
        if (
            has_verb
            and not is_joined
            and len(between) <= _BETWEEN_ROLES
            and other.holds(one)
            and other.holds(two)
        ):
            middle = text[one.end : two.start]
            yield text[: one.start] + claim.quote(two) + middle + claim.quote(one) + text[two.end :]
