"""Checks many claims on every core, and prints each result as soon as those before it are out."""

import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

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

# Past this many rows in a row, a wiki that is down is not waited for again.
MAX_OUTAGES = 3
# One claim that is read takes as long as dozens that are not, and must not leave the other cores idle.
ROWS_AHEAD = 64
MIN_ROWS_A_PROCESS = 4

Outcome = Result | CrosscheckError


def share_cores(settings: Settings, rows: int | None = None) -> tuple[Settings, int]:
    """The settings for each process, and how many processes.

    Forked processes share one copy of the models. A model's own threads would not survive the fork,
    and a live wiki takes one request at a time.
    """
    cores = settings.threads or usable_cpus()
    can_fork = sys.platform == "linux" and settings.method == "default"
    is_live = settings.wiki and not settings.index
    if not can_fork or is_live or (rows is not None and rows < MIN_ROWS_A_PROCESS * cores):
        return settings, 1
    return replace(settings, threads=1), cores


def check_rows(checker: Checker, rows: Iterable[Row], count: int, processes: int, form: Form) -> None:
    tally: Counter[str] = Counter()
    if form == "csv":
        spreadsheet.print_header()
    check = partial(_answer, checker, [])
    with mapping(check, processes, ahead=ROWS_AHEAD, start="fork") as answers, progress() as bars:
        for row, outcome in bars.track(answers(rows), total=count, description="Checking"):
            if isinstance(outcome, Result):
                tally.update([outcome.verdict, *["alarms"] * outcome.alarm])
            else:
                tally["failed"] += 1
            print_row(row, outcome, form)
    counts = ", ".join(f"{tally[name]:,} {name}" for name in (*Verdict, "alarms", "failed") if tally[name])
    if form == "text" or tally["failed"]:
        click.echo(f"{count:,} in all: {counts}." if count else "There are no claims to check.", err=True)
    if tally["failed"]:
        raise SystemExit(1)


def _answer(checker: Checker, outages: list[CrosscheckError], row: Row) -> tuple[Row, Outcome]:
    if isinstance(row.claim, InputError):
        return row, row.claim
    if len(outages) >= MAX_OUTAGES:
        return row, outages[-1]
    try:
        result = checker.check(row.claim)
    except CrosscheckError as error:
        outages += [error] * error.retryable
        return row, error
    outages.clear()
    return row, result
