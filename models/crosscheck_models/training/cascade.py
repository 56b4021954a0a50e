"""The screen, the inspector and the judge, run over many cases as the checker runs them over one claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from catboost import CatBoost

from crosscheck.compare.features import Features
from crosscheck.compare.mismatches import find_mismatches
from crosscheck.inference.interfaces import Reading
from crosscheck.scoring.cascade import (
    NO_MISMATCH,
    Conflict,
    inspect_sentences,
    strongest_first,
    without_synonyms,
    worth_hearing,
)
from crosscheck.scoring.readings import hear
from crosscheck.statements import Claim
from crosscheck_models.training.cases import Case
from crosscheck_models.training.growing import Array, logits, matrix
from crosscheck_models.training.linear import Linear
from crosscheck_models.training.workbench import Stages, Workbench


@dataclass(frozen=True)
class Read:
    """Mismatch number `mismatch` of case number `case`, whose sentence was read."""

    case: int
    mismatch: int
    features: Features
    reading: Reading
    states: Array


def stacked(cases: Sequence[Case]) -> Array:
    return np.concatenate([case.features for case in cases if case.names])


def screen_cases(screens: Sequence[CatBoost], cases: Sequence[Case], folds: Array) -> list[Array]:
    counts = [len(case.labels) for case in cases]
    return np.split(logits(screens, stacked(cases), np.repeat(folds, counts)), np.cumsum(counts)[:-1])


def strongest_logits(screened: Sequence[Array]) -> Array:
    return np.array([each.max(initial=NO_MISMATCH) for each in screened])


def overruled(earlier: Array, read: Sequence[Read], later: Array) -> Array:
    """Each case's logit: the strongest of a `later` stage if it got that far."""
    found, cases = earlier.copy(), np.array([each.case for each in read], dtype=int)
    found[cases] = -np.inf
    np.maximum.at(found, cases, later)
    return found


def read_cases(bench: Workbench, cases: Sequence[Case], screened: Sequence[Array], gate: float) -> list[Read]:
    chosen = np.flatnonzero(strongest_logits(screened) >= gate).tolist()
    asked = [(cases[number].claim, screened[number].tolist(), gate) for number in chosen]
    answers = bench.map(_read, asked, "Reading mismatches")
    return [replace(each, case=number) for number, own in zip(chosen, answers, strict=True) for each in own]


def _read(stages: Stages, asked: tuple[Claim, list[float], float]) -> list[Read]:
    claim, screen, gate = asked
    shortlist = stages.shortlist(claim)
    conflicts = [*map(Conflict, find_mismatches(shortlist), screen)]
    screened = without_synonyms(strongest_first(conflicts), gate, stages.source.resolve)
    return [
        Read(0, conflicts.index(each.screened), each.features, each.reading, each.states)
        for each in inspect_sentences(shortlist, stages, screened, gate)
    ]


def inspectors_input(read: Sequence[Read], names: Sequence[str]) -> Array:
    return np.hstack([matrix([each.features for each in read], names), [each.states for each in read]])


def inspect_cases(inspectors: Sequence[Linear], features: Array, folds: Array) -> Array:
    """Each row's logit from the inspector of its fold."""
    return np.choose(folds, [inspector.logits(features) for inspector in inspectors])


def hear_cases(
    bench: Workbench, cases: Sequence[Case], read: Sequence[Read], inspected: Array, gate: float
) -> list[Read]:
    """The mismatches that are worth a second reading, with its features."""
    ranked = sorted(zip(read, inspected.tolist(), strict=True), key=lambda each: (each[0].case, -each[1]))
    chosen = []
    for _, group in groupby(ranked, key=lambda each: each[0].case):
        own = list(group)
        chosen += own[: worth_hearing([logit for _, logit in own], gate)]
    asked = [(cases[each.case].claim, each.mismatch, each.reading) for each, _ in chosen]
    return [
        replace(each, features=each.features | features | {"inspector": logit})
        for (each, logit), features in zip(chosen, bench.map(_hear, asked, "Reading them again"), strict=True)
    ]


def _hear(stages: Stages, asked: tuple[Claim, int, Reading]) -> Features:
    claim, number, reading = asked
    shortlist = stages.shortlist(claim)
    return hear(shortlist, stages, stages, find_mismatches(shortlist)[number], reading)


def judge_cases(judges: Sequence[CatBoost], heard: Sequence[Read], folds: Array) -> Array:
    features = matrix([each.features for each in heard], judges[0].feature_names_)
    judged = logits(judges, features, folds[[each.case for each in heard]])
    judged += [each.features["inspector"] for each in heard]
    return judged
