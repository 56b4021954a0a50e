"""The loop of `crosscheck-bot run`."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from crosscheck.errors import CrosscheckError, SettingsError
from crosscheck.findings import Database
from crosscheck.findings.audit import audit_stale
from crosscheck.findings.errors import LockedError
from crosscheck.findings.retention import delete_closed, expire
from crosscheck.wiki.client import Wiki
from crosscheck_bot import state
from crosscheck_bot.state import DAY, HOUR, Key
from crosscheck_bot.walk.backoff import Backoff
from crosscheck_bot.walk.broker import Dispatcher
from crosscheck_bot.walk.feed import Feed, start_walk
from crosscheck_bot.walk.index_updater import IndexUpdater
from crosscheck_bot.walk.queue import STALL_SECONDS, Queue
from crosscheck_bot.walk.scope import Scope
from crosscheck_bot.wiki.connection import bind

if TYPE_CHECKING:
    from crosscheck_bot.walk.worker import Worker

log = logging.getLogger(__name__)

POLL_SECONDS, POLL_SECONDS_IF_BEHIND, BACKLOG = 5, 15, 20
IDLE_SECONDS = 0.5
# The wiki files a new page under its categories, and tags a revert, just after the edit.
DELAY_SECONDS = 5
REPLIES_A_STEP = 10
HEARTBEAT_SECONDS = 10
OUTAGES_WITH_ONCE = 3
AUDITS_A_STEP, AUDITS_WITH_ONCE = 100, 2000
AUDIT_SECONDS = 6 * HOUR  # suppressions are in no public log, so only asking finds them
RECENT_CHANGES_SECONDS = 30 * DAY


@dataclass(frozen=True, slots=True)
class Walk:
    """What the operator asked for."""

    scope: Scope
    index: Path | None = None
    since: float | None = None
    once: bool = False


class Walker:
    """`checks` is a worker in this process, or a dispatcher to workers in others."""

    def __init__(
        self, database: Database, wiki: Wiki, walk: Walk, checks: "Worker | Dispatcher", stop: threading.Event
    ) -> None:
        self._database, self._wiki, self._walk = database, wiki, walk
        self._checks, self._stop = checks, stop
        self._queue = Queue(database)
        refresh = IndexUpdater(walk.index, wiki, self._beat).refresh if walk.index else None
        self._feed = Feed(database, wiki, walk.scope, refresh, 0 if walk.once else DELAY_SECONDS)
        self._started_at = time.time()
        self._is_set_up = self._is_caught_up = False
        self._next_poll = self._next_beat = self._next_pruning = 0.0
        self._backlog, self._backlog_since = 0, time.monotonic()

    def run(self) -> None:
        backoff = Backoff(self._stop)
        has_worked = False
        while not self._stop.is_set():
            try:
                if self._step():
                    return
                has_worked = True
                backoff.reset()
            except CrosscheckError as error:
                if self._walk.once and backoff.failures >= OUTAGES_WITH_ONCE:
                    raise
                # At the start a refusal is a wrong setting. Months later it is more likely a proxy's bad day.
                if not error.retryable and (self._walk.once or not has_worked):
                    raise
                backoff.wait(error)

    def _step(self) -> bool:
        """Tells whether a walk with `once` is over."""
        if not self._is_set_up:
            self._set_up()
        if time.monotonic() >= self._next_poll and not (self._walk.once and self._is_caught_up):
            self._poll()
        was_busy = self._check()
        if self._walk.once and self._is_caught_up and not self._is_waiting():
            audit_stale(self._database, self._wiki, before=self._started_at, most=AUDITS_WITH_ONCE)
            self._prune()
            return True
        self._beat()
        if self._is_caught_up and not was_busy:
            self._stop.wait(IDLE_SECONDS)
        return False

    def _set_up(self) -> None:
        now = bind(self._database, self._wiki)
        self._walk.scope.check()
        start_walk(self._database, self._walk.since, now)
        with self._database.reading() as session:
            read_up_to = state.moment(session, Key.READ_UP_TO)
        if read_up_to and now - read_up_to > RECENT_CHANGES_SECONDS:
            log.warning("The walk stopped over 30 days ago, so the wiki may no longer list some changes.")
        self._beat()
        self._is_set_up = True

    def _poll(self) -> None:
        for _ in range(REPLIES_A_STEP):
            self._is_caught_up = self._feed.read()
            self._beat()
            if self._is_caught_up or self._stop.is_set():
                break
        # With edits enough in hand, asking so often would only take requests from them.
        is_behind = self._queue.due(BACKLOG) == BACKLOG and not isinstance(self._checks, Dispatcher)
        self._next_poll = time.monotonic() + (POLL_SECONDS_IF_BEHIND if is_behind else POLL_SECONDS)
        if not self._walk.once:
            audit_stale(self._database, self._wiki, before=time.time() - AUDIT_SECONDS, most=AUDITS_A_STEP)
            if time.monotonic() >= self._next_pruning:
                self._prune()
                self._next_pruning = time.monotonic() + HOUR

    def _prune(self) -> None:
        self._queue.prune()
        # A report holds findings in memory, so they are not deleted under it.
        with suppress(LockedError), self._database.lock("report", wait=0):
            expire(self._database)
            delete_closed(self._database)

    def _check(self) -> bool:
        if isinstance(self._checks, Dispatcher):
            self._checks.dispatch()
            is_busy = False
        else:
            is_busy = self._checks.work(self._beat)
        if not (is_busy or self._is_caught_up):
            self._next_poll = 0
        return is_busy

    def _is_waiting(self) -> bool:
        backlog = self._queue.unfinished()
        if backlog != self._backlog:
            self._backlog, self._backlog_since = backlog, time.monotonic()
        elif isinstance(self._checks, Dispatcher) and time.monotonic() - self._backlog_since > STALL_SECONDS:
            raise SettingsError(
                f"No worker has finished an edit for {STALL_SECONDS // 60} minutes. "
                "Start crosscheck-bot worker with the same --db and --broker."
            )
        return bool(backlog)

    def _beat(self) -> None:
        if time.monotonic() >= self._next_beat:
            state.note(self._database, Key.HEARTBEAT, time.time())
            self._next_beat = time.monotonic() + HEARTBEAT_SECONDS
