"""From labelled and mined rows to models. Each stage learns from the out-of-fold scores of the one before."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from crosscheck.errors import InputError
from crosscheck.scoring.cascade import Stage
from crosscheck_models.export.trees import export_linear, export_trees
from crosscheck_models.training import linear, scores
from crosscheck_models.training.cases import UNKNOWN, Case, labelled_case, sound_case
from crosscheck_models.training.datasets import FOLDS, Data, fold_of
from crosscheck_models.training.labelled import sound_twin
from crosscheck_models.training.reviewed import reviewed_cases, reviews_by_page
from crosscheck_models.training.runner import Runner
from crosscheck_models.training.scores import CascadeFiles, Job, PartFile
from crosscheck_models.training.sound_rows import Draw, sound_edits
from crosscheck_models.training.trees import SWAP_FEATURES, Array, Table, grow, matrix
from crosscheck_models.training.verdicts import verdict_table

# The shares of ordinary sentences that have a mismatch read, and that have one read again.
READ_SHARE, SWAPPED_SHARE = 0.18, 0.03
# Reviewed pairs are all close, so the everyday false alarm is rare among the rows and must weigh more.
EVERYDAY_WEIGHT = 3
# About half of real wrong edits overwrite the right words, and fewer of the reviewed ones do.
OVERWRITING_WEIGHT = 2.5
# It takes many close pairs that are sound to learn what the reader's states mean. The swap needs fewer.
SWAPS_CLOSE_WEIGHT = 0.3
PARITY_ROWS = 2000
FINAL = FOLDS  # the number of the models that saw every row


@dataclass(frozen=True)
class Fitted:
    """For each fold, models that never saw it; and last, those that saw every row."""

    cascades: list[CascadeFiles]
    verdicts: list[PartFile]
    unrelated: float


@dataclass(frozen=True)
class _Examples:
    """The first `labelled` cases are the data folder's rows, and the only ones that are scored whole."""

    cases: Sequence[Case]
    labelled: int
    folds: Array
    weights: Array
    is_close_and_sound: Array

    def jobs(self, cascades: Sequence[CascadeFiles], numbers: Iterable[int]) -> list[Job]:
        """Each case with the models that never saw it. A mismatch with no label would teach nothing."""

        def job(number: int) -> Job:
            case = self.cases[number]
            known = tuple(np.flatnonzero(case.labels != UNKNOWN).tolist())
            return Job(case.claim, cascades[self.folds[number]], None if number < self.labelled else known)

        return [*map(job, numbers)]

    def table(self, runner: Runner, cascades: Sequence[CascadeFiles], stage: Stage) -> Table:
        """What the part for `stage` is told of the mismatches that reach it."""
        found = scores.run(
            runner, self.jobs(cascades, range(len(self.cases))), f"Scoring up to {stage.name.lower()}"
        )
        reached = [(number, each) for number, own in enumerate(found) for each in own if each.stage is stage]
        if not reached:
            raise InputError("No labelled row has a mismatch worth reading. Give a larger data folder.")
        own, rows = [number for number, _ in reached], [each.features for _, each in reached]
        labels = np.array([self.cases[number].labels[each.number] for number, each in reached])
        if stage is Stage.READ:
            features = np.hstack([matrix(rows, [*rows[0]]), np.array([each.states for _, each in reached])])
            return Table([*rows[0]], features, labels, self.folds[own], self.weights[own])
        weights = self.weights[own] * np.where(self.is_close_and_sound[own], SWAPS_CLOSE_WEIGHT, 1)
        baseline = np.array([row["reading"] for row in rows])
        return Table(SWAP_FEATURES, matrix(rows, SWAP_FEATURES), labels, self.folds[own], weights, baseline)

    def screen_table(self) -> Table:
        cases, counts = [case for case in self.cases if case.names], [len(case.labels) for case in self.cases]
        features, labels = (
            np.concatenate([c.features for c in cases]),
            np.concatenate([c.labels for c in cases]),
        )
        return Table(cases[0].names, features, labels, np.repeat(self.folds, counts), np.ones(len(labels)))


def fit(runner: Runner, data: Data, draws: Sequence[Draw], scratch: Path) -> Fitted:
    """The models' files are written to `scratch`."""
    examples, rows = _examples(runner, data, draws), data.labelled
    ordinary = [number for number, row in enumerate(rows) if row.kind == "ordinary"]

    def gate(cascades: Sequence[CascadeFiles], share: float) -> float:
        found = scores.run(runner, examples.jobs(cascades, ordinary), "Setting a gate")
        return float(np.quantile(scores.strongest(found), 1 - share))

    def trees(part: str, table: Table) -> Iterator[PartFile]:
        for fold, model in enumerate(grow(part, table, FOLDS, runner.processes)):
            export_trees(model, path := scratch / f"{part}-{fold}.onnx", table.features[:PARITY_ROWS])
            yield PartFile.of(path, table.names)

    def regressions(table: Table) -> Iterator[PartFile]:
        for fold, model in enumerate(linear.fit(table, FOLDS)):
            export_linear(model.weights, model.bias, path := scratch / f"reading-{fold}.onnx")
            yield PartFile.of(path, table.names)

    cascades = [*map(CascadeFiles, trees("screen", examples.screen_table()))]
    read_gate = gate(cascades, READ_SHARE)
    cascades = [replace(each, read_gate=read_gate) for each in cascades]

    parts = regressions(examples.table(runner, cascades, Stage.READ))
    cascades = [replace(each, reading=part) for each, part in zip(cascades, parts, strict=True)]
    swap_gate = gate(cascades, SWAPPED_SHARE)
    cascades = [replace(each, swap_gate=swap_gate) for each in cascades]

    parts = trees("swap", examples.table(runner, cascades, Stage.SWAPPED))
    cascades = [replace(each, swap=part) for each, part in zip(cascades, parts, strict=True)]

    found = scores.run(runner, examples.jobs(cascades, range(len(rows))), "Scoring the labelled rows")
    table, unrelated = verdict_table(runner, rows, scores.strongest(found))
    return Fitted(cascades, [*trees("verdict", table)], unrelated)


def _examples(runner: Runner, data: Data, draws: Sequence[Draw]) -> _Examples:
    twinned = [(row, sound_twin(row, data.edits)) for row in data.labelled]
    labelled = runner.map(labelled_case, twinned, "Comparing labelled claims")
    reviews = reviews_by_page(set(runner.stages.source.titles()), data)
    reviewed = [*chain.from_iterable(runner.map(reviewed_cases, reviews, "Comparing reviewed pairs"))]
    drawn = chain.from_iterable(runner.map(sound_edits, draws, "Drawing sound sentences"))
    everyday = runner.map(sound_case, [*drawn], "Comparing them")
    folds = [row.fold for row in data.labelled] + [
        fold_of(c.claim.page or "") for c in (*reviewed, *everyday)
    ]
    weights = [OVERWRITING_WEIGHT if c.claim.replaces and not c.sound else 1 for c in reviewed]
    return _Examples(
        [*labelled, *reviewed, *everyday],
        len(labelled),
        np.array(folds),
        np.array([1] * len(labelled) + weights + [EVERYDAY_WEIGHT] * len(everyday)),
        np.array([False] * len(labelled) + [case.sound for case in reviewed] + [False] * len(everyday)),
    )
