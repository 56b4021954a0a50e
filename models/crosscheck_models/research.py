"""`crosscheck-models train` and `crosscheck-models evaluate`."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from rich.table import Table

from crosscheck.cli.common import console, json_option, print_json, setting
from crosscheck.cli.options import PATH, aggregation_option, models_option, percent, threads_option
from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.manifest import read_manifest
from crosscheck.scoring.aggregation import SHIPPED
from crosscheck_models.cache import cache_option, cached_index
from crosscheck_models.papers import train_gplsi, train_wikicheck
from crosscheck_models.terminal import needing_build_extra, track
from crosscheck_models.wikicheck.cli import train_language_model, train_siamese

if TYPE_CHECKING:
    from crosscheck_models.training.datasets import Data
    from crosscheck_models.training.runner import Runner

_OPTIONS = (
    click.option("--data", type=PATH, required=True, help="A folder with edits.jsonl and fever.jsonl."),
    setting("index", "The evidence.  [default: made from the folder's articles.xml.bz2]", type=PATH),
    cache_option,
    click.option(
        "--scale",
        type=click.FloatRange(0, 100, min_open=True),
        default=1.0,
        help="Draw this many times as many sentences from the index.",
    ),
    models_option,
    threads_option,
    json_option,
)


def _with_runner(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(
        data: Path, index: Path | None, cache: Path, models: Path, threads: int | None, **rest: Any
    ) -> None:
        with needing_build_extra():
            from crosscheck_models.training.datasets import CORPUS, Data
            from crosscheck_models.training.runner import Runner

            sets = Data(data)
            read_manifest(models)  # before the minutes that indexing takes
            index = index or cached_index(data / CORPUS, cache)
            command(Runner(index, models, cache / "stages", threads or usable_cpus(), track), sets, **rest)

    for option in reversed(_OPTIONS):
        option(run)
    return run


@click.group(commands=[train_wikicheck, train_siamese, train_language_model, train_gplsi])
def train() -> None:
    """Train a part of the checker."""


@train.command("aggregation")
@click.option("--out", type=PATH, required=True, help="The folder to write. Use it with --aggregation.")
@click.option("--alarms", type=PATH, help="Write the results of untouched sentences that raise one here.")
@_with_runner
def train_aggregation(
    runner: "Runner", data: "Data", out: Path, alarms: Path | None, scale: float, as_json: bool
) -> None:
    """Train the trees behind the verdict and the alarm, and calibrate them."""
    from crosscheck_models.evaluation.evaluate import write_results
    from crosscheck_models.evaluation.results import check_claims
    from crosscheck_models.training.train import train as train_trees

    training = train_trees(runner, data, out, scale)
    if alarms:
        named = [(f"{name}: {claim.page}", claim) for name, own in training.alarms.items() for claim in own]
        results = check_claims(runner, [claim for _, claim in named], [out] * len(named))
        write_results(alarms, zip((name for name, _ in named), results, strict=True))
    for name, count in training.checked.items():
        raised = len(training.alarms[name])
        if as_json:
            print_json({"set": name, "claims": count, "alarms": raised})
        else:
            console().print(f"{name}: {raised:,} of {count:,} untouched claims reach the default threshold")
    limits = ", ".join(f"{least:.3f} at {percent(rate)}" for rate, least in training.thresholds.items())
    click.echo(
        f"Wrote {out}. Thresholds: {limits}. Kinds that may alarm: {', '.join(training.kinds)}.", err=True
    )


@click.command()
@aggregation_option
@click.option("--out", type=PATH, default="evaluation", show_default=True, help="For results and the plot.")
@click.option("--pairs", type=click.IntRange(0), help="Score at most this many pairs of each set.")
@_with_runner
def evaluate(
    runner: "Runner",
    data: "Data",
    aggregation: Path | None,
    out: Path,
    pairs: int | None,
    scale: float,
    as_json: bool,
) -> None:
    """Score the labelled sets, and draw recall against false alarms.

    Rows that the aggregation was trained on are cross-validated by page, which trains it again.
    """
    from crosscheck_models.evaluation.evaluate import evaluate as score

    figures, cross_validated = score(runner, data, aggregation or SHIPPED, out, scale, pairs)
    table = Table("Set", "Figure", "Value", "95% interval", "Rows", box=None)
    for each in figures:
        if as_json:
            print_json(asdict(each))
        table.add_row(
            each.set, each.name, f"{each.value:.3f}", f"{each.low:.3f}–{each.high:.3f}", str(each.rows)
        )
    if not as_json:
        console().print(table)
    click.echo(f"{cross_validated:,} rows were cross-validated. Results and the plot are in {out}.", err=True)
