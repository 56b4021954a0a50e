"""Ending a walker or a worker within the 15 seconds that Toolforge gives it."""

import logging
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)

GRACE_SECONDS = 8


@contextmanager
def stop_on_signals() -> Iterator[threading.Event]:
    """The first signal ends the walk after the claim in hand. A second ends it at once, which is safe too."""
    stop = threading.Event()

    def handle(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        # The handler runs in the main thread, which may hold the event's lock just then.
        threading.Thread(target=stop.set).start()

    handlers = {number: signal.signal(number, handle) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        with ending_in_time(stop):
            yield stop
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def ending_in_time(stop: threading.Event) -> Iterator[None]:
    """Ends the process if the block outlasts `stop` for long, as when the wiki has asked for a pause.

    The edit in hand is taken up again when its lease runs out.
    """
    ended = threading.Event()

    def watch() -> None:
        stop.wait()
        if not ended.wait(GRACE_SECONDS):
            log.warning("Ending without waiting for the step in hand.")
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
        stop.set()
