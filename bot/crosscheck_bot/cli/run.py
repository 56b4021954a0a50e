"""`crosscheck-bot run` and `crosscheck-bot worker`."""

import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crosscheck.cli.common import json_option, print_json, setting
from crosscheck.cli.database import db_option
from crosscheck.cli.options import settings_options
from crosscheck.findings import Database
from crosscheck.settings import Settings
from crosscheck_bot.cli.types import Number, Title, bot_user_option, seconds_since_1970
from crosscheck_bot.methods import bind_method
from crosscheck_bot.state import MINUTE
from crosscheck_bot.walk.queue import Queue
from crosscheck_bot.walk.shutdown import ending_in_time, stop_on_signals

if TYPE_CHECKING:
    from crosscheck.wiki.client import Wiki
    from crosscheck_bot.walk.worker import Worker

MAX_CATEGORIES = 50  # what the API takes in one request
MAX_PROCESSES = 4  # about as many as one walker keeps busy

broker_option = setting("broker", "The Redis that carries checks to workers.", metavar="URL")
never_evidence_option = setting(
    "never-evidence", "An article that is never evidence. May be repeated.", type=Title(), multiple=True
)
_LIMIT_OPTIONS = (
    setting(
        "max-lag",
        "Of an edit older than this, check only the changed facts.",
        type=Number(0),
        metavar="MINUTES",
    ),
    setting(
        "max-claims",
        "Check this many claims of an edit.",
        type=click.IntRange(1),
        default=100,
        show_default=True,
        metavar="N",
    ),
    setting(
        "max-seconds",
        "Check an edit for this long.",
        type=Number(0),
        default=15,
        show_default=True,
        metavar="SECONDS",
    ),
)


def limit_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_LIMIT_OPTIONS):
        command = option(command)
    return command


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
@limit_options
@bot_user_option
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
    max_claims: int,
    max_seconds: float,
    bot_user: str | None,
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
    database, stop = Database(db), click.get_current_context().with_resource(stop_on_signals())
    wiki = open_wiki(settings, database, bot_user)
    walk = Walk(Scope(wiki, category, list), Path(settings.index) if settings.index else None, since, once)
    checks = (
        Dispatcher(celery_app(broker, database), Queue(database))
        if broker
        else _worker(
            settings, database, wiki, never_evidence, (max_claims, max_seconds, max_lag), stop, is_alone=True
        )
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
@limit_options
@bot_user_option
@db_option
@broker_option
@settings_options
def worker(
    never_evidence: tuple[str, ...],
    max_lag: float | None,
    max_claims: int,
    max_seconds: float,
    bot_user: str | None,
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
    wiki = open_wiki(settings, database, bot_user)
    app = celery_app(broker, database)
    bind(database, wiki)
    checks = _worker(
        settings, database, wiki, never_evidence, (max_claims, max_seconds, max_lag), stop, is_alone=False
    )
    bind_method(database, settings.method)
    with ending_in_time(stop):
        serve(app, checks, stop)


def _worker(
    settings: Settings,
    database: Database,
    wiki: "Wiki",
    never_evidence: tuple[str, ...],
    limits: tuple[int, float, float | None],
    stop: threading.Event,
    *,
    is_alone: bool,
) -> "Worker":
    from crosscheck.cli.batch import share_cores
    from crosscheck.parallel import submitting
    from crosscheck_bot.walk.claim_checks import ClaimChecks
    from crosscheck_bot.walk.edit_checker import EditChecker, Limits
    from crosscheck_bot.walk.worker import Worker, bot_checker

    context, submit = click.get_current_context(), None
    settings, processes = share_cores(settings) if is_alone else (settings, 1)
    checker = bot_checker(settings, wiki, never_evidence, Queue(database))
    if processes > 1:
        forking = submitting(ClaimChecks(checker).all, min(processes, MAX_PROCESSES), start="fork")
        submit = context.with_resource(forking)
    claims, seconds, lag = limits
    edits = EditChecker(checker, wiki, database, Limits(claims, seconds, lag and lag * MINUTE), submit)
    worker = Worker(Queue(database), edits, stop, is_alone=is_alone)
    return context.with_resource(closing(worker))
