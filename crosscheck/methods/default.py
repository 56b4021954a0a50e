"""Crosscheck's own method: statements that differ in one value, scored by the cascade."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from crosscheck.compare.mismatches import Mismatch, find_mismatches
from crosscheck.compare.rules import can_refute
from crosscheck.inference.interfaces import Ranker, StateReader, likeliest
from crosscheck.inference.memo import MemoizedModels
from crosscheck.language import Language
from crosscheck.methods.base import Assessment, Outcome, Resolve, Stopwatch
from crosscheck.results import Verdict
from crosscheck.scoring.aggregation import Aggregation
from crosscheck.scoring.cascade import Cascade, Scored, conflict_score, strongest_logit
from crosscheck.scoring.decision import decide
from crosscheck.scoring.evidence import as_shown, refuting_statement, worth_showing
from crosscheck.scoring.relevance import rank_evidence
from crosscheck.scoring.verdict import read_best, read_shown
from crosscheck.sources.base import Candidates
from crosscheck.sources.shortlist import Shortlist, prerank
from crosscheck.statements import Claim


def run_cascade(
    cascade: Cascade,
    shortlist: Shortlist,
    mismatches: Sequence[Mismatch],
    resolve: Resolve,
    models: MemoizedModels,
) -> list[Scored]:
    screened = cascade.screened(mismatches)
    names = cascade.disputed_names(screened)
    return cascade.scored(shortlist, screened, resolve(names) if names else {}, models, models)


@dataclass(frozen=True)
class DefaultMethod:
    ranker: Ranker
    reader: StateReader
    aggregation: Aggregation
    language: Language

    @property
    def alarm_kinds(self) -> Sequence[str]:
        return self.aggregation.record.kinds

    def alarm_threshold(self, false_alarm_rate: float) -> float:
        return self.aggregation.record.thresholds[false_alarm_rate]

    def assess(self, claim: Claim, candidates: Candidates, resolve: Resolve, timed: Stopwatch) -> Assessment:
        models = MemoizedModels(self.ranker, self.reader)
        with timed("search"):
            shortlist = prerank(claim, candidates, self.language)
        with timed("read"):
            scored = run_cascade(
                self.aggregation.cascade, shortlist, find_mismatches(shortlist), resolve, models
            )
        return Assessment(conflict_score(scored), partial(self._outcome, shortlist, scored, models, timed))

    def _outcome(
        self,
        shortlist: Shortlist,
        scored: list[Scored],
        models: MemoizedModels,
        timed: Stopwatch,
        alarm: bool,
    ) -> Outcome:
        gate = self.aggregation.record.read_gate
        with timed("rank"):
            ranked = rank_evidence(shortlist, models, strongest_logit(scored))
        with timed("read"):
            best = read_best(shortlist, ranked, models)
            readings = {each.mismatch.match: each.reading for each in scored if each.reading}
            readings |= best.by_match if best else {}
            refuting = [
                m for m, r in readings.items() if likeliest(r) is Verdict.REFUTES and can_refute(shortlist, m)
            ]
            verdict, confidence = decide(
                best, scored, self.aggregation, alarm=alarm, is_refuted=bool(refuting)
            )
            decisive = None
            if verdict is Verdict.REFUTES:
                decisive = refuting_statement(scored, refuting, readings, gate, alarm=alarm)
            shown = worth_showing(verdict, scored, shortlist, ranked, gate, decisive)
            # The first is read whenever any was. Only support may lie further down.
            wanted = shown if verdict is Verdict.SUPPORTS else shown[: bool(readings or decisive)]
            readings = read_shown(verdict, shortlist, wanted, readings, models)
        return Outcome(verdict, confidence, as_shown(verdict, scored, shown, readings, gate))
