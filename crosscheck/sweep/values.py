"""Which sides of a finding agree, and which are outnumbered."""

from collections.abc import Sequence
from typing import NamedTuple

from crosscheck.findings.quotes import Quote


class Vote(NamedTuple):
    group: int
    odd: bool


def votes(sides: Sequence[Quote]) -> list[Vote]:
    """The first two sides are known to disagree."""
    groups = [0, 1]
    for side in sides[2:]:
        alike = (group for group, other in zip(groups, sides, strict=False) if side.words == other.words)
        agreeing = (group for group, other in zip(groups, sides, strict=False) if side.has_value_of(other))
        groups.append(next(alike, next(agreeing, max(groups) + 1)))
    # An article counts once, however often it repeats itself, unless the disagreement is its own.
    is_within = len({side.title for side in sides}) == 1
    voters: dict[int, set[int | str]] = {}
    for number, (group, side) in enumerate(zip(groups, sides, strict=True)):
        voters.setdefault(group, set()).add(number if is_within else side.title)
    most = max(map(len, voters.values()))
    return [Vote(group, len(voters[group]) < most) for group in groups]
