"""What links, fields and events say of a mismatch: is it one subject, one property, and one value of it?"""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from crosscheck.compare.facts import Fact, closeness, facts_of
from crosscheck.compare.features import ABSENT, FAR, Features
from crosscheck.compare.mismatches import Mismatch
from crosscheck.compare.properties import Properties
from crosscheck.language import Date, Language, Name, Parsed, Quantity, Slot
from crosscheck.sources.shortlist import Match, Shortlist
from crosscheck.statements import Statement
from crosscheck.titles import subject_of

# Sentences are full of names, and few are of the property in question.
MIN_NAMES_LIKENESS = 0.1


class _Side(NamedTuple):
    statement: Statement
    subject: str
    parsed: Parsed
    facts: Sequence[Fact]
    fact: Fact


class _Stated(NamedTuple):
    """A fact of another article, and how well its property matches that of one of the claim's."""

    match: Match
    fact: Fact
    likeness: float
    is_ours: bool


class SubjectFeatures:
    """For the mismatches of one claim."""

    def __init__(self, shortlist: Shortlist, properties: Properties) -> None:
        self._shortlist, self._properties, self._language = shortlist, properties, shortlist.language
        self._stated: dict[Slot, list[_Stated]] = {}

    def of(self, mismatch: Mismatch) -> Features:
        match, shortlist = mismatch.match, self._shortlist
        ours = self._side(
            shortlist.claim, shortlist.subject or "", shortlist.hypothesis(), mismatch.contrast.ours
        )
        theirs = self._side(match.passage.statement, match.subject, match.resolved, mismatch.contrast.theirs)
        here, there = self._placed(ours, theirs), self._placed(theirs, ours)
        is_namesake = ours.subject != theirs.subject and subject_of(ours.subject) == subject_of(
            theirs.subject
        )
        return {
            **(match.relation._asdict() if match.relation else {}),
            "is_direct": bool(match.relation and match.relation.is_direct),
            "namesakes": is_namesake,
            "their_subject_is_page": match.subject == match.passage.title,
            "their_in_lead": match.in_lead,
            "fields": bool(ours.statement.field) + bool(theirs.statement.field),
            **self._same_property(ours, theirs),
            **_values(ours.fact.slot, theirs.fact.slot),
            **self._what_else_is_said(match, ours.fact, theirs.fact),
            **{f"our_{name}": value for name, value in here.items()},
            **{f"their_{name}": value for name, value in there.items()},
            **{f"least_{name}": min(here[name], there[name]) for name in here},
            **{f"most_{name}": max(here[name], there[name]) for name in here},
        }

    def _side(self, statement: Statement, subject: str, sentence: str, slot: Slot) -> _Side:
        facts = facts_of(statement, sentence, self._language)
        fact = next((each for each in facts if each.slot == slot), Fact(slot, ()))
        return _Side(statement, subject, self._language.parse(sentence), facts, fact)

    def _same_property(self, ours: _Side, theirs: _Side) -> Features:
        one, other, between = ours.fact.event, theirs.fact.event, self._properties.between
        labels = [self._language.stems(side.statement.field) for side in (ours, theirs)]
        return {
            "property": between(one, other),
            "property_first": between(one[:1], other[:1]),
            "property_first_any": max(between(one[:1], other), between(one, other[:1])),
            "event_shared": len({*one} & {*other}),
            "event_shared_weight": self._language.total_weight(frozenset(one) & frozenset(other)),
            "event_same_first": bool(one) and one[:1] == other[:1],
            "labels_alike": len(labels[0] & labels[1]) / len(labels[0] | labels[1])
            if all(labels)
            else ABSENT,
        }

    def _placed(self, side: _Side, other: _Side) -> Features:
        """Where the value stands in its statement, seen from the other side."""
        language, slot, statement = self._language, side.fact.slot, side.statement
        distance = _distance(other.subject, side.parsed, slot, language)
        others = [title for title in statement.links if title != other.subject]
        rivals = [each for each in side.facts if each.slot != slot and each.slot.comparable(slot)]
        between = self._properties.between
        own = between(side.fact.event, other.fact.event)
        qualifier = language.stems(statement.text.removesuffix(statement.value)) - language.stems(
            statement.field
        )
        return {
            "is_field": bool(statement.field),
            "is_table": statement.kind == "table",
            "links": len(statement.links),
            "subject_distance": distance,
            "nearer_links": sum(
                _distance(title, side.parsed, slot, language) < distance for title in others[:12]
            ),
            "other_values": len(rivals),
            "value_place": sum(each.slot.start < slot.start for each in rivals),
            "over_other_values": own
            - max((between(each.event, other.fact.event) for each in rivals), default=0),
            "holds_other_value": any(each.slot.agrees(other.fact.slot) for each in rivals),
            "event_words": len(side.fact.event),
            "event_in_other": language.share(frozenset(side.fact.event), other.parsed.stems),
            "event_telling": between(side.fact.event[:1], side.fact.event[:1]),
            "qualifier_in_other": language.share(qualifier, other.parsed.stems),
            "words": len(side.parsed.words),
        }

    def _what_else_is_said(self, match: Match, ours: Fact, theirs: Fact) -> Features:
        """A ship with two careers has two dates of commissioning, and neither is in dispute."""
        title, own = match.passage.title, self._properties.between(ours.event, theirs.event)
        for_them: list[_Stated] = []
        rivals: list[_Stated] = []
        for each in self._comparable(ours):
            if each.match is not match:
                (for_them if each.fact.slot.agrees(theirs.slot) else rivals).append(each)
        for_them, for_us = [e for e in for_them if not e.is_ours], [e for e in rivals if e.is_ours]
        there = [e for e in rivals if (e.match.passage.title, e.match.subject) == (title, match.subject)]
        direct = [each for each in rivals if each.match.relation and each.match.relation.is_direct]
        nearest = max((closeness(ours.slot, each.fact.slot) for each in direct), default=0)
        return {
            "backed_there": _best(each for each in for_us if each.match.passage.title == title),
            "backed_elsewhere": _best(each for each in for_us if each.match.passage.title != title),
            "seconded": _best(for_them),
            "seconded_by": len({each.match.passage.title for each in for_them}),
            "more_values_there": sum(each.fact.event[:1] == theirs.event[:1] for each in there),
            "over_other_properties": own - max(_best(direct), 0),
            "over_other_closeness": closeness(ours.slot, theirs.slot) - nearest,
        }

    def _comparable(self, ours: Fact) -> list[_Stated]:
        if ours.slot not in self._stated:
            least = MIN_NAMES_LIKENESS if isinstance(ours.slot.value, Name) else 0
            self._stated[ours.slot] = [
                _Stated(match, fact, likeness, fact.slot.agrees(ours.slot))
                for match, fact in self._facts
                if fact.slot.comparable(ours.slot)
                if (likeness := self._properties.between(ours.event, fact.event)) >= least
            ]
        return self._stated[ours.slot]

    @cached_property
    def _facts(self) -> list[tuple[Match, Fact]]:
        matches = dict.fromkeys((*self._shortlist.related, *self._shortlist.closest))
        return [
            (m, fact) for m in matches for fact in facts_of(m.passage.statement, m.resolved, self._language)
        ]


def _best(stated: Iterable[_Stated]) -> float:
    return max((each.likeness for each in stated), default=ABSENT)


def _values(ours: Slot, theirs: Slot) -> Features:
    features = {
        "closeness": closeness(ours, theirs),
        "date_parts": ABSENT,
        "digits": ABSENT,
        "is_bound": ABSENT,
    }
    match ours.value, theirs.value:
        case Date() as one, Date() as other:
            features["date_parts"] = min(bool(d.years) + bool(d.month) + bool(d.days) for d in (one, other))
            features["is_bound"] = any(
                span and span[0] != span[1] for d in (one, other) for span in (d.years, d.days)
            )
        case Quantity() as one, Quantity() as other:
            features["digits"] = min(significant_digits(one), significant_digits(other))
            features["is_bound"] = any(q.high - q.low > 0.15 * abs(q.amount) for q in (one, other))
    return features


def significant_digits(quantity: Quantity) -> float:
    """Told from how much the words leave open, so that a converted figure keeps its own."""
    spread = abs(quantity.high - quantity.low) or 1
    return round(math.log10(1 + abs(quantity.amount) / spread) + 0.5, 1)


def _distance(title: str, parsed: Parsed, slot: Slot, language: Language) -> int:
    """In words, from the value to the nearest of the title's rarer words."""
    stems = language.stems(subject_of(title))
    least = 0.8 * max(map(language.weight, stems), default=0)
    places = (n for n, word in enumerate(parsed.words) if word.stem in stems and word.weight >= least)
    return min(FAR, min((max(slot.first - n, n - slot.stop + 1, 0) for n in places), default=FAR))
