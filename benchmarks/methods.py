"""Scores the methods on the same claims. docs/methods.md gives the results."""

import json
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import click
from scipy.stats import binomtest

from crosscheck import Claim, Settings, build_checker
from crosscheck.checker import Checker
from crosscheck.cli.options import PATH, models_option
from crosscheck.methods.wikicheck.siamese import SiameseReader
from crosscheck.rows import read_rows
from crosscheck.scoring.aggregation import SHIPPED
from crosscheck.settings import METHODS
from crosscheck_models.alarms import sound_claims
from crosscheck_models.cache import cache_option
from crosscheck_models.evaluation.results import Unseen, check_claims
from crosscheck_models.neural.runs import finished_run
from crosscheck_models.terminal import track
from crosscheck_models.training.datasets import Data, FeverRow, Quotation
from crosscheck_models.training.labelled import is_same_sentence
from crosscheck_models.training.reviewed import real_disagreements
from crosscheck_models.training.runner import Runner

Results = dict[str, dict[str, Any]]
NO_TRIPLETS = "gplsi-no-triplets"
COLUMNS = ("FEVER score", "Label accuracy", "Evidence recall", "Evidence F1")
SOUND_SEED = 1  # training sets its alarms with another


def draw(data: Data, count: int) -> list[FeverRow]:
    """A larger sample holds a smaller one. A claim that FEVER's training set also has is left out."""
    taught = {row["claim"] for _, row in read_rows(data.folder / "fever_train.jsonl.gz")}
    return [row for row in Random(0).sample(data.fever, len(data.fever)) if row.claim not in taught][:count]


def checker_for(method: str, settings: Settings, reader: Path | None = None) -> Checker:
    """`reader` is the folder that wikicheck's installed reader was exported from. Torch then reads."""
    checker = build_checker(settings)
    if method == NO_TRIPLETS:
        return replace(
            checker, method=replace(checker.method, selector=replace(checker.method.selector, widening=1))
        )
    if method == "wikicheck" and reader:
        from crosscheck_models.wikicheck.network import Siamese

        finished_run(reader)  # any other encoder would be given an untrained head
        return replace(checker, method=replace(checker.method, reader=SiameseReader(Siamese(str(reader)))))
    return checker


def checked(checker: Checker, claims: Sequence[Claim]) -> Iterator[dict[str, Any]]:
    return (checker.check(claim).to_dict() for claim in track(claims, "Checking"))


def cross_validated(
    runner: Runner, data: Data, linked: Path, rows: Sequence[FeverRow]
) -> list[dict[str, Any]]:
    """The default method was trained on some of these, which get trees that never saw them."""
    with TemporaryDirectory() as scratch:
        folders = Unseen(runner, data, linked, SHIPPED, Path(scratch), 1).by_meaning(rows)
        return [each.to_dict() for each in check_claims(runner, [row.to_claim() for row in rows], folders)]


def read_results(file: Path) -> Results:
    file.touch()
    return {row["claim"]: row for _, row in read_rows(file)}


def add_results(file: Path, results: Iterator[dict[str, Any]] | list[dict[str, Any]]) -> None:
    with file.open("a", encoding="utf-8", buffering=1) as lines:
        lines.writelines(json.dumps(each) + "\n" for each in results)


def seconds_a_claim(checker: Checker, rows: Sequence[FeverRow]) -> float:
    """The mean CPU time, which other work disturbs least, from a checker that has met no article."""
    checker.check("The first check loads what the rest share.")
    start = process_time()
    for row in rows:
        checker.check(row.to_claim())
    return (process_time() - start) / len(rows)


def share(hits: Sequence[bool]) -> str:
    low, high = binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    return f"{statistics.mean(hits):.2f} ({low:.2f}–{high:.2f})"


def fever_figures(rows: Sequence[FeverRow], results: Results) -> list[str]:
    """As the official scorer: precision and recall are means over the claims that have evidence."""

    def matches(gold: Quotation, shown: dict[str, Any]) -> bool:
        return gold.title == shown["title"] and is_same_sentence(gold.text, shown["text"])

    right, scored, precisions, recalls = [], [], [], []
    for row in rows:
        result = results[row.to_claim().text]
        shown = result["evidence"]
        found = any(
            all(any(matches(gold, each) for each in shown) for gold in group) for group in row.evidence
        )
        right.append(result["verdict"] == row.label)
        scored.append(right[-1] and (found or not row.evidence))
        if row.evidence:
            hits = [any(matches(gold, each) for group in row.evidence for gold in group) for each in shown]
            precisions.append(statistics.mean(hits or [1]))
            recalls.append(found)
    f1 = statistics.harmonic_mean([statistics.mean(precisions), statistics.mean(recalls)])
    return [*map(share, (scored, right, recalls)), f"{f1:.2f}"]


sample_option = partial(click.option, type=click.IntRange(1), show_default=True)


@click.command()
@click.option("--data", type=PATH, required=True, help="With fever.jsonl and fever_train.jsonl.gz.")
@click.option("--index", type=PATH, required=True, help="Of articles.xml.bz2.")
@click.option(
    "--linked-index", type=PATH, required=True, help="Of linked.xml.bz2, to cross-validate the default."
)
@click.option("--results", type=PATH, required=True, help="Keeps them. Delete a file to check again.")
@click.option(
    "--method",
    "methods",
    type=click.Choice([*METHODS, NO_TRIPLETS]),
    multiple=True,
    default=[*METHODS, NO_TRIPLETS],
)
@sample_option("--claims", "count", default=500, help="Rows of fever.jsonl.")
@sample_option("--ordinary", default=100, help="Random sentences of the index.")
@sample_option("--timed", default=10, help="Claims to time.")
@click.option("--reader", type=PATH, help="Check wikicheck's rows with this trained reader, on a GPU if any.")
@click.option("--articles", type=click.IntRange(1), help="As wikicheck was trained with, if not the default.")
@cache_option
@models_option
def main(
    data, index, linked_index, results, methods, count, ordinary, timed, reader, articles, cache, models
) -> None:
    runner, fever = Runner(index, models, cache / "stages", 1, track), draw(Data(data), count)
    conflicts = [row.to_claim() for row in real_disagreements(runner.stages)]
    sound = sound_claims(runner.stages.source, ordinary, SOUND_SEED)
    # In this order, claims on one subject follow each other, and find its articles read.
    claims = [*sorted((row.to_claim() for row in fever), key=lambda each: each.text), *conflicts, *sound]
    results.mkdir(parents=True, exist_ok=True)
    table = [["Method", *COLUMNS, "Conflicts caught", "Ordinary flagged", "Seconds a claim"]]
    table.append(["---"] * len(table[0]))
    for method in methods:
        own = {"articles": articles} if articles and method == "wikicheck" else {}
        settings = Settings(method=method.partition("-")[0], index=index, models=models, threads=1, **own)
        file, seconds = results / f"{method}.jsonl", results / f"{method}.seconds"
        known = read_results(file)
        if method == "default" and (rows := [row for row in fever if row.to_claim().text not in known]):
            add_results(file, cross_validated(runner, Data(data), linked_index, rows))
            known = read_results(file)
        if missing := [each for each in claims if each.text not in known]:
            add_results(file, checked(checker_for(method, settings, reader), missing))
        if not seconds.exists():
            seconds.write_text(f"{seconds_a_claim(checker_for(method, settings), fever[:timed]):.2f}")
        known = read_results(file)
        alarms = (
            f"{sum(known[e.text]['alarm'] for e in side)} of {len(side)}" for side in (conflicts, sound)
        )
        table.append([method, *fever_figures(fever, known), *alarms, seconds.read_text()])
    click.echo("\n".join(f"| {' | '.join(row)} |" for row in table))


if __name__ == "__main__":
    main()
