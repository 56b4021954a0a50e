"""`crosscheck review`, which setup.cfg adds to the core's commands."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crosscheck.cli.common import setting, templates_option
from crosscheck.cli.database import db_option
from crosscheck.errors import SettingsError

if TYPE_CHECKING:  # `crosscheck --help` imports this module, and SQLAlchemy is slow to load
    from crosscheck.findings import Database

DEFAULT_PORT = 8001  # the service has 8000
WIKI_SECONDS = 10


@click.command()
@db_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free one.",
)
@setting("wiki", "Read the articles again, and their histories, at this api.php.", metavar="URL")
@setting("contact", "Your e-mail address or user page, sent to the wiki.")
@templates_option
@click.option(
    "--export",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Write the decisions to this file as labelled rows, and serve nothing.",
)
def review(
    db: str | None,
    port: int,
    wiki: str | None,
    contact: str | None,
    templates: Path | None,
    export: Path | None,
) -> None:
    """Work through stored findings in your browser."""
    from crosscheck.findings import Database

    database = Database(db)
    if not database.exists():
        raise SettingsError("That database has no findings yet. Run `crosscheck sweep` with the same --db.")
    database.migrate()
    if export:
        _export(database, export)
    else:
        _serve(database, port, wiki, contact, templates)


def _serve(
    database: "Database", port: int, url: str | None, contact: str | None, templates: Path | None
) -> None:
    from crosscheck.wiki.api import ActionApi
    from crosscheck.wiki.client import Wiki
    from crosscheck.wikitext import Dialect
    from crosscheck_service.review.local import HOST, local_server
    from crosscheck_service.review.store import Store

    wiki = None
    if url:
        api = ActionApi(url, contact, maxlag=None, timeout=WIKI_SECONDS, patience=WIKI_SECONDS)
        wiki = Wiki(api, Dialect.load(templates))
    server = local_server(Store(database, wiki), port)
    click.echo(f"Until you press Ctrl+C, the review page is at http://{HOST}:{server.port}/review")
    server.serve_forever()


def _export(database: "Database", path: Path) -> None:
    from crosscheck.findings.labelled import labelled_rows

    rows = list(labelled_rows(database))
    # Someone's edits.jsonl would be lost.
    if path.exists() and not _is_export(path):
        raise SettingsError(f"{path} holds more than an earlier export. Choose another file.")
    with click.open_file(str(path), "w", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)
    labels = Counter(row["label"] for row in rows)
    click.echo(f"Rows written: {labels['CONFLICT']:,} CONFLICT and {labels['OK']:,} OK.", err=True)


def _is_export(path: Path) -> bool:
    if not path.is_file():
        return True  # such as a pipe
    with path.open("rb") as file:
        return all(line.startswith(b'{"id": "review-') for line in file)
