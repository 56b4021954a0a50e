"""Celery on Redis, for checks in other processes.

A message says only "check the next edit". Which edit that is, and what became of it, is in the
database. So a message that Redis evicts, repeats or takes from a stranger loses and repeats nothing.
"""

import logging
import secrets
import threading
from typing import TYPE_CHECKING, Any

from crosscheck import broker
from crosscheck.errors import CrosscheckError
from crosscheck.findings import Database
from crosscheck_bot import state
from crosscheck_bot.state import Key
from crosscheck_bot.walk.backoff import Backoff
from crosscheck_bot.walk.queue import Queue

if TYPE_CHECKING:
    from crosscheck_bot.walk.worker import Worker

log = logging.getLogger(__name__)

TASK = "crosscheck.check_next_edit"
QUEUE = "checks"
MAX_MESSAGES = 200


def celery_app(url: str, database: Database) -> Any:
    broker.check_broker(url)
    # On a shared Redis, a prefix that nobody can guess is the only wall between tools.
    with database.writing() as session:
        prefix = state.put_once(session, Key.BROKER_PREFIX, f"crosscheck-{secrets.token_hex(24)}:")
    return broker.celery_app(url, prefix, QUEUE)


class Dispatcher:
    """Keeps as many messages in Redis as there are edits due."""

    def __init__(self, app: Any, queue: Queue) -> None:
        self._app, self._queue = app, queue

    def dispatch(self) -> None:
        from kombu.exceptions import KombuError
        from redis import RedisError

        if not (due := self._queue.due(MAX_MESSAGES)):
            return
        try:
            # A new connection each time, because Toolforge's Redis drops idle ones.
            with self._app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
                waiting = connection.default_channel.queue_declare(QUEUE).message_count
                for _ in range(due - waiting):
                    self._app.send_task(TASK, connection=connection)
        except (KombuError, RedisError, OSError) as error:
            raise broker.unavailable(error) from error


def serve(app: Any, worker: "Worker", stop: threading.Event) -> None:
    """Checks an edit for each message, until SIGTERM or Ctrl-C."""
    from celery.signals import worker_shutting_down  # type: ignore[import-untyped]

    backoff = Backoff(stop)

    def check_next_edit() -> None:
        try:
            worker.work()
            backoff.reset()
        except CrosscheckError as error:
            backoff.wait(error)

    app.task(check_next_edit, name=TASK)
    worker_shutting_down.connect(lambda **_: stop.set(), weak=False)
    log.info("The worker is waiting for edits.")
    # One edit at a time: the models use every core, and do not survive a fork.
    broker.start_worker(app, pool="solo", concurrency=1)
