"""Scores an aggregation on a data folder."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from crosscheck.results import Result
from crosscheck.scoring.aggregation import load_aggregation
from crosscheck_models.evaluation.figures import Figure, edit_figures, fever_figures, pair_figures
from crosscheck_models.evaluation.plot import draw
from crosscheck_models.evaluation.results import Unseen, check_claims, check_pairs
from crosscheck_models.training.datasets import Data, PairRow
from crosscheck_models.training.reviewed import real_disagreements
from crosscheck_models.training.runner import Runner


def evaluate(
    runner: Runner,
    data: Data,
    linked: Path | None,
    aggregation: Path,
    out: Path,
    scale: float,
    pairs_a_set: int | None,
) -> tuple[list[Figure], int]:
    """Writes each set's results and the plot to `out`. Also gives how many rows were cross-validated."""
    out.mkdir(parents=True, exist_ok=True)
    thresholds = load_aggregation(aggregation, runner.stages.origins).record.thresholds
    unplanted = real_disagreements(runner.stages)
    with TemporaryDirectory() as scratch:
        unseen = Unseen(runner, data, linked, aggregation, Path(scratch), scale)
        folders, pairs = unseen.whole(data.labelled), checked_pairs(unseen, data.pairs, pairs_a_set)
        claims = [row.to_claim() for row in (*data.labelled, *data.found, *unplanted)]
        results = iter(check_claims(runner, claims, folders + [aggregation] * (len(claims) - len(folders))))
    edits = [(row, next(results)) for row in data.edits]
    fever = [(row, next(results)) for row in data.fever]
    found = [(row, next(results)) for row in data.found]
    real = [(row, next(results)) for row in unplanted]
    for name, rows in (("edits", edits), ("fever", fever), ("found", found), ("real", real)):
        write_results(out / f"{name}.results.jsonl", ((row.id, result) for row, result in rows))
    draw(edits, thresholds, out / "recall.png")

    figures = [
        *edit_figures("edits", edits, thresholds),
        *edit_figures("found", found, thresholds),
        *edit_figures("real", real, thresholds),
        *fever_figures(fever),
        *pair_figures(pairs),
    ]
    return figures, sum(folder != aggregation for folder in folders)


def write_results(path: Path, results: Iterable[tuple[str, Result]]) -> None:
    """As `crosscheck check --batch --json` prints them."""
    lines = (json.dumps({"id": name, **result.to_dict()}) + "\n" for name, result in results)
    path.write_text("".join(lines), encoding="utf-8")


def checked_pairs(unseen: Unseen, pairs: Sequence[PairRow], most: int | None) -> list[tuple[PairRow, Result]]:
    """At most `most` of each set, drawn at random."""
    checked: list[tuple[PairRow, Result]] = []
    for name in sorted({pair.set for pair in pairs}):
        whole = [each for each in pairs if each.set == name]
        rows = Random(0).sample(whole, len(whole))[:most]
        checked += zip(rows, check_pairs(unseen.runner, rows, whole, unseen.by_meaning(rows)), strict=True)
    return checked
