"""Whom a sentence speaks of. In doubt it is nobody, since another subject's value makes a false alarm."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from crosscheck.statements import Claim
from crosscheck.titles import subject_of
from crosscheck.wikidata.items import Item
from crosscheck.wikidata.properties import DATE, Properties

_CAPITALISED = r"""["“']?(?![a-z])[^\W\d_][\w.'’-]*+["”]?"""
_NAME = rf"{_CAPITALISED}(?: (?:<name_particle> ){{0,2}}{_CAPITALISED}){{0,9}}"
HONOURS = r"(?:,? [A-Z]{2,5}\b)*+ ?"
_BRACKET = rf"{HONOURS}\("
_POSSESSIVE = re.compile(r"['’]s?$")


class Subject(NamedTuple):
    """An article's title. The words mean it only if its item has the `trait`, or is of the `kind`."""

    title: str
    trait: str = ""
    kind: str = ""

    def fits(self, item: Item) -> bool:
        if self.kind:
            return bool(re.search(rf"\b{self.kind}\b", f"{self.title} {item.description}", re.IGNORECASE))
        if self.trait == "thing":
            return "person" not in item.traits
        is_unsaid = self.trait in ("male", "female") and not {"male", "female"} & {*item.traits}
        return not self.trait or self.trait in item.traits or is_unsaid


class Reference(NamedTuple):
    """The words from `start` to `end` stand for the subject."""

    subject: Subject
    start: int
    end: int
    is_possessive: bool


class Subjects:
    """Of one claim. Its methods take the claim's text with a mark for each value."""

    def __init__(self, claim: Claim, properties: Properties) -> None:
        self._claim, self._properties, self._regex = claim, properties, properties.regex
        self.own, self.is_in_lead = claim.subject or claim.page, not claim.section
        self._names: dict[str, Subject] = {}
        for link in claim.links:
            self._names[subject_of(link)] = self._names[link] = Subject(link)
        self._own_names = dict(self._called(self.own)) if self.own else {}
        self._names |= self._own_names

    def opening(self, text: str) -> Reference | None:
        """The subject of the main clause, which stands first or after an opening phrase."""
        starts = [0]
        if self._regex(r"<fronted>\b|(?i:<participle>) ").match(text):
            starts = [each.end() for each in re.finditer(rf", |^\S+ (?:\S+ )?{DATE} ", text)][:4] + starts
        return next(filter(None, (self.at(text, start) for start in starts)), None)

    def at(self, text: str, start: int) -> Reference | None:
        return self._pronoun(text, start) or self._name(text, start) or self._kind(text, start)

    def is_named_in(self, text: str) -> bool:
        """By any word that could stand for it."""
        words = self._regex(r"\b(?:<male>|<female>|<thing>|<kind>)\b", re.IGNORECASE)
        return bool(words.search(text)) or any(name in text for name in self._own_names)

    def _called(self, title: str) -> Iterator[tuple[str, Subject]]:
        name = subject_of(title)
        given, _, last = name.rpartition(" ")
        if given and last[:1].isupper() and not self._regex(r",| <before_no_surname>\b").search(given):
            yield last, Subject(title, "person")
        for each in (title, name, name.partition(", ")[0], self._regex("^<ship_prefix> ").sub("", name)):
            yield each, Subject(title)

    def _pronoun(self, text: str, start: int) -> Reference | None:
        for trait in ("male", "female", "thing"):
            match = self._regex(rf"<{trait}>\b", re.IGNORECASE).match(text, start)
            if match and self.own and self._is_last_subject(text[:start], trait):
                is_ship = trait == "female" and self._regex("<ship_prefix> ").match(self.own)
                subject = Subject(self.own, "thing" if is_ship else trait)
                return Reference(subject, *match.span(), self._properties.has("possessive", match[0]))
        return None

    def _is_last_subject(self, opening: str, trait: str) -> bool:
        """Whether a pronoun can mean nobody else."""
        claim, has, context = self._claim, self._properties.has, self._claim.context or ""
        if has("other_person", f"{context} {opening}"):
            return False
        if not context:
            return not claim.section if trait == "thing" else not has("family_section", claim.section)
        is_defining = not claim.section and self._regex(r"\b<copula>\b").search(context)
        if trait == "thing":
            return bool(is_defining) and any(name in context for name in self._own_names)
        surname = min(self._own_names, key=len)
        opens = self._regex(rf"(?:<fronted> [^,]*+, )?(?:(?i:<{trait}>)\b|(?P<name>{_NAME}))").match(context)
        return bool(opens and (not opens["name"] or surname in opens["name"]))

    def _kind(self, text: str, start: int) -> Reference | None:
        match = self._regex(r"<article> (?P<kind><kind>)\b(?P<owner>['’]s)?(?! <of> )").match(text, start)
        # After "It has a school", "the school" is that one.
        if not match or not self.own or self._introduces(match["kind"]):
            return None
        return Reference(Subject(self.own, kind=match["kind"]), *match.span(), bool(match["owner"]))

    def _introduces(self, kind: str) -> bool:
        context = self._claim.context or ""
        is_defining = not self._claim.section and any(name in context for name in self._own_names)
        return not is_defining and bool(re.search(rf"\b{kind}", context, re.IGNORECASE))

    def _name(self, text: str, start: int) -> Reference | None:
        article = self._regex("<article> ").match(text, start)
        for place in (start, *([article.end()] if article else [])):
            for name in sorted(self._names, key=len, reverse=True):
                # Not the beginning of a longer name.
                if text.startswith(name, place) and (
                    end := self._regex(rf"(['’]s?)?(?={_BRACKET}|,? [a-z]|,? ?$)(?! <of> )").match(
                        text, place + len(name)
                    )
                ):
                    return Reference(self._names[name], start, end.end(), bool(end[1]))
        run = self._regex(_NAME).match(text, article.end() if article else start)
        if not run or not re.match(rf"{_BRACKET}|,? [a-z]|\.?$", rest := text[run.end() :]):
            return None
        name = _POSSESSIVE.sub("", run[0])
        subject = self._unlinked(name, is_first=start == 0, has_brackets=bool(re.match(_BRACKET, rest)))
        return subject and Reference(subject, start, run.end(), name != run[0])

    def _unlinked(self, name: str, *, is_first: bool, has_brackets: bool) -> Subject | None:
        claim, has = self._claim, self._properties.has
        if self.own and is_first and not claim.context and claim.kind == "prose":
            # An article opens with its subject's full name, which may share little with the title.
            is_opening = has_brackets and not claim.section and claim.subject == claim.page
            shares = {*re.findall(r"\w{3,}", name)} & {*re.findall(r"\w{3,}", self.own)}
            # A section on someone's early life often adds the middle names.
            ours, theirs = name.split(" "), subject_of(self.own).split(" ")
            is_fuller = (ours[0], ours[-1]) == (theirs[0], theirs[-1])
            if (is_opening and shares) or (is_fuller and not has("family_section", claim.section)):
                return Subject(self.own, "person")
        # A claim without a subject was typed by someone, who had no way to link the name.
        is_name = claim.subject is None and not any(has(each, name) for each in ("male", "female", "thing"))
        return Subject(name.rstrip(".")) if is_name else None
