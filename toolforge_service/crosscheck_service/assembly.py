"""From settings to the application."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path

from flask import Flask

from crosscheck.checker import Checker
from crosscheck.findings import Database
from crosscheck.index.folder import IndexFolder
from crosscheck.settings import Settings
from crosscheck.wiki.api import ActionApi
from crosscheck.wikitext import Dialect
from crosscheck_service.app import create_app
from crosscheck_service.checks import Checks
from crosscheck_service.closing import Closing
from crosscheck_service.edits import Edits
from crosscheck_service.findings import Findings
from crosscheck_service.limits import CHECKS_AT_ONCE
from crosscheck_service.options import Options
from crosscheck_service.page import render_page
from crosscheck_service.toolforge import on_toolforge
from crosscheck_service.v1 import Checking
from crosscheck_service.wikicheck import WikiCheck
from crosscheck_service.work import WorkQueue

# A person is waiting, so a slow wiki is given up on sooner than the bot would.
WIKI_SECONDS = 10
# ToolsDB allows a tool 20 connections, which the bot needs too.
DATABASE_CONNECTIONS = 2


def build_app(checker: Checker, settings: Settings, options: Options, closing: Closing) -> Flask:
    queue = WorkQueue(options.queue, CHECKS_AT_ONCE, closing)
    checks = Checks(checker, queue, options.cache_seconds, _edition(settings))
    routes = [
        *Checking(checks, _edits(settings, options, closing)).routes(),
        *Findings(_database(options), WorkQueue(options.queue, DATABASE_CONNECTIONS, closing)).routes(),
        *WikiCheck(checks).routes(),
    ]
    return create_app(routes, partial(render_page, settings), checks.is_stuck)


def _edition(settings: Settings) -> Callable[[], Hashable]:
    return IndexFolder(Path(settings.index)).last_commit if settings.index else lambda: None


def _database(options: Options) -> Database | None:
    """By default the bot's own SQLite file, which Toolforge's pods could not share."""
    return Database(options.db) if options.db or not on_toolforge() else None


def _edits(settings: Settings, options: Options, closing: Closing) -> Edits | None:
    if not settings.wiki:
        return None
    api = ActionApi(settings.wiki, settings.contact, maxlag=None, timeout=WIKI_SECONDS, patience=WIKI_SECONDS)
    dialect = Dialect.load(Path(settings.templates) if settings.templates else None)
    # A queue of its own, so that a slow wiki holds up no check against a local index.
    return Edits(api, dialect, WorkQueue(options.queue, 1, closing))
