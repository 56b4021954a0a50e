"""The stage that needs no paired values: what an examination says of a conflict, and of the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.compare.contrasts import Contrast, Kind
from crosscheck.compare.facts import closeness
from crosscheck.compare.features import Features
from crosscheck.compare.mismatches import Mismatch
from crosscheck.compare.pairings import MIN_CLOSENESS, may_be_sisters
from crosscheck.compare.rules import can_refute
from crosscheck.inference.interfaces import likeliest
from crosscheck.inference.runtime import softmax
from crosscheck.results import Verdict
from crosscheck.scoring.cascade import CERTAIN, NO_MISMATCH, Scored, Stage, conflict_score, strongest_logit
from crosscheck.scoring.examination import Examination, Examined, Repaired
from crosscheck.scoring.meaning_features import conflict_features, verdict_features
from crosscheck.scoring.subjects import rescaled
from crosscheck.scoring.trees import Scorer
from crosscheck.scoring.verdict import SETTLED, Answer
from crosscheck.sources.shortlist import Shortlist

# The reader leans to "not enough info", so the trees may refute on a statement to which it gives this much.
LEANS = 0.1
SURE, SURER = 2.0, 3.0  # the reader's log odds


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
        found = examination.disputes()
        rows = [conflict_features(examination, *each) for each in found]
        scale = self.scale if examination.shortlist.claim.page else self.typed_scale
        logits = rescaled(self.conflict.logits(rows)[:, 0].tolist(), scale) if rows else []
        logits = [
            max(own, CERTAIN) if is_settled(row) else own for own, row in zip(logits, rows, strict=True)
        ]
        scored = (_as_scored(*each, logit) for each, logit in zip(found, logits, strict=True))
        return sorted(scored, key=lambda each: -each.logit)

    def answer(self, examination: Examination, scored: Sequence[Scored]) -> Answer:
        shortlist, together = examination.shortlist, examination.together
        supports, refutes, neither = softmax(self.verdict.logits([verdict_features(examination)])[0]).tolist()
        if not _may_support(examination):
            supports, neither = 0, neither + supports
        # Of two parts that were read against one statement, the one that differs is shown.
        every = sorted(examination.every, key=lambda each: -each.reading.refutes)
        examined = {each.pairing.match: each for each in reversed(every)}
        repairs = [_as_scored(each, each.repaired, NO_MISMATCH) for each in every if each.repaired]
        suspects = [each for each in every if each.reading.refutes >= LEANS]
        suspects = suspects or every[: bool(together and together.refutes >= LEANS)]
        leading = scored[: conflict_score(scored) >= 0.5]
        others = (e for e in scored if e.mismatch.match not in examined or e.mismatch.features["is_figure"])
        return Answer(
            [supports, refutes, neither],
            {each.mismatch.match: each.reading for each in scored if each.reading}
            | {match: each.reading for match, each in examined.items()},
            [each.pairing.match for each in suspects if _may_refute(shortlist, each)],
            [*leading, *repairs, *others],
            {match: each.pairing.part for match, each in examined.items() if each.pairing.part},
        )


def is_settled(features: Features) -> bool:
    """Two names in each other's roles, or one figure for a named subject, that alone make the reader refute.

    Such pairs in unlike words are too rare among the rows for the trees to learn.
    """
    agrees = features["repaired_supports"] >= SURE
    # A claim that says more than the statement is not supported, but no longer refuted either.
    is_mutual = (
        features["we_name_them"] and features["they_name_us"] and features["repaired_refutes"] <= -SURER
    )
    is_figure = (features["is_date"] or features["is_quantity"]) and features["closeness"] >= MIN_CLOSENESS
    is_doubtful = any(
        features[name] for name in ("least_unnamed", "held_there", "another_time", "lacks_year")
    )
    # A part may have lost the words that tell its event from another, so there a mutual naming is too little.
    is_same = agrees or (is_mutual and not features["is_part"])
    is_slip = is_figure and is_same and not is_doubtful
    return features["whole_refutes"] >= SURE and bool(is_slip or (features["is_roles"] and agrees))


def merged(cascade: Sequence[Scored], by_meaning: Sequence[Scored]) -> list[Scored]:
    """The stronger of the two leads."""
    leads = strongest_logit(by_meaning) > strongest_logit(cascade)
    return [*by_meaning, *cascade] if leads else [*cascade, *by_meaning]


def _may_refute(shortlist: Shortlist, examined: Examined) -> bool:
    """Nearly all that an article says of its own subject is sound, so it takes a repair that works."""
    pairing, repaired = examined.pairing, examined.repaired
    if examined.is_misread or may_be_sisters(shortlist, pairing) or not can_refute(shortlist, pairing.match):
        return False
    if not shortlist.claim.page or (pairing.tie.in_subject and not pairing.tie.same_subject):
        return True
    # The reader sets a town against the country that it lies in, so names are left to the cascade.
    if not repaired or repaired.repair.kind is Kind.NAME or examined.reading.refutes < SETTLED:
        return False
    is_close = closeness(repaired.repair.ours, repaired.repair.theirs) >= MIN_CLOSENESS
    return likeliest(repaired.reading) is Verdict.SUPPORTS or (is_close and repaired.reading.refutes < LEANS)


def _may_support(examination: Examination) -> bool:
    """Agreement with some parts of a claim is not enough."""
    whole = [each.reading.supports for each in examination.every if not each.pairing.part]
    together = examination.together.supports if examination.together else 0
    has_parts = len(whole) < len(examination.every)
    return max([*whole, together]) >= SETTLED or not has_parts


def _as_scored(examined: Examined, repaired: Repaired, logit: float) -> Scored:
    repair = repaired.repair
    contrast = Contrast(repair.kind, repair.ours, repair.theirs, 0)
    features = {"is_figure": float(repair.kind in (Kind.DATE, Kind.QUANTITY))}
    mismatch = Mismatch(examined.pairing.match, contrast, repaired.difference, features)
    return Scored(mismatch, logit, Stage.BY_MEANING, reading=examined.reading)
