"""The words that every form of report has for a finding."""

from typing import NamedTuple

from crosscheck.sides import SweepFinding, SweepSide
from crosscheck.text import tidy

# Past this, more sides that give one value tell a reader nothing new.
SIDES_A_VALUE = 3


class Value(NamedTuple):
    """The `sides` that agree. `support` says how many they are: "2 articles"."""

    words: str
    odd: bool
    support: str
    sides: list[SweepSide]

    @property
    def shown(self) -> list[SweepSide]:
        return self.sides[:SIDES_A_VALUE]

    @property
    def unshown(self) -> list[SweepSide]:
        return self.sides[SIDES_A_VALUE:]


def values_of(finding: SweepFinding) -> list[Value]:
    """An odd one comes first."""
    groups: dict[int, list[SweepSide]] = {}
    for side in sorted(finding.sides, key=lambda each: not each.odd):
        groups.setdefault(side.group, []).append(side)
    return [
        Value(sides[0].value or "(no such words)", sides[0].odd, _support(finding, sides), sides)
        for sides in groups.values()
    ]


def _support(finding: SweepFinding, sides: list[SweepSide]) -> str:
    if finding.is_within_one_article:
        return counted(len(sides), "place")
    articles = {side.title for side in sides if side.kind != "wikidata"}
    wikidata = ["Wikidata"] * any(side.kind == "wikidata" for side in sides)
    return " and ".join([counted(len(articles), "article")] * bool(articles) + wikidata)


def topic(finding: SweepFinding) -> str:
    """The subject, and the property if a field names it."""
    field = next((side for side in finding.sides if side.field), None)
    return tidy(f"{field.subject or finding.subject}, {field.field}" if field else finding.subject)


def where(side: SweepSide) -> str:
    return tidy(f"{side.title} § {side.section}" if side.section else side.title)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
