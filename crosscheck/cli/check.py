"""`crosscheck check` and `crosscheck page`.

Each imports what it needs when it runs, since imports are a good part of the time to an answer.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crosscheck.batch import Batch, Row
from crosscheck.cli import spreadsheet
from crosscheck.cli.common import json_option, read_text, typed_text
from crosscheck.cli.options import mention_sample_wiki, settings_options
from crosscheck.cli.show import Form, print_row
from crosscheck.settings import Settings
from crosscheck.text_claims import left_out, text_claims

if TYPE_CHECKING:
    from crosscheck.checker import Checker

_text_option = partial(click.option, type=typed_text)
_csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")


@click.command()
@click.argument("claim", required=False, type=typed_text)
@_text_option("--page", metavar="TITLE", help="The article where the claim stands. It is never evidence.")
@_text_option("--context", metavar="SENTENCE", help="The sentence before the claim.")
@_text_option("--replaces", metavar="SENTENCE", help="The sentence that the claim overwrote.")
@click.option(
    "--batch",
    type=click.Path(allow_dash=True, path_type=Path),
    help="Check a file of claims: CSV, TSV, JSON or one a line. --page is the default for its rows.",
)
@settings_options
@json_option
@_csv_option
def check(
    claim: str | None,
    page: str | None,
    context: str | None,
    replaces: str | None,
    batch: Path | None,
    settings: Settings,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Check a claim, or each sentence of a paragraph, against other articles."""
    form = _form(as_json, as_csv)
    if batch is not None:
        if claim is not None or context or replaces:
            raise click.UsageError(
                "With --batch, the claims, their context and what they replace go in the file."
            )
        _check_batch(batch, page, settings, form)
    elif claim is not None:
        checker = _checker(replace(settings, load_on_first_use=True))
        claims = text_claims(claim, checker.dialect, page=page, context=context, replaces=replaces)
        if form == "csv":
            spreadsheet.print_header()
        for number, each in enumerate(claims, 1):
            print_row(Row(str(number) if len(claims) > 1 else None, each), checker.check(each), form, most=3)
        for sentence in left_out(claim, claims, checker.dialect):
            click.echo(f"Not checked, since its markup cannot be read: {sentence}", err=True)
    else:
        raise click.UsageError("Give a claim in quotation marks, or --batch FILE.")


@click.command()
@click.argument("title", type=typed_text)
@settings_options
@json_option
@_csv_option
def page(title: str, settings: Settings, as_json: bool, as_csv: bool) -> None:
    """Check every claim of an article."""
    from crosscheck.cli.batch import check_rows, share_cores

    form = _form(as_json, as_csv)
    settings, processes = share_cores(settings)
    checker = _checker(settings)
    rows = [Row(str(n), claim) for n, claim in enumerate(checker.claims(title), 1)]
    check_rows(checker, rows, len(rows), processes, form)


def _form(as_json: bool, as_csv: bool) -> Form:
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    return "json" if as_json else "csv" if as_csv else "text"


def _check_batch(file: Path, page: str | None, settings: Settings, form: Form) -> None:
    from crosscheck.cli.batch import check_rows, share_cores

    rows = Batch(read_text(file), file.suffix.lower(), page)
    count = rows.count()
    settings, processes = share_cores(settings, count)
    checker = _checker(settings)
    check_rows(checker, replace(rows, dialect=checker.dialect), count, processes, form)


def _checker(settings: Settings) -> "Checker":
    with _starting():
        from crosscheck.assembly import build_checker

        checker = build_checker(settings)
    mention_sample_wiki(settings)
    return checker


@contextmanager
def _starting() -> Iterator[None]:
    """What a start makes lives to the end, so the collector is spared it, here and in forked workers."""
    gc.disable()
    try:
        yield
    finally:
        if gc.get_freeze_count():
            # A second command in one process: a worker that freed the first's models would wait for ever
            # for their threads, which a fork leaves behind.
            gc.collect()
        else:
            gc.freeze()
        gc.enable()
