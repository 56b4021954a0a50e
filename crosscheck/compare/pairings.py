"""The statements that may say what a claim says, however they word it, each ready to be read against it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import NamedTuple

from crosscheck.compare.facts import closeness
from crosscheck.compare.features import ABSENT
from crosscheck.compare.rules import MIN_SUBJECT_SHARE
from crosscheck.language import Name, Slot
from crosscheck.sources.shortlist import Match, Shortlist
from crosscheck.titles import subject_of

MAX_PAIRINGS, MAX_PAIRINGS_IF_TYPED = 10, 18
# In rare words: how much of a claim a statement may lack. One date or amount may differ at no cost.
MAX_MISSING, MAX_MISSING_IF_CLOSE, MAX_MISSING_IN_SUBJECT = 1.6, 3.0, 5.0
# The share of the claim that it must have: to be read in any case; with a tie; with a tie and a figure that
# could be a slip for the claim's; and if the claim stands in no article, so that someone waits for it.
NEARLY_ALL, MIN_COVERAGE, MIN_COVERAGE_IF_CLOSE, MIN_COVERAGE_IF_TYPED = 0.75, 0.6, 0.3, 0.2
MIN_CLOSENESS, MIN_CLOSENESS_OF_A_SLIP = 0.4, 0.25
MIN_PART_COVERAGE, MIN_PART_WEIGHT = 0.7, 1.5
# Words that begin with the same letters, this many, may be akin: "trams" and "tramway".
ROOT = 4
# In words. A shorter sentence is read whole.
MIN_LONG = 10
# The sentence before is read too if it has this much, in rare words, that the statement lacks.
MIN_IN_CONTEXT = 0.7


class Tie(NamedTuple):
    """What says that a claim and a statement have one subject. The first is the surest."""

    in_subject: bool
    same_subject: bool
    we_name_them: bool
    they_name_us: bool


@dataclass(frozen=True, slots=True)
class Pairing:
    """`hypothesis` is the claim, or its `part`, as the reader gets it.

    `closeness` says how well one of the claim's dates and amounts could be a slip for one of the statement's.
    """

    match: Match
    tie: Tie
    hypothesis: str
    part: str | None
    has_context: bool
    coverage: float
    missing: float
    closeness: float
    shares_figure: bool

    @property
    def sentence(self) -> str:
        """The reader cannot convert, so an equal value is given to it in the claim's own words."""
        match, language = self.match, self.match.language
        resolved = language.with_subject(match.text, match.subject, match.passage.context)
        return language.parse(resolved).worded_as(language.parse(self.hypothesis))

    @property
    def before(self) -> str:
        match = self.match
        return f"{match.subject}: {match.passage.context} " if self.has_context else f"{match.subject}: "

    @property
    def premise(self) -> str:
        return self.before + self.sentence


def pair_up(shortlist: Shortlist) -> list[Pairing]:
    """The likeliest first. Most ordinary sentences have none."""
    if shortlist.claim.field:  # its wording is made up, and its value is compared by subject
        return []
    found = _Pairer(shortlist)
    matches = (*shortlist.farther, *shortlist.related, *shortlist.likeliest, *shortlist.closest)
    pairings = [each for match in {m.text: m for m in matches}.values() for each in found.pairings(match)]
    missing = {(e.match.passage.statement.text, e.part): e.missing for e in pairings if e.closeness == ABSENT}
    # Where the sentence before says as much alone, with no other figure, that one bears on the claim.
    own = [
        each
        for each in pairings
        if not each.has_context
        or each.closeness >= MIN_CLOSENESS
        or missing.get((each.match.passage.context, each.part), inf) > each.missing
    ]
    most = MAX_PAIRINGS if shortlist.claim.page else MAX_PAIRINGS_IF_TYPED
    return sorted(own, key=lambda each: -each.coverage - each.match.promise)[:most]


def unnamed(shortlist: Shortlist, pairing: Pairing) -> int:
    """0 if either side has all of the other's title. Two regiments' titles may differ in one number."""

    def words(text: str) -> set[str]:
        """The letter of "S-class" is a stop word, but tells it from "T-class"."""
        return {each.key for each in shortlist.language.split_words(text) if each.stem or each.text.isupper()}

    ours, theirs = (words(subject_of(title)) for title in (shortlist.subject or "", pairing.match.subject))
    return min(len(ours - words(pairing.premise)), len(theirs - ours - words(pairing.hypothesis)))


def cover_together(shortlist: Shortlist, pairings: Iterable[Pairing]) -> bool:
    """Could these statements, read as one, support the whole claim?"""
    stems = shortlist.language.stems
    lacking = stems(shortlist.hypothesis()).difference(*(stems(each.premise) for each in pairings))
    return shortlist.language.total_weight(lacking) <= MAX_MISSING


def is_nearly_stated(pairing: Pairing) -> bool:
    """Has the statement nearly all of the claim, with its figure or one that it could be a slip for?"""
    has_figure = pairing.shares_figure or pairing.closeness >= MIN_CLOSENESS_OF_A_SLIP
    return has_figure and pairing.missing <= MAX_MISSING


def may_be_sisters(shortlist: Shortlist, pairing: Pairing) -> bool:
    """Two articles, each on a subject that the other side does not name."""
    return bool(shortlist.claim.page and not pairing.tie.in_subject and unnamed(shortlist, pairing))


def may_alarm(shortlist: Shortlist, pairing: Pairing) -> bool:
    """The rest are read only for a verdict, which spares the bot most of the reading."""
    if not shortlist.claim.page or pairing.tie.in_subject or pairing.coverage >= NEARLY_ALL:
        return True
    return _may_have_slip(pairing) and not unnamed(shortlist, pairing)


class _Pairer:
    def __init__(self, shortlist: Shortlist) -> None:
        self._shortlist, self._language = shortlist, (language := shortlist.language)
        claim = shortlist.claim
        self._name = subject_of(shortlist.subject or "")
        self._subject = language.stems(self._name)
        self._whole = self._named(claim.sentence)
        parsed = language.parse(self._whole)
        opening = (s for s in parsed.slots[:1] if isinstance(s.value, Name) and s.first <= 1)
        self._opening = language.stems(next(map(parsed.quote, opening), ""))
        clauses = language.clauses(claim.sentence) if len(parsed.words) >= MIN_LONG else ()
        self._parts = {each.text: self._named(each.sentence) for each in clauses}

    def pairings(self, match: Match) -> Iterator[Pairing]:
        tie = self._tie(match)
        whole = self._pairing(match, tie, self._whole, None)
        parts = [self._pairing(match, tie, sentence, text) for text, sentence in self._parts.items()]
        covered = [each for each in parts if self._covers_part(each)]
        if self._covers_whole(whole) and len(covered) in (0, len(parts)):
            yield whole
        else:
            yield from covered

    def _covers_whole(self, pairing: Pairing) -> bool:
        coverage, missing = pairing.coverage, pairing.missing
        if coverage >= NEARLY_ALL:
            return True
        if pairing.tie.in_subject:
            return missing <= MAX_MISSING_IN_SUBJECT
        if not self._shortlist.claim.page:
            return missing <= MAX_MISSING_IN_SUBJECT and coverage >= MIN_COVERAGE_IF_TYPED
        is_covered = missing <= MAX_MISSING and coverage >= MIN_COVERAGE
        return any(pairing.tie) and (is_covered or _may_have_slip(pairing))

    def _covers_part(self, pairing: Pairing) -> bool:
        own = self._language.stems(pairing.part) - self._subject
        is_covered = pairing.missing <= MAX_MISSING and pairing.coverage >= MIN_PART_COVERAGE
        is_telling = self._language.total_weight(own) >= MIN_PART_WEIGHT
        return any(pairing.tie) and is_telling and (is_covered or _may_have_slip(pairing))

    def _pairing(self, match: Match, tie: Tie, hypothesis: str, part: str | None) -> Pairing:
        language, passage = self._language, match.passage
        wanted, claim = language.stems(hypothesis), language.parse(hypothesis)
        known = language.stems(match.text) | language.stems(match.subject)
        in_context = (wanted | self._subject) & language.stems(passage.context) - known
        has_context = (
            passage.statement.kind == "prose" and language.total_weight(in_context) >= MIN_IN_CONTEXT
        )
        lacking, nearest = wanted - known - (in_context if has_context else frozenset()), ABSENT
        roots = _roots(known)
        lacking = frozenset(stem for stem in lacking if stem[:ROOT] not in roots)
        figures = [slot for slot in claim.slots if not isinstance(slot.value, Name)]
        agreed: set[Slot] = set()
        if figures and self._may_cover(
            tie, wanted, lacking.difference(*map(language.stems, map(claim.quote, figures)))
        ):
            theirs = language.parse(match.resolved).slots
            pairs = [(one, other) for one in figures for other in theirs if one.comparable(other)]
            agreed = {one for one, other in pairs if one.agrees(other)}
            differing = ((closeness(one, other), one) for one, other in pairs if one not in agreed)
            nearest, slip = max(differing, key=itemgetter(0), default=(ABSENT, None))
            lacking = lacking.difference(*(language.stems(claim.quote(s)) for s in (*agreed, slip) if s))
        missing = language.total_weight(lacking)
        coverage = 1 - missing / (language.total_weight(wanted) or 1)
        return Pairing(match, tie, hypothesis, part, has_context, coverage, missing, nearest, bool(agreed))

    def _may_cover(self, tie: Tie, wanted: frozenset[str], lacking: frozenset[str]) -> bool:
        """Reading a statement's values is the slow part, and in vain if too much is missing."""
        missing, weight = map(self._language.total_weight, (lacking, wanted))
        is_lenient = tie.in_subject or not self._shortlist.claim.page
        return is_lenient or missing <= max(MAX_MISSING_IF_CLOSE * any(tie), (1 - NEARLY_ALL) * weight)

    def _tie(self, match: Match) -> Tie:
        language, relation, passage = self._language, match.relation, match.passage
        theirs = language.stems(subject_of(match.subject))
        is_same = match.subject == self._shortlist.subject or bool(relation and relation.same_subject)
        is_named = (match.named and match.subject == passage.title) or bool(
            relation and (relation.we_link_subject or relation.we_name_subject)
        )
        # "Voss" in a claim that stands in no article is the "Ada R. Voss" of a title.
        is_typed = not self._shortlist.claim.page
        opens_with = bool(self._opening) and (
            self._opening == theirs or (is_typed and self._opening < theirs)
        )
        around = language.stems(match.text) | language.stems(passage.context)
        return Tie(
            in_subject=opens_with or (is_typed and (is_named or is_same)),
            same_subject=is_same,
            we_name_them=is_named
            or bool(theirs & language.stems(self._whole) if is_typed else theirs < self._subject),
            they_name_us=bool(relation and relation.they_link_subject)
            or any(
                language.share(name, around | theirs) >= MIN_SUBJECT_SHARE
                for name in (self._subject, self._opening)
            ),
        )

    def _named(self, sentence: str) -> str:
        """In the Corrin Ironworks' article, "the ironworks" is the Corrin Ironworks."""
        language, claim = self._language, self._shortlist.claim
        sentence = language.with_subject(sentence, claim.subject or claim.page, claim.context)
        words = language.split_words(sentence, 2)
        if len(words) < 2 or not claim.page or self._subject <= language.stems(sentence):
            return sentence
        first, noun = words
        is_short_form = not first.stem and noun.text.islower() and noun.stem in self._subject
        return sentence[: noun.start] + self._name + sentence[noun.end :] if is_short_form else sentence


def _may_have_slip(pairing: Pairing) -> bool:
    # Where each side names the other's subject, even a value that is far off may be of the same fact.
    is_mutual = pairing.tie.we_name_them and pairing.tie.they_name_us
    is_close = pairing.closeness >= (0 if is_mutual else MIN_CLOSENESS_OF_A_SLIP)
    return is_close and pairing.missing <= MAX_MISSING_IF_CLOSE and pairing.coverage >= MIN_COVERAGE_IF_CLOSE


@lru_cache(maxsize=512)
def _roots(stems: frozenset[str]) -> frozenset[str]:
    return frozenset(stem[:ROOT] for stem in stems if len(stem) >= ROOT and stem.isalpha())
