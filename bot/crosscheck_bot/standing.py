"""Whether a disagreement has survived later edits, however its sentences were reworded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from crosscheck.language import ENGLISH, Parsed, Slot
from crosscheck.statements import Statement

# The share of a sentence's other words that a sentence must keep to be taken for a rewording of it.
ALIKE = 0.5
# The same, for a sentence that was there all along and says the same again, as an infobox does.
RESTATED = 0.6


def locate(words: str, text: str) -> tuple[int, int] | None:
    """Where the words stand: as whole words if they can, so that "19" is not found in "1913"."""
    if not words:
        return None
    literal = re.escape(words)
    match = re.search(rf"(?<!\w)(?<!\d[.,]){literal}(?!\w|[.,]\d)", text) or re.search(literal, text)
    return match.span() if match else None


class Side(NamedTuple):
    """A sentence, and the words in it that are in dispute."""

    text: str
    words: str

    @property
    def slot(self) -> Slot | None:
        """The date, quantity or name that the words are part of."""
        start, end = locate(self.words, self.text) or (0, 0)
        return next(
            (slot for slot in ENGLISH.parse(self.text).slots if slot.start < end and start < slot.end), None
        )

    @property
    def topic(self) -> frozenset[str]:
        return ENGLISH.parse(self.text).stems - ENGLISH.parse(self.words).stems

    def likeness(self, text: str) -> float:
        return len(self.topic & ENGLISH.parse(text).stems) / (len(self.topic) or 1)

    def has_value_of(self, other: "Side") -> bool:
        ours, theirs = self.slot, other.slot
        if ours and theirs:
            return ours.agrees(theirs) or self.words == other.words
        # "not" is the same word in any number of unrelated sentences.
        is_alike = max(self.likeness(other.text), other.likeness(self.text)) >= ALIKE
        return is_alike and _says_the_same(self, other.text)


@dataclass(frozen=True, slots=True)
class Disagreement:
    claim: str
    evidence: str
    differences: tuple[tuple[str, str], ...]

    def sides(self) -> list[tuple[Side, Side]]:
        pairs = self.differences or (("", ""),)
        return [(Side(self.claim, ours), Side(self.evidence, theirs)) for ours, theirs in pairs]


@dataclass(frozen=True)
class Rewrite:
    """An article's sentences when the disagreement was last seen, and now. `before` may be unknown."""

    before: Sequence[Statement] | None
    after: Sequence[Statement]

    @classmethod
    def unchanged(cls, text: str) -> "Rewrite":
        return cls([Statement(text)], [Statement(text)])

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.after]

    @cached_property
    def fresh(self) -> list[str]:
        old = {sentence.text for sentence in self.before or ()}
        return [text for text in self.texts if text not in old]

    def in_place_of(self, text: str) -> str | None:
        """The one sentence that overwrote this one and no other."""
        old = [sentence.text for sentence in self.before or ()]
        for _, first, stop, new_first, new_stop in SequenceMatcher(None, old, self.texts).get_opcodes():
            if old[first:stop] == [text] and new_stop - new_first == 1:
                return self.texts[new_first]
        return None

    def section_of(self, text: str) -> str:
        return next(sentence.section for sentence in self.after if sentence.text == text)


def still_standing(was: Disagreement, article: Rewrite, other: Rewrite) -> Disagreement | None:
    """The disagreement in today's words, or None if it is over."""
    if was.claim in article.texts and was.evidence in other.texts:
        return was
    for old_ours, old_theirs in was.sides():
        ours, theirs = _follow(old_ours, old_theirs, article), _follow(old_theirs, old_ours, other)
        if ours and theirs and _disagree(ours, theirs, old_ours, old_theirs):
            differences = ((ours.words, theirs.words),) if ours.words or theirs.words else ()
            return Disagreement(ours.text, theirs.text, differences)
    return None


def _disagree(ours: Side, theirs: Side, old_ours: Side, old_theirs: Side) -> bool:
    one, other = ours.slot, theirs.slot
    if (ours.words, theirs.words) == (old_ours.words, old_theirs.words) or not (one and other):
        return True  # what `_follow` found still says what it said
    if one.comparable(other):
        return not one.agrees(other)
    return ours.has_value_of(old_ours) and theirs.has_value_of(old_theirs)


def _follow(side: Side, rival: Side, article: Rewrite) -> Side | None:
    """What the article now says on the point."""
    if side.text in article.texts:
        return side
    if slot := side.slot:
        return _follow_value(side, slot, rival, article)
    successor = max(article.fresh, key=side.likeness, default=None)
    if successor is None or side.likeness(successor) < ALIKE or not _says_the_same(side, successor):
        return None
    statement = ENGLISH.parse(successor)
    if not (side.words or rival.words) and not all(map(statement.holds, ENGLISH.parse(side.text).slots)):
        return None  # nothing says which fact was in dispute, so a change to any may have ended it
    if not side.words or side.words in successor:
        return Side(successor, side.words)
    stems = ENGLISH.parse(side.words).stems
    same = [word.text for word in statement.words if word.stem in stems]
    return Side(successor, next(iter([*same, *map(statement.quote, statement.negations)]), ""))


def _says_the_same(side: Side, text: str) -> bool:
    """For a dispute over plain words or a "not"."""
    old, new, words = ENGLISH.parse(side.text), ENGLISH.parse(text), ENGLISH.parse(side.words)
    return len(old.negations) == len(new.negations) and bool(words.negations or words.stems <= new.stems)


def _follow_value(side: Side, slot: Slot, rival: Side, article: Rewrite) -> Side | None:
    in_place = article.in_place_of(side.text)

    def likeness(text: str) -> float:
        return max(side.likeness(text), rival.likeness(text), ALIKE * (text == in_place))

    found = []
    for text in article.fresh:
        if (alike := likeness(text)) and (now := _counterpart(side, slot, rival, text)):
            is_kept = now.agrees(slot)
            # In a new sentence the same value is itself a sign of a rewording. Another value is none.
            if alike >= ALIKE or (is_kept and article.before is not None):
                found.append((alike, is_kept, Side(text, ENGLISH.parse(text).quote(now))))
    if found:
        return max(found)[2]
    for text in article.texts:
        if side.likeness(text) >= RESTATED:
            for same in filter(slot.agrees, ENGLISH.parse(text).slots):
                return Side(text, ENGLISH.parse(text).quote(same))
    return None


def _counterpart(side: Side, slot: Slot, rival: Side, text: str) -> Slot | None:
    """The value that `text` gives in the place of `slot`."""
    old, new = ENGLISH.parse(side.text), ENGLISH.parse(text)
    added = [each for each in new.slots if each.comparable(slot) and not old.holds(each)]
    conceded = [each for each in added if rival.slot and each.agrees(rival.slot)]
    kept = [each for each in new.slots if each.agrees(slot)]
    # "Opened in 1931, though work began in 1913" has come round. "Opened in 1913, widened in 1931" has not.
    return max(
        [*conceded, *kept] or (added if len(added) == 1 else []),
        key=lambda each: _lead_in(new, each) == _lead_in(old, slot),
        default=None,
    )


def _lead_in(statement: Parsed, slot: Slot) -> str:
    """The last word of any weight before the value."""
    return next((word.stem for word in reversed(statement.words[: slot.first]) if word.stem), "")
