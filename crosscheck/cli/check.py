"""`crosscheck check`, `crosscheck page` and `crosscheck edit`.

Each imports what it needs when it runs, since imports are a good part of the time to an answer.
"""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crosscheck.batch import Batch, Row
from crosscheck.cli import spreadsheet
from crosscheck.cli.common import csv_option, json_option, read_text, typed_text
from crosscheck.cli.options import mention_sample_wiki, settings_options
from crosscheck.cli.show import Form, print_row
from crosscheck.settings import Settings
from crosscheck.statements import Article, Claim
from crosscheck.text_claims import left_out, text_claims
from crosscheck.titles import normalize_title
from crosscheck.wikitext import page_claims, read_changes, read_sentences

if TYPE_CHECKING:
    from crosscheck.checker import Checker

_text_option = partial(click.option, type=typed_text)
_FILE = click.Path(allow_dash=True, path_type=Path)


@click.command()
@click.argument("claim", required=False, type=typed_text)
@_text_option("--page", metavar="TITLE", help="The article where the claim stands. It is never evidence.")
@_text_option("--context", metavar="SENTENCE", help="The sentence before the claim.")
@_text_option("--replaces", metavar="SENTENCE", help="The sentence that the claim overwrote.")
@click.option(
    "--batch",
    type=_FILE,
    help="Check a file of claims: CSV, TSV, JSON or one a line. --page is the default for its rows.",
)
@settings_options
@json_option
@csv_option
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
@click.option("--all", "everything", is_flag=True, help="After the disagreements, show every other claim.")
@settings_options
@json_option
@csv_option
def page(title: str, everything: bool, settings: Settings, as_json: bool, as_csv: bool) -> None:
    """Review an article: check every claim against other articles, and against the article itself."""
    from crosscheck.cli.batch import answers, prefetched, print_rows, share_cores
    from crosscheck.sources.named_article import named_article

    form = _form(as_json, as_csv)
    settings, processes = share_cores(settings)
    checker = _checker(settings)
    article = named_article(checker.source, title)
    rows = _numbered(page_claims(article.statements, article.title, checker.dialect.language))
    answered = answers(
        partial(checker.check, revision=article), prefetched(checker, rows), len(rows), processes
    )
    if form == "text":
        from crosscheck.cli.page_review import PageReview

        PageReview(checker, article, list(answered)).show(everything=everything)
    else:
        print_rows(answered, form, spreadsheet.COLUMNS_WITHIN)


@click.command()
@click.argument("old", type=_FILE)
@click.argument("new", type=_FILE)
@_text_option("--page", metavar="TITLE", required=True, help="The article that was edited.")
@settings_options
@json_option
@csv_option
def edit(old: Path, new: Path, page: str, settings: Settings, as_json: bool, as_csv: bool) -> None:
    """Check an edit, from the wikitext files OLD and NEW (one may be -).

    Each claim that it adds is checked against other articles, and against the rest of NEW.
    """
    from crosscheck.cli.batch import answers, prefetched, print_rows

    form = _form(as_json, as_csv)
    if old == new == Path("-"):
        raise click.UsageError("Only one of OLD and NEW can be standard input.")
    if not (title := normalize_title(Claim("Any.", page=page).page or "", first_letter=False)):
        raise click.UsageError("Give the article's title with --page.")
    texts = read_text(old), read_text(new)
    checker = _checker(replace(settings, load_on_first_use=True))
    title = checker.source.resolve([title]).get(title, title)
    rows = _numbered(read_changes(*texts, title, checker.dialect).claims)
    before, after = (read_sentences(text, title, checker.dialect) for text in texts)
    check = partial(checker.check, revision=Article(title, 0, "", tuple(after)))
    unchanged = {each.text for each in before}
    print_rows(
        answers(check, prefetched(checker, rows), len(rows), 1), form, spreadsheet.COLUMNS_WITHIN, unchanged
    )


def _numbered(claims: Iterable[Claim]) -> list[Row]:
    return [Row(str(number), claim) for number, claim in enumerate(claims, 1)]


def _form(as_json: bool, as_csv: bool) -> Form:
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    return "json" if as_json else "csv" if as_csv else "text"


def _check_batch(file: Path, page: str | None, settings: Settings, form: Form) -> None:
    from crosscheck.cli.batch import answers, prefetched, print_rows, share_cores

    rows = Batch(read_text(file), file.suffix.lower(), page)
    count = rows.count()
    settings, processes = share_cores(settings, count)
    checker = _checker(settings)
    rows = replace(rows, dialect=checker.dialect)
    given = rows if settings.index else prefetched(checker, rows)
    print_rows(answers(checker.check, given, count, processes), form)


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
