"""The verdict and the alarm."""

from collections.abc import Sequence
from typing import NamedTuple

from crosscheck.inference.runtime import softmax
from crosscheck.results import Verdict
from crosscheck.scoring.aggregation import Aggregation
from crosscheck.scoring.cascade import Conflict, conflict_score, strongest
from crosscheck.scoring.verdict import Survey
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE


class Decision(NamedTuple):
    verdict: Verdict
    confidence: float
    conflict_score: float
    alarm: bool


def decide(
    survey: Survey | None, conflicts: Sequence[Conflict], threshold: float, aggregation: Aggregation
) -> Decision:
    """An alarm is a score that reaches `threshold`, and overrules the verdict's trees."""
    if survey:
        features = survey.features | {"conflict": strongest(conflicts)}
        shares = softmax(aggregation.verdict.logits([features])[0]).tolist()
    else:
        shares = [0, 0, aggregation.record.unrelated]
    score = conflict_score(conflicts)
    doubt = _doubt(score, min(aggregation.record.thresholds[DEFAULT_FALSE_ALARM_RATE], 0.5))
    odds = {verdict: share * (1 - doubt) for verdict, share in zip(Verdict, shares, strict=True)}
    odds[Verdict.REFUTES] += doubt
    alarm = score >= threshold
    verdict = Verdict.REFUTES if alarm else max(odds, key=odds.__getitem__)
    return Decision(verdict, odds[verdict], score, alarm)


def _doubt(score: float, even_at: float) -> float:
    """The score as a chance that is even at `even_at`, and falls away quickly below it.

    The verdict's trees read only the ranker's choice, which may lack the sentence that conflicts.
    """
    pro, con = (score * (1 - even_at)) ** 2, (even_at * (1 - score)) ** 2
    return pro / (pro + con) if pro else 0.0
