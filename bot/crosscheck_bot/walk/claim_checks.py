"""An edit's claims against other pages and their own. With an index, that needs no wiki and no database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from crosscheck.checker import Checker
from crosscheck.errors import InputError
from crosscheck.results import Evidence
from crosscheck.statements import Article, Claim
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Revision
from crosscheck.wikitext import read_sentences

# At the default 0.5%, English Wikipedia's talk pages would get hundreds of false alarms a day.
TALK_FALSE_ALARM_RATE = 0.001


class Alarm(NamedTuple):
    evidence: Evidence
    score: float
    is_strong: bool


class Alarms(NamedTuple):
    elsewhere: Alarm | None
    within: Alarm | None


class Job(NamedTuple):
    """`url` is the revision's, and `namespaces` are the wiki's."""

    revision: Revision
    url: str
    namespaces: Mapping[str, int]
    claims: Sequence[Claim]

    @classmethod
    def of(cls, wiki: Wiki, revision: Revision, claims: Iterable[Claim]) -> "Job":
        return cls(revision, wiki.revision_url(revision.id), wiki.site.namespaces, tuple(claims))


class ClaimChecks:
    def __init__(self, checker: Checker) -> None:
        self._checker, self._strict = checker, replace(checker, false_alarm_rate=TALK_FALSE_ALARM_RATE)

    def each(self, job: Job) -> Iterator[Alarms]:
        """A claim is checked only when its turn comes."""
        whole = self._as_article(job)
        for claim in job.claims:
            yield Alarms(self._elsewhere(claim), self._within(claim, whole) if whole else None)

    def all(self, job: Job) -> list[Alarms]:
        return list(self.each(job))

    def _elsewhere(self, claim: Claim) -> Alarm | None:
        if not (result := self._checker.alarm(claim)):
            return None
        is_strong = result.conflict_score >= self._checker.alarm_threshold(TALK_FALSE_ALARM_RATE)
        return Alarm(result.evidence[0], result.conflict_score, is_strong)

    def _within(self, claim: Claim, whole: Article) -> Alarm | None:
        if not (scored := self._checker.scored_within(claim, whole)):
            return None
        strong = self._strict.scored_within(claim, whole)
        score, evidence = (strong or scored)[0]
        return Alarm(evidence, score, bool(strong))

    def _as_article(self, job: Job) -> Article | None:
        """None if a part that the edit left alone is past the limits on wikitext."""
        revision, dialect = job.revision, self._checker.dialect.with_namespaces(job.namespaces)
        try:
            statements = read_sentences(revision.text or "", revision.title, dialect)
        except InputError:
            return None
        return Article(revision.title, revision.id, job.url, tuple(statements))
