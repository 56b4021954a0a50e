"""The stage that needs no paired values: what an examination says of a conflict, and of the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.compare.contrasts import Contrast, Kind
from crosscheck.compare.mismatches import Mismatch
from crosscheck.compare.rules import can_refute
from crosscheck.inference.runtime import softmax
from crosscheck.scoring.cascade import NO_MISMATCH, Scored, Stage, conflict_score, strongest_logit
from crosscheck.scoring.examination import Examination, Examined, Repaired
from crosscheck.scoring.meaning_features import conflict_features, verdict_features
from crosscheck.scoring.subjects import rescaled
from crosscheck.scoring.trees import Scorer
from crosscheck.scoring.verdict import Answer

# The reader leans to "not enough info", so the trees may refute on a statement to which it gives this much.
LEANS = 0.1


@dataclass(frozen=True)
class MeaningScorer:
    """`scale` pairs some logits of `conflict` with those of the cascade that are as rare in sound claims.

    `typed_scale` does so for claims that stand in no article, which meet no sister article of their own.
    """

    conflict: Scorer
    verdict: Scorer
    scale: Sequence[tuple[float, float]]
    typed_scale: Sequence[tuple[float, float]]

    def scored(self, examination: Examination) -> list[Scored]:
        """The strongest first."""
        found = [(each, each.repaired) for each in examination.first if each.repaired]
        rows = [conflict_features(examination, *each) for each in found]
        scale = self.scale if examination.shortlist.claim.page else self.typed_scale
        logits = rescaled(self.conflict.logits(rows)[:, 0].tolist(), scale) if rows else []
        scored = (_as_scored(*each, logit) for each, logit in zip(found, logits, strict=True))
        return sorted(scored, key=lambda each: -each.logit)

    def answer(self, examination: Examination, scored: Sequence[Scored]) -> Answer:
        shortlist, together = examination.shortlist, examination.together
        supports, refutes, neither = softmax(self.verdict.logits([verdict_features(examination)])[0]).tolist()
        if not together and all(each.pairing.part for each in examination.every):
            supports, neither = 0, neither + supports
        # Of two parts that were read against one statement, the one that differs is shown.
        every = sorted(examination.every, key=lambda each: -each.reading.refutes)
        examined = {each.pairing.match: each for each in reversed(every)}
        repairs = [_as_scored(each, each.repaired, NO_MISMATCH) for each in every if each.repaired]
        refuting = [e.pairing.match for e in every if e.reading.refutes >= LEANS and not e.is_misread]
        if together and together.refutes >= LEANS and not every[0].is_misread:
            refuting = refuting or [every[0].pairing.match]
        leading = scored[: conflict_score(scored) >= 0.5]
        others = (e for e in scored if e.mismatch.match not in examined or e.mismatch.features["is_figure"])
        return Answer(
            [supports, refutes, neither],
            {each.mismatch.match: each.reading for each in scored if each.reading}
            | {match: each.reading for match, each in examined.items()},
            [match for match in refuting if can_refute(shortlist, match)],
            [*leading, *repairs, *others],
            {match: each.pairing.part for match, each in examined.items() if each.pairing.part},
        )


def merged(cascade: Sequence[Scored], by_meaning: Sequence[Scored]) -> list[Scored]:
    """The stronger of the two leads."""
    leads = strongest_logit(by_meaning) > strongest_logit(cascade)
    return [*by_meaning, *cascade] if leads else [*cascade, *by_meaning]


def _as_scored(examined: Examined, repaired: Repaired, logit: float) -> Scored:
    repair = repaired.repair
    contrast = Contrast(repair.kind, repair.ours, repair.theirs, 0)
    features = {"is_figure": float(repair.kind in (Kind.DATE, Kind.QUANTITY))}
    mismatch = Mismatch(examined.pairing.match, contrast, repaired.difference, features)
    return Scored(mismatch, logit, Stage.BY_MEANING, reading=examined.reading)
