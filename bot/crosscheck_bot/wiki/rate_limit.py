"""The API's limits hold for the bot as a whole, so its processes take turns through the database."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar

from crosscheck.errors import WikiUnavailableError
from crosscheck.findings import Database
from crosscheck_bot import state
from crosscheck_bot.state import Key

LONGEST_WAIT_SECONDS = 120
LONGEST_PAUSE_SECONDS = 3600  # so that one absurd Retry-After cannot silence the bot for good

# Set in a thread whose work is of no use once the event is.
cancelled_by: ContextVar[threading.Event | None] = ContextVar("cancelled_by", default=None)


class RateLimit:
    """One request at a time, and a pause that one process was asked for is kept by all."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def take(self) -> Iterator[None]:
        while True:
            if (event := cancelled_by.get()) and event.is_set():
                raise CancelledError
            with self._database.lock("api", wait=LONGEST_WAIT_SECONDS):
                with self._database.reading() as session:
                    pause = (state.moment(session, Key.NEXT_REQUEST) or 0) - time.time()
                if pause <= 0:
                    yield
                    return
            if pause > LONGEST_WAIT_SECONDS:
                raise WikiUnavailableError(f"The wiki asked for a pause. Try again in {pause:.0f} s.")
            # Slept outside the lock, so that the process which had the last turn has no head start.
            time.sleep(pause)

    def pause(self, seconds: float) -> None:
        """Call this within a turn."""
        if seconds > 0:
            state.note(self._database, Key.NEXT_REQUEST, time.time() + min(seconds, LONGEST_PAUSE_SECONDS))
