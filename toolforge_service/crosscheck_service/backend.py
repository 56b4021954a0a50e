"""What the routes of one worker share."""

from dataclasses import replace
from pathlib import Path

from flask import current_app

from crosscheck.checker import Checker
from crosscheck.findings import Database
from crosscheck.index.folder import IndexFolder
from crosscheck.settings import Settings
from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.client import Wiki
from crosscheck_service.edits import Edits
from crosscheck_service.examples import Examples
from crosscheck_service.limits import CHECKS_AT_ONCE
from crosscheck_service.options import Options
from crosscheck_service.queued_checker import QueuedChecker
from crosscheck_service.shutdown import Shutdown
from crosscheck_service.toolforge import on_toolforge
from crosscheck_service.work_queue import WorkQueue

# A person is waiting, so a slow wiki is given up on sooner than the bot would.
WIKI_SECONDS = 10
# ToolsDB allows a tool 20 connections, which the bot needs too.
DATABASE_CONNECTIONS = 2


class Backend:
    def __init__(self, checker: Checker, settings: Settings, options: Options, shutdown: Shutdown) -> None:
        self.settings, self.shutdown = settings, shutdown
        edition = IndexFolder(Path(settings.index)).last_commit if settings.index else lambda: None
        queue = WorkQueue(options.queue, CHECKS_AT_ONCE, shutdown)
        # A live wiki takes one request at a time, which the claims of a request share.
        at_once = 1 if settings.reads_live_wiki else CHECKS_AT_ONCE
        self.checker = QueuedChecker(checker, queue, options.cache_seconds, edition, at_once=at_once)
        # WikiCheck's clients take all evidence for an article's.
        self.wikicheck = self.checker
        if checker.wikidata:
            only_articles = replace(checker, wikidata=None)
            self.wikicheck = QueuedChecker(only_articles, queue, options.cache_seconds, edition)
        self.examples = Examples(self.checker)
        # By default the bot's own SQLite file, which Toolforge's pods could not share.
        self.database = Database(options.db) if options.db or not on_toolforge() else None
        self.database_queue = WorkQueue(options.queue, DATABASE_CONNECTIONS, shutdown)
        self.edits = None
        if settings.wiki:
            api = ActionApi(
                settings.wiki, settings.contact, maxlag=None, timeout=WIKI_SECONDS, patience=WIKI_SECONDS
            )
            # A queue of its own, so that a slow wiki holds up no check against a local index.
            self.edits = Edits(Wiki(api, checker.dialect), WorkQueue(options.queue, 1, shutdown))


def backend() -> Backend:
    """That of the application which is answering."""
    found: Backend = current_app.extensions["crosscheck"]
    return found
