"""Trains and calibrates the last stage, and adds it to an aggregation."""

import shutil
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from pathlib import Path

import numpy as np
from catboost import CatBoost
from scipy.special import logit

from crosscheck.compare.properties import Properties
from crosscheck.errors import InputError
from crosscheck.inference.manifest import FileRecord
from crosscheck.rows import read_rows
from crosscheck.scoring.aggregation import (
    FILE_STEMS,
    PROPERTIES,
    RECORD,
    SUBJECT_TREES,
    SubjectsPart,
    load_aggregation,
)
from crosscheck.scoring.cascade import NO_MISMATCH
from crosscheck.scoring.subjects import rescaled
from crosscheck.settings import DEFAULT_FALSE_ALARM_RATE
from crosscheck_models.export.trees import export_trees
from crosscheck_models.folder import replacing
from crosscheck_models.subjects.features import Described, Earlier, describe
from crosscheck_models.subjects.repeats import agreeing, differing, fields, learn_properties, mentions
from crosscheck_models.subjects.rows import PageDraw, Row, choose, page_rows
from crosscheck_models.training.calibration import MIN_CLAIMS_A_KIND
from crosscheck_models.training.datasets import FOLDS, fold_of
from crosscheck_models.training.fit import FINAL, PARITY_ROWS
from crosscheck_models.training.runner import Runner
from crosscheck_models.training.sound_rows import page_group
from crosscheck_models.training.trees import Array, Table, grow

# One page in ten is never used, so that there are always new ones to measure on.
GROUPS, HELD_OUT = 10, 9
# At a scale of 1: the most rows of one pairing of kinds and values, and the untouched statements.
AGREEING, DISPUTED, UNTOUCHED = 70, 45, 24_000
# Each threshold aims at this share of its rate. An alarm on a real disagreement counts too.
MARGIN = 0.75
# However rare it is, a lower logit is no conflict; and two thresholds are never one.
LEAST_LOGIT, MIN_STEP = -2.0, 0.05
WEIGHTS = {"wrong": 1.0, "right": 1.0, "disputed": 1.0, "untouched": 1.0}


@dataclass(frozen=True)
class Training:
    """Out of fold, at the default rate: the rows and the alarms, by their part and their claim's kind."""

    rows: Counter[tuple[str, str]]
    alarms: Counter[tuple[str, str]]


def is_held_out(title: str) -> bool:
    return page_group(title, GROUPS) == HELD_OUT


def pages_named(files: Iterable[Path]) -> set[str]:
    """Each row's `page`, and each `title` in its `evidence` or `sides`."""
    rows = [fields for path in files for _, fields in read_rows(path)]
    sides = (side for row in rows for side in (*row.get("evidence", ()), *row.get("sides", ())))
    return {row["page"] for row in rows if "page" in row} | {
        side["title"] for side in sides if "title" in side
    }


def draw_rows(runner: Runner, left_out: Collection[str], scale: float) -> tuple[Properties, list[Row]]:
    source = runner.stages.source
    titles = set(source.titles())
    pages = sorted(title for title in titles if title not in left_out and not is_held_out(title))
    found = [*chain.from_iterable(runner.map(mentions, pages, "Finding values"))]
    properties = learn_properties(found)
    same = choose(
        chain(agreeing(found, titles, properties, source.language), fields(found)),
        round(AGREEING * scale) or 1,
    )
    disputed = choose(differing(found, titles, properties), round(DISPUTED * scale) or 1)
    rate = UNTOUCHED * scale / max(1, source.size() * len(pages) / len(titles))
    draws = [PageDraw(title, same.get(title, ()), disputed.get(title, ()), rate) for title in pages]
    return properties, [*chain.from_iterable(runner.map(page_rows, draws, "Drawing rows"))]


def train(runner: Runner, base: Path, out: Path, left_out: Collection[str], scale: float) -> Training:
    """`out` gets the parts of the aggregation in `base`, and the new stage."""
    record = load_aggregation(base, runner.stages.origins).record
    with replacing(out, FILE_STEMS) as folder:
        for path in base.glob("*.onnx"):
            shutil.copyfile(path, folder / path.name)
        properties, rows = draw_rows(runner, left_out, scale)
        properties.write(folder / PROPERTIES)
        checksums = (
            *(part.file.sha256 for part in record.parts.values()),
            FileRecord.of(folder / PROPERTIES).sha256,
        )
        earlier = Earlier(base, folder / PROPERTIES, checksums)
        described = runner.map(describe, [(row, earlier) for row in rows], "Comparing them")
        table = as_table(rows, described)
        models = grow("subjects", table, FOLDS, runner.processes)
        export_trees(models[FINAL], folder / SUBJECT_TREES, table.features[:PARITY_ROWS])

        own, otherwise = (
            strongest_unseen(models, table, described),
            np.array([each.otherwise for each in described]),
        )
        untouched = np.array([row.part == "untouched" for row in rows])
        scale_points = calibrate(own[untouched], otherwise[untouched], record.thresholds)
        alarms = np.maximum(rescaled(own.tolist(), scale_points), otherwise) >= logit(
            record.thresholds[DEFAULT_FALSE_ALARM_RATE]
        )
        groups = [(row.part, row.claim.kind) for row in rows]
        training = Training(Counter(groups), Counter(compress(groups, alarms)))
        part = SubjectsPart(
            file=FileRecord.of(folder / SUBJECT_TREES),
            features=[*table.names],
            properties=FileRecord.of(folder / PROPERTIES),
            scale=scale_points,
        )
        measured = {
            kind
            for (name, kind), count in training.rows.items()
            if name == "untouched" and count >= MIN_CLAIMS_A_KIND
        }
        changed = record.model_copy(update={"subjects": part, "kinds": sorted({*record.kinds, *measured})})
        (folder / RECORD).write_text(changed.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return training


def as_table(rows: Sequence[Row], described: Sequence[Described]) -> Table:
    compared, counts = [each for each in described if each.names], [len(each.labels) for each in described]
    if not compared:
        raise InputError("The index has no links or fields to learn from. Give one of real wikitext.")
    features, labels = (
        np.concatenate([e.features for e in compared]),
        np.concatenate([e.labels for e in compared]),
    )
    folds = np.repeat([fold_of(row.origin) for row in rows], counts)
    return Table(
        compared[0].names, features, labels, folds, np.repeat([WEIGHTS[row.part] for row in rows], counts)
    )


def strongest_unseen(models: Sequence[CatBoost], table: Table, described: Sequence[Described]) -> Array:
    """For each row, its strongest logit from the trees that never saw its page."""
    logits = np.zeros(len(table.labels))
    for fold in set(table.folds.tolist()):
        logits[table.folds == fold] = models[fold].predict(
            table.features[table.folds == fold], "RawFormulaVal"
        )
    by_row = np.split(logits, np.cumsum([len(each.labels) for each in described])[:-1])
    return np.array([each.max(initial=NO_MISMATCH) for each in by_row])


def calibrate(own: Array, otherwise: Array, thresholds: Mapping[float, float]) -> list[tuple[float, float]]:
    """For each rate, the logit of the new trees that spends what the earlier stages leave of it."""
    points: list[tuple[float, float]] = []
    for rate, threshold in sorted(thresholds.items(), reverse=True):
        quiet, allowed = otherwise < logit(threshold), MARGIN * rate * len(own)
        left = max(allowed - np.sum(~quiet), allowed / 3)
        least = float(np.quantile(own[quiet], 1 - left / quiet.sum()))
        points.append(
            (max(least, points[-1][0] + MIN_STEP if points else LEAST_LOGIT), float(logit(threshold)))
        )
    return points
