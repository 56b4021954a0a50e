"""Prepares what the next edits need while the ones before them are checked."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from crosscheck.errors import WikiUnavailableError
from crosscheck.findings.tables import Edit
from crosscheck_bot.walk.edit_checker import Prepared
from crosscheck_bot.walk.queue import Queue
from crosscheck_bot.wiki.rate_limit import cancelled_by

EDITS_TOGETHER = 12
# Past this, an edit may have been reverted or hidden since it was fetched.
FRESH_SECONDS = 60

ByEdit = dict[int, Prepared]


class _Group(NamedTuple):
    ids: list[int]
    started_at: float
    prepared: Future[ByEdit]


class ReadAhead:
    """It leases nothing, so it suits only a process that checks every edit itself."""

    def __init__(
        self, queue: Queue, prepare: Callable[[Sequence[Edit]], ByEdit], stop: threading.Event
    ) -> None:
        self._queue, self._prepare = queue, prepare
        # While one group's articles are read, the other has its turn at the API.
        self._threads = ThreadPoolExecutor(2, initializer=cancelled_by.set, initargs=(stop,))
        self._groups: list[_Group] = []

    def take(self, edit: Edit) -> Prepared | None:
        """None if the edit has to be read by itself, as any is that has failed or killed a process before."""
        self._groups = [each for each in self._groups if each.ids[-1] >= edit.id]
        if edit.attempts > 1 or edit.reason:
            return None
        if not any(edit.id in each.ids for each in self._groups):
            self.clear()
            self._start([edit, *self._queue.upcoming(edit.id, EDITS_TOGETHER - 1)])
        group = self._groups[0]
        self._start_next(least=EDITS_TOGETHER)
        try:
            prepared = group.prepared.result()
        except WikiUnavailableError:
            self.clear()
            raise
        except Exception:  # whichever edit caused it will meet it again
            prepared = {}
        self._start_next(least=1)
        read = prepared.pop(edit.id, None)
        return read if time.monotonic() - group.started_at < FRESH_SECONDS else None

    def clear(self) -> None:
        """Returns once no request is under way."""
        wait([each.prepared for each in self._groups])
        self._groups = []

    def _start_next(self, least: int) -> None:
        if len(self._groups) == 1:
            edits = self._queue.upcoming(self._groups[0].ids[-1], EDITS_TOGETHER)
            if len(edits) >= least:
                self._start(edits)

    def _start(self, edits: Sequence[Edit]) -> None:
        prepared = self._threads.submit(self._prepare, edits)
        self._groups.append(_Group([each.id for each in edits], time.monotonic(), prepared))
