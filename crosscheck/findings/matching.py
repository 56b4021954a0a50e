"""Which stored finding a sweep has found again, through rewordings, moves and sides that come and go."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from sys import intern
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from crosscheck.findings.lifecycle import LIVE
from crosscheck.findings.quotes import digest
from crosscheck.findings.tables import Finding, Origin, Side, Status
from crosscheck.language import Language, Name, Slot
from crosscheck.sides import SweepFinding

_ROWS_AT_ONCE = 5000


class SideSummary(NamedTuple):
    """`text` is a hash, so that 100,000 findings fit in memory. `seen` is the last revision read."""

    title: str
    text: int
    field: str | None
    value: str
    group: int
    revision: int
    seen: int


@dataclass(slots=True, eq=False)
class Summary:
    """What it takes to know a stored finding again, and to tell whether it has changed."""

    id: int
    origin: str
    subject: str | None
    fingerprint: str
    conflict_score: float
    status: str
    disagrees: bool
    is_duplicate: bool
    is_living: bool
    is_watched: bool
    sides: list[SideSummary] = field(default_factory=list)


def fingerprint_of(sides: Iterable[tuple[str, str, str]]) -> str:
    """Of each side's title, value and text."""
    return digest(*sorted("|".join(side) for side in sides))


def found_fingerprint(found: SweepFinding) -> str:
    return fingerprint_of((side.title, side.value, side.text) for side in found.sides)


def revisions_of(sides: Iterable[SideSummary]) -> frozenset[tuple[str, int]]:
    return frozenset((side.title, side.revision) for side in sides)


def summarize(found: SweepFinding) -> list[SideSummary]:
    return [
        SideSummary(each.title, hash(each.text), each.field, each.value, each.group, each.revision, 0)
        for each in found.sides
    ]


class Stored:
    """All the findings of a database. Each of a sweep's can be taken once."""

    def __init__(self, session: Session, language: Language) -> None:
        self._language = language
        self.untaken: set[Summary] = set()
        self._by_key: defaultdict[object, list[Summary]] = defaultdict(list)
        for each in _summaries(session):
            if each.origin == Origin.SWEEP:
                self.untaken.add(each)
            if each.status == Status.HIDDEN:  # its text is gone
                keys: set[object] = {revisions_of(each.sides)}
            else:
                keys = {each.fingerprint, each.subject, *(side.text for side in each.sides)}
            for key in keys - {None}:
                self._by_key[key].append(each)

    def take_same(self, found: SweepFinding) -> Summary | None:
        """One with the very same statements, or else one that was withdrawn with the same revisions."""
        for key in (found_fingerprint(found), revisions_of(summarize(found))):
            for each in self._by_key.get(key, ()):
                if each in self.untaken:
                    self.untaken.remove(each)
                    return each
        return None

    def alike(self, found: SweepFinding) -> list[tuple[int, Summary]]:
        """Those that it could be, each with how much the two share."""
        sides = summarize(found)
        near = (each for each in self._near(found.subject, sides) if each in self.untaken)
        return [(shared, each) for each in near if (shared := self._shared(found.subject, sides, each))]

    def is_known_from_an_edit(self, found: SweepFinding) -> bool:
        sides = summarize(found)
        return any(
            each.origin == Origin.EDIT
            and each.status in (*LIVE, Status.FALSE_ALARM)
            and self._has_no_new_value(sides, each)
            and self._shared(found.subject, sides, each)
            for each in self._near(None, sides)
        )

    def _near(self, subject: str | None, sides: list[SideSummary]) -> set[Summary]:
        keys = (subject, *(side.text for side in sides))
        return {each for key in keys for each in self._by_key.get(key, ())}

    def _shared(self, subject: str, sides: list[SideSummary], old: Summary) -> int:
        """0 if it is another fact, or if the values are no longer those that were settled."""
        kept = [
            (new, was)
            for new, was in product(sides, old.sides)
            if (new.text == was.text or (new.title, new.field) == (was.title, was.field))
            and is_same_value(new.value, was.value, self._language)
        ]
        unchanged = sum(new.text == was.text for new, was in kept)
        if len({new.group for new, _ in kept}) > 1:
            is_same = old.status != Status.FALSE_ALARM or self._has_no_new_value(sides, old)
        else:  # one wrong value has given way to another
            places = [{(each.title, each.field) for each in both} for both in (sides, old.sides)]
            is_same = (
                old.status in LIVE and old.subject == subject and places[0] == places[1] and unchanged > 0
            )
        return (len(kept) + 2 * unchanged + (old.subject == subject)) * is_same

    def _has_no_new_value(self, sides: list[SideSummary], old: Summary) -> bool:
        known = {
            new.group
            for new, was in product(sides, old.sides)
            if is_same_value(new.value, was.value, self._language)
        }
        return known == {new.group for new in sides}


def is_same_value(one: str, other: str, language: Language) -> bool:
    """In any spelling: "18 February 1915" is "February 18, 1915", but is not "1915"."""
    if one.casefold() == other.casefold():
        return True
    ours, theirs = _slot(one, language), _slot(other, language)
    if not (ours and theirs):
        return False
    if isinstance(ours.value, Name):
        return ours.agrees(theirs)
    return ours.restates(theirs) and theirs.restates(ours)


@lru_cache(maxsize=4096)
def _slot(words: str, language: Language) -> Slot | None:
    return next(iter(language.parse(words).slots), None)


def _summaries(session: Session) -> Iterable[Summary]:
    columns = (getattr(Finding, name) for name in Summary.__slots__ if name != "sides")
    found = {row.id: Summary(*row) for row in session.execute(select(*columns))}
    sides = select(
        *(Side.finding_id, Side.position, Side.title, Side.text, Side.field, Side.words),
        *(Side.value_group, Side.revision, Side.seen),
    ).execution_options(yield_per=_ROWS_AT_ONCE)
    for id, position, title, text, label, words, group, revision, seen in session.execute(sides):
        if id in found:  # or the bot has stored it just now
            value, group = next(iter(words), ""), position if group is None else group
            found[id].sides.append(
                SideSummary(intern(title), hash(text), label, value, group, revision, seen)
            )
    return found.values()
