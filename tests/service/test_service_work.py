"""The queue, the cache and the worker, where the real service would take minutes to show them."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import pytest
from gunicorn.config import Config
from gunicorn.workers.gthread import TConn
from hypothesis import given
from hypothesis import strategies as st
from support.service import PATIENCE, eventually

from crosscheck.errors import LocalIndexError, WikiUnavailableError
from crosscheck.results import Result, Verdict
from crosscheck.settings import Settings
from crosscheck.statements import Claim
from crosscheck.wikitext import Dialect
from crosscheck_service import limits, server, work_queue, worker
from crosscheck_service.app import create_app
from crosscheck_service.backend import Backend
from crosscheck_service.errors import ServiceError
from crosscheck_service.metrics import QUEUE_DEPTH
from crosscheck_service.options import Options
from crosscheck_service.queued_checker import QueuedChecker
from crosscheck_service.shutdown import Shutdown
from crosscheck_service.work_queue import WorkQueue


class Blocked:
    """A job that lasts until it is let go."""

    def __init__(self, error=None):
        self.started, self.go, self._error = threading.Event(), threading.Event(), error

    def __call__(self, *arguments):
        self.started.set()
        self.go.wait(PATIENCE)
        if self._error:
            raise self._error
        return "done"


class Counting:
    def __init__(self):
        self.claims = []

    def prefetch(self, claims):
        pass

    def check(self, claim):
        self.claims.append(claim)
        return Result(claim.text, Verdict.NOT_ENOUGH_INFO, 1, 0, False, (), {})


@pytest.fixture
def clients():
    with ThreadPoolExecutor(4) as pool:
        yield pool


def depth():
    return QUEUE_DEPTH.collect()[0].samples[0].value


def code_of(future):
    return future.exception(PATIENCE).code


@given(st.lists(st.lists(st.booleans(), max_size=5), max_size=6), st.integers(1, 2))
def test_every_place_is_given_back_whatever_fails(requests, at_once):
    queue = WorkQueue(4, 2, Shutdown())

    def outcome(succeeding):
        try:
            return queue.run([lambda each=each: 1 / each for each in succeeding], at_once)
        except (ServiceError, ZeroDivisionError) as error:
            return error

    with ThreadPoolExecutor(6) as pool:
        for succeeding, got in zip(requests, pool.map(outcome, requests), strict=True):
            if not isinstance(got, ServiceError):
                assert got == succeeding if all(succeeding) else isinstance(got, ZeroDivisionError)
    eventually(lambda: depth() == 0)
    assert queue._requests == 0


def test_the_claims_of_one_request_run_side_by_side_and_come_back_in_order():
    meeting = threading.Barrier(2, timeout=PATIENCE)

    def job(number):
        meeting.wait()
        return number

    assert WorkQueue(4, 2, Shutdown()).run([partial(job, n) for n in range(6)], at_once=2) == [*range(6)]


@pytest.mark.parametrize(
    ("cores", "gigabytes", "settings", "workers"),
    [
        (1, 8, {}, 1),
        (8, 16, {}, 4),
        (64, 256, {}, 8),
        (8, 2, {}, 2),
        (8, 16, {"wiki": "https://wiki.example/w/api.php"}, 1),
        (8, 16, {"threads": 2}, 1),
    ],
)
def test_workers_follow_the_cores_and_the_memory(monkeypatch, cores, gigabytes, settings, workers):
    monkeypatch.setattr(server, "usable_cpus", lambda: cores)
    monkeypatch.setattr(server, "usable_memory", lambda: gigabytes * 2**30)
    assert server.default_workers(Settings(**settings)) == workers


def test_long_texts_leave_places_for_single_claims(clients):
    queue, job = WorkQueue(4, 3, Shutdown()), Blocked()
    texts = [clients.submit(queue.run, [job] * 30) for _ in range(2)]
    eventually(lambda: depth() == 60)
    assert code_of(clients.submit(queue.run, [job] * 2)) == "busy"
    assert queue.run_one(lambda: "checked") == "checked"
    job.go.set()
    assert [len(each.result()) for each in texts] == [30, 30]


def test_a_single_claim_does_not_wait_for_the_whole_of_a_text(clients):
    queue, first, order = WorkQueue(9, 1, Shutdown()), Blocked(), []
    text = clients.submit(queue.run, [first, lambda: order.append("text")])
    first.started.wait(PATIENCE)
    claim = clients.submit(queue.run, [lambda: order.append("claim")])
    eventually(queue._pool._work_queue.qsize)
    first.go.set()
    text.result(), claim.result()
    assert order == ["claim", "text"]


def test_a_shutdown_answers_whoever_still_waits_and_starts_no_more(clients):
    shutdown, job, never = Shutdown(), Blocked(), Blocked()
    queue = WorkQueue(9, 1, shutdown)
    running = clients.submit(queue.run, [job, never])
    job.started.wait(PATIENCE)
    waiting = clients.submit(queue.run, [never])
    eventually(lambda: depth() == 3)
    shutdown.begin(0)
    assert code_of(running) == code_of(waiting) == "shutting_down"
    assert depth() == 2
    job.go.set()
    eventually(lambda: depth() == 0)
    assert not never.started.is_set()
    assert limits.DRAIN_SECONDS < limits.KILL_SECONDS < 15


def test_a_request_gives_up_but_its_job_keeps_its_place(clients, monkeypatch):
    queue, job = WorkQueue(1, 1, Shutdown()), Blocked()
    running = clients.submit(queue.run, [job])
    job.started.wait(PATIENCE)
    later = time.monotonic() + limits.ANSWER_SECONDS
    monkeypatch.setattr(work_queue, "time", SimpleNamespace(monotonic=lambda: later))
    assert code_of(running) == "timeout"
    assert code_of(clients.submit(queue.run, [job])) == "busy"
    job.go.set()
    eventually(lambda: depth() == 0)


def test_an_outage_fails_those_who_waited_and_not_those_who_come_later(clients):
    queue, job = WorkQueue(9, 1, Shutdown()), Blocked(WikiUnavailableError("Down."))
    running = clients.submit(queue.run, [job])
    job.started.wait(PATIENCE)
    waiting = clients.submit(queue.run, [lambda: "tried"])
    eventually(queue._pool._work_queue.qsize)
    job.go.set()
    assert code_of(running) == code_of(waiting) == "wiki_unavailable"
    assert queue.run([lambda: "tried"]) == ["tried"]


def test_only_a_flood_of_refusals_is_slowed(monkeypatch):
    pauses, clock = [], SimpleNamespace(now=0)
    monkeypatch.setattr(work_queue, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=pauses.append))
    queue = WorkQueue(0, 1, Shutdown())

    def pauses_in(refusals):
        pauses.clear()
        for _ in range(refusals):
            with pytest.raises(ServiceError):
                queue.run([list])
        return len(pauses)

    assert pauses_in(work_queue.PROMPT_REFUSALS) == 0
    assert pauses_in(3) == 3
    clock.now += 1
    assert pauses_in(work_queue.PROMPT_REFUSALS_A_SECOND) == 0


def cached(seconds):
    checker, clock = Counting(), SimpleNamespace(now=0)
    return (
        QueuedChecker(checker, WorkQueue(9, 1, Shutdown()), seconds, clock=lambda: clock.now),
        checker,
        clock,
    )


@pytest.mark.parametrize(("seconds", "later", "checked"), [(60, 59, 1), (60, 61, 2), (0, 0, 2)])
def test_the_cache_expires(seconds, later, checked):
    checks, checker, clock = cached(seconds)
    checks.check([Claim("A b.")])
    clock.now = later
    assert [each.claim for each in checks.check([Claim("A  b."), Claim("A b.")])] == ["A b.", "A b."]
    assert len(checker.claims) == checked


def test_the_cache_is_bounded_and_tells_every_field_apart():
    checks, checker, _ = cached(60)
    fields = [{}, {"links": ("C",)}, *({name: "C"} for name in ("page", "context", "replaces", "section"))]
    claims = [Claim("A b.", **each) for each in fields]
    claims += [Claim(f"A {n}.") for n in range(limits.CACHED_RESULTS)]
    for claim in [*claims, claims[-1], claims[0]]:
        checks.check([claim])
    assert checker.claims == [*claims, claims[0]]


def client_of(check, **options):
    checker = SimpleNamespace(check=check, dialect=Dialect(), wikidata=None)
    return create_app(Backend(checker, Settings(), Options(**options), Shutdown())).test_client()


@pytest.mark.parametrize(
    ("kind", "status", "code"), [(KeyError, 500, "internal_error"), (LocalIndexError, 503, "index_unusable")]
)
def test_a_failure_is_logged_without_its_message(caplog, kind, status, code):
    def check(claim):
        raise kind(claim.text)

    response = client_of(check).get("/v1/check?claim=Zebulon")
    assert (response.status_code, response.json["error"]["code"]) == (status, code)
    assert "raise kind" in caplog.text
    assert "Zebulon" not in caplog.text + response.text


def test_a_stalled_check_fails_the_health_check(clients, monkeypatch):
    job = Blocked(WikiUnavailableError("Down."))
    client = client_of(job)
    running = clients.submit(client.application.test_client().get, "/v1/check?claim=A")
    job.started.wait(PATIENCE)
    assert client.get("/healthz").status_code == 200
    monkeypatch.setattr(work_queue, "STUCK_SECONDS", -1)
    assert client.get("/healthz").json["error"]["code"] == "stuck"
    job.go.set()
    running.result()
    assert client.get("/healthz").status_code == 200


def test_a_database_that_is_down_or_absent_is_an_error(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        down = client_of(None, db=f"mysql://tool:secret@127.0.0.1:{closed.getsockname()[1]}/bot")
        response = down.get("/v1/findings")
    assert (response.status_code, response.json["error"]["code"]) == (503, "database_unavailable")
    assert down.get("/healthz").status_code == 200
    monkeypatch.setenv("TOOL_DATA_DIR", "/data/project/tool")
    assert client_of(None).get("/v1/findings").json["error"]["code"] == "no_database"


def test_a_stalled_client_is_dropped(clients, monkeypatch):
    config = Config()
    serving = worker.Worker(0, 0, [], None, 0, config, config.logger_class(config))
    client, accepted = socket.socketpair()
    with client, accepted:
        client.sendall(b"GET / HTTP/1.1\r\n")
        handled = clients.submit(serving.handle, TConn(config, accepted, "", ""))
        eventually(lambda: serving._handled_since)
        serving.notify()
        assert not handled.done()
        monkeypatch.setattr(worker, "CONNECTION_SECONDS", -1)
        serving.notify()
        assert not handled.result(PATIENCE)
    serving.tmp.close()
