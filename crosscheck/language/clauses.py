"""The parts of a long sentence, each as a sentence of its own."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from crosscheck.language.lexicon import Lexicon

MIN_WORDS = 3
_WORD = re.compile(r"\w[\w'’-]*")
_ASIDE = re.compile(r"\([^()]*+\)|\"[^\"]*+\"|“[^“”]*+”")
_LAST_NAME = re.compile(r"(?:[A-Z][\w'’.-]*+ ){0,5}[A-Z][\w'’.-]*+$")


class Clause(NamedTuple):
    """`text` is as the whole sentence has it. `sentence` adds the subject that it shares with the rest."""

    text: str
    sentence: str


class Clauses:
    def __init__(self, lexicon: Lexicon, is_verb: Callable[[str], bool]) -> None:
        self._is_verb = is_verb
        self._adverbs, self._subjects = lexicon.set("before_verb"), lexicon.set("clause_subjects")
        self._relatives = lexicon.set("relatives")
        self._opening = re.compile(rf"^{lexicon.any_of('opening_prepositions')} [^,]*+, ")
        self._joint = re.compile(
            rf"(?:[,;] |,? (?=(?:{lexicon.any_of('clause_joiners')}) ))"
            rf"(?:{lexicon.any_of('clause_joiners')} |(?P<relative>{lexicon.any_of('relatives')}) )?"
        )

    def of(self, text: str) -> tuple[Clause, ...]:
        """Empty if the sentence has one part only."""
        masked = _ASIDE.sub(lambda aside: "_" * len(aside[0]), text)
        joints = list(self._joints(masked))
        if not joints:
            return ()
        first = text[: joints[0].start()]
        verb = next(word for word in _WORD.finditer(masked) if self._is_verb(word[0]))
        lead_in = _ASIDE.sub("", self._opening.sub("", text[: verb.start()]))
        # The words before the verb, or before what describes them: "Ada Voss, an engineer, built".
        subject = lead_in.rpartition(",")[2].strip() or lead_in.partition(",")[0].strip()
        clauses = [Clause(first, f"{first}.")]
        for joint, end in zip(joints, [*(each.start() for each in joints[1:]), len(text)], strict=True):
            own = text[joint.end() : end].rstrip(".")
            named = _LAST_NAME.search(clauses[-1].text) if joint["relative"] else None
            if joint["relative"] and self._opens_with_verb(own):
                lead = named[0] if named else " ".join(clauses[-1].text.split()[-2:])
            else:
                lead = subject if self._opens_with_verb(own) else ""
            sentence = f"{lead} {own}".strip()
            clauses.append(Clause(own, f"{sentence[:1].upper()}{sentence[1:]}."))
        return tuple(clauses)

    def _joints(self, text: str) -> Iterator[re.Match[str]]:
        start = 0
        for joint in self._joint.finditer(text):
            before, rest = _WORD.findall(text[start : joint.start()]), text[joint.end() :]
            after = _WORD.findall(rest.partition(",")[0])
            if min(len(before), len(_WORD.findall(rest))) < MIN_WORDS or not after:
                continue
            # "Voss, who was born in Corrin, built it" has no first clause to part from.
            main = takewhile(lambda word: word not in self._relatives, before)
            if not any(map(self._is_verb, main)) or (
                not start and self._opening.fullmatch(text, 0, joint.end())
            ):
                continue
            has_own_subject = joint[0] not in (", ", " and ") or after[0] in self._subjects
            if self._opens_with_verb(rest) or (has_own_subject and any(map(self._is_verb, after))):
                yield joint
                start = joint.end()

    def _opens_with_verb(self, text: str) -> bool:
        return self._is_verb(next((word for word in _WORD.findall(text) if word not in self._adverbs), ""))
