"""`crosscheck-bot findings` and `crosscheck-bot status`. Both read the database alone."""

from collections.abc import Iterator

import click
from rich.text import Text
from sqlalchemy import select

from crosscheck.cli.common import console, json_option, print_json
from crosscheck.cli.database import db_option
from crosscheck.display import labelled
from crosscheck.findings import Database
from crosscheck.findings.public import describe
from crosscheck.findings.scope import Scope
from crosscheck.findings.tables import Finding
from crosscheck_bot.health import why_unhealthy

_ROWS_AT_ONCE = 1000


@click.command()
@db_option
@json_option
def findings(db: str | None, as_json: bool) -> None:
    """List the findings, oldest first. The list is for the operator, so it quotes every article."""
    output, is_empty = console(), True
    for finding in _all(Database(db)):
        is_empty = False
        if as_json:
            print_json(describe(finding, quote=True))
            continue
        revision, state = finding.revision or finding.claim.revision, finding.status.replace("_", " ")
        output.print(f"{finding.claim.title}, revision {revision}: {state}", style="bold")
        for side in finding.sides:
            text = Text(labelled(side.statement, side.title) if side.text else "(purged)")
            text.highlight_words(filter(None, side.words), "bold red")
            name = "Wikidata says" if side.kind == Scope.WIKIDATA else side.title
            output.print(Text(f"  {name}: ") + text)
        output.print(f"  {finding.diff_url or finding.claim.url}", style="dim")
    if is_empty:
        click.echo("There are no findings.", err=True)


@click.command()
@click.option("--check", is_flag=True, help="Print nothing, and fail if the walker has stalled.")
@db_option
@json_option
def status(check: bool, db: str | None, as_json: bool) -> None:
    """Show lag, queue, counts, and the precision that editors report."""
    with Database(db).reading() as session:
        if check:
            if reason := why_unhealthy(session):
                raise click.ClickException(reason)
            return
        from crosscheck_bot.status import read_status, status_lines

        if as_json:
            print_json(read_status(session))
        else:
            click.echo("\n".join(status_lines(read_status(session))))


def _all(database: Database) -> Iterator[Finding]:
    last = 0
    while database.exists():
        with database.reading() as session:
            query = select(Finding).where(Finding.is_watched, Finding.id > last).order_by(Finding.id)
            if not (rows := session.scalars(query.limit(_ROWS_AT_ONCE)).all()):
                return
        yield from rows
        last = rows[-1].id
