"""A statement with the words in it that are in dispute."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from crosscheck.findings.tables import Finding, Side
from crosscheck.language import Language, Name, Parsed, Slot
from crosscheck.statements import Statement
from crosscheck.titles import subject_of

# The share of a sentence's other words that a sentence must keep to be taken for a rewording of it.
ALIKE = 0.5


def digest(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()[:16]


def fingerprint(sides: list[Side]) -> str:
    """The same from either article's side."""
    return digest(*sorted(f"{side.page_id} {next(iter(side.words), '').casefold()}" for side in sides))


def locate(words: str, text: str) -> tuple[int, int] | None:
    """Where the words stand: as whole words if they can, so that "19" is not found in "1913"."""
    if not words:
        return None
    literal = re.escape(words)
    match = re.search(rf"(?<!\w)(?<!\d[.,]){literal}(?!\w|[.,]\d)", text) or re.search(literal, text)
    return match.span() if match else None


@dataclass(frozen=True)
class Quote:
    """`words` are empty where the other side has a "not" that this one lacks, or nothing was singled out."""

    title: str
    statement: Statement
    words: str
    language: Language

    def stems(self, text: str) -> frozenset[str]:
        """With one for "long" and "length", since an infobox and a sentence must be seen to give one fact."""
        return frozenset(map(self.language.property_stem, self.language.stems(text)))

    @cached_property
    def parsed(self) -> Parsed:
        return self.language.parse(self.statement.sentence)

    @cached_property
    def slot(self) -> Slot | None:
        """The date, quantity or name that the words are part of."""
        start, end = locate(self.words, self.parsed.text) or (0, 0)
        return next((slot for slot in self.parsed.slots if slot.start < end and start < slot.end), None)

    @cached_property
    def topic(self) -> frozenset[str]:
        return self.stems(self.parsed.text) - self.stems(self.words)

    @cached_property
    def subject(self) -> frozenset[str]:
        """The stems of what the statement is about, where it does not have to say so."""
        own = self.statement.subject or ""
        return self.stems(own if self.statement.kind == "table" else f"{subject_of(self.title)} {own}")

    @cached_property
    def names(self) -> frozenset[str]:
        names = (self.parsed.quote(slot) for slot in self.parsed.slots if isinstance(slot.value, Name))
        return self.subject | (self.stems(" ".join(names)) & self.topic)

    @cached_property
    def predicate(self) -> frozenset[str]:
        """The stems beside the value that say what it is the value of: "opened", "long"."""
        if not (slot := self.slot):
            return frozenset()
        # A conversion in brackets is the same value again.
        rivals = [each for each in self.parsed.slots if each.comparable(slot) and not each.agrees(slot)]
        first = max((each.stop for each in rivals if each.stop <= slot.first), default=0)
        stop = min((each.first for each in rivals if each.first >= slot.stop), default=None)
        before, after = self._plain(first, slot.first), self._plain(slot.stop, stop)
        return frozenset([*before[-2:], *after[: 1 if before else 2]])

    def _plain(self, first: int, stop: int | None) -> list[str]:
        values = {n for slot in self.parsed.slots for n in range(slot.first, slot.stop)}
        words = list(enumerate(self.parsed.words))[first:stop]
        stems = (self.language.property_stem(word.stem) for n, word in words if word.stem and n not in values)
        return [stem for stem in stems if stem not in self.names]

    def likeness(self, text: str) -> float:
        return len(self.topic & self.stems(text)) / (len(self.topic) or 1)

    def is_said_by(self, text: str) -> bool:
        """For a dispute over plain words or a "not"."""
        new, words = self.language.parse(text), self.language.parse(self.words)
        is_as_denied = len(self.parsed.negations) == len(new.negations)
        return is_as_denied and bool(words.negations or words.stems <= new.stems)

    def has_value_of(self, other: "Quote") -> bool:
        if self.slot and other.slot:
            return self.slot.agrees(other.slot) or self.words == other.words
        # "not" is the same word in any number of unrelated sentences.
        is_alike = max(self.likeness(other.parsed.text), other.likeness(self.parsed.text)) >= ALIKE
        return is_alike and self.is_said_by(other.parsed.text)


def quote_pairs(finding: Finding, language: Language) -> list[tuple[Quote, Quote]]:
    """The claim and the evidence, once for each difference between them."""
    claim, evidence = finding.claim, finding.evidence
    return [
        (
            Quote(claim.title, claim.statement, ours, language),
            Quote(evidence.title, evidence.statement, theirs, language),
        )
        for ours, theirs in zip_longest(claim.words or [""], evidence.words, fillvalue="")
    ]
