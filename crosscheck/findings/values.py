"""A finding's sides, by the value that they give."""

from crosscheck.findings.matching import is_same_value
from crosscheck.findings.tables import Finding, Side
from crosscheck.language import ENGLISH, Language


def value_groups(finding: Finding, language: Language = ENGLISH) -> list[list[Side]]:
    """The first holds the edit's side, or the odd one."""
    groups: dict[int, list[Side]] = {}
    for side in finding.sides:
        groups.setdefault(_group(finding, side, language), []).append(side)
    return list(groups.values())


def _group(finding: Finding, side: Side, language: Language) -> int:
    if side.value_group is not None:
        return side.value_group
    # Of an edit's finding it is known only that every other side disputes the first.
    rival = finding.evidence
    is_alike = side.position and side.words and rival.words
    return 1 if is_alike and is_same_value(side.words[0], rival.words[0], language) else side.position
