"""`crosscheck-models fever`."""

from pathlib import Path

import click

from crosscheck.cli.common import print_json, setting
from crosscheck.cli.options import PATH, settings_options
from crosscheck.errors import InputError
from crosscheck.rows import read_rows, text_field
from crosscheck.settings import Settings
from crosscheck.statements import Claim
from crosscheck_models.fever.index import Predictions, index_pages
from crosscheck_models.fever.pages import page_files
from crosscheck_models.terminal import track


@click.group()
def fever() -> None:
    """Run a method on FEVER's own pages, for its official scorer."""


@fever.command("index")
@click.argument("pages", nargs=-1, required=True, type=PATH, metavar="WIKI_PAGES...")
@setting("index", "The folder of the index to build or update.", type=PATH, required=True)
def index_command(pages: tuple[Path, ...], index: Path) -> None:
    """Index FEVER's wiki-pages: the folder, or files from it."""
    count = index_pages(track(page_files(pages), "Indexing files"), index)
    click.echo(f"Indexed {count:,} pages in {index}.", err=True)


@fever.command()
@click.argument("claims", type=PATH)
@settings_options
def predict(claims: Path, settings: Settings) -> None:
    """Print a prediction for each row of one of FEVER's files of CLAIMS."""
    from crosscheck.assembly import build_checker

    if not settings.index:
        raise click.UsageError("Give --index, made by `crosscheck-models fever index`.")
    rows = []
    for place, fields in read_rows(claims):
        text = text_field(place, fields, "claim")
        try:
            rows.append((fields.get("id"), Claim(text)))
        except InputError as error:
            raise InputError(f"{place}: {error}", error.code) from error
    checker, predictions = build_checker(settings), Predictions(Path(settings.index))
    for name, claim in track(rows, "Checking claims"):
        print_json({"id": name, **predictions.of(checker.check(claim))})
