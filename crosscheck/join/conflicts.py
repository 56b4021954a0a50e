"""The disagreements that stand among the statements about one subject, each fact with all its sides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crosscheck.join.joined import Disagreement, Joined
from crosscheck.join.model import JoinModel
from crosscheck.join.selection import worth_joining
from crosscheck.language import Language
from crosscheck.statements import Passage

# A logit: how surely another place that gives one of the two values must be of the same fact.
MIN_SIDES_SAMENESS = 0.0


class Side(NamedTuple):
    """`words` are the value as the statement has it."""

    passage: Passage
    words: str


class Conflict(NamedTuple):
    """The first two of `sides` are the pair that the score is of."""

    score: float
    subject: str
    sides: tuple[Side, ...]


@dataclass(frozen=True)
class Joiner:
    model: JoinModel
    language: Language
    false_alarm_rate: float

    @property
    def threshold(self) -> float:
        return self.model.thresholds[self.false_alarm_rate].listed

    def conflicts(self, subject: str, passages: Sequence[Passage]) -> list[Conflict]:
        """The surest first. `passages` are the subject's own article's, and those elsewhere that name it."""
        ordered = sorted(
            worth_joining(subject, passages, self.language), key=lambda each: (each.title, each.position)
        )
        joined = Joined.of(ordered, self.model, self.language)
        titles = [each.place.title for each in joined.mentions]
        # Two statements of another article are left to that article's turn.
        pairs = (
            (one, other)
            for one, other in joined.pairs_of(range(len(titles)))
            if titles[one] != titles[other] or titles[one] == subject
        )
        sure = [each for each in joined.disagreements(pairs) if each.score >= self.threshold]
        conflicts, taken = [], set[int]()
        for first in sure:
            if taken.isdisjoint((first.one, first.other)):
                members = _of_one_fact(joined, first, sure, taken)
                taken.update(members)
                sides = (
                    Side(each.place.passage, each.words) for each in map(joined.mentions.__getitem__, members)
                )
                conflicts.append(Conflict(first.score, subject, tuple(sides)))
        return conflicts


def _of_one_fact(
    joined: Joined, first: Disagreement, sure: Sequence[Disagreement], taken: set[int]
) -> list[int]:
    """The pair, whatever else surely disagrees with either, and whatever surely repeats one of those."""
    members, values = [first.one, first.other], joined.values
    for index in members:  # which grows
        others = [e.one + e.other - index for e in sure if index in (e.one, e.other) and index in first[1:]]
        others += [
            other
            for other, same in joined.partners(index).items()
            if same >= MIN_SIDES_SAMENESS and values[other].agrees(values[index])
            if not (values[other].agrees(values[first.one]) and values[other].agrees(values[first.other]))
        ]
        for other in others:
            if other not in taken and all(
                joined.mentions[other].place is not joined.mentions[n].place for n in members
            ):
                members.append(other)
    return members
