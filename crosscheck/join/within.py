"""A claim against the other statements of its own article."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from crosscheck.join.differences import is_among
from crosscheck.join.joined import Joined, chance
from crosscheck.join.mentions import Mention
from crosscheck.join.model import JoinModel, load_join_model
from crosscheck.join.pairs import may_state_one_fact
from crosscheck.join.sameness import is_range, precision
from crosscheck.language import Date, Language, Quantity, Slot
from crosscheck.results import Difference, Evidence
from crosscheck.scoring.evidence import MAX_EVIDENCE, as_evidence
from crosscheck.statements import Article, Claim, Statement

REVISIONS_KEPT = 4
# Of the places that still have an overwritten value, no more are scored.
MAX_LEFT_BEHIND = 40
LIKELY_SAME = 0.3
UNSEEN_DATES, LEAST_YEARS_COINCIDENCE = 5, 0.15
MIN_WORDS_ALIKE = 0.8
_WORD = re.compile(r"\w+")


class Found(NamedTuple):
    score: float
    ours: Mention
    theirs: Mention


class Within:
    """Safe to share between threads. The last few revisions are kept parsed, since each has many claims."""

    def __init__(self, language: Language, model: JoinModel | None = None) -> None:
        self._language, self._model = language, model
        self._joined: LRUCache[Article, Joined] = LRUCache(REVISIONS_KEPT)
        self._lock = Lock()

    @property
    def model(self) -> JoinModel:
        self._model = self._model or load_join_model()
        return self._model

    def evidence(
        self, claim: Claim, revision: Article, false_alarm_rate: float
    ) -> list[tuple[float, Evidence]]:
        """What disagrees surely enough, with its score."""
        least = self.model.thresholds[false_alarm_rate]
        differing, left_behind = self.scored(claim, revision)
        sure = [each for each in left_behind if each.score >= least.left_behind]
        sure += [each for each in differing if each.score >= least.differing]
        by_place: dict[int, tuple[float, Evidence]] = {}
        for score, ours, theirs in sorted(sure, key=lambda each: -each.score):
            passage = theirs.place.passage
            by_place.setdefault(
                passage.position, (score, as_evidence(passage, None, [Difference(ours.words, theirs.words)]))
            )
        return list(by_place.values())[:MAX_EVIDENCE]

    def scored(self, claim: Claim, revision: Article) -> tuple[list[Found], list[Found]]:
        """The values that differ from the claim's, and those that say what it replaces."""
        if not self._language.parse(claim.sentence).slots:
            return [], []
        revision, position = _holding(revision, claim)
        with self._lock:
            if revision not in self._joined:
                self._joined[revision] = Joined.of(revision.passages(), self.model, self._language)
            joined = self._joined[revision]
        mentions = joined.mentions
        own = [n for n, each in enumerate(mentions) if each.place.passage.position == position]
        own = [n for n in own if mentions[n].words in claim.text]
        old = self._language.parse(claim.replaces or "").slots
        # What stood before an edit is not that edit's doing.
        own = [n for n in own if not is_among(mentions[n].slot, old)]
        differing = [
            Found(score, *(mentions[n] for n in ((one, other) if one in own else (other, one))))
            for score, one, other in joined.disagreements(joined.pairs_of(own))
        ]
        left = [found for index in own for found in left_behind(joined, index, old)]
        if old:
            differing, left = (
                [each for each in some if _is_worth_telling(joined, each)] for some in (differing, left)
            )
        return differing, left


def _is_worth_telling(joined: Joined, found: Found) -> bool:
    """An edit that put a date in several places meant it. Only a date as exact is then held against it."""
    ours, theirs = found.ours, found.theirs
    if ours.measure != "date" or precision(theirs.slot) >= precision(ours.slot):
        return True
    return not any(each.place is not ours.place and each.slot.restates(ours.slot) for each in joined.mentions)


def left_behind(joined: Joined, index: int, old: tuple[Slot, ...]) -> Iterator[Found]:
    """The places that agreed with a mention before an edit changed it. `old` has its statement's values."""
    ours = joined.mentions[index]
    gone = [each for each in old if each.comparable(ours.slot) and not is_among(each, ours.place.slots)]
    if not gone:
        return
    was = min(gone, key=lambda each: abs(each.first - ours.slot.first))
    like = [n for n, each in enumerate(joined.mentions) if each.measure == ours.measure]
    holders = [n for n in like if joined.values[n].agrees(was)]
    pairs = [
        (index, other)
        for other in holders
        if may_state_one_fact(ours, joined.mentions[other]) and joined.differs((index, other), joined.values)
    ][:MAX_LEFT_BEHIND]
    sameness = [chance(logit) for logit in joined.sameness(pairs)]
    # A year may be that of half the events in an article on a war, and of just one in a bridge's.
    others = len(holders) - sum(same >= LIKELY_SAME for same in sameness)
    by_chance = max((others + 1) / (len(like) + UNSEEN_DATES), LEAST_YEARS_COINCIDENCE)
    for (_, other), same in zip(pairs, sameness, strict=True):
        theirs = joined.mentions[other]
        forms = (by_chance if _is_year(each) else coincidence(each) for each in (was, theirs.slot))
        # They did agree. That shows them to be one fact as far as it is more than a coincidence.
        yield Found(same / (same + max(forms)), ours, theirs)


def _is_year(slot: Slot) -> bool:
    return isinstance(slot.value, Date) and not slot.value.month and not is_range(slot)


def coincidence(slot: Slot) -> float:
    """About how often two facts of one article share a value of this form."""
    digits = precision(slot)
    match slot.value:
        case Date(years=years, days=days) if days:
            return 0.005 if years else 0.04
        case Date():
            return 0.08 if digits > 1 and not is_range(slot) else 0.25
        case Quantity(measure=measure, amount=amount) if not is_range(slot):
            is_small = measure == "count" and abs(amount) < 13
            return 0.4 if is_small else 0.01 if digits >= 2.8 and amount % 10 else 0.1
    return 0.4


def _holding(revision: Article, claim: Claim) -> tuple[Article, int]:
    """The revision with the claim in it, and its position. It takes the place of what it replaces."""
    statements = revision.statements
    places = [n for n, each in enumerate(statements) if each.text == claim.text]
    places = places or [n for n, each in enumerate(statements) if claim.text in each.text and not each.field]
    places = places or _worded_alike(statements, claim)
    if places:
        fits = [
            (statements[n].subject == claim.subject, statements[n].section == claim.section) for n in places
        ]
        return revision, places[fits.index(max(fits))]
    replaced = (n for n, each in enumerate(statements) if each.sentence == claim.replaces)
    position = next(replaced, len(statements))
    edited = (*statements[:position], claim, *statements[position + 1 :])
    return replace(revision, statements=edited), position


def _worded_alike(statements: Sequence[Statement], claim: Claim) -> list[int]:
    """A claim from a rendered page may be spelt otherwise than its statement, but has its figures."""
    words = set(_WORD.findall(claim.text))
    figures = set(filter(str.isdecimal, words))
    own = (set(_WORD.findall(each.text)) for each in statements)
    return [
        n
        for n, each in enumerate(own)
        if figures <= each and len(words & each) >= MIN_WORDS_ALIKE * len(words | each)
    ]
