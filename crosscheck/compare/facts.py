"""Each value of a statement with its own event: "laid down in 1913, launched in 1915" holds two facts."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from crosscheck.language import Date, Language, Name, Parsed, Quantity, Slot
from crosscheck.statements import Statement

MAX_EVENT_WORDS = 4
# In words. An event's name stands before its date, or after one that opens the sentence.
REACH_BEFORE, REACH_AFTER = 14, 8


class Fact(NamedTuple):
    """`event` has the stems that say what the value is of, the likeliest first."""

    slot: Slot
    event: tuple[str, ...]


def facts_of(statement: Statement, sentence: str, language: Language) -> tuple[Fact, ...]:
    """`sentence` is the statement as it is compared. What is only in that wording is no fact."""
    return _facts(sentence, statement.value, statement.field, language)


@lru_cache(maxsize=1024)
def _facts(sentence: str, shown: str, field: str | None, language: Language) -> tuple[Fact, ...]:
    parsed = language.parse(sentence)
    label = [word.stem for word in reversed(language.split_words(field or "")) if word.stem.isalpha()]
    slots = [slot for slot in parsed.slots if parsed.quote(slot) in shown]
    in_values = {index for slot in parsed.slots for index in range(slot.first, slot.stop)}
    plain = [
        word.stem
        if index not in in_values and (word.text.islower() or (not index and language.is_common_word(word)))
        else ""
        for index, word in enumerate(parsed.words)
    ]
    return tuple(
        Fact(slot, tuple(dict.fromkeys(label + _event(parsed, plain, slot, bool(field))))) for slot in slots
    )


def _event(parsed: Parsed, plain: Sequence[str], slot: Slot, is_field: bool) -> list[str]:
    like = (each for each in parsed.slots if type(each.value) is type(slot.value) is not Name)
    edges = {index for each in like for index in range(each.first, each.stop)}

    def clause(indexes: range) -> list[str]:
        """The plain words on one side. Once there are some, they end at a comma or at another such value."""
        found: list[str] = []
        for index in indexes:
            if found and (
                index in edges
                or abs(parsed.words[index].place - parsed.words[index - indexes.step].place) > 1
            ):
                break
            found += filter(None, [plain[index]])
        return found[:MAX_EVENT_WORDS]

    before = clause(range(slot.first - 1, max(slot.first - REACH_BEFORE, 0) - 1, -1))
    after = clause(range(slot.stop, min(slot.stop + REACH_AFTER, len(plain))))
    if isinstance(slot.value, Quantity):  # what is counted follows its number
        return [*after[:2], *before[:2]]
    end = _end_of_span(parsed, slot) if isinstance(slot.value, Date) else ""
    if end and not before and not is_field:  # as a life's dates stand after a name
        return [f"({end}"]
    return [*before[:1], *filter(None, [end]), *before[1:]] if before or is_field else after


def _end_of_span(parsed: Parsed, slot: Slot) -> str:
    """A word of our own for the first date of "4 May 1850 – 2 June 1920", and one for the second."""
    for first, last in pairwise(each for each in parsed.slots if isinstance(each.value, Date)):
        if slot in (first, last) and parsed.text[first.end : last.start].strip() in ("–", "-", "—"):
            return "<" if slot == first else ">"
    return ""


def closeness(ours: Slot, theirs: Slot) -> float:
    """From 0 to 1: how well the one value could be a slip for the other."""
    match ours.value, theirs.value:
        case Date() as one, Date() as other:
            apart = years_apart(one, other)
            same_month = bool(one.month) and one.month == other.month
            same_day = bool(one.days) and one.days == other.days
            if one.days and other.days:
                return max((apart == 0) + same_month + same_day, 0.5 * (apart <= 1)) / 2
            return 0.6 if same_month or apart == 0 else 0.5 * (apart <= 12) or 0.25 * (apart <= 100)
        case Quantity() as one, Quantity() as other:
            return max(0, 0.7 - abs(math.log((abs(one.amount) + 1e-6) / (abs(other.amount) + 1e-6))) / 3)
    return 0


def years_apart(one: Date, other: Date) -> int:
    """0 if either has no year."""
    return (
        max(0, one.years[0] - other.years[1], other.years[0] - one.years[1])
        if one.years and other.years
        else 0
    )
