"""Crosscheck's own method: suspects that differ in one value, screened, inspected and judged."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.aggregation.bundle import Aggregation
from crosscheck.aggregation.decision import decide
from crosscheck.aggregation.judging import conflict_score, find_conflicts, strongest
from crosscheck.aggregation.ranking import rank_evidence
from crosscheck.aggregation.showing import show_evidence
from crosscheck.aggregation.survey import survey
from crosscheck.checker import Checker
from crosscheck.claims import Claim
from crosscheck.inference.remembering import Remembering
from crosscheck.inference.stages import InspectingReader, Ranker
from crosscheck.methods.stages import Ruling, Stopwatch
from crosscheck.sources.base import Candidates, Source
from crosscheck.sources.prerank import Shortlist, prerank


def default_checker(
    source: Source,
    ranker: Ranker,
    reader: InspectingReader,
    aggregation: Aggregation,
    false_alarm_rate: float,
) -> Checker:
    return Checker(source, Preranker(), ConflictJudge(ranker, reader, aggregation), false_alarm_rate)


class Preranker:
    def select(self, claim: Claim, candidates: Candidates, timed: Stopwatch) -> Shortlist:
        with timed("search"):
            return prerank(claim, candidates)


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
