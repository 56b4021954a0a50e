"""What the bot's processes share through either database: the queue, and their turns at the API."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from bot_rig import wait_until
from sqlalchemy import select, update
from support.findings import finding, store

from crosscheck.errors import WikiUnavailableError
from crosscheck.findings import open_findings
from crosscheck.findings.tables import Edit, EditStatus
from crosscheck.wiki.api import SECONDS_BETWEEN_REQUESTS
from crosscheck_bot import state
from crosscheck_bot.walk.queue import MAX_ATTEMPTS, Outcome, Queue
from crosscheck_bot.wiki.shared_api import SharedApi

SITE = {"action": "query", "meta": "siteinfo"}


def queue_of(database, edits):
    same = {"page": "Orvane", "page_id": 1, "parent": 0, "edited_at": 0, "status": EditStatus.WAITING}
    store(database, *(Edit(id=n, revision=n, **same) for n in range(1, edits + 1)))
    return Queue(database)


def end_leases(database):
    with database.writing() as session:
        session.execute(update(Edit).values(due_at=0))


def counts(database):
    with database.reading() as session:
        return state.counts(session)


def test_rivals_finish_each_edit_once(database):
    queue = queue_of(database, 40)

    def work(_):
        return [edit.id for edit in iter(queue.take, None) if queue.finish(edit, Outcome())]

    with ThreadPoolExecutor(4) as pool:
        finished = [id for ids in pool.map(work, range(4)) for id in ids]
    assert sorted(finished) == list(range(1, 41))
    assert counts(database) == {"edits.checked": 40}


def test_a_process_that_lost_its_lease_stores_nothing(database):
    queue = queue_of(database, 1)
    slow = queue.take()
    end_leases(database)
    successor = queue.take()
    assert not queue.finish(slow, Outcome(findings=[finding(page="Slow")]))
    assert queue.finish(successor, Outcome(findings=[finding(page="Successor")]))
    assert [each["page"] for each in open_findings(database).findings] == ["Successor"]


def test_a_long_check_keeps_its_lease(database, monkeypatch):
    monkeypatch.setattr("crosscheck_bot.walk.queue.RENEW_SECONDS", 0.01)
    monkeypatch.setattr("crosscheck_bot.walk.queue.LEASE_SECONDS", 3600)
    queue = queue_of(database, 1)
    with queue.holding(queue.take()):
        end_leases(database)
        wait_until(lambda: not queue.due(1))
    assert queue.take() is None


def test_an_edit_that_kills_every_process_is_set_aside(database):
    queue = queue_of(database, 2)
    for _ in range(MAX_ATTEMPTS):
        assert queue.take().id == 1
        end_leases(database)
    assert queue.take().id == 2
    assert counts(database) == {"edits.failed": 1}
    with database.reading() as session:
        assert "died" in session.scalar(select(Edit.reason).where(Edit.id == 1))


def test_clients_together_keep_to_the_pace_of_one(database, proxy, monkeypatch):
    monkeypatch.setattr("crosscheck.wiki.api._is_loopback", lambda _: False)  # which is never paced
    monkeypatch.setattr("crosscheck.wiki.api.REST_SECONDS", SECONDS_BETWEEN_REQUESTS)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    clients = [SharedApi(proxy.api_url, "operator@wiki.example", database) for _ in range(5)]
    database.migrate()
    started = time.time()
    with ThreadPoolExecutor(len(clients)) as pool:
        list(pool.map(lambda client: client.request(SITE), clients))
    assert time.time() - started >= (len(clients) - 1) * SECONDS_BETWEEN_REQUESTS
    assert proxy.most_in_flight == 1


def test_a_pause_that_one_client_was_asked_for_holds_for_all(database, proxy):
    proxy.before = lambda _: (429, {"Retry-After": "1800"}, b"Too many requests")
    for _ in range(2):
        with pytest.raises(WikiUnavailableError, match="Try again in"):
            SharedApi(proxy.api_url, None, database).request(SITE)
    assert len(proxy.requests) == 1
