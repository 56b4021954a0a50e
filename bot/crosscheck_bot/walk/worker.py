"""Takes edits off the queue and checks them, in the walker's process or in one of its own."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from crosscheck.assembly import checker_on, load_tagger, open_source
from crosscheck.checker import Checker
from crosscheck.errors import CrosscheckError
from crosscheck.findings.scope import rival_of
from crosscheck.findings.tables import Edit, EditStatus
from crosscheck.settings import Settings
from crosscheck.sources.live import LiveWiki
from crosscheck.wiki.client import Wiki
from crosscheck_bot.state import HOUR
from crosscheck_bot.walk.edit_checker import EditChecker
from crosscheck_bot.walk.queue import MAX_ATTEMPTS, REVERT, Outcome, Queue
from crosscheck_bot.walk.read_ahead import ReadAhead
from crosscheck_bot.walk.scope import Without

log = logging.getLogger(__name__)

PRESSING_EDITS = 4


class _ShutdownError(Exception):
    pass


def bot_checker(settings: Settings, wiki: Wiki, never_evidence: Sequence[str], queue: Queue) -> Checker:
    """A checker whose requests, if it makes any, take their turn with the rest of the bot's."""

    def is_pressed() -> bool:
        return queue.due(PRESSING_EDITS) == PRESSING_EDITS

    source = (
        open_source(settings)
        if settings.index
        else LiveWiki(wiki, load_tagger(settings), search_seconds=HOUR, is_pressed=is_pressed)
    )
    checker = checker_on(source, settings)
    return replace(checker, source=Without(checker.source, never_evidence)) if never_evidence else checker


class Worker:
    def __init__(self, queue: Queue, checker: EditChecker, stop: threading.Event, *, is_alone: bool) -> None:
        self._queue, self._checker, self._stop = queue, checker, stop
        self._ahead = ReadAhead(queue, checker.prepare, stop) if is_alone else None

    def close(self) -> None:
        if self._ahead:
            self._ahead.clear()

    def work(self, on_progress: Callable[[], None] = lambda: None) -> bool:
        """Checks the next edit, and tells whether there was one. An outage raises, and costs no attempt."""
        edit = self._queue.take()
        if edit is None:
            return False
        if edit.reason == REVERT and not self._queue.restores_unchecked(edit):
            self._queue.finish(edit, Outcome(EditStatus.SKIPPED, REVERT))
            return True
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
            if self._stop.is_set():
                raise _ShutdownError
            for listener in listeners:
                listener()

        try:
            outcome = self._checker.check(
                edit, between_claims, self._ahead.take(edit) if self._ahead else None
            )
            self._checker.read_again(edit)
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
                log.info("Revision %d of %s disagrees with %s.", edit.revision, edit.page, rival_of(finding))
