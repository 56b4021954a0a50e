"""Trains and calibrates the stage for meaning, and adds it to an aggregation."""

import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from catboost import CatBoost
from scipy.special import logit

from crosscheck.errors import InputError
from crosscheck.inference.manifest import FileRecord
from crosscheck.results import Verdict
from crosscheck.scoring.aggregation import (
    FILE_STEMS,
    MEANING_PARTS,
    RECORD,
    MeaningPart,
    Part,
    load_aggregation,
    read_record,
)
from crosscheck.scoring.cascade import NO_MISMATCH
from crosscheck.scoring.meaning import is_settled
from crosscheck.scoring.subjects import rescaled
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE
from crosscheck_models.export.trees import export_trees
from crosscheck_models.folder import replacing
from crosscheck_models.meaning import cases as sets
from crosscheck_models.meaning.features import Case, Described, describe_case
from crosscheck_models.meaning.wikis import pairs_index
from crosscheck_models.subjects.train import MIN_STEP, pages_named
from crosscheck_models.training.datasets import FOLDS, Data, fingerprint_of
from crosscheck_models.training.fit import FINAL, PARITY_ROWS
from crosscheck_models.training.runner import Runner
from crosscheck_models.training.trees import Array, Table, grow, matrix

PAIR_SETS = ("fm2", "symmetric", "vitaminc")
LABELLED = (*PAIR_SETS, "infotabs", "fever")
# At a scale of 1: the first rows of each set of pairs, rows of FEVER and InfoTabS, and reviewed pages.
PAIRS, FEVER, INFOTABS, REVIEWED = 600, 1200, 500, 600
# Untouched sentences of the real wikitext and of the plain corpus, and those rewritten against themselves.
UNTOUCHED, UNTOUCHED_PLAIN, ALONE = 5000, 1200, 160
# Of each rate: the share that this stage may spend on untouched sentences, and the multiple that it may
# spend on labelled claims that are true. Those are written to be hard, and all have their evidence.
SHARE, TYPED_MULTIPLE = 0.2, 3
LEAST_LOGIT = 0.0
# Above any logit of the trees, so that they are left only what the rule does not spend.
BY_RULE = 8.0
# A threshold that fewer claims than this would pass is not measured, and is set this many logits beyond all.
MIN_ABOVE, BEYOND = 3, 2.0
# The everyday false alarm is rare among the rows, and only FEVER's claims meet a wiki of whole articles.
WEIGHTS = {"fever": 3.0, "untouched": 4.0, "untouched, typed": 2.0, "reviewed, sound": 2.0}


class Fitted(NamedTuple):
    """For each fold, trees that never saw it; and last, those that saw every row."""

    cases: Sequence[Case]
    trees: Sequence[Sequence[CatBoost]]
    tables: Sequence[Table]
    logits: Array


@dataclass(frozen=True)
class Training:
    """Out of fold, at the default rate: the claims and this stage's alarms, by set and by whether false."""

    claims: Counter[tuple[str, bool]]
    alarms: Counter[tuple[str, bool]]


def gather(
    runner: Runner, data: Data, linked: Path | None, scale: float
) -> tuple[list[Case], list[Described]]:
    """`runner` has the plain corpus, and `linked` is an index of real wikitext."""
    cases: list[Case] = []
    described: list[Described] = []

    def add(index: Path, more: Sequence[Case], name: str) -> list[Described]:
        found = replace(runner, index=index).map(describe_case, more, f"Reading {name}")
        cases.extend(more)
        described.extend(found)
        return found

    for name in PAIR_SETS:
        rows = [row for row in data.pairs if row.set == name]
        add(pairs_index(rows, runner.cache.parent), sets.pair_cases(rows[: round(PAIRS * scale)]), name)
    tables = sets.drawn(data.labelled_pairs("infotabs_train"), INFOTABS * scale)
    add(pairs_index(tables, runner.cache.parent), sets.pair_cases(tables), "infotabs")
    left_out = pages_named(data.measured)
    for index, count in ((linked, UNTOUCHED), (runner.index, UNTOUCHED_PLAIN)):
        if index:
            untouched = sets.untouched_cases(replace(runner, index=index), left_out, count * scale)
            found = add(index, untouched, "untouched sentences")
            add(index, sets.rewritten_cases(untouched, found, ALONE * scale / 2), "false rewrites")
    add(runner.index, sets.fever_cases(sets.drawn(data.fever, FEVER * scale)), "fever")
    add(runner.index, sets.reviewed_cases(runner, data, REVIEWED * scale), "reviewed pairs")
    return cases, described


def fit(cases: Sequence[Case], described: Sequence[Described], threads: int) -> Fitted:
    tables = _conflict_table(cases, described), _verdict_table(cases, described)
    trees = [grow(name, table, FOLDS, threads) for name, table in zip(MEANING_PARTS, tables, strict=True)]
    logits, table = np.zeros(len(tables[0].labels)), tables[0]
    for fold in set(table.folds.tolist()):
        logits[table.folds == fold] = trees[0][fold].predict(
            table.features[table.folds == fold], "RawFormulaVal"
        )
    logits[[is_settled(row) for each in described for row in each.conflicts]] = BY_RULE
    by_case = np.split(logits, np.cumsum([len(each.labels) for each in described])[:-1])
    return Fitted(cases, trees, tables, np.array([each.max(initial=NO_MISMATCH) for each in by_case]))


def train(runner: Runner, data: Data, linked: Path | None, base: Path, out: Path, scale: float) -> Training:
    """`out` gets the parts of the aggregation in `base`, and the new stage."""
    thresholds = load_aggregation(base, runner.stages.origins).record.thresholds
    with replacing(out, FILE_STEMS) as folder:
        shutil.copytree(base, folder, dirs_exist_ok=True)
        fitted = fit(*gather(runner, data, linked, scale), runner.processes)
        part = add_stage(folder, fitted, FINAL)
    least = logit(thresholds[DEFAULT_FALSE_ALARM_RATE])
    groups = [(case.set, case.label is Verdict.REFUTES) for case in fitted.cases]
    is_typed = [case.stands_in == "" or not (case.stands_in or case.claim.page) for case in fitted.cases]
    logits = np.where(
        is_typed, *(rescaled(fitted.logits.tolist(), each) for each in (part.typed_scale, part.scale))
    )
    return Training(Counter(groups), Counter(compress(groups, logits >= least)))


def add_stage(folder: Path, fitted: Fitted, fold: int) -> MeaningPart:
    """Gives the aggregation in `folder` the trees that never saw `fold`."""
    record, parts = read_record(folder), []
    for name, trees, table in zip(MEANING_PARTS, fitted.trees, fitted.tables, strict=True):
        export_trees(trees[fold], path := folder / f"{name}.onnx", table.features[:PARITY_ROWS])
        parts.append(Part(file=FileRecord.of(path), features=[*table.names]))
    seen = {fingerprint_of(c.claim.text) for c in fitted.cases if c.set in LABELLED and c.fold != fold}
    untouched = fitted.logits[[c.set == "untouched" for c in fitted.cases]]
    typed = fitted.logits[[c.set in LABELLED and c.label is Verdict.SUPPORTS for c in fitted.cases]]
    part = MeaningPart(
        conflict=parts[0],
        verdict=parts[1],
        scale=calibrate(untouched, SHARE, record.thresholds),
        typed_scale=calibrate(typed, TYPED_MULTIPLE, record.thresholds),
        trained_on=" ".join(sorted(seen)),
    )
    changed = record.model_copy(update={"meaning": part})
    (folder / RECORD).write_text(changed.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return part


def calibrate(sound: Array, share: float, thresholds: Mapping[float, float]) -> list[tuple[float, float]]:
    """For each rate, the least logit that keeps the `sound` claims within their share of it."""
    points: list[tuple[float, float]] = []
    for rate, threshold in sorted(thresholds.items(), reverse=True):
        floor = points[-1][0] + MIN_STEP if points else LEAST_LOGIT
        is_measured = share * rate * len(sound) >= MIN_ABOVE
        least = np.quantile(sound, 1 - share * rate) if is_measured else sound.max() + BEYOND
        points.append((max(float(least), floor), float(logit(threshold))))
    return points


def _conflict_table(cases: Sequence[Case], described: Sequence[Described]) -> Table:
    rows = [
        (case, *row)
        for case, each in zip(cases, described, strict=True)
        for row in zip(each.conflicts, each.labels, strict=True)
    ]
    return _table(rows)


def _verdict_table(cases: Sequence[Case], described: Sequence[Described]) -> Table:
    """Nobody said whether another article supports a sound sentence, so the reader does."""
    sound = {True: Verdict.SUPPORTS, False: Verdict.NOT_ENOUGH_INFO}
    return _table(
        [
            (case, each.verdict, list(Verdict).index(case.label or sound[each.is_supported]))
            for case, each in zip(cases, described, strict=True)
            if each.verdict
        ]
    )


def _table(rows: Sequence[tuple[Case, Mapping[str, float], int]]) -> Table:
    if not rows:
        raise InputError("No labelled claim meets a statement that refutes it. Give a larger data folder.")
    cases, features, labels = zip(*rows, strict=True)
    names = [*features[0]]
    folds, weights = np.array([c.fold for c in cases]), np.array([_weight(c) for c in cases])
    return Table(names, matrix(features, names), np.array(labels), folds, weights)


def _weight(case: Case) -> float:
    return WEIGHTS.get(case.set, 0.3 if case.stands_in else 1)
