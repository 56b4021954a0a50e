"""The verdict, from the readings and the conflict score."""

from collections.abc import Sequence
from typing import NamedTuple

from crosscheck.results import Verdict
from crosscheck.scoring.aggregation import Aggregation
from crosscheck.scoring.cascade import Scored, conflict_score
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE


class Decision(NamedTuple):
    verdict: Verdict
    confidence: float


def decide(
    shares: Sequence[float] | None,
    scored: Sequence[Scored],
    aggregation: Aggregation,
    *,
    alarm: bool,
    is_refuted: bool,
) -> Decision:
    """An alarm overrules the verdict's trees, which may refute only what `is_refuted` by a statement."""
    shares = shares or [0, 0, aggregation.record.unrelated]
    doubt = _doubt(conflict_score(scored), min(aggregation.record.thresholds[DEFAULT_FALSE_ALARM_RATE], 0.5))
    odds = {verdict: share * (1 - doubt) for verdict, share in zip(Verdict, shares, strict=True)}
    if not (is_refuted or alarm or doubt >= 0.5):
        odds[Verdict.NOT_ENOUGH_INFO] += odds[Verdict.REFUTES]
        odds[Verdict.REFUTES] = 0
    odds[Verdict.REFUTES] += doubt
    verdict = Verdict.REFUTES if alarm else max(odds, key=odds.__getitem__)
    return Decision(verdict, odds[verdict])


def _doubt(score: float, even_at: float) -> float:
    """The score as a chance that is even at `even_at`, and falls away quickly below it.

    The verdict's trees read only the ranker's choice, which may lack the sentence that conflicts.
    """
    pro, con = (score * (1 - even_at)) ** 2, (even_at * (1 - score)) ** 2
    return pro / (pro + con) if pro else 0.0
