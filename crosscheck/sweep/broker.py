"""A sweep's batches, joined by Celery workers.

A message carries the statements themselves, so a worker needs no index. The sweep's state is the record:
a batch that Redis or a worker loses is sent again.
"""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from pydantic import TypeAdapter

from crosscheck.broker import SOCKET_SECONDS, celery_app, check_broker, start_worker, unavailable
from crosscheck.errors import CrosscheckError, SettingsError
from crosscheck.index.subjects import Subject
from crosscheck.inference.cpus import usable_cpus
from crosscheck.settings import Settings
from crosscheck.sweep.joining import Joining, Scored, method_digest
from crosscheck.sweep.plan import Plan
from crosscheck.sweep.run import JoinBatches

log = logging.getLogger(__name__)

TASK = "crosscheck.join_subjects"
QUEUE = "sweeps"
BATCHES_AHEAD = 64  # some 20 MB in Redis, and work for as many processes
PATIENCE_SECONDS = 30.0  # a batch takes about one
POLL_SECONDS = 0.02
MAX_SENDS = 5
RESULT_SECONDS = 3600
MIN_SECRET_LENGTH = 20
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_BATCH, _CONFLICTS = TypeAdapter(list[Subject]), TypeAdapter(list[list[Scored]])


def sweep_app(url: str, secret: str | None) -> Any:
    check_broker(url)
    parts = urlsplit(url)
    # On a shared Redis, a prefix that nobody can guess is the only wall between tools.
    if not (parts.password or parts.hostname in _LOOPBACK) and len(secret or "") < MIN_SECRET_LENGTH:
        raise SettingsError(
            "Others may use a Redis that has no password. Give the sweep and its workers the same "
            f"--broker-secret, of {MIN_SECRET_LENGTH} random characters or more."
        )
    prefix = f"crosscheck-{secret or 'sweep'}:"
    app = celery_app(url, prefix, QUEUE)
    app.conf.update(
        task_ignore_result=False,
        task_compression="zlib",
        result_backend=url,
        result_expires=RESULT_SECONDS,
        result_backend_transport_options={"global_keyprefix": prefix, "retry_policy": {"max_retries": 2}},
        redis_socket_timeout=SOCKET_SECONDS,
        redis_socket_connect_timeout=SOCKET_SECONDS,
    )
    return app


def serve(app: Any, settings: Settings) -> None:
    """Joins batches on every core, until SIGTERM or Ctrl-C."""
    own_method = method_digest(settings)

    @cache
    def joining(rate: float) -> Joining:
        return Joining(replace(settings, false_alarm_rate=rate, threads=1))

    def join_subjects(method: str, rate: float, batch: str) -> str | None:
        if method != own_method:
            return None
        return _CONFLICTS.dump_json(joining(rate)(_BATCH.validate_json(batch))).decode()

    app.task(join_subjects, name=TASK)
    start_worker(app, concurrency=settings.threads or usable_cpus())


@contextmanager
def remote_workers(app: Any, settings: Settings, _plan: Plan) -> Iterator[JoinBatches]:
    from kombu.exceptions import KombuError
    from redis import RedisError

    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            yield _Dispatcher(app, connection, method_digest(settings), settings.false_alarm_rate).join
    except (KombuError, RedisError) as error:
        raise unavailable(error) from error


@dataclass(frozen=True)
class _Dispatcher:
    app: Any
    connection: Any
    method: str
    rate: float

    def join(self, batches: Iterable[list[Subject]]) -> Iterator[list[list[Scored]]]:
        pending: deque[tuple[str, str]] = deque()
        for batch in batches:
            message = _BATCH.dump_json(batch).decode()
            pending.append((message, self._send(message)))
            while pending and (len(pending) >= BATCHES_AHEAD or self._outcome(pending[0][1])):
                yield self._result(*pending.popleft())
        while pending:
            yield self._result(*pending.popleft())

    def _send(self, message: str) -> str:
        # Results are polled for. Celery's own subscription to them would fill up unread.
        arguments = self.method, self.rate, message
        task = self.app.amqp.create_task_message(task_id := str(uuid4()), TASK, arguments, argsrepr="a batch")
        self.app.amqp.send_task_message(self.app.amqp.Producer(self.connection), TASK, task, retry=False)
        return task_id

    def _outcome(self, task_id: str) -> dict[str, Any] | None:
        outcome: dict[str, Any] = self.app.backend.get_task_meta(task_id, cache=False)
        return None if outcome["status"] == "PENDING" else outcome

    def _result(self, message: str, task_id: str) -> list[list[Scored]]:
        tasks = [task_id]
        while not (outcome := self._wait_for(tasks)):
            if self.connection.default_channel.queue_declare(QUEUE).message_count:
                log.warning("Waiting for a worker. Start one: crosscheck sweep-worker --broker URL")
            elif len(tasks) < MAX_SENDS:
                tasks.append(self._send(message))
            else:
                raise CrosscheckError(
                    f"Workers took a batch {MAX_SENDS} times, and gave no answer. See their logs."
                )
        self.app.backend.forget(outcome["task_id"])
        if outcome["status"] != "SUCCESS":
            raise CrosscheckError(f"A worker failed: {str(outcome['result'])[:200]}. See its log.")
        if outcome["result"] is None:
            raise SettingsError(
                "A worker has another release or --aggregation than the sweep. Make them the same."
            )
        return _CONFLICTS.validate_json(outcome["result"])

    def _wait_for(self, tasks: list[str]) -> dict[str, Any] | None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (outcome := next(filter(None, map(self._outcome, tasks)), None)):
            if time.monotonic() > deadline:
                break
            time.sleep(POLL_SECONDS)
        return outcome
