"""From labelled and mined rows to trees. Each stage learns from the out-of-fold scores of the one before."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from catboost import CatBoost

from crosscheck.aggregation.ranking import rank_evidence
from crosscheck.aggregation.survey import survey
from crosscheck.claims import Claim
from crosscheck.conflict.features import Features
from crosscheck.inference.stages import Reading
from crosscheck.results import Verdict
from crosscheck_models.training.cascade import (
    Heard,
    hear_cases,
    judge_cases,
    screen_cases,
    stacked,
    strongest_logits,
)
from crosscheck_models.training.cases import UNKNOWN, Case, labelled_case, mined_cases
from crosscheck_models.training.datasets import FOLDS, Data, EditRow, FeverRow, fold_of
from crosscheck_models.training.growing import Array, Table, grow, matrix
from crosscheck_models.training.labelled import sound_twin, trust_in_planted
from crosscheck_models.training.mining import Draw
from crosscheck_models.training.workbench import Stages, Workbench

# The share of ordinary sentences whose suspects are read. Reading more catches no more.
HEARD_SHARE = 0.1
# Nearly half of planted labels are wrong, so a mined row counts for much less than a labelled one.
MINED_WEIGHT = 0.15
MINED_WRONG_KEPT = 0.15
# Few labelled rows are false alarms of the everyday kind, so the judge learns those from mined sentences.
MINED_JUDGED = 6000
# Enough to keep ordinary sentences from being refuted, without drowning the claims that people labelled.
EDIT_VERDICT_WEIGHT = 0.2
# The judge has about a hundred conflicts to learn from, and does better with few features.
JUDGED_ON = (
    *("screen", "relevance", "swap_gain"),
    *(f"{name}_{label}" for name in ("whole", "swapped") for label in Reading._fields),
    *("two_subjects", "one_subject", "is_figure", "is_name", "kind", "edit"),
    *("least_absence", "for_us_margin", "most_covered", "least_covered_nearby"),
)
FINAL = FOLDS  # the number of the trees that saw every row


@dataclass(frozen=True)
class Learnt:
    """For each part, its trees by fold and its table."""

    trees: dict[str, list[CatBoost]]
    tables: dict[str, Table]
    gate: float
    unrelated: float


def learn(bench: Workbench, data: Data, draws: Sequence[Draw]) -> Learnt:
    rows, folds = data.labelled, np.array([row.fold for row in data.labelled])
    twinned = [(row, sound_twin(row, data.edits)) for row in rows]
    cases = bench.map(labelled_case, twinned, "Comparing labelled claims")
    mined = [case for page in bench.map(mined_cases, draws, "Mining pages") for case in page]
    tables = {"screen": _screen_table(cases, mined, np.append(folds, _folds_of(mined)))}
    trees = {"screen": grow("screen", tables["screen"], FOLDS, bench.processes)}

    sound = [case for case in mined if case.sound][:MINED_JUDGED]
    judged, judged_folds = [*cases, *sound], np.append(folds, _folds_of(sound))
    screened = screen_cases(trees["screen"], judged, judged_folds)
    ordinary = [number for number, row in enumerate(rows) if row.kind == "ordinary"]
    gate = float(np.quantile(strongest_logits(screened)[ordinary], 1 - HEARD_SHARE))
    heard = hear_cases(bench, judged, screened, gate)
    tables["judge"] = _judge_table(judged, judged_folds, heard)
    trees["judge"] = grow("judge", tables["judge"], FOLDS, bench.processes)

    conflicts = judge_cases(trees["judge"], screened, heard, judged_folds)[: len(cases)].tolist()
    asked = [(case.claim, conflict) for case, conflict in zip(cases, conflicts, strict=True)]
    surveys = bench.map(_survey, asked, "Reading evidence")
    verdicts = np.array([*map(_verdict, rows, surveys)])
    read = np.array([each is not None for each in surveys])
    features = [each for each in surveys if each is not None]
    weights = np.array([1 if isinstance(row, FeverRow) else EDIT_VERDICT_WEIGHT for row in rows])
    names = [*features[0]]
    tables["verdict"] = Table(names, matrix(features, names), verdicts[read], folds[read], weights[read])
    trees["verdict"] = grow("verdict", tables["verdict"], FOLDS, bench.processes)
    unrelated = (np.sum(verdicts[~read] == _number(Verdict.NOT_ENOUGH_INFO)) + 1) / (np.sum(~read) + 2)
    return Learnt(trees, tables, gate, float(unrelated))


def _folds_of(mined: Sequence[Case]) -> Array:
    return np.array([fold_of(case.claim.page or "") for case in mined], dtype=int)


def _screen_table(cases: Sequence[Case], mined: Sequence[Case], folds: Array) -> Table:
    everyone = [*cases, *mined]
    names, features = next(case.names for case in everyone if case.names), stacked(everyone)
    labels = np.concatenate([case.labels for case in everyone])
    is_mined = np.arange(len(labels)) >= sum(len(case.labels) for case in cases)
    thinned = is_mined & (labels == 0)
    labels[thinned & (np.random.default_rng(0).random(len(labels)) >= MINED_WRONG_KEPT)] = UNKNOWN
    weights = np.where(is_mined, MINED_WEIGHT, 1) / np.where(thinned, MINED_WRONG_KEPT, 1)
    for row in np.flatnonzero(is_mined & (labels == 1)):
        weights[row] *= trust_in_planted(dict(zip(names, features[row], strict=True)))
    return Table(names, features, labels, np.repeat(folds, [len(case.labels) for case in everyone]), weights)


def _judge_table(cases: Sequence[Case], folds: Array, heard: Sequence[Heard]) -> Table:
    return Table(
        JUDGED_ON,
        matrix([each.features for each in heard], JUDGED_ON),
        np.array([cases[each.case].labels[each.suspect] for each in heard]),
        folds[[each.case for each in heard]],
        baseline=np.array([each.features["screen"] for each in heard]),
    )


def _survey(stages: Stages, asked: tuple[Claim, float]) -> Features | None:
    shortlist, conflict = stages.shortlist(asked[0]), asked[1]
    surveyed = survey(shortlist, rank_evidence(shortlist, stages, conflict), stages)
    return surveyed.features | {"conflict": conflict} if surveyed else None


def _verdict(row: EditRow | FeverRow, features: Features | None) -> int:
    """A sound edit's label does not say whether another article supports it, so the reader does."""
    if isinstance(row, FeverRow):
        return _number(row.label)
    supported = features is not None and features["most_supports"] > 0
    sound = Verdict.SUPPORTS if supported else Verdict.NOT_ENOUGH_INFO
    return _number(Verdict.REFUTES if row.conflict else sound)


def _number(verdict: Verdict) -> int:
    return list(Verdict).index(verdict)
