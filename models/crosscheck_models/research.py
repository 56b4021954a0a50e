"""`crosscheck-models train` and `crosscheck-models evaluate`."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from itertools import islice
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
from crosscheck_models.neural.options import seed_option
from crosscheck_models.papers import train_gplsi, train_wikicheck
from crosscheck_models.terminal import needing_build_extra, track
from crosscheck_models.wikicheck.cli import train_language_model, train_siamese

if TYPE_CHECKING:
    from crosscheck_models.training.datasets import Data
    from crosscheck_models.training.runner import Runner

_scale_option = click.option(
    "--scale",
    type=click.FloatRange(0, 100, min_open=True),
    default=1.0,
    help="Draw this many times as many sentences from the index.",
)
_linked_option = click.option(
    "--linked-index",
    type=PATH,
    help="An index of real wikitext.  [default: made from the folder's linked.xml.bz2]",
)
_OPTIONS = (
    click.option("--data", type=PATH, required=True, help="A folder with edits.jsonl and fever.jsonl."),
    setting("index", "The evidence.  [default: made from the folder's articles.xml.bz2]", type=PATH),
    cache_option,
    _scale_option,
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


@train.command("subjects")
@setting("index", "An index of real wikitext, with its links and infoboxes.", type=PATH, required=True)
@aggregation_option
@click.option("--out", type=PATH, required=True, help="The folder to write. Use it with --aggregation.")
@click.option(
    "--leave-out", type=PATH, multiple=True, help="Learn nothing from the pages that these rows name."
)
@cache_option
@_scale_option
@models_option
@threads_option
@json_option
def train_subjects(
    index: Path,
    aggregation: Path | None,
    out: Path,
    leave_out: tuple[Path, ...],
    cache: Path,
    scale: float,
    models: Path,
    threads: int | None,
    as_json: bool,
) -> None:
    """Teach an aggregation a wiki's subjects and properties. It needs no labels."""
    with needing_build_extra():
        from crosscheck_models.subjects.train import pages_named
        from crosscheck_models.subjects.train import train as train_stage
        from crosscheck_models.training.runner import Runner

    runner = Runner(index, models, cache / "stages", threads or usable_cpus(), track)
    training = train_stage(runner, aggregation or SHIPPED, out, pages_named(leave_out), scale)
    for (part, kind), count in sorted(training.rows.items()):
        if as_json:
            print_json({"part": part, "kind": kind, "claims": count, "alarms": training.alarms[part, kind]})
        else:
            console().print(f"{part}, {kind}: {training.alarms[part, kind]:,} of {count:,} claims alarm")
    click.echo(f"Wrote {out}.", err=True)


@train.command("join")
@setting("index", "An index of real wikitext, with its links and infoboxes.", type=PATH, required=True)
@click.option(
    "--out", type=PATH, required=True, help="The folder to write: crosscheck/data/join in a checkout."
)
@click.option(
    "--leave-out", type=PATH, multiple=True, help="Learn nothing from the pages that these rows name."
)
@_scale_option
@threads_option
def train_join(
    index: Path, out: Path, leave_out: tuple[Path, ...], scale: float, threads: int | None
) -> None:
    """Train the trees behind `within` and sweeps."""
    with needing_build_extra():
        from crosscheck.sources.local import LocalIndex
        from crosscheck_models.join.train import train as train_trees
        from crosscheck_models.subjects.train import pages_named

    record = train_trees(
        LocalIndex(index), out, pages_named(leave_out), scale, threads or usable_cpus(), track
    )
    limits = ", ".join(
        f"{least.differing:.3f} at {percent(rate)}" for rate, least in record.thresholds.items()
    )
    click.echo(f"Wrote {out}. Thresholds: {limits}.", err=True)


@train.command("meaning")
@aggregation_option
@click.option("--out", type=PATH, required=True, help="The folder to write. Use it with --aggregation.")
@_linked_option
@_with_runner
def train_meaning(
    runner: "Runner",
    data: "Data",
    aggregation: Path | None,
    out: Path,
    linked_index: Path | None,
    scale: float,
    as_json: bool,
) -> None:
    """Teach an aggregation to judge statements that are worded unlike the claim."""
    from crosscheck_models.meaning.train import train as train_stage

    training = train_stage(
        runner, data, _linked(runner, data, linked_index), aggregation or SHIPPED, out, scale
    )
    for (name, is_false), count in sorted(training.claims.items()):
        alarms = training.alarms[name, is_false]
        if as_json:
            print_json({"set": name, "false": is_false, "claims": count, "alarms": alarms})
        else:
            console().print(
                f"{name}: {alarms:,} of {count:,} {'false' if is_false else 'sound'} claims alarm"
            )
    click.echo(f"Wrote {out}.", err=True)


def _linked(runner: "Runner", data: "Data", given: Path | None) -> Path | None:
    return given or (data.linked and cached_index(data.linked, runner.cache.parent))


@click.command("review-candidates")
@setting("index", "The articles.", type=PATH, required=True)
@click.option("--count", type=click.IntRange(1), default=1000, show_default=True, help="The most pairs.")
@seed_option
def review_candidates(index: Path, count: int, seed: int) -> None:
    """Print pairs of close sentences from two articles, to be labelled for training."""
    with needing_build_extra():
        from crosscheck.sources.local import LocalIndex
        from crosscheck_models.training.review_candidates import candidates

    for pair in islice(candidates(LocalIndex(index), seed), count):
        print_json(pair._asdict())


@click.command()
@aggregation_option
@click.option("--out", type=PATH, default="evaluation", show_default=True, help="For results and the plot.")
@click.option("--pairs", type=click.IntRange(0), help="Score at most this many pairs of each set.")
@_linked_option
@_with_runner
def evaluate(
    runner: "Runner",
    data: "Data",
    aggregation: Path | None,
    out: Path,
    pairs: int | None,
    linked_index: Path | None,
    scale: float,
    as_json: bool,
) -> None:
    """Score the labelled sets, and draw recall against false alarms.

    Rows that the aggregation was trained on are cross-validated by page, which trains it again.
    """
    from crosscheck_models.evaluation.evaluate import evaluate as score

    linked = _linked(runner, data, linked_index)
    figures, cross_validated = score(runner, data, linked, aggregation or SHIPPED, out, scale, pairs)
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
