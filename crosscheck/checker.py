"""The way a claim travels."""

import math
from dataclasses import dataclass
from typing import Any

from crosscheck.inference.interfaces import Reader
from crosscheck.methods.stages import Judge, Selector, Stopwatch
from crosscheck.results import Result
from crosscheck.sources.base import Source
from crosscheck.statements import Claim
from crosscheck.wikitext import page_claims


@dataclass(frozen=True)
class Checker:
    """A method is a choice of source, selector and judge. Safe to share between threads."""

    source: Source
    selector: Selector[Any]
    judge: Judge[Any]
    false_alarm_rate: float

    def check(self, claim: Claim | str) -> Result:
        claim = Claim(claim) if isinstance(claim, str) else claim
        timed = Stopwatch()
        return self._rule(claim, self._select(claim, timed), timed)

    def alarm(self, claim: Claim) -> Result | None:
        """Private. What `check` gives, if that is an alarm. Other claims are spared a verdict's work."""
        timed = Stopwatch()
        selected = self._select(claim, timed)
        if not self.judge.may_alarm(selected, self.source, self._threshold_for(claim)):
            return None
        result = self._rule(claim, selected, timed)
        return result if result.alarm else None

    @property
    def reader(self) -> Reader:
        return self.judge.reader

    def claims(self, title: str) -> list[Claim]:
        """Every claim of an article in the evidence source."""
        article = self.source.article(title)
        return list(page_claims(article.statements, article.title))

    def alarm_threshold(self, false_alarm_rate: float) -> float:
        """The least `conflict_score` that raises an alarm at one of the offered rates."""
        return self.judge.alarm_threshold(false_alarm_rate)

    def _select(self, claim: Claim, timed: Stopwatch) -> Any:
        with timed("search"):
            candidates = self.source.candidates(claim)
        return self.selector.select(claim, candidates, timed)

    def _rule(self, claim: Claim, selected: Any, timed: Stopwatch) -> Result:
        ruling = self.judge.rule(selected, self.source, self._threshold_for(claim), timed)
        return Result(claim.text, *ruling, timed.seconds)

    def _threshold_for(self, claim: Claim) -> float:
        is_measured = claim.kind in self.judge.alarm_kinds
        return self.alarm_threshold(self.false_alarm_rate) if is_measured else math.inf
