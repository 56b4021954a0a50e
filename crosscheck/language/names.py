"""Names as values: "Roosevelt" agrees with "Theodore Roosevelt", and "UN" with "United Nations"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from crosscheck.language.lexicon import Lexicon
from crosscheck.language.numerals import Numerals
from crosscheck.language.quantities import QuantityReader
from crosscheck.language.spelling import Spelling
from crosscheck.language.words import Vocabulary, Word

Span = tuple[int, int]
_JOINS = frozenset({" ", "-", "'", "’"})
_CODE = re.compile(
    r"(?<![\w$£])([A-Z][A-Za-z]{0,5})[-./]?\d{1,5}(?![.,]\d)(?:[A-Za-z\d]|[-/](?=[A-Z\d])){0,8}+"
)
_BARE_NUMBER = re.compile(r"\d{1,4}(?![\d%]|[.,:–]\d| \d{3}\b)[A-Za-z]?\b")
_YEARS = range(1000, 2101)


@dataclass(frozen=True, slots=True)
class Name:
    parts: tuple[str, ...]
    initials: str
    spelling: Spelling = field(compare=False, repr=False)

    def comparable(self, _other: "Name") -> bool:
        return True

    def agrees(self, other: "Name") -> bool:
        ours, theirs = "".join(self.parts), "".join(other.parts)
        if ours in (other.initials, theirs) or theirs == self.initials:
            return True
        return self.spelling.same_name(self.parts, other.parts)


class NameReader:
    def __init__(
        self,
        lexicon: Lexicon,
        numerals: Numerals,
        quantities: QuantityReader,
        vocabulary: Vocabulary,
        months: Sequence[str],
    ) -> None:
        self._quantities, self._vocabulary = quantities, vocabulary
        self.spelling = Spelling(lexicon, numerals, vocabulary)
        self._particles, self._labels = lexicon.set("particles"), lexicon.set("labels")
        self._signs = frozenset(sign.rstrip(".") for sign in lexicon.words("number_signs"))
        self._months = frozenset(form for month in months for form in (month, month[:3], month[:3].upper()))
        self._not_codes = lexicon.set("not_codes") | self._months
        numbered, ordinal = lexicon.any_of("numbered"), rf"(?:\d{{1,2}}/)?\d{{1,4}}(?:{numerals.suffix}|d)\b"
        self._ordinal = re.compile(
            rf"{ordinal}(?=(?:(?:,|,? [a-z]{{2,3}}) {ordinal}|/{ordinal}){{0,6}}+"
            rf" (?:\(?[A-Z][\w.'-]{{0,20}}+\)? ){{0,4}}{numbered}s?\b)"
        )
        self._numbered = re.compile(rf" {lexicon.any_of('cardinally_numbered')}\b(?! [a-z]++s\b)")

    def designations(self, text: str, words: Sequence[Word]) -> list[Span]:
        """The numbers that name and do not count: "U-47", "2nd Division", "No. 5 Squadron", "Type 93"."""
        spans: list[Span] = []
        for index, word in enumerate(words):
            if word.text[0].isdecimal() and not (spans and word.start < spans[-1][1]):
                span = self._designation(text, words, index)
                spans += [span] if span else []
        return spans

    def _designation(self, text: str, words: Sequence[Word], index: int) -> Span | None:
        word, before = words[index], words[max(index - 1, 0)]
        if ordinal := self._ordinal.match(text, word.start):
            return ordinal.span()
        gap = text[before.end : word.start]
        is_named = before.text[0].isupper() and before.text not in self._not_codes
        if is_named and (code := _CODE.match(text, before.start)):
            return None if self._quantities.is_money(text, word.start) else code.span()
        number = _BARE_NUMBER.match(text, word.start)
        if not number or not word.text.isdecimal() or int(word.text) in _YEARS or before.text in self._months:
            return None
        following = text[number.end() : number.end() + 2]
        if before.text in self._signs and gap in (" ", ".", ". ") and following[1:].isupper():
            return before.start, number.end()
        if self._numbered.match(text, number.end()) and not (
            index and before.text.isdecimal() and gap != " "
        ):
            return number.span()
        if not is_named or gap not in (" ", ". " if len(before.text) == 2 else " ") or not before.stem:
            return None
        # "Ju 88 bombers" are of one model, but "the RAF 12 aircraft" is a count.
        is_label = before.text in self._labels or (len(before.text) == 2 and before.text.istitle())
        is_code = (
            len(before.text) < 5
            and before.text.isupper()
            and not self._quantities.is_counted(text, number.end())
        )
        is_day = index + 1 < len(words) and words[index + 1].text in self._months
        if (is_label or is_code) and not is_day and not self._quantities.is_measured(text, word.start):
            return before.start, number.end()
        return None

    def find(
        self, text: str, words: Sequence[Word], designations: Sequence[Span]
    ) -> Iterator[tuple[int, int, Name]]:
        """Each run of capitalised words and designations, with its start and end."""
        inside = {position for start, end in designations for position in range(start, end)}
        run: list[Word] = []
        for word in words:
            is_inside = word.start in inside
            if run and not (is_inside and word.start - 1 in inside) and not _joined(text, run[-1], word):
                yield from self._name(run, inside)
                run = []
            if is_inside or _is_capitalised(word) or (run and word.text in self._particles):
                run.append(word)
            elif run:
                yield from self._name(run, inside)
                run = []
        yield from self._name(run, inside)

    def _name(self, run: list[Word], inside: set[int]) -> Iterator[tuple[int, int, Name]]:
        while run and run[-1].text in self._particles:
            run = run[:-1]
        if len(run) > 1 and run[0].start == 0 and 0 not in inside and run[1].start in inside:
            run = run[self._vocabulary.is_common_word(run[0]) :]  # "Five U-47s"
        if not run or (len(run) == 1 and run[0].start == 0 and self._vocabulary.is_common_word(run[0])):
            return
        # The "No." of "No. 5", the "nd" of "2nd" and the "s" of "T-34s" tell no two names apart.
        parts = tuple(
            word.key
            for word in run
            if word.text not in self._particles
            and not (word.start in inside and (word.text.islower() or word.text in self._signs))
        )
        initials = "".join(word.text[0].lower() for word in run) if len(run) > 1 else ""
        if parts:
            yield (
                run[0].start,
                run[-1].end,
                Name(parts, initials if initials.isalpha() else "", self.spelling),
            )


def _is_capitalised(word: Word) -> bool:
    return word.text[0].isupper() and (bool(word.stem) or (word.text.isupper() and word.start > 0))


def _joined(text: str, before: Word, word: Word) -> bool:
    gap = text[before.end : word.start]
    return gap in _JOINS or (gap in (".", ". ") and len(before.text) <= 2 and before.text[0].isupper())
