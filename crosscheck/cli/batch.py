"""Checks many claims on every core, and prints each result as soon as those before it are out."""

import sys
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import click

from crosscheck.batch import Row
from crosscheck.checker import Checker
from crosscheck.cli import spreadsheet
from crosscheck.cli.common import progress
from crosscheck.cli.show import Form, print_row
from crosscheck.errors import CrosscheckError, InputError
from crosscheck.inference.cpus import usable_cpus
from crosscheck.parallel import mapping
from crosscheck.results import Result, Verdict
from crosscheck.settings import Settings
from crosscheck.statements import Claim

# Past this many rows in a row, a wiki that is down is not waited for again.
MAX_OUTAGES = 3
# One claim that is read takes as long as dozens that are not, and must not leave the other cores idle.
ROWS_AHEAD = 64
MIN_ROWS_A_PROCESS = 4
ROWS_A_PREFETCH = 20
WITHIN = "at odds with the article itself"

Check = Callable[[Claim], Result]
Outcome = Result | CrosscheckError


def share_cores(settings: Settings, rows: int | None = None) -> tuple[Settings, int]:
    """The settings for each process, and how many processes.

    Forked processes share one copy of the models. A model's own threads would not survive the fork,
    and a live wiki takes one request at a time.
    """
    cores = settings.threads or usable_cpus()
    can_fork = sys.platform == "linux" and settings.method == "default"
    if not can_fork or settings.reads_live_wiki or (rows is not None and rows < MIN_ROWS_A_PROCESS * cores):
        return settings, 1
    return replace(settings, threads=1), cores


def prefetched(checker: Checker, rows: Iterable[Row]) -> Iterator[Row]:
    """Asks a live wiki about many rows at once. An outage is left for each row's own check to report."""
    rest, has_failed = iter(rows), False
    while some := list(islice(rest, ROWS_A_PREFETCH)):
        try:
            if not has_failed:  # or a wiki that is down would be waited for again and again
                checker.prefetch([row.claim for row in some if isinstance(row.claim, Claim)])
        except CrosscheckError as error:
            has_failed = error.retryable
        yield from some


def answers(check: Check, rows: Iterable[Row], count: int, processes: int) -> Iterator[tuple[Row, Outcome]]:
    answer = partial(_answer, check, [])
    with mapping(answer, processes, ahead=ROWS_AHEAD, start="fork") as answered, progress() as bars:
        yield from bars.track(answered(rows), total=count, description="Checking")


def print_rows(
    answered: Iterable[tuple[Row, Outcome]],
    form: Form,
    columns: tuple[str, ...] = spreadsheet.COLUMNS,
    before: Container[str] = (),
) -> None:
    tally: Counter[str] = Counter()
    if form == "csv":
        spreadsheet.print_header(columns)
    for row, outcome in answered:
        tally["all"] += 1
        if isinstance(outcome, Result):
            tally.update([outcome.verdict, *["alarms"] * outcome.alarm, *[WITHIN] * bool(outcome.within)])
        else:
            tally["failed"] += 1
        print_row(row, outcome, form, before=before, columns=columns)
    names = (*Verdict, "alarms", WITHIN, "failed")
    counts = ", ".join(f"{tally[name]:,} {name}" for name in names if tally[name])
    if form == "text" or tally["failed"]:
        click.echo(
            f"{tally['all']:,} in all: {counts}." if counts else "There are no claims to check.", err=True
        )
    if tally["failed"]:
        raise SystemExit(1)


def _answer(check: Check, outages: list[CrosscheckError], row: Row) -> tuple[Row, Outcome]:
    if isinstance(row.claim, InputError):
        return row, row.claim
    if len(outages) >= MAX_OUTAGES:
        return row, outages[-1]
    try:
        result = check(row.claim)
    except CrosscheckError as error:
        outages += [error] * error.retryable
        return row, error
    outages.clear()
    return row, result
