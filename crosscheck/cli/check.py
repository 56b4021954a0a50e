"""`crosscheck check` and `crosscheck page`.

Each imports what it needs when it runs, since imports are a good part of the time to an answer.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crosscheck.cli.common import console, json_option, print_json, read_text
from crosscheck.cli.options import mention_sample_wiki, settings_options
from crosscheck.cli.show import show_result
from crosscheck.settings import Settings
from crosscheck.statements import Claim

if TYPE_CHECKING:
    from crosscheck.checker import Checker


@click.command()
@click.argument("claim", required=False)
@click.option("--page", metavar="TITLE", help="The article where the claim stands. It is never evidence.")
@click.option("--context", metavar="SENTENCE", help="The sentence before the claim.")
@click.option("--replaces", metavar="SENTENCE", help="The sentence that the claim overwrote.")
@click.option(
    "--batch",
    type=click.Path(allow_dash=True, path_type=Path),
    help="Check a JSON Lines file, or a .txt of one claim a line. --page is the default for its rows.",
)
@settings_options
@json_option
def check(
    claim: str | None,
    page: str | None,
    context: str | None,
    replaces: str | None,
    batch: Path | None,
    settings: Settings,
    as_json: bool,
) -> None:
    """Check a claim against other articles."""
    if batch is not None:
        if claim is not None or context or replaces:
            raise click.UsageError(
                "With --batch, the claims, their context and what they replace go in the file."
            )
        _check_batch(batch, page, settings, as_json)
    elif claim is not None:
        wanted = Claim(claim, page, context, replaces)
        result = _checker(replace(settings, load_on_first_use=True)).check(wanted)
        if as_json:
            print_json({"id": None, **result.to_dict()})
        else:
            show_result(console(), result, most=3)
    else:
        raise click.UsageError("Give a claim in quotation marks, or --batch FILE.")


@click.command()
@click.argument("title")
@settings_options
@json_option
def page(title: str, settings: Settings, as_json: bool) -> None:
    """Check every claim of an article."""
    from crosscheck.batch import Row
    from crosscheck.cli.rows import check_rows, share_cores

    settings, processes = share_cores(settings)
    checker = _checker(settings)
    rows = [Row(str(n), claim) for n, claim in enumerate(checker.claims(title), 1)]
    check_rows(checker, rows, len(rows), processes, as_json)


def _check_batch(file: Path, page: str | None, settings: Settings, as_json: bool) -> None:
    from crosscheck.batch import Batch
    from crosscheck.cli.rows import check_rows, share_cores

    rows = Batch(read_text(file), file.suffix.lower(), page)
    count = rows.count()
    settings, processes = share_cores(settings, count)
    check_rows(_checker(settings), rows, count, processes, as_json)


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
        if not gc.get_freeze_count():  # a second command in one process would freeze the first's garbage
            gc.freeze()
        gc.enable()
