"""Who "it", "he" or "the city" is."""

import re
from functools import lru_cache

from crosscheck.language.names import Name
from crosscheck.language.parsing import parse
from crosscheck.language.words import stems
from crosscheck.titles import subject_of

_KINDS = """album|band|book|bridge|building|church|city|club|college|company|country|county|district|film|game
    |group|island|lake|mountain|museum|novel|organi[sz]ation|park|party|province|region|river|school|series|ship
    |show|song|species|state|station|team|town|university|village"""
# The subject comes first, or after an opening phrase such as "In 1931,".
_REFERENCE = re.compile(
    rf"""^(?:(?:In|On|By|From|At|As\sof|Since|During)\s[^,]{{1,30}}?,?\s)?
        (?P<reference>(?i:(?P<owner>his|her|its|their)|he|she|they
          |it(?!\s(?:is|was|has\sbeen)\s(?:\w+\s){{1,2}}that\b)
          |(?:the|this)\s(?P<kind>{_KINDS})(?!\sof\b)(?=['’]s|\s(?-i:is|was|has|had|lies|[a-z]+ed)\b)))\b""",
    re.VERBOSE,
)


def refers_back(text: str) -> bool:
    return bool(_REFERENCE.match(text))


@lru_cache(maxsize=256)
def with_subject(text: str, title: str | None, context: str | None, section: str | None = None) -> str:
    """The sentence with its subject named, as far as the sentence before, the section or the title tell."""
    match = _REFERENCE.match(text)
    subject = match and _antecedent(title, context, section, by_kind=bool(match["kind"]))
    if not match or not subject or stems(subject) <= stems(text):
        return text
    return text[: match.start("reference")] + subject + ("'s" if match["owner"] else "") + text[match.end() :]


def _antecedent(title: str | None, context: str | None, section: str | None, *, by_kind: bool) -> str | None:
    topic = subject_of(title or "")
    before = parse(context or "")
    opening = next((slot for slot in before.slots if isinstance(slot.value, Name)), None)
    if opening and before.text[: opening.start] in ("", "The ") and not (by_kind and topic):
        name = before.text[: opening.end]
        # A short form, such as a surname, stands for the article's subject.
        return topic if topic and stems(name) <= stems(topic) else name
    heading = parse(f"in {section or ''}")
    if section and " " in section and any(heading.quote(slot) == section for slot in heading.slots):
        return section
    return topic or None
