"""From labelled and mined rows to models. Each stage learns from the out-of-fold scores of the one before."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from catboost import CatBoost

from crosscheck.scoring.cascade import NO_MISMATCH
from crosscheck_models.training import cascade
from crosscheck_models.training.cases import UNKNOWN, Case, labelled_case, sound_case
from crosscheck_models.training.datasets import FOLDS, Data, fold_of
from crosscheck_models.training.growing import JUDGED_ON, Array, Table, grow, matrix
from crosscheck_models.training.labelled import sound_twin
from crosscheck_models.training.linear import Linear, fit
from crosscheck_models.training.mining import Draw, sound_edits
from crosscheck_models.training.reviewed import reviewed_cases, reviews_by_page
from crosscheck_models.training.verdicts import verdict_table
from crosscheck_models.training.workbench import Workbench

# The shares of ordinary sentences that have a mismatch read, and that have one read again.
READ_SHARE, HEARD_SHARE = 0.18, 0.03
# Reviewed pairs are all close, so the everyday false alarm is rare among the rows and must weigh more.
EVERYDAY_WEIGHT = 3
# About half of real wrong edits overwrite the right words, and fewer of the reviewed ones do.
OVERWRITING_WEIGHT = 2.5
# The inspector needs many close pairs that are sound, to learn what the states mean. The judge needs fewer.
JUDGES_CLOSE_WEIGHT = 0.3
FINAL = FOLDS  # the number of the models that saw every row


@dataclass(frozen=True)
class Learnt:
    """For each part, its models by fold and its table."""

    trees: dict[str, list[CatBoost]]
    inspectors: list[Linear]
    tables: dict[str, Table]
    gate: float
    hearing_gate: float
    unrelated: float


@dataclass(frozen=True)
class _Lessons:
    """The labelled cases come first, and are the only ones to be scored."""

    cases: Sequence[Case]
    folds: Array
    weights: Array
    is_close_and_sound: Array

    def table(self, read: Sequence[cascade.Read], names: Sequence[str], features: Array) -> Table:
        own = [each.case for each in read]
        labels = np.array([self.cases[each.case].labels[each.mismatch] for each in read])
        return Table(names, features, labels, self.folds[own], self.weights[own])


def learn(bench: Workbench, data: Data, draws: Sequence[Draw]) -> Learnt:
    lessons, rows = _lessons(bench, data, draws), data.labelled
    cases, folds = lessons.cases, lessons.folds
    ordinary = [number for number, row in enumerate(rows) if row.kind == "ordinary"]

    tables = {"screen": _screen_table(lessons)}
    trees = {"screen": grow("screen", tables["screen"], FOLDS, bench.processes)}
    screened = cascade.screen_cases(trees["screen"], cases, folds)
    for case, logits in zip(cases[len(rows) :], screened[len(rows) :], strict=True):
        logits[case.labels == UNKNOWN] = NO_MISMATCH  # reading it would teach nothing
    scores = cascade.strongest_logits(screened)
    gate = float(np.quantile(scores[ordinary], 1 - READ_SHARE))

    read = cascade.read_cases(bench, cases, screened, gate)
    names = [*read[0].features]
    tables["inspector"] = table = lessons.table(read, names, cascade.inspectors_input(read, names))
    inspectors = fit(table, FOLDS)
    inspected = cascade.inspect_cases(inspectors, table.features, table.folds)
    scores = cascade.overruled(scores, read, inspected)
    hearing_gate = float(np.quantile(scores[ordinary], 1 - HEARD_SHARE))

    heard = cascade.hear_cases(bench, cases, read, inspected, hearing_gate)
    table = lessons.table(heard, JUDGED_ON, matrix([each.features for each in heard], JUDGED_ON))
    lightened = np.where(lessons.is_close_and_sound[[each.case for each in heard]], JUDGES_CLOSE_WEIGHT, 1)
    baseline = table.features[:, JUDGED_ON.index("inspector")]
    tables["judge"] = replace(table, weights=table.weights * lightened, baseline=baseline)
    trees["judge"] = grow("judge", tables["judge"], FOLDS, bench.processes)
    scores = cascade.overruled(scores, heard, cascade.judge_cases(trees["judge"], heard, folds))

    tables["verdict"], unrelated = verdict_table(bench, rows, scores[: len(rows)].tolist())
    trees["verdict"] = grow("verdict", tables["verdict"], FOLDS, bench.processes)
    return Learnt(trees, inspectors, tables, gate, hearing_gate, unrelated)


def _lessons(bench: Workbench, data: Data, draws: Sequence[Draw]) -> _Lessons:
    twinned = [(row, sound_twin(row, data.edits)) for row in data.labelled]
    labelled = bench.map(labelled_case, twinned, "Comparing labelled claims")
    reviews = reviews_by_page(set(bench.stages.source.titles()), data)
    reviewed = [*chain.from_iterable(bench.map(reviewed_cases, reviews, "Comparing reviewed pairs"))]
    drawn = chain.from_iterable(bench.map(sound_edits, draws, "Drawing sound sentences"))
    everyday = bench.map(sound_case, [*drawn], "Comparing them")
    folds = [row.fold for row in data.labelled] + [
        fold_of(c.claim.page or "") for c in (*reviewed, *everyday)
    ]
    weights = [OVERWRITING_WEIGHT if c.claim.replaces and not c.sound else 1 for c in reviewed]
    return _Lessons(
        [*labelled, *reviewed, *everyday],
        np.array(folds),
        np.array([1] * len(labelled) + weights + [EVERYDAY_WEIGHT] * len(everyday)),
        np.array([False] * len(labelled) + [case.sound for case in reviewed] + [False] * len(everyday)),
    )


def _screen_table(lessons: _Lessons) -> Table:
    cases, counts = lessons.cases, [len(case.labels) for case in lessons.cases]
    names, labels = (
        next(case.names for case in cases if case.names),
        np.concatenate([c.labels for c in cases]),
    )
    return Table(
        names, cascade.stacked(cases), labels, np.repeat(lessons.folds, counts), np.ones(len(labels))
    )
