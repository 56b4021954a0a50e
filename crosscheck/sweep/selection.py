"""Which of the statements that name a subject are worth joining. Parsing them is most of a sweep's time."""

import re
from collections.abc import Sequence

from crosscheck.statements import Passage
from crosscheck.titles import subject_of

_FIGURE = re.compile(r"\d")


def worth_joining(title: str, passages: Sequence[Passage]) -> list[Passage]:
    """A statement that is about something else, and only links the subject, must have a figure."""
    kept = [
        each
        for each in passages
        if title in (each.title, each.statement.subject) or _FIGURE.search(each.statement.text)
    ]
    speakers = {each.title for each in kept}
    if title in speakers:
        return kept
    # The name of a row, such as "Males", is one subject in two articles only if it is a link's target.
    is_shared = len(speakers) > 1 and any(title in each.statement.links for each in passages)
    return kept if is_shared and not _is_common_noun(title, passages) else []


def _is_common_noun(title: str, passages: Sequence[Passage]) -> bool:
    """Two sentences that link "barbette" speak of two ships' barbettes."""
    name = subject_of(title)
    sentences = [each.statement.text[1:] for each in passages if not each.statement.field]
    return sum(name.lower() in each for each in sentences) > sum(name in each for each in sentences)
