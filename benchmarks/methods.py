"""Scores the three methods on the same claims. docs/methods.md gives the results."""

import json
import statistics
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

import click

from crosscheck import Settings, build_checker
from crosscheck.cli.options import PATH, models_option, threads_option
from crosscheck.settings import METHODS
from crosscheck_models.rows import read_rows
from crosscheck_models.terminal import track
from crosscheck_models.training.datasets import Data, EditRow, FeverRow, Quotation
from crosscheck_models.training.labelled import is_same_sentence

Results = dict[str, dict[str, Any]]
COLUMNS = ("FEVER score", "Label accuracy", "Evidence F1", "Evidence recall", "Caught at 0.5%")
ALARM_COLUMNS = ("Alarms: conflicts", "Alarms: ordinary")


def draw(data: Data, claims: int, ordinary: int) -> tuple[list[FeverRow], list[EditRow]]:
    """A larger sample holds a smaller one. A claim that FEVER's training set also has is left out."""
    taught = {row["claim"] for _, row in read_rows(data.folder / "fever_train.jsonl.gz")}
    fever, edits = (Random(0).sample(rows, len(rows)) for rows in (data.fever, data.edits))
    sound = [row for row in edits if row.kind == "ordinary"][:ordinary]
    return [row for row in fever if row.claim not in taught][:claims], [
        r for r in edits if r.conflict
    ] + sound


def read_results(files: Iterable[Path]) -> Results:
    return {row["id"]: row for file in files for _, row in read_rows(file)}


def checked(settings: Settings, rows: Sequence[FeverRow | EditRow], file: Path) -> Results:
    """Checks the rows that `file` lacks, and adds them to it."""
    file.touch()
    known = read_results([file])
    if missing := [row for row in rows if row.id not in known]:
        checker = build_checker(settings)
        with file.open("a", encoding="utf-8", buffering=1) as lines:
            for row in track(missing, f"Checking with {settings.method}"):
                lines.write(json.dumps({"id": row.id, **checker.check(row.to_claim()).to_dict()}) + "\n")
    return read_results([file])


def seconds_a_claim(settings: Settings, rows: Sequence[FeverRow]) -> float:
    """The mean, from a checker that has met none of their articles."""
    checker = build_checker(settings)
    checker.check("The first check loads what the rest share.")
    start = perf_counter()
    for row in track(rows, f"Timing {settings.method}"):
        checker.check(row.to_claim())
    return (perf_counter() - start) / len(rows)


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
    """First at the cut that flags 0.5% of these ordinary sentences, then at the method's own threshold."""
    conflicts, ordinary = (
        [results[row.id] for row in rows if row.conflict == side] for side in (True, False)
    )
    cut = sorted((each["conflict_score"] for each in ordinary), reverse=True)[len(ordinary) // 200]
    caught = statistics.mean(each["conflict_score"] > cut for each in conflicts)
    return [
        f"{caught:.1%}",
        *(f"{sum(each['alarm'] for each in own)} of {len(own)}" for own in (conflicts, ordinary)),
    ]


@click.command()
@click.option("--data", type=PATH, required=True, help="With fever.jsonl, edits.jsonl, fever_train.jsonl.gz.")
@click.option("--index", type=PATH, required=True, help="Of the folder's articles.")
@click.option("--evaluation", type=PATH, required=True, help="What `crosscheck-models evaluate` wrote.")
@click.option(
    "--cache", type=PATH, required=True, help="Keeps results. Delete a method's file to check again."
)
@click.option("--claims", type=click.IntRange(10), default=300, show_default=True, help="Of fever.jsonl.")
@click.option(
    "--ordinary", type=click.IntRange(1), default=400, show_default=True, help="Beside all conflicts."
)
@click.option("--retime", type=click.Choice(METHODS), multiple=True, help="Time this method again.")
@click.option("--timed", type=click.IntRange(1), default=10, show_default=True, help="Claims to time.")
@models_option
@threads_option
def main(
    data: Path,
    evaluation: Path,
    cache: Path,
    claims: int,
    ordinary: int,
    retime: tuple[str, ...],
    timed: int,
    **options: Any,
) -> None:
    """The default method was trained on these rows, so its results are the cross-validated ones."""
    fever, edits = draw(Data(data), claims, ordinary)
    cache.mkdir(parents=True, exist_ok=True)
    table = [["Method", *COLUMNS, *ALARM_COLUMNS, "Seconds a claim"]]
    table.append(["---"] * len(table[0]))
    for method in METHODS:
        settings, seconds = Settings(method=method, **options), cache / f"{method}.seconds"
        if method == "default":
            results = read_results(evaluation / f"{name}.results.jsonl" for name in ("fever", "edits"))
        else:
            results = checked(settings, [*fever, *edits], cache / f"{method}.results.jsonl")
        if method in retime or not seconds.exists():
            seconds.write_text(f"{seconds_a_claim(settings, fever[:timed]):.2f}")
        figures = [f"{each:.3f}" for each in fever_figures(fever, results)]
        table.append([method, *figures, *edit_figures(edits, results), seconds.read_text()])
    click.echo("\n".join(f"| {' | '.join(row)} |" for row in table))


if __name__ == "__main__":
    main()
