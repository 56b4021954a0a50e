"""Trains and calibrates the trees of a join. The trees and the thresholds each have pages of their own."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from crosscheck.errors import InputError
from crosscheck.join.joined import Joined
from crosscheck.join.model import PARTS, RECORD, JoinModel, Record, Thresholds, shipped_properties
from crosscheck.scoring.trees import Trees
from crosscheck.settings import FALSE_ALARM_RATES
from crosscheck.sources.local import LocalIndex
from crosscheck_models.export.trees import export_linear, export_trees
from crosscheck_models.folder import replacing
from crosscheck_models.join.labels import labelled_rows, read_labels, regression
from crosscheck_models.join.rows import Row, difference_rows, sameness_rows, sound_scores
from crosscheck_models.subjects.train import is_held_out
from crosscheck_models.training.fit import PARITY_ROWS
from crosscheck_models.training.runner import Track
from crosscheck_models.training.scores import Untrained
from crosscheck_models.training.trees import Table, grow, matrix

# At a scale of 1: the articles for sameness, for differences and for the thresholds.
ARTICLES = (1900, 1900, 500)
# These alarms come on top of those from other articles, so they get only this share of each rate.
MARGIN = 0.14
# However rare it is, a lower score is no disagreement.
LEAST = Thresholds(differing=0.15, left_behind=0.5, listed=0.02)

RowsOf = Callable[[Joined, Random], Iterator[Row]]


def train(
    source: LocalIndex, out: Path, left_out: Collection[str], scale: float, threads: int, track: Track
) -> Record:
    def is_used(title: str) -> bool:
        return title not in left_out and not is_held_out(title)

    def learnt(part: str, own: Sequence[str], rows_of: RowsOf) -> Trees:
        subjects = map(source.passages_about, track(own, f"Pairing values for {part}"))
        used = ((each for each in passages if is_used(each.title)) for passages in subjects)
        table = _table((Joined.of(each, model, source.language) for each in used), rows_of)
        path, features[part] = folder / f"{part}.onnx", [*table.names]
        if part == "realness":
            export_linear(*regression(table), path)
        else:
            export_trees(grow(part, table, 0, threads)[0], path, table.features[:PARITY_ROWS])
        return Trees(path, table.names)

    titles, labels = list(filter(is_used, source.titles())), read_labels()
    first, second, calibrating = _parted(titles, scale)
    labelled = sorted(labels.subjects.intersection(titles))
    features: dict[str, list[str]] = {}
    model = JoinModel(Untrained(), Untrained(), Untrained(), shipped_properties(), {})
    with replacing(out, (*PARTS, Path(RECORD).stem)) as folder:
        model = replace(model, sameness=learnt("sameness", first, sameness_rows))
        model = replace(model, difference=learnt("difference", second, difference_rows))
        model = replace(model, realness=learnt("realness", labelled, partial(labelled_rows, labels)))
        thresholds = _calibrated(source, track(calibrating, "Calibrating"), model)
        record = Record(features=features, thresholds=thresholds)
        (folder / RECORD).write_text(record.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return record


def _parted(titles: Sequence[str], scale: float) -> Iterator[Sequence[str]]:
    shuffled, share = Random(0).sample(titles, len(titles)), min(scale, len(titles) / sum(ARTICLES))
    for count in ARTICLES:
        own, shuffled = shuffled[: int(count * share)], shuffled[int(count * share) :]
        yield own


def _table(joins: Iterable[Joined], rows_of: RowsOf) -> Table:
    draw, names, blocks, labels, weights = Random(0), list[str](), [], list[bool](), list[float]()
    for joined in joins:
        if rows := list(rows_of(joined, draw)):
            names = [*rows[0].features]
            blocks.append(matrix([row.features for row in rows], names))
            labels += (row.label for row in rows)
            weights += (row.weight for row in rows)
    if not blocks:
        raise InputError(
            "The index repeats too few values, or lacks the articles of labels.tsv. Give a larger one."
        )
    return Table(
        names, np.concatenate(blocks), np.array(labels, int), np.ones(len(labels)), np.array(weights)
    )


def _calibrated(source: LocalIndex, titles: Iterable[str], model: JoinModel) -> dict[float, Thresholds]:
    draw, differing, corrected = Random(0), list[float](), list[float]()
    for article in map(source.article, titles):
        standing, edited = sound_scores(Joined.of(article.passages(), model, source.language), draw)
        differing += standing + [0] * (len(article.statements) - len(standing))
        corrected += edited

    def least(scores: list[float], rate: float, floor: float) -> float:
        return round(max(float(np.quantile(scores or [0], 1 - rate)), floor), 4)

    return {
        rate: Thresholds(
            differing=least(differing, MARGIN * rate, LEAST.differing),
            left_behind=least(corrected, rate, LEAST.left_behind),
            listed=least(differing, rate, LEAST.listed),
        )
        for rate in FALSE_ALARM_RATES
    }
