"""What Wikimedia's servers do under load, which a local MediaWiki never does."""

import gzip
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pytest
import requests
import responses
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.errors import SettingsError, WikiError, WikiUnavailableError
from crosscheck.wiki import api as api_module
from crosscheck.wiki.api import ATTEMPTS, ActionApi
from crosscheck.wiki.contact import user_agent

URL = "https://wiki.example/w/api.php"
FINE = {"batchcomplete": True, "query": {"pages": []}}


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(api_module, "time", clock)
    return clock


@pytest.fixture
def server():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


@pytest.fixture
def api():
    return ActionApi(URL, "operator@wiki.example")


def ask(api):
    return list(api.query(titles="A"))


def error(code, **more):
    return {"json": {"error": {"code": code, "info": "Line one.\nLine two."}}, **more}


def test_a_request_names_the_operator_and_yields_to_lag(server, api):
    server.get(URL, body=gzip.compress(b'{"query": {"pages": []}}'), headers={"Content-Encoding": "gzip"})
    assert ask(api) == [{"pages": []}]
    request = server.calls[0].request
    assert request.headers["User-Agent"].startswith("Crosscheck/")
    assert request.headers["User-Agent"].endswith(" (operator@wiki.example)")
    assert request.params["maxlag"] == "5"


@pytest.mark.parametrize(
    "url", [URL, "http://localhost.wiki.example/api.php", "http://127.0.0.1@wiki.example/"]
)
@pytest.mark.parametrize(
    "contact",
    [
        None,
        " ",
        "Ada Voss",
        "ada@home",
        "wiki.example/ada",
        "https://wiki.example/?title=User:Ada",
        "User:Åda",
    ],
)
def test_another_host_needs_a_contact(url, contact):
    with pytest.raises(SettingsError, match="--contact or CROSSCHECK_CONTACT"):
        ActionApi(url, contact)


@pytest.mark.parametrize(
    ("contact", "sent"),
    [
        ("Ada (ada@wiki.example)", "Ada %28ada@wiki.example%29"),
        ("https://wiki.example/wiki/User:Ada", "https://wiki.example/wiki/User%3AAda"),
        ("https://wiki.example/wiki/User%3AAda", "https://wiki.example/wiki/User%3AAda"),
        ("HTTPS://wiki.example:8443/~åda_(bot)", "https://wiki.example:8443/%7E%C3%A5da_%28bot%29"),
        ("User:Ada Voss", "[[User:Ada Voss]]"),
        ("[[user:Ada (bot)]]", "[[User:Ada (bot)]]"),
        ("(wikipedia:en; User:Ada)", "[[User:Ada]]"),
    ],
)
def test_a_contact_is_sent_in_a_form_that_wikimedia_counts_whole(server, contact, sent):
    server.get(URL, json=FINE)
    ask(ActionApi(URL, contact))
    assert server.calls[0].request.headers["User-Agent"].endswith(f" ({sent})")


@given(st.text(st.characters(categories=("L", "N", "P", "S")), max_size=20))
def test_a_contact_stays_inside_its_brackets(words):
    agent = user_agent(f"ada@wiki.example {words}")
    assert agent.isascii()
    assert (agent.count("("), agent.index(")"), agent.count("{")) == (1, len(agent) - 1, 0)


def test_a_contact_cannot_add_a_header():
    with pytest.raises(SettingsError, match="one line"):
        ActionApi(URL, "ada@wiki.example\r\nCookie: a")


def test_the_contacts_in_the_docs_count():
    root = Path(__file__).parents[2]
    docs = "".join(path.read_text() for path in (root / "README.md", *root.glob("docs/*.md")))
    contacts = re.findall(
        r"""(?:--contact |CROSSCHECK_CONTACT[= ]|contact=)"?([^\s"`|]*[@:][^\s"`]+)""", docs
    )
    assert len(contacts) >= 3
    assert not [each for each in contacts if "User:" in user_agent(each).replace("[[User:", "")]


@pytest.mark.parametrize(
    "url", ["", "wiki.example/w/api.php", "ftp://wiki.example/", "http://", "http://a:b/", "http://["]
)
def test_an_address_must_be_a_url(url):
    with pytest.raises(SettingsError, match="Set --wiki"):
        ActionApi(url, "operator@wiki.example")


def test_requests_are_paced_and_a_slow_one_earns_a_rest(server, api, clock):
    starts, durations = [], iter([0.1, 2, 0.1, 0.1])

    def answer(request):
        starts.append(clock.now)
        clock.sleep(next(durations))
        return 200, {}, '{"batchcomplete": true}'

    server.add_callback("GET", URL, answer)
    for _ in range(4):
        ask(api)
    assert [later - earlier for earlier, later in pairwise(starts)] == pytest.approx([0.3, 7, 0.3])


@pytest.mark.parametrize("host", ["localhost:8080", "127.0.0.1", "[::1]:8080"])
def test_loopback_needs_neither_contact_nor_pacing(server, clock, host):
    server.get(f"http://{host}/api.php", json=FINE)
    api = ActionApi(f"http://{host}/api.php")
    assert ask(api) == ask(api)
    assert clock.now == 0


def test_threads_take_turns(server, api):
    alone, overlapped = threading.Lock(), threading.Event()

    def answer(request):
        if alone.acquire(blocking=False):
            overlapped.wait(0.02)
            alone.release()
        else:
            overlapped.set()
        return 200, {}, '{"batchcomplete": true}'

    server.add_callback("GET", URL, answer)
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(ask, [api] * 6)) == [[{}]] * 6
    assert not overlapped.is_set()


SETBACKS = {
    "429": ({"status": 429, "body": "Too many requests", "headers": {"Retry-After": "60"}}, 60),
    "429, no header": ({"status": 429, "body": "Too many requests"}, 5),
    "429, odd header": ({"status": 429, "headers": {"Retry-After": "soon"}}, 5),
    "503": ({"status": 503, "headers": {"Retry-After": "7"}}, 7),
    "502": ({"status": 502, "body": "<html>"}, 0.3),
    "maxlag": (error("maxlag", headers={"Retry-After": "9"}), 9),
    "busy search": (error("cirrussearch-too-busy-error"), 0.3),
    "search down": (error("cirrussearch-backend-error"), 0.3),
    "database down": (error("internal_api_error_DBConnectionError"), 0.3),
    "error page": ({"body": "<html>Sorry</html>"}, 0.3),
    "no connection": ({"body": requests.ConnectionError("refused")}, 0.3),
}


@pytest.mark.parametrize("name", SETBACKS)
def test_a_setback_is_waited_out(server, api, clock, name):
    reply, wait = SETBACKS[name]
    server.get(URL, **reply)
    server.get(URL, json=FINE)
    assert ask(api) == [{"pages": []}]
    assert clock.now == pytest.approx(wait)


@pytest.mark.parametrize("name", SETBACKS)
def test_a_lasting_setback_is_an_outage(server, api, clock, name):
    server.get(URL, **SETBACKS[name][0])
    with pytest.raises(WikiUnavailableError, match="is unavailable"):
        ask(api)
    assert len(server.calls) <= ATTEMPTS
    assert clock.now <= 65


@pytest.mark.parametrize("until", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_pause_fails_at_once_and_is_still_kept(server, api, clock, until):
    server.get(URL, status=429, headers={"Retry-After": until})
    for _ in range(2):
        with pytest.raises(WikiUnavailableError, match=r"Try again in \d+ s"):
            ask(api)
    assert (len(server.calls), clock.now) == (1, 0)


def test_a_silent_or_trickling_wiki_is_given_up(server, api, clock):
    def trickle(request):
        clock.sleep(31)
        return 200, {}, "{"

    server.get(URL, body=requests.ReadTimeout())
    server.add_callback("GET", URL, trickle)
    for _ in range(2):
        with pytest.raises(WikiUnavailableError, match="no answer in 30 s"):
            ask(api)
    assert len(server.calls) == 2


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        ({"status": 404}, "api.php address"),
        ({"status": 403}, "--contact"),
        (
            {"status": 301, "headers": {"Location": "https://other.example/api.php?x"}},
            "redirects to https://other",
        ),
        ({"json": []}, "api.php address"),
        ({"json": {"hello": 1}}, "api.php address"),
        ({"json": {"query": "text"}}, "api.php address"),
        ({"json": {"error": "text"}}, "api.php address"),
        (error("readapidenied"), "readapidenied: Line one. Line two"),
        (error("cirrussearch-parse-error"), "cirrussearch-parse-error"),
    ],
)
def test_a_refusal_is_not_repeated(server, api, reply, advice):
    server.get(URL, **reply)
    with pytest.raises(WikiError, match=advice) as failure:
        ask(api)
    assert not failure.value.retryable
    assert len(server.calls) == 1


def test_a_page_is_not_the_api_and_a_password_is_not_shown(server):
    url = "https://name:secret@wiki.example/wiki/Main_Page"
    server.get(url, body="<html>Welcome</html>")
    with pytest.raises(WikiError, match=r"^https://wiki.example/wiki/Main_Page does not.*api.php address"):
        ask(ActionApi(url, "operator@wiki.example"))


def test_a_batch_is_continued_but_a_search_is_not(server, api):
    server.get(URL, json={"continue": {"rvcontinue": "7", "continue": "||"}, "query": {"part": 1}})
    server.get(URL, json={"continue": {"gsroffset": 3, "continue": "gsroffset||"}, "query": {"part": 2}})
    assert ask(api) == [{"part": 1}, {"part": 2}]
    assert server.calls[1].request.params.items() >= {"rvcontinue": "7", "titles": "A"}.items()


def test_endless_continuation_ends(server, api):
    server.get(URL, json={"continue": {"rvcontinue": "7"}, "query": {}})
    with pytest.raises(WikiError, match="never finished"):
        ask(api)


def test_a_request_too_long_for_a_url_is_posted(server, api):
    server.post(URL, json=FINE)
    list(api.query(titles="é" * 1000))
    assert "%C3%A9" * 1000 in server.calls[0].request.body
