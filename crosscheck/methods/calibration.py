"""From the three verdicts' probabilities to a result. The papers raise no alarms, so that part is ours."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from crosscheck.inference.interfaces import Reading, likeliest
from crosscheck.methods.base import Assessment, Outcome
from crosscheck.results import Verdict
from crosscheck.scoring.evidence import as_evidence
from crosscheck.statements import Passage

log = logging.getLogger(__name__)


class Calibration(BaseModel, frozen=True):
    """Thresholds from `sentences` sound sentences, checked with `flags`. Too few leave a rate out."""

    flags: str
    sentences: int
    thresholds: dict[float, float]

    def under(self, flags: str) -> "Calibration":
        """Other settings find other evidence, for which nothing was measured."""
        if flags == self.flags:
            return self
        log.warning("No alarm will be raised: its thresholds were measured with %s.", self.flags)
        return Calibration(flags=flags, sentences=0, thresholds={})


@dataclass(frozen=True)
class Calibrated:
    """The part of a method that knows its thresholds."""

    calibration: Calibration

    @property
    def alarm_kinds(self) -> Sequence[str]:
        return ("prose",)

    def alarm_threshold(self, false_alarm_rate: float) -> float:
        return self.calibration.thresholds.get(false_alarm_rate, math.inf)


def assessment(overall: Reading, shown: Sequence[tuple[Passage, Reading | None]]) -> Assessment:
    """The conflict score is the probability of REFUTES. The first sentence that bears a verdict out leads.

    No threshold is under one half, so an alarm has that verdict already.
    """
    verdict = likeliest(overall)
    evidence = [as_evidence(passage, reading) for passage, reading in shown]
    if verdict is not Verdict.NOT_ENOUGH_INFO:
        evidence.insert(0, evidence.pop(next((n for n, e in enumerate(evidence) if e.label is verdict), 0)))
    return Assessment(overall.refutes, lambda _alarm: Outcome(verdict, max(overall), tuple(evidence)))


NOTHING_FOUND = assessment(Reading(0.0, 0.0, 1.0), ())
