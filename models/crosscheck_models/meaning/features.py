"""What the stage is told of each case, by the checker's own examination."""

from dataclasses import replace
from typing import NamedTuple

from crosscheck.compare.features import Features
from crosscheck.inference.interfaces import likeliest
from crosscheck.inference.memo import MemoizedModels
from crosscheck.results import Verdict
from crosscheck.scoring.examination import Examination, Examined
from crosscheck.scoring.meaning_features import conflict_features, verdict_features
from crosscheck.scoring.verdict import SETTLED
from crosscheck.sources.shortlist import prerank
from crosscheck.statements import Claim
from crosscheck_models.meaning.wikis import OneSentence
from crosscheck_models.training.cases import UNKNOWN
from crosscheck_models.training.labelled import is_same_sentence
from crosscheck_models.training.runner import Stages


class Case(NamedTuple):
    """A claim of `set`. With no `label` it is sound, and whether the wiki supports it is not known.

    `evidence` settles it. With `alone` that is the whole wiki, and with `hidden` it is left out.
    `stands_in` poses the claim as in another page, or with "" as in none.
    """

    set: str
    claim: Claim
    label: Verdict | None
    fold: int
    evidence: tuple[str, ...] = ()
    alone: bool = False
    hidden: bool = False
    stands_in: str | None = None
    has_verdict: bool = True


class Described(NamedTuple):
    """A row and a label for each refuting reading; the verdict's row; and a statement that agrees."""

    conflicts: list[Features]
    labels: list[int]
    verdict: Features | None
    is_supported: bool
    agreeing: str | None


def examination_of(stages: Stages, case: Case) -> Examination:
    found = OneSentence(case.evidence[0]).candidates(case.claim) if case.alone else stages.found(case.claim)
    if case.hidden:
        shown = (each for each in found.passages if not _is_evidence(case, each.statement.text))
        found = replace(found, passages=tuple(shown))
    if case.stands_in is not None:
        found = replace(found, page=case.stands_in or None)
    models = MemoizedModels(stages.ranker, stages.reader)
    return Examination(prerank(case.claim, found, stages.source.language), models, models)


def describe_case(stages: Stages, case: Case) -> Described:
    examination = examination_of(stages, case)
    refuting = examination.disputes()
    has_verdict = case.has_verdict and bool(examination.readable)
    agreeing = (each.pairing.match.text for each in examination.first if each.reading.supports >= SETTLED)
    return Described(
        [conflict_features(examination, *each) for each in refuting],
        [_label(case, each, [other for other, _ in refuting]) for each, _ in refuting],
        verdict_features(examination) if has_verdict else None,
        has_verdict
        and any(likeliest(e.reading) is Verdict.SUPPORTS and not e.pairing.part for e in examination.every),
        next(agreeing, None),
    )


def _label(case: Case, examined: Examined, refuting: list[Examined]) -> int:
    """Another statement than the one named may refute a false claim as well, or be about something else."""
    if case.label is not Verdict.REFUTES:
        return 0
    if case.evidence:
        return 1 if _is_evidence(case, examined.pairing.match.text) else UNKNOWN
    return 1 if examined is max(refuting, key=lambda each: each.reading.refutes) else UNKNOWN


def _is_evidence(case: Case, text: str) -> bool:
    return any(is_same_sentence(text, gold) or is_same_sentence(gold, text) for gold in case.evidence)
