"""Crosscheck's own method: statements that differ in one value or in meaning, scored by the aggregation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from crosscheck.compare.mismatches import Mismatch, find_mismatches
from crosscheck.inference.interfaces import Ranker, StateReader
from crosscheck.inference.memo import MemoizedModels
from crosscheck.language import Language
from crosscheck.methods.base import Assessment, Outcome, Resolve, Stopwatch
from crosscheck.results import Verdict
from crosscheck.scoring.aggregation import Aggregation
from crosscheck.scoring.cascade import Cascade, Scored, Stage, conflict_score, strongest_logit
from crosscheck.scoring.decision import decide
from crosscheck.scoring.evidence import as_shown, refuting_statement, worth_showing
from crosscheck.scoring.examination import Examination
from crosscheck.scoring.meaning import merged
from crosscheck.scoring.relevance import rank_evidence
from crosscheck.scoring.verdict import answer_by_words, read_shown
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
        examination = None
        if meaning := self.aggregation.meaning:
            with timed("search"):
                examination = Examination(shortlist, models, models)
            with timed("read"):
                scored = merged(scored, meaning.scored(examination))
        outcome = partial(self._outcome, shortlist, scored, examination, models, timed)
        return Assessment(conflict_score(scored), outcome)

    def _outcome(
        self,
        shortlist: Shortlist,
        scored: list[Scored],
        examination: Examination | None,
        models: MemoizedModels,
        timed: Stopwatch,
        alarm: bool,
    ) -> Outcome:
        gate, meaning = self.aggregation.record.read_gate, self.aggregation.meaning
        examination = examination if examination and examination.pairings else None
        # The stage for meaning has been through what could settle a sentence of an article.
        is_sparing = bool(meaning and shortlist.claim.page)
        # Short of an alarm, the verdict's trees have seen all that the score for meaning rests on.
        scored = [each for each in scored if alarm or each.stage is not Stage.BY_MEANING]
        with timed("rank"):
            if examination:
                ranked = [each for _, each in examination.ranked]
            else:
                ranked = rank_evidence(shortlist, models, strongest_logit(scored), sparingly=is_sparing)
        with timed("read"):
            if meaning and examination and examination.readable:
                answer = meaning.answer(examination, scored)
            else:
                wanting = (
                    ranked if not is_sparing else [e for e in ranked if not examination and e.may_support]
                )
                answer = answer_by_words(shortlist, wanting, scored, self.aggregation.verdict, models)
                # What was not worth examining is seldom about the claim's fact, so only a score may refute.
                answer = answer._replace(refuting=()) if meaning else answer
            verdict, confidence = decide(
                answer.shares, scored, self.aggregation, alarm=alarm, is_refuted=bool(answer.refuting)
            )
            decisive = None
            if verdict is Verdict.REFUTES:
                decisive = refuting_statement(answer, scored, gate, alarm=alarm)
            shown = worth_showing(verdict, scored, shortlist, ranked, gate, decisive)
            # The first is read whenever any was. Only support that no examination found may lie further down.
            is_sought = verdict is Verdict.SUPPORTS and not examination
            wanted = shown if is_sought else shown[: bool(answer.readings or decisive)]
            readings = read_shown(verdict, shortlist, wanted, answer.readings, models)
        return Outcome(
            verdict, confidence, as_shown(verdict, answer._replace(readings=readings), shown, gate)
        )
