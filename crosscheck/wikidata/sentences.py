"""The values that a sentence gives, in so many words, for a property of its subject."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from crosscheck.language import Date, Parsed, Quantity, Slot
from crosscheck.wikidata.properties import AMOUNT, DATE, Properties, Property
from crosscheck.wikidata.subjects import HONOURS, Reference, Subject, Subjects

BIRTH, DEATH = "P569", "P570"
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]")
_BLANK = "\ue002"
_HEDGED = rf"(?:<hedge> )?(?P<value>{AMOUNT})"
_WHOLE = r"(?= ?(?:[.,;]|$|<after_an_amount>))"


class Wording(NamedTuple):
    about: Property
    slot: Slot
    subject: Subject


class Marked:
    """A text with one mark for each date and amount. `slots` has them by their places in it."""

    def __init__(self, text: str, slots: dict[int, Slot]) -> None:
        self.text, self.slots = text, slots

    @classmethod
    def of(cls, parsed: Parsed) -> "Marked":
        plain = re.sub(f"[{DATE}{AMOUNT}{_BLANK}]", " ", parsed.text)
        text, slots, end = "", {}, 0
        for slot in parsed.slots:
            is_date = isinstance(slot.value, Date)
            if is_date or (isinstance(slot.value, Quantity) and slot.value.measure != "rank"):
                text += plain[end : slot.start]
                slots[len(text)], end = slot, slot.end
                text += DATE if is_date else AMOUNT
        return cls(text + plain[end:], slots)

    def without_brackets(self) -> "Marked":
        text = re.sub(rf" ?(?:{_BRACKETS.pattern})", lambda each: _BLANK * len(each[0]), self.text)
        kept = [place for place, character in enumerate(text) if character != _BLANK]
        slots = {new: self.slots[old] for new, old in enumerate(kept) if old in self.slots}
        return Marked(text.replace(_BLANK, ""), slots)


class Sentence:
    def __init__(self, parsed: Parsed, subjects: Subjects, properties: Properties) -> None:
        self.marked = Marked.of(parsed)
        self._plain = self.marked.without_brackets()
        self._subjects, self._properties, self._regex = subjects, properties, properties.regex

    def wordings(self, hinted: list[Property]) -> Iterator[Wording]:
        yield from self._life()
        for about in hinted:
            if about.nouns:
                yield from self._noun_first(about)
            if self._subject and (about.verbs or about.nouns or about.after):
                found = self._dates(about) if about.is_date else self._amounts(about)
                for place in found:
                    yield Wording(about, self._plain.slots[place], self._subject.subject)

    def life_span(self) -> Iterator[tuple[str, Slot]]:
        """The dates in the first brackets that look like someone's, each with its property's key."""
        for brackets in _BRACKETS.finditer(self.marked.text):
            if found := list(self._span_in(*brackets.span())):
                yield from found
                return

    def point_in_time(self, slot: Slot) -> Date | None:
        """When an amount is said to hold."""
        text = self.marked.text
        place = next(place for place, each in self.marked.slots.items() if each == slot)
        after = self._regex(
            rf"{AMOUNT}(?: \({AMOUNT}\))?(?: [a-z]+)??(?:,? \(?<as_of>(?: <article>)? | \()(?P<value>{DATE})"
        ).match(text, place)
        before = self._regex(rf"(?i:<as_of>) [^,{DATE}{AMOUNT}]{{0,40}}(?P<value>{DATE})[^{DATE}]*$").match(
            text, 0, place
        )
        value = self.marked.slots[match.start("value")].value if (match := after or before) else None
        return value if isinstance(value, Date) else None

    @cached_property
    def _subject(self) -> Reference | None:
        return self._subjects.opening(self._plain.text)

    def _life(self) -> Iterator[Wording]:
        """In brackets after a name. A span may be a reign, unless the sentence goes on to say who it was."""
        text = self.marked.text
        reference = self._subjects.at(text, 0)
        gap = reference and re.compile(HONOURS).match(text, reference.end)
        brackets = gap and _BRACKETS.match(text, gap.end())
        if not reference or not brackets or reference.is_possessive:
            return
        is_defined = self._regex(r"(?:, [^;]{1,200}?)? <copula>\b").match(text, brackets.end())
        if is_defined or self._regex(r"\b(?:<born_in_brackets>|<died_in_brackets>) ").search(brackets[0]):
            subject = reference.subject._replace(trait="person")
            for key, slot in self._span_in(*brackets.span()):
                yield Wording(self._properties.by_key[key], slot, subject)

    def _span_in(self, start: int, end: int) -> Iterator[tuple[str, Slot]]:
        text, slots = self.marked.text, self.marked.slots
        place = rf"(?:,? (?:in )?[A-Z][^;–{DATE}]{{1,60}}?)?"
        rough = r"(?:<at_a_time> ?)?"
        span = self._regex(rf"(?:\(|[;,] ){rough}({DATE}){place} ?[–—-] ?{rough}({DATE}){place}[);]")
        if match := span.search(text, start, end):
            yield from ((BIRTH, slots[match.start(1)]), (DEATH, slots[match.start(2)]))
            return
        for key, name in ((BIRTH, "born_in_brackets"), (DEATH, "died_in_brackets")):
            named = self._regex(rf"\b<{name}> (?:[A-Z][^;{DATE}]{{1,60}}?[;,]? )?{rough}({DATE})")
            if match := named.search(text, start, end):
                yield key, slots[match.start(1)]

    @cached_property
    def _predicates(self) -> list[int]:
        """Where each verb of the subject may begin: "was laid down in 1913 and launched in 1915"."""
        text, subject = self._plain.text, self._subject
        if not subject or subject.is_possessive:
            return []
        aside = self._regex(r"(, [a-z][^;]{1,200}?)(?:,(?= <finite_verb> | <participle> )|(?= <copula> ))")
        match = aside.match(text, subject.end)
        if match and self._properties.has("new_clause", match[1]):
            return []
        starts = [(match.end() if match else subject.end) + 1]
        for joint in self._regex(rf",? <joiner> |(?<={DATE}), ").finditer(text, starts[0]):
            verbs = self._regex(r"(?:<auxiliary> |<finite_verb> )*+(?:<participle>\b)?").match(
                text, starts[-1]
            )
            if not self._is_plain(text[verbs.end() if verbs else starts[-1] : joint.start()]):
                break
            starts.append(joint.end())
        return starts

    def _is_plain(self, words: str) -> bool:
        """No verb, and nothing that brings in another subject."""
        return not self._regex(r"\b(?:<new_clause>|<finite_verb>|<participle>)\b|[;:]").search(words)

    def _dates(self, about: Property) -> Iterator[int]:
        text, subject = self._plain.text, self._subject
        verb = rf"(?:<auxiliary> )*(?:{about.verbs})"
        dated = rf"(?P<between>(?: <circumstance> [^{DATE}]{{1,100}}?)?),? (?:<at_a_time> )?(?P<value>{DATE})"
        # "is a Danish company founded in", but not "is a branch of Lego, founded in".
        defined = r"(?:<copula>(?: (?!<preposition> )[\w-]+){1,5}?,? (?:<relative> <passive> )?)?"
        matches = [self._regex(defined + verb + dated).match(text, start) for start in self._predicates]
        # In "Formed in 1862, Tellby militia units fought", the name only begins the subject.
        any_verb = self._regex(r"<auxiliary> |<finite_verb> |<irregular_verb> |<participle>\b")
        if subject and subject.start and self._predicates and any_verb.match(text, self._predicates[0]):
            matches.append(self._regex(rf"(?i:{verb}){dated}").match(text, 0, subject.start))
        for match in filter(None, matches):
            if self._is_plain(match["between"]):
                yield match.start("value")
        first = self._regex(rf"(?i:<at_a_time>) (?P<value>{DATE}),? $").match(
            text, 0, (subject and subject.start) or 0
        )
        alone = self._regex(rf"{verb}(?: <circumstance> [^{DATE}]*)?(?:[.,;]|$)")
        if first and self._predicates and alone.match(text, self._predicates[0]):
            yield first.start("value")

    def _amounts(self, about: Property) -> Iterator[int]:
        text, subject = self._plain.text, self._subject
        forms = []
        if about.nouns:
            earlier = (
                rf"(?:<indefinite> [a-z ]{{3,30}} <of> (?:<hedge> )?{AMOUNT}[^,;]{{0,30}}?,? <joiner> )?"
            )
            noun = rf"{earlier}<indefinite> (?:{about.nouns}) <of> {_HEDGED}{_WHOLE}"
            forms += [
                rf"<having> {noun}",
                rf"<copula> (?P<between>[^;]{{1,200}}?),? <with> {noun}",
                rf"<copula> (?P<between>(?:(?!\b<preposition> )[^;]){{1,80}}?),? <relative> <having> {noun}",
            ]
        if about.after:
            forms.append(rf"(?:<being>|<having>|stands|lies) {_HEDGED} (?:{about.after}){_WHOLE}")
        for start in self._predicates:
            for match in filter(None, (self._regex(form).match(text, start) for form in forms)):
                between = match.groupdict().get("between", "")
                # In "a town in Kent, a county with an area of", the area is the county's.
                if self._is_plain(self._regex(r"\b<participle> ").sub("", between)) and not self._regex(
                    r", (?:<indefinite>|<article>) "
                ).search(between):
                    yield match.start("value")
        if subject and subject.is_possessive and about.nouns:
            owned = self._regex(rf" (?:{about.nouns}) <being> {_HEDGED}{_WHOLE}").match(text, subject.end)
            yield from [owned.start("value")] if owned else []

    def _noun_first(self, about: Property) -> Iterator[Wording]:
        """As in "The population of Tellby was 1,200"."""
        text = self._plain.text
        noun = self._regex(
            rf"(?:^|^(?i:<as_of>) [^,]*+, |<reported> )<article> (?:{about.nouns})(?P<of> <of> )?"
        ).search(text)
        if not noun:
            return
        reference = self._subjects.at(text, noun.end()) if noun["of"] else None
        own = self._subjects.own if not noun["of"] and self._subjects.is_in_lead else None
        subject = reference.subject if reference else own and Subject(own)
        rest = self._regex(rf" <being> {_HEDGED}{_WHOLE}").match(
            text, reference.end if reference else noun.end()
        )
        if subject and rest:
            yield Wording(about, self._plain.slots[rest.start("value")], subject)
