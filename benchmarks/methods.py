"""Scores the three methods on the same claims. docs/methods.md gives the results."""

import json
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

import click

from crosscheck import Settings, build_checker
from crosscheck.checker import Checker
from crosscheck.cli.options import PATH, models_option
from crosscheck.methods.wikicheck.method import WikiCheck
from crosscheck.methods.wikicheck.siamese import SiameseReader
from crosscheck.rows import read_rows
from crosscheck.settings import METHODS
from crosscheck_models.neural.runs import finished_run
from crosscheck_models.terminal import track
from crosscheck_models.training.datasets import Data, EditRow, FeverRow, Quotation
from crosscheck_models.training.labelled import is_same_sentence

Results = dict[str, dict[str, Any]]
COLUMNS = ("FEVER score", "Label accuracy", "Evidence F1", "Evidence recall")


def draw(data: Data, claims: int, conflicts: int, ordinary: int) -> tuple[list[FeverRow], list[EditRow]]:
    """A larger sample holds a smaller one. A claim that FEVER's training set also has is left out."""
    taught = {row["claim"] for _, row in read_rows(data.folder / "fever_train.jsonl.gz")}
    fever, edits = (Random(0).sample(rows, len(rows)) for rows in (data.fever, data.edits))
    wrong, sound = [row for row in edits if row.conflict], [row for row in edits if row.kind == "ordinary"]
    return [row for row in fever if row.claim not in taught][:claims], wrong[:conflicts] + sound[:ordinary]


def read_results(files: Iterable[Path]) -> Results:
    return {row["id"]: row for file in files for _, row in read_rows(file)}


def bulk_checker(settings: Settings, reader: Path | None) -> Checker:
    """`reader` is the folder that wikicheck's installed reader was exported from. Torch then reads."""
    checker = build_checker(settings)
    if not reader or not isinstance(checker.method, WikiCheck):
        return checker
    from crosscheck_models.wikicheck.network import Siamese

    finished_run(reader)  # any other encoder would be given an untrained head
    return replace(checker, method=replace(checker.method, reader=SiameseReader(Siamese(str(reader)))))


def checked(
    settings: Settings, reader: Path | None, rows: Sequence[FeverRow | EditRow], file: Path
) -> Results:
    """Checks the rows that `file` lacks, and adds them to it."""
    file.touch()
    known = read_results([file])
    if missing := [row for row in rows if row.id not in known]:
        checker = bulk_checker(settings, reader)
        with file.open("a", encoding="utf-8", buffering=1) as lines:
            for row in track(missing, f"Checking with {settings.method}"):
                lines.write(json.dumps({"id": row.id, **checker.check(row.to_claim()).to_dict()}) + "\n")
    return read_results([file])


def seconds_a_claim(settings: Settings, rows: Sequence[FeverRow]) -> float:
    """The mean CPU time, which other work disturbs least, from a checker that has met no article."""
    checker = build_checker(settings)
    checker.check("The first check loads what the rest share.")
    start = process_time()
    for row in track(rows, f"Timing {settings.method}"):
        checker.check(row.to_claim())
    return (process_time() - start) / len(rows)


def fever_figures(rows: Sequence[FeverRow], results: Results) -> list[float]:
    """As the official scorer: precision and recall are means over the claims that have evidence."""

    def matches(gold: Quotation, shown: dict[str, Any]) -> bool:
        return gold.title == shown["title"] and is_same_sentence(gold.text, shown["text"])

    right, scored, precisions, recalls = [], [], [], []
    for row in rows:
        shown = results[row.id]["evidence"]
        found = any(
            all(any(matches(gold, each) for each in shown) for gold in group) for group in row.evidence
        )
        right.append(results[row.id]["verdict"] == row.label)
        scored.append(right[-1] and (found or not row.evidence))
        if row.evidence:
            hits = [any(matches(gold, each) for group in row.evidence for gold in group) for each in shown]
            precisions.append(statistics.mean(hits or [1]))
            recalls.append(found)
    precision, recall = statistics.mean(precisions), statistics.mean(recalls)
    return [
        statistics.mean(scored),
        statistics.mean(right),
        statistics.harmonic_mean([precision, recall]),
        recall,
    ]


def edit_figures(rows: Sequence[EditRow], results: Results) -> list[str]:
    """Alarms at the method's own threshold for 0.5%: among the conflicts, then the ordinary sentences."""
    sides = ([results[row.id]["alarm"] for row in rows if row.conflict == side] for side in (True, False))
    return [f"{sum(alarms)} of {len(alarms)}" for alarms in sides]


sample_option = partial(click.option, type=click.IntRange(0), show_default=True)


@click.command()
@click.option("--data", type=PATH, required=True, help="With fever.jsonl, edits.jsonl, fever_train.jsonl.gz.")
@click.option("--index", type=PATH, required=True, help="Of the folder's articles.")
@click.option("--evaluation", type=PATH, required=True, help="What `crosscheck-models evaluate` wrote.")
@click.option("--cache", type=PATH, required=True, help="Keeps results. Delete a file to check again.")
@click.option("--method", "methods", type=click.Choice(METHODS), multiple=True, default=METHODS)
@sample_option("--claims", type=click.IntRange(10), default=200, help="Rows of fever.jsonl.")
@sample_option("--conflicts", default=60, help="Conflicts of edits.jsonl.")
@sample_option("--ordinary", default=200, help="Ordinary sentences of edits.jsonl.")
@sample_option("--timed", type=click.IntRange(1), default=10, help="Claims to time.")
@click.option("--retime", type=click.Choice(METHODS), multiple=True, help="Time this method again.")
@click.option("--reader", type=PATH, help="Check wikicheck's rows with this trained reader, on a GPU if any.")
@click.option("--articles", type=click.IntRange(1), help="As wikicheck was trained with, if not the default.")
@models_option
def main(
    data: Path,
    evaluation: Path,
    cache: Path,
    methods: tuple[str, ...],
    claims: int,
    conflicts: int,
    ordinary: int,
    timed: int,
    retime: tuple[str, ...],
    reader: Path | None,
    articles: int | None,
    **options: Any,
) -> None:
    """The default method was trained on these rows, so its results are the cross-validated ones."""
    fever, edits = draw(Data(data), claims, conflicts, ordinary)
    cache.mkdir(parents=True, exist_ok=True)
    table = [["Method", *COLUMNS, "Conflicts caught", "Ordinary flagged", "Seconds a claim"]]
    table.append(["---"] * len(table[0]))
    for method in methods:
        own = {"articles": articles} if articles and method == "wikicheck" else {}
        settings, seconds = Settings(method=method, threads=1, **own, **options), cache / f"{method}.seconds"
        if method == "default":
            results = read_results(evaluation / f"{name}.results.jsonl" for name in ("fever", "edits"))
        else:
            results = checked(settings, reader, [*fever, *edits], cache / f"{method}.results.jsonl")
        if method in retime or not seconds.exists():
            seconds.write_text(f"{seconds_a_claim(settings, fever[:timed]):.2f}")
        figures = [f"{each:.3f}" for each in fever_figures(fever, results)]
        table.append([method, *figures, *edit_figures(edits, results), seconds.read_text()])
    click.echo("\n".join(f"| {' | '.join(row)} |" for row in table))


if __name__ == "__main__":
    main()
