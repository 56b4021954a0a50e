"""How few requests a walk makes, and as whom."""

import threading

import pytest
from bot_rig import APP, BOT, FACTS, MILL, NO_CLAIM, TOWER, api_error

from crosscheck.findings.tables import Edit
from crosscheck.wiki import api
from crosscheck_bot.walk.queue import Queue
from crosscheck_bot.walk.read_ahead import ReadAhead
from crosscheck_bot.wiki.account import Account, Secrets
from crosscheck_bot.wiki.shared_api import SharedApi

WHO = {"action": "query", "meta": "userinfo"}


def test_edits_share_their_requests(bot, admin, proxy):
    for fact in FACTS:
        admin.replace(*fact.wrong)
        admin.do("edit", title=fact.page, appendtext=NO_CLAIM)
    assert bot.walk()["edits"]["checked"] == 6
    assert sorted(bot.findings("page")) == sorted((fact.page,) for fact in FACTS)
    texts = [each for each in proxy.requests if "content" in each.get("rvprop", "")]
    assert [len(each["revids"].split("|")) for each in texts if "revids" in each] == [9]
    assert {fact.other for fact in FACTS} <= set(texts[1]["titles"].split("|"))
    assert proxy.most_in_flight == 1


def test_an_edit_that_the_wiki_cannot_serve_spoils_none_beside_it(bot, admin, proxy):
    broken = admin.replace(*MILL.wrong)
    admin.replace(*TOWER.wrong)
    proxy.before = lambda asked: (
        api_error("oops") if str(broken) in asked.get("revids", "").split("|") else None
    )
    edits = bot.walk()["edits"]
    assert (edits["checked"], edits["failed"], bot.findings("page")) == (1, 1, [(TOWER.page,)])


def test_a_walk_reads_as_the_bot(bot, admin, proxy):
    admin.replace(*TOWER.wrong)
    bot.walk("--bot-user", f"{BOT}@{APP}")
    assert bot.findings("page") == [(TOWER.page,)]
    assert {each.get("assert") for each in proxy.requests if "rvprop" in each or "rcstart" in each} == {
        "user"
    }
    assert len(proxy.sent("login")) == 1


@pytest.mark.parametrize(
    "variables",
    [
        {"CROSSCHECK_BOT_PASSWORD": "a-wrong-secret"},
        {
            f"CROSSCHECK_OAUTH_{a}_{b}": "a-wrong-secret"
            for a in ("CONSUMER", "ACCESS")
            for b in ("KEY", "SECRET")
        },
    ],
)
def test_a_walk_goes_on_without_a_login_that_fails(bot, admin, proxy, caplog, variables):
    admin.replace(*TOWER.wrong)
    bot.environment |= variables
    bot.walk("--bot-user", f"{BOT}@{APP}")
    assert bot.findings("page") == [(TOWER.page,)]
    assert caplog.text.count("Reading without a login") == 1
    assert "a-wrong-secret" not in caplog.text
    assert not proxy.requests[-1]["Authorization"]


def test_the_pace_is_an_accounts_until_the_wiki_says_otherwise(bot, proxy, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", bot.environment["XDG_CACHE_HOME"])
    login = Account(BOT, APP), Secrets(bot.environment["CROSSCHECK_BOT_PASSWORD"])
    client = SharedApi(proxy.api_url, None, bot.database, login)
    assert client.request(WHO)["query"]["userinfo"]["name"] == BOT
    assert client._interval() == api.SECONDS_BETWEEN_REQUESTS_LOGGED_IN
    refusals = [(429, {"Retry-After": "0"}, b"Too many requests")]
    proxy.before = lambda _: refusals.pop() if refusals else None
    assert client.request(WHO)["query"]["userinfo"]["name"] == BOT
    assert client._interval() == api.SECONDS_BETWEEN_REQUESTS


def test_reading_ahead_ends_with_the_request_in_hand(bot, proxy):
    client, stop = SharedApi(proxy.api_url, None, bot.database), threading.Event()
    proxy.before = lambda _: stop.set()
    ahead = ReadAhead(Queue(bot.database), lambda _: [client.request(WHO) for _ in range(5)], stop)
    assert ahead.take(Edit(id=1, attempts=1)) is None
    assert len(proxy.requests) == 1
    assert client.request(WHO)
