"""A bounded queue between the many threads that speak HTTP and the few that do slow work."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

from crosscheck.errors import WikiUnavailableError
from crosscheck_service.errors import ServiceError
from crosscheck_service.limits import ANSWER_SECONDS, MAX_QUEUE, RETRY_BUSY_SECONDS, STUCK_SECONDS
from crosscheck_service.metrics import QUEUE_DEPTH, STAGE_SECONDS
from crosscheck_service.shutdown import Shutdown

Outcome = TypeVar("Outcome")

# Clients that ignore Retry-After would spend the whole CPU on being refused. So past a burst of
# refusals, each is held for a moment.
PROMPT_REFUSALS = 100
PROMPT_REFUSALS_A_SECOND = 5
HOLD_SECONDS = 0.9
_GLANCE_SECONDS = 0.1


class WorkQueue:
    """Admits up to `limit` requests. Those with several jobs get half the places, so single claims get in.

    Requests take turns job by job, so a long text does not hold up a single claim. The jobs always
    run on the same few threads, because the allocator keeps a model's scratch memory for each thread.
    """

    def __init__(
        self, limit: int, threads: int, shutdown: Shutdown, patience: float = ANSWER_SECONDS
    ) -> None:
        self._limit, self._shutdown, self._patience = limit, shutdown, patience
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="work")
        self._lock = threading.Lock()
        self._requests = self._long_requests = 0
        self._running_since: dict[int, float] = {}
        self._outage = -math.inf, ""
        self._refusals = _Refusals()

    def run(self, jobs: Sequence[Callable[[], Outcome]], at_once: int = 1) -> list[Outcome]:
        """Each job's outcome, in order. The first failure is raised, and the rest are dropped."""
        if not jobs:
            return []
        deadline = time.monotonic() + self._patience
        self._admit(len(jobs))
        started: list[Future[Outcome]] = []
        running: set[Future[Outcome]] = set()
        finished = 0
        try:
            while finished < len(jobs):
                self._refuse_if_overdue(deadline)
                for job in jobs[len(started) : finished + at_once]:
                    started.append(self._pool.submit(self._attempt, job, time.monotonic()))
                    running.add(started[-1])
                done, running = wait(running, _GLANCE_SECONDS, FIRST_COMPLETED)
                for each in done:
                    each.result()
                    finished += 1
                    QUEUE_DEPTH.dec()
        finally:
            # A running job keeps its place until it ends, even if its request has given up.
            _after(
                [each for each in running if not each.cancel()],
                partial(self._leave, len(jobs), len(jobs) - finished),
            )
        return [each.result() for each in started]

    def run_one(self, job: Callable[[], Outcome]) -> Outcome:
        return self.run([job])[0]

    def is_stuck(self) -> bool:
        with self._lock:
            return any(time.monotonic() - since > STUCK_SECONDS for since in self._running_since.values())

    def _admit(self, count: int) -> None:
        with self._lock:
            if self._requests < self._limit and (count == 1 or 2 * self._long_requests < self._limit):
                self._requests += 1
                self._long_requests += count > 1
                QUEUE_DEPTH.inc(count)
                return
        self._refusals.pace()
        raise ServiceError(503, "busy", "The service is busy. Try again in a moment.", RETRY_BUSY_SECONDS)

    def _leave(self, count: int, unfinished: int) -> None:
        with self._lock:
            self._requests -= 1
            self._long_requests -= count > 1
            QUEUE_DEPTH.dec(unfinished)

    def _attempt(self, job: Callable[[], Outcome], queued: float) -> Outcome:
        thread, started = threading.get_ident(), time.monotonic()
        STAGE_SECONDS.labels("queue").observe(started - queued)
        try:
            with self._lock:
                self._running_since[thread] = started
                outage, reason = self._outage
            # Otherwise each waiting job would sit out the same retries, one after another.
            if outage > queued:
                raise WikiUnavailableError(reason)
            return self._noting_outage(job)
        finally:
            with self._lock:
                del self._running_since[thread]

    def _noting_outage(self, job: Callable[[], Outcome]) -> Outcome:
        try:
            return job()
        except WikiUnavailableError as error:
            with self._lock:
                self._outage = time.monotonic(), str(error)
            raise

    def _refuse_if_overdue(self, deadline: float) -> None:
        if time.monotonic() > self._shutdown.deadline:
            message = "The service is restarting. Try again in a moment."
            raise ServiceError(503, "shutting_down", message, RETRY_BUSY_SECONDS)
        if time.monotonic() > deadline:
            message = f"There was no answer in {self._patience:g} s. Try again, or send fewer sentences."
            raise ServiceError(503, "timeout", message, RETRY_BUSY_SECONDS)


def _after(futures: Sequence[Future[Outcome]], action: Callable[[], None]) -> None:
    if futures:
        futures[0].add_done_callback(lambda _: _after(futures[1:], action))
    else:
        action()


class _Refusals:
    """A token bucket of refusals that are sent at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tokens, self._filled = float(PROMPT_REFUSALS), time.monotonic()
        # Bounded, so that threads are always left for /healthz.
        self._held = threading.Semaphore(MAX_QUEUE)

    def pace(self) -> None:
        with self._lock:
            now = time.monotonic()
            earned = (now - self._filled) * PROMPT_REFUSALS_A_SECOND
            self._tokens, self._filled = min(PROMPT_REFUSALS, self._tokens + earned), now
            if self._tokens >= 1:
                self._tokens -= 1
                return
        if self._held.acquire(blocking=False):
            time.sleep(HOLD_SECONDS)
            self._held.release()
