"""Crosscheck's own method: mismatches that differ in one value, screened, inspected and judged."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.checker import Checker
from crosscheck.inference.interfaces import InspectingReader, Ranker
from crosscheck.inference.memo import Remembering
from crosscheck.language import Language
from crosscheck.methods.stages import Ruling, Stopwatch
from crosscheck.scoring.aggregation import Aggregation
from crosscheck.scoring.cascade import conflict_score, find_conflicts, strongest
from crosscheck.scoring.decision import decide
from crosscheck.scoring.evidence import show_evidence
from crosscheck.scoring.relevance import rank_evidence
from crosscheck.scoring.verdict import survey
from crosscheck.sources.base import Candidates, Source
from crosscheck.sources.shortlist import Shortlist, prerank
from crosscheck.statements import Claim


def default_checker(
    source: Source,
    ranker: Ranker,
    reader: InspectingReader,
    aggregation: Aggregation,
    false_alarm_rate: float,
) -> Checker:
    return Checker(
        source, Preranker(source.language), ConflictJudge(ranker, reader, aggregation), false_alarm_rate
    )


@dataclass(frozen=True)
class Preranker:
    language: Language

    def select(self, claim: Claim, candidates: Candidates, timed: Stopwatch) -> Shortlist:
        with timed("search"):
            return prerank(claim, candidates, self.language)


@dataclass(frozen=True)
class ConflictJudge:
    ranker: Ranker
    reader: InspectingReader
    aggregation: Aggregation

    @property
    def alarm_kinds(self) -> Sequence[str]:
        return self.aggregation.record.kinds

    def alarm_threshold(self, false_alarm_rate: float) -> float:
        return self.aggregation.record.thresholds[false_alarm_rate]

    def may_alarm(self, shortlist: Shortlist, source: Source, threshold: float) -> bool:
        models = Remembering(self.ranker, self.reader)
        conflicts = find_conflicts(shortlist, source, models, models, self.aggregation)
        return conflict_score(conflicts) >= threshold

    def rule(self, shortlist: Shortlist, source: Source, threshold: float, timed: Stopwatch) -> Ruling:
        models = Remembering(self.ranker, self.reader)
        with timed("read"):
            conflicts = find_conflicts(shortlist, source, models, models, self.aggregation)
        with timed("rank"):
            ranked = rank_evidence(shortlist, models, strongest(conflicts))
        with timed("read"):
            surveyed = survey(shortlist, ranked, models)
            decision = decide(surveyed, conflicts, threshold, self.aggregation)
            gate = self.aggregation.record.gate
            evidence = show_evidence(decision, conflicts, shortlist, ranked, surveyed, models, gate)
        return Ruling(*decision, evidence)
