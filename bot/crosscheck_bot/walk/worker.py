"""Takes edits off the queue and checks them, in the walker's process or in one of its own."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from crosscheck.assembly import build_checker
from crosscheck.checker import Checker
from crosscheck.errors import CrosscheckError
from crosscheck.findings.tables import Edit
from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.runtime import load_model
from crosscheck.inference.tagger import OnnxTagger
from crosscheck.methods.articles import ArticleSearch
from crosscheck.settings import Settings
from crosscheck.sources.live import LiveWiki
from crosscheck.wiki.client import Wiki
from crosscheck_bot.walk.edit_checker import EditChecker
from crosscheck_bot.walk.queue import MAX_ATTEMPTS, Queue
from crosscheck_bot.walk.scope import Without

log = logging.getLogger(__name__)


class _ShutdownError(Exception):
    pass


def bot_checker(settings: Settings, wiki: Wiki, never_evidence: Sequence[str]) -> Checker:
    """A checker whose requests, if it makes any, take their turn with the rest of the bot's."""
    checker = build_checker(replace(settings, wiki=None))
    source = checker.source
    if not settings.index:
        tagger = OnnxTagger(load_model(Path(settings.models), "tagger", settings.threads or usable_cpus()))
        live = LiveWiki(wiki, tagger)
        source = replace(source, source=live) if isinstance(source, ArticleSearch) else live
    return replace(checker, source=Without(source, never_evidence) if never_evidence else source)


class Worker:
    def __init__(self, queue: Queue, checker: EditChecker, stop: threading.Event) -> None:
        self._queue, self._checker, self._stop = queue, checker, stop

    def work(self, on_progress: Callable[[], None] = lambda: None) -> bool:
        """Checks the next edit, and tells whether there was one. An outage raises, and costs no attempt."""
        edit = self._queue.take()
        if edit is None:
            return False
        try:
            with self._queue.holding(edit) as renew:
                self._check(edit, renew, on_progress)
        except _ShutdownError:
            self._queue.give_back(edit)
        except CrosscheckError:
            self._queue.give_back(edit)
            raise
        return True

    def _check(self, edit: Edit, *listeners: Callable[[], None]) -> None:
        def between_claims() -> None:
            # A new article can take longer than the 15 seconds that Toolforge gives a job to end.
            if self._stop.is_set():
                raise _ShutdownError
            for listener in listeners:
                listener()

        try:
            outcome = self._checker.check(edit, between_claims)
        except _ShutdownError:
            raise
        except Exception as error:  # whatever one edit does, the rest must go on
            self._checker.probe()
            # Another exception's message might quote the edit, and logs cannot be purged.
            reason = str(error) if isinstance(error, CrosscheckError) else type(error).__name__
            fate = "is set aside" if edit.attempts >= MAX_ATTEMPTS else "will be tried again"
            log.warning("Revision %d of %s %s: %s", edit.revision, edit.page, fate, reason)
            self._queue.retry(edit, reason)
            return
        if self._queue.finish(edit, outcome):
            for finding in outcome.findings:
                log.info(
                    "Revision %d of %s disagrees with %s.", edit.revision, edit.page, finding.evidence_title
                )
