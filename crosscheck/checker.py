"""The stages of a check, in order."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from crosscheck.inference.interfaces import Reader
from crosscheck.join import Within
from crosscheck.methods.base import Method, Outcome, Stopwatch
from crosscheck.results import Evidence, Result, Verdict
from crosscheck.scoring.evidence import MAX_EVIDENCE
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE, FALSE_ALARM_RATES
from crosscheck.sources.base import Candidates, Source
from crosscheck.sources.named_article import named_article
from crosscheck.sources.own_page import other_articles
from crosscheck.statements import Article, Claim
from crosscheck.wikidata.source import Disagreement, Wikidata
from crosscheck.wikitext import Dialect, clean_pasted, page_claims, worded
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA


@dataclass(frozen=True)
class Checker:
    """Safe to share between threads."""

    source: Source
    method: Method
    false_alarm_rate: float = DEFAULT_FALSE_ALARM_RATE
    dialect: Dialect = ENGLISH_WIKIPEDIA
    wikidata: Wikidata | None = None

    def check(self, claim: Claim | str, revision: Article | None = None) -> Result:
        """With the `revision` of the claim's own page, the result has `within`."""
        if isinstance(claim, str):
            claim = Claim(clean_pasted(Claim(claim).text, self.dialect))
        _, result = self._run(claim, revision)
        return result()

    def alarm(self, claim: Claim, revision: Article | None = None) -> Result | None:
        """Private. What `check` gives, if it has an alarm or `within`. Others are spared a verdict's work."""
        disagrees, result = self._run(claim, revision)
        return result() if disagrees else None

    def within(self, claim: Claim, revision: Article) -> tuple[Evidence, ...]:
        """Private. The statements of the claim's own page that disagree with it. It needs no source."""
        return tuple(evidence for _, evidence in self.scored_within(claim, revision))

    def scored_within(self, claim: Claim, revision: Article) -> list[tuple[float, Evidence]]:
        """Private. The same, each with its score."""
        return self._within.evidence(worded(claim, self.dialect), revision, self.false_alarm_rate)

    def prefetch(self, claims: Sequence[Claim]) -> None:
        """Private. Saves requests to a live wiki and to Wikidata, for claims that are checked next."""
        self.source.prefetch(worded(claim, self.dialect) for claim in claims)
        if self.wikidata:
            self.wikidata.prefetch(claims)

    @cached_property
    def _within(self) -> Within:
        return Within(self.dialect.language)

    def _run(self, claim: Claim, revision: Article | None) -> tuple[bool, Callable[[], Result]]:
        within = self.within(claim, revision) if revision else None
        given, claim, timed = claim, worded(claim, self.dialect), Stopwatch()
        with timed("search"):
            candidates, notices = other_articles(self.source, claim)
            disagreements = self._against_wikidata(given, candidates, revision)
        score, outcome = self.method.assess(claim, candidates, self.source.resolve, timed)
        is_alarm = by_articles = score >= self._threshold_for(claim)
        if disagreements:
            # Rules give no score, so they get that of the strictest rate at which they should alarm.
            rate = min(FALSE_ALARM_RATES) if disagreements[0].is_strong else DEFAULT_FALSE_ALARM_RATE
            score, is_alarm = (
                max(score, self.alarm_threshold(rate)),
                is_alarm or rate <= self.false_alarm_rate,
            )

        def result() -> Result:
            verdict, confidence, evidence = _with_wikidata(
                outcome(by_articles), disagreements, score, by_articles
            )
            return Result(
                claim.text,
                verdict,
                confidence,
                score,
                is_alarm,
                evidence,
                timed.seconds,
                candidates.page,
                notices,
                within,
            )

        return is_alarm or bool(within), result

    def _against_wikidata(
        self, claim: Claim, found: Candidates, revision: Article | None
    ) -> list[Disagreement]:
        def upcoming() -> Iterator[Claim]:
            if revision:
                yield from page_claims(revision.statements, revision.title, self.dialect.language)

        own = {claim.page: found.page} if claim.page and found.page else {}
        return self.wikidata.disagreements(claim, {**found.named, **own}, upcoming()) if self.wikidata else []

    @property
    def reader(self) -> Reader:
        return self.method.reader

    def claims(self, title: str) -> list[Claim]:
        """Every claim of an article in the evidence source."""
        article = named_article(self.source, title)
        return list(page_claims(article.statements, article.title, self.dialect.language))

    def alarm_threshold(self, false_alarm_rate: float) -> float:
        """The least `conflict_score` that raises an alarm at one of the offered rates."""
        return self.method.alarm_threshold(false_alarm_rate)

    def _threshold_for(self, claim: Claim) -> float:
        is_measured = claim.kind in self.method.alarm_kinds
        return self.alarm_threshold(self.false_alarm_rate) if is_measured else math.inf


def _with_wikidata(
    outcome: Outcome, found: Sequence[Disagreement], score: float, by_articles: bool
) -> Outcome:
    """An article that raises an alarm by itself stays first."""
    if not found:
        return outcome
    first, rest = outcome.evidence[:by_articles], outcome.evidence[by_articles:]
    evidence = (*first, *(each.evidence for each in found), *rest)[:MAX_EVIDENCE]
    confidence = outcome.confidence if outcome.verdict is Verdict.REFUTES else 0.5
    return Outcome(Verdict.REFUTES, max(confidence, score), evidence)
