"""`crosscheck sweep` and `crosscheck sweep-worker`."""

from pathlib import Path

import click

from crosscheck.cli.common import csv_option, json_option, setting, typed_text
from crosscheck.cli.options import PATH, aggregation_option, settings_options, threads_option
from crosscheck.settings import Settings

# Not CROSSCHECK_BROKER, which is the bot's: where that is set, a sweep would wait for workers that it lacks.
broker_option = click.option(
    "--broker",
    envvar="CROSSCHECK_SWEEP_BROKER",
    show_envvar=True,
    metavar="URL",
    help="The Redis that carries the work to `crosscheck sweep-worker`.",
)
secret_option = setting(
    "broker-secret", "Keeps a sweep and its workers apart from others on the same Redis.", metavar="TEXT"
)


@click.command()
@click.option("--category", type=typed_text, metavar="NAME", help="Sweep the articles of this category.")
@click.option("--depth", type=click.IntRange(0), help="Levels of subcategories to include.  [default: 0]")
@click.option(
    "--titles",
    type=click.Path(allow_dash=True, path_type=Path),
    metavar="FILE",
    help="Sweep the articles in this file, one a line.",
)
@click.option(
    "--limit",
    type=click.IntRange(1),
    help="Give only the surest findings.  [default: 20 as text, 1,000 as HTML, else all]",
)
@json_option
@csv_option
@click.option("--wikitext", "as_wikitext", is_flag=True, help="Print a table to paste into a wiki's page.")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Also write a report to this file."
)
@setting(
    "db",
    "Also store the findings for `crosscheck review`, in its own database or at an SQLAlchemy URL.",
    metavar="[URL]",
    is_flag=False,
    flag_value="",
)
@setting("state", "The file that saves the sweep's work.  [default: in the user's cache]", type=PATH)
@broker_option
@secret_option
@settings_options
def sweep(
    category: str | None,
    depth: int | None,
    titles: Path | None,
    limit: int | None,
    as_json: bool,
    as_csv: bool,
    as_wikitext: bool,
    html: Path | None,
    db: str | None,
    state: Path | None,
    broker: str | None,
    broker_secret: str | None,
    settings: Settings,
) -> None:
    """Find the disagreements that stand in an index, between articles and within one.

    A sweep that was cut short goes on where it stopped, and after an update only what changed is redone.
    """
    forms = [name for name, given in (("json", as_json), ("csv", as_csv), ("wikitext", as_wikitext)) if given]
    if len(forms) > 1:
        raise click.UsageError("Give only one of --json, --csv and --wikitext.")
    if category is not None and titles:
        raise click.UsageError("Give --category or --titles, not both.")
    if depth is not None and category is None:
        raise click.UsageError("--depth needs --category.")
    if settings.wiki and not settings.index:
        raise click.UsageError("A sweep reads an index, not a live wiki. Build one with crosscheck index.")
    if settings.method != "default":
        raise click.UsageError("The papers' methods cannot sweep. Give --method default.")
    from crosscheck.cli.sweeping import Outputs, Wanted, run_sweep  # other commands start faster without it

    outputs = Outputs(forms[0] if forms else "text", limit, html, db)
    run_sweep(settings, Wanted(category, depth or 0, titles), outputs, state, broker, broker_secret)


@click.command("sweep-worker")
@broker_option
@secret_option
@aggregation_option
@threads_option
def sweep_worker(
    broker: str | None, broker_secret: str | None, aggregation: Path | None, threads: int | None
) -> None:
    """Do the work that a sweep hands out through --broker. It needs no index."""
    from crosscheck.sweep.broker import serve, sweep_app

    if not broker:
        raise click.UsageError("A worker needs --broker. Without one, a sweep does its own work.")
    app = sweep_app(broker, broker_secret)
    click.echo("The worker is waiting for a sweep.", err=True)
    serve(app, Settings(aggregation=aggregation, threads=threads))
