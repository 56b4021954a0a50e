"""A claim against the other statements of its own article."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from threading import Lock

from cachetools import LRUCache

from crosscheck.join.differences import is_among
from crosscheck.join.edits import Found, is_worth_telling, left_behind
from crosscheck.join.joined import Joined
from crosscheck.join.mentions import Mention, mentions_in
from crosscheck.join.model import JoinModel, load_join_model
from crosscheck.language import Language
from crosscheck.results import Difference, Evidence
from crosscheck.scoring.evidence import MAX_EVIDENCE, as_evidence
from crosscheck.statements import Article, Claim, Statement

REVISIONS_KEPT = 4
MIN_WORDS_ALIKE = 0.8
_WORD = re.compile(r"\w+")


class Within:
    """Safe to share between threads. The last few revisions are kept parsed, since each has many claims."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._joined: LRUCache[Article, Joined] = LRUCache(REVISIONS_KEPT)
        self._lock = Lock()

    @cached_property
    def model(self) -> JoinModel:
        return load_join_model()

    def evidence(
        self, claim: Claim, revision: Article, false_alarm_rate: float
    ) -> list[tuple[float, Evidence]]:
        """What disagrees surely enough, with its score."""
        least = self.model.thresholds[false_alarm_rate]
        differing, left = self.scored(claim, revision)
        sure = [each for each in left if each.score >= least.left_behind]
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
        old = self._language.parse(claim.replaces or "").slots

        def is_new(mention: Mention) -> bool:
            """What stood before an edit is not that edit's doing."""
            return mention.words in claim.text and not is_among(mention.slot, old)

        # Reading every value of the article takes as long as the rest of a check.
        if not any(
            map(is_new, mentions_in(next(islice(revision.passages(), position, None)), self._language))
        ):
            return [], []
        with self._lock:
            if revision not in self._joined:
                self._joined[revision] = Joined.of(revision.passages(), self.model, self._language)
            joined = self._joined[revision]
        mentions = joined.mentions
        own = [
            n for n, each in enumerate(mentions) if each.place.passage.position == position and is_new(each)
        ]
        differing = [
            Found(score, *(mentions[n] for n in ((one, other) if one in own else (other, one))))
            for score, one, other in joined.disagreements(joined.pairs_of(own))
        ]
        left = [found for index in own for found in left_behind(joined, index, old)]
        if old:
            is_told = partial(is_worth_telling, joined, self._language)
            return [*filter(is_told, differing)], [*filter(is_told, left)]
        return differing, left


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
