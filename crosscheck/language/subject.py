"""Who "it", "he" or "the city" is."""

import re
from collections.abc import Callable

from crosscheck.language.lexicon import Lexicon
from crosscheck.language.names import Name
from crosscheck.language.parsing import Parsed
from crosscheck.language.words import Vocabulary
from crosscheck.titles import subject_of


class Subjects:
    def __init__(
        self, lexicon: Lexicon, parse: Callable[[str], Parsed], vocabulary: Vocabulary, leads: tuple[str, ...]
    ) -> None:
        self._parse, self._stems, self._leads = parse, vocabulary.stems, leads
        (self._possessive,) = lexicon.words("possessive_ending")
        words = lexicon.any_of
        # The subject comes first, or after an opening phrase such as "In 1931,".
        self._reference = re.compile(
            rf"""^(?:{words("opening_prepositions")}\s[^,]{{1,30}}?,?\s)?
                (?P<reference>(?i:(?P<owner>{words("possessives")})|{lexicon.pattern("pronouns")}
                  |{words("determiners")}\s(?P<kind>{words("kinds")}){lexicon.pattern("after_kind")}))\b""",
            re.VERBOSE,
        )

    def refers_back(self, text: str) -> bool:
        return bool(self._reference.match(text))

    def with_subject(self, text: str, title: str | None, context: str | None, section: str | None) -> str:
        match = self._reference.match(text)
        subject = match and self._antecedent(title, context, section, by_kind=bool(match["kind"]))
        if not match or not subject or self._stems(subject) <= self._stems(text):
            return text
        ending = self._possessive if match["owner"] else ""
        return text[: match.start("reference")] + subject + ending + text[match.end() :]

    def _antecedent(
        self, title: str | None, context: str | None, section: str | None, *, by_kind: bool
    ) -> str | None:
        topic = subject_of(title or "")
        before = self._parse(context or "")
        opening = next((slot for slot in before.slots if isinstance(slot.value, Name)), None)
        if opening and before.text[: opening.start] in self._leads and not (by_kind and topic):
            name = before.text[: opening.end]
            # A short form, such as a surname, stands for the article's subject.
            return topic if topic and self._stems(name) <= self._stems(topic) else name
        # Not at the start, where a capital tells nothing.
        heading = self._parse(f"in {section or ''}")
        if section and " " in section and any(heading.quote(slot) == section for slot in heading.slots):
            return section
        return topic or None
