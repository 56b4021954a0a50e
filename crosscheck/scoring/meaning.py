"""The stage that needs no paired values: what an examination says of a conflict, and of the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.compare.contrasts import Contrast, Kind
from crosscheck.compare.mismatches import Mismatch
from crosscheck.scoring.cascade import NO_MISMATCH, Scored, Stage, strongest_logit
from crosscheck.scoring.examination import Examination, Examined, Repaired
from crosscheck.scoring.meaning_features import conflict_features
from crosscheck.scoring.subjects import rescaled
from crosscheck.scoring.trees import Scorer


@dataclass(frozen=True)
class MeaningScorer:
    """`scale` pairs some logits of `conflict` with those of the cascade that are as rare in sound claims."""

    conflict: Scorer
    verdict: Scorer
    scale: Sequence[tuple[float, float]]

    def scored(self, examination: Examination) -> list[Scored]:
        """The strongest first."""
        found = [(each, each.repaired) for each in examination.first if each.repaired]
        rows = [conflict_features(examination, *each) for each in found]
        logits = rescaled(self.conflict.logits(rows)[:, 0].tolist(), self.scale) if rows else []
        scored = (_as_scored(*each, logit) for each, logit in zip(found, logits, strict=True))
        return sorted(scored, key=lambda each: -each.logit)


def merged(cascade: Sequence[Scored], by_meaning: Sequence[Scored]) -> list[Scored]:
    """The stronger of the two leads."""
    leads = strongest_logit(by_meaning) > strongest_logit(cascade)
    return [*by_meaning, *cascade] if leads else [*cascade, *by_meaning]


def repairs_of(examination: Examination) -> list[Scored]:
    """The words behind each refuting reading, to be marked. They have no score."""
    return [_as_scored(each, each.repaired, NO_MISMATCH) for each in examination.every if each.repaired]


def _as_scored(examined: Examined, repaired: Repaired, logit: float) -> Scored:
    repair = repaired.repair
    contrast = Contrast(repair.kind, repair.ours, repair.theirs, 0)
    features = {"is_figure": float(repair.kind in (Kind.DATE, Kind.QUANTITY))}
    mismatch = Mismatch(examined.pairing.match, contrast, repaired.difference, features)
    return Scored(mismatch, logit, Stage.BY_MEANING, reading=examined.reading)
