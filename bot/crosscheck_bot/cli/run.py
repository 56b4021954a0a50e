"""`crosscheck-bot run` and `crosscheck-bot worker`."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crosscheck.cli.common import json_option, print_json, setting
from crosscheck.cli.database import db_option
from crosscheck.cli.options import settings_options
from crosscheck.findings import Database
from crosscheck.settings import Settings
from crosscheck_bot.cli.types import Number, Title, seconds_since_1970
from crosscheck_bot.methods import bind_method
from crosscheck_bot.state import MINUTE
from crosscheck_bot.walk.queue import Queue

if TYPE_CHECKING:
    from crosscheck.wiki.client import Wiki
    from crosscheck_bot.walk.worker import Worker

MAX_CATEGORIES = 50  # what the API takes in one request

broker_option = setting("broker", "The Redis that carries checks to workers.", metavar="URL")
never_evidence_option = setting(
    "never-evidence", "An article that is never evidence. May be repeated.", type=Title(), multiple=True
)
max_lag_option = setting(
    "max-lag", "Of an edit older than this, check only the changed facts.", type=Number(0), metavar="MINUTES"
)


@click.command()
@click.option("--once", is_flag=True, help="Stop on catching up.")
@setting(
    "since",
    "Where to begin, in ISO 8601, unless a cursor is stored.  [default: now]",
    metavar="TIME",
    callback=seconds_since_1970,
)
@setting(
    "category",
    "Walk only articles that are in this category, or whose talk page is. May be repeated.",
    type=Title(),
    multiple=True,
)
@setting("list", "Walk only the titles in this file, or linked from this page.", metavar="FILE|PAGE")
@never_evidence_option
@max_lag_option
@db_option
@broker_option
@settings_options
@json_option
def run(
    once: bool,
    since: float | None,
    category: tuple[str, ...],
    list: str | None,
    never_evidence: tuple[str, ...],
    max_lag: float | None,
    db: str | None,
    broker: str | None,
    settings: Settings,
    as_json: bool,
) -> None:
    """Walk recent changes, check the claims that they add, and store findings."""
    from crosscheck_bot.status import read_status, status_lines
    from crosscheck_bot.walk.broker import Dispatcher, celery_app
    from crosscheck_bot.walk.scope import Scope
    from crosscheck_bot.walk.walker import Walk, Walker
    from crosscheck_bot.wiki.connection import open_wiki

    if len(category) > MAX_CATEGORIES:
        raise click.UsageError(f"Give at most {MAX_CATEGORIES} categories.")
    database, stop = Database(db), click.get_current_context().with_resource(_stop_on_signals())
    wiki = open_wiki(settings, database)
    walk = Walk(Scope(wiki, category, list), Path(settings.index) if settings.index else None, since, once)
    checks = (
        Dispatcher(celery_app(broker, database), Queue(database))
        if broker
        else _worker(settings, database, wiki, never_evidence, max_lag, stop)
    )
    bind_method(database, settings.method)
    Walker(database, wiki, walk, checks, stop).run()
    with database.reading() as session:
        status = read_status(session)
    if as_json:
        print_json(status)
    else:
        click.echo("\n".join(status_lines(status)), err=True)


@click.command()
@never_evidence_option
@max_lag_option
@db_option
@broker_option
@settings_options
def worker(
    never_evidence: tuple[str, ...],
    max_lag: float | None,
    db: str | None,
    broker: str | None,
    settings: Settings,
) -> None:
    """Check the edits that `run` hands out through the broker."""
    from crosscheck_bot.walk.broker import celery_app, serve
    from crosscheck_bot.wiki.connection import bind, open_wiki

    if not broker:
        raise click.UsageError(
            "A worker needs --broker or CROSSCHECK_BROKER. Without one, run does the checks."
        )
    database, stop = Database(db), threading.Event()
    wiki = open_wiki(settings, database)
    app = celery_app(broker, database)
    bind(database, wiki)
    checks = _worker(settings, database, wiki, never_evidence, max_lag, stop)
    bind_method(database, settings.method)
    serve(app, checks, stop)


def _worker(
    settings: Settings,
    database: Database,
    wiki: "Wiki",
    never_evidence: tuple[str, ...],
    max_lag: float | None,
    stop: threading.Event,
) -> "Worker":
    from crosscheck_bot.walk.edit_checker import EditChecker
    from crosscheck_bot.walk.worker import Worker, bot_checker

    checker = bot_checker(settings, wiki, never_evidence)
    return Worker(Queue(database), EditChecker(checker, wiki, max_lag and max_lag * MINUTE), stop)


@contextmanager
def _stop_on_signals() -> Iterator[threading.Event]:
    """The first signal ends the walk after the claim in hand. A second ends it at once, which is safe too."""
    stop = threading.Event()

    def handle(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        # The handler runs in the main thread, which may hold the event's lock just then.
        threading.Thread(target=stop.set).start()

    handlers = {number: signal.signal(number, handle) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield stop
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
