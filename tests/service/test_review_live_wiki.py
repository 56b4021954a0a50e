"""The review page on a real MediaWiki: articles that change, hidden text, histories, logins and blocks."""

import hashlib
import re
from base64 import urlsafe_b64encode
from urllib.parse import parse_qsl, urlsplit

import pytest
import responses
from support.disagreements import (
    ARTICLES,
    FIRST_LIT,
    HEIGHT,
    LAUNCH,
    LIGHT,
    LIST,
    PILOT,
    PORT,
    SHIP,
    YARD,
    Export,
)
from support.findings import finding, store
from support.mediawiki import MediaWiki, User
from support.review import copied_database, form_of, text_of
from support.servers import free_port

from crosscheck.errors import SettingsError
from crosscheck.findings import history
from crosscheck.findings.review import due_for_review
from crosscheck.findings.watching import watch_sweep
from crosscheck.settings import Settings
from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.client import Wiki
from crosscheck.wikitext import Dialect
from crosscheck_service.app import create_app
from crosscheck_service.backend import Backend
from crosscheck_service.options import Options
from crosscheck_service.review.local import create_local_app
from crosscheck_service.review.login import VARIABLES, Client
from crosscheck_service.review.store import Store
from crosscheck_service.shutdown import Shutdown

CLIENT = Client("id", "only-for-loopback-tests" * 2)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = "$wgGroupPermissions['sysop']['deleterevision'] = true; $wgPasswordDefault = 'B';"
    with MediaWiki(tmp_path_factory.mktemp("review-wiki"), settings) as running:
        yield running


@pytest.fixture(scope="module")
def admin(site):
    return User(site)


@pytest.fixture
def wiki(site):
    return Wiki(ActionApi(site.api_url), Dialect())


@pytest.fixture
def export(admin, wiki):
    """The articles as they were at first."""
    pages = wiki.pages(ARTICLES, text=True)
    revisions = {
        title: pages[title].revision if pages[title].text == text else admin.edit(title, text)
        for title, text in ARTICLES.items()
    }
    return Export(revisions=revisions, script=wiki.site.script_url)


@pytest.fixture
def database(tmp_path):
    return copied_database(tmp_path)


@pytest.fixture
def client(database, wiki):
    return create_local_app(Store(database, wiki)).test_client()


def decide(client, page, **fields):
    action, data = form_of(page, **fields)
    return client.post(action, data=data, follow_redirects=True)


def test_a_fix_is_checked_on_the_wiki(export, database, client, admin):
    export.store(database, HEIGHT)
    page = decide(client, client.get("/review"), action="fixed")
    assert "the values still differ on the wiki" in text_of(page)
    admin.replace(LIGHT, "{{convert|31|m|ft}}", "{{convert|37|m|ft}}")
    assert "Fixed. Marked by you" in text_of(client.get("/review"))
    export.store(database, HEIGHT)  # an export from before the fix
    assert "To review 0 Fixed 1" in text_of(client.get("/review"))


def test_many_sides_are_followed_until_the_last_agrees(export, database, client, admin):
    export.store(database, LAUNCH)
    admin.replace(YARD, "18 February 1915", "18 February 1916")
    admin.replace(PORT, "== History ==", "== Site ==\nIt is deep.\n\n== History ==")
    page = client.get("/review")
    assert re.findall(r"\d articles? says? this", text_of(page))[-1] == "2 articles say this"
    assert f"{PORT.replace(' ', '_')}&amp;action=edit&amp;section=2" in page.text
    address = re.search(r"/review\?finding=\w+", page.text)[0]
    admin.replace(YARD, "18 February 1916", "18 February 1915")
    admin.replace(SHIP, "18 February 1916", "18 February 1915")
    assert "closed itself" in text_of(client.get(address))
    admin.replace(PORT, "It is deep.", "It is shallow.")
    assert "closed itself" in text_of(client.get(address))
    admin.replace(SHIP, "18 February 1915", "18 February 1916")
    assert "To review 1" in text_of(client.get(address))


def test_hidden_and_deleted_text_is_purged_before_anyone_sees_it(export, database, client, admin):
    export.replace(PORT, "1868", "1866")
    export.revisions[PORT] = admin.edit(PORT, export.articles[PORT])
    export.store(
        database, HEIGHT, (LIGHT, 0.5, (PORT, "1866", 0), FIRST_LIT[3]), (SHIP, 0.4, LAUNCH[2], LAUNCH[4])
    )
    admin.replace(PORT, "1866", "1867")
    admin.do("revisiondelete", type="revision", ids=export.revisions[PORT], hide="content")
    admin.do("delete", title=LIST)
    page = client.get("/review")
    assert ("31 m" in page.text, "1866" in page.text, "1916" in page.text) == (True, False, False)
    assert text_of(client.get("/review?status=other")).count("Withdrawn") == 3
    with open(database.url.database, "rb") as file:  # noqa: PTH123
        assert b"lit in 1866" not in file.read()


def test_the_wiki_knows_of_living_people_that_the_export_did_not(export, database, client):
    export.articles[PILOT] = ARTICLES[PILOT].replace("Living people", "Sailors")
    export.store(database, (PILOT, 0.5, ("Vessby Regatta", "1947", 0), (PILOT, "1974", 1)))
    page = client.get("/review")
    assert ("living person" in page.text, "1947" in page.text) == (True, False)


def test_another_wikis_findings_are_left_as_they_are(database, client):
    Export().store(database, LAUNCH)
    page = text_of(client.get("/review"))
    assert ("The Yards of Vessby" in page, "When was this" in page) == (True, False)


def test_while_the_wiki_is_down_nothing_unconfirmed_is_quoted(export, database):
    export.store(database, LAUNCH)
    down = Wiki(ActionApi(f"http://127.0.0.1:{free_port()}/api.php", patience=0.1), Dialect())
    page = create_local_app(Store(database, down)).test_client().get("/review")
    assert ("The wiki is not answering" in page.text, "1916" in page.text) == (True, False)


def test_a_finding_from_an_edit_gets_its_context_and_categories(export, database, client, admin, wiki):
    ours, theirs = export.finding(SHIP, 1, *LAUNCH[2:4]).sides
    pages = wiki.pages([SHIP, YARD])
    stored = finding(differences=[[ours.value, theirs.value]], revision=ours.revision)
    for side, found in zip(stored.sides, (ours, theirs), strict=True):
        side.title, side.page_id, side.revision = found.title, pages[found.title].id, found.revision
        side.url, side.text, side.kind, side.field = found.url, found.text, found.kind, found.field
        side.wording = found.wording
    store(database, stored)
    admin.edit(f"Talk:{YARD}", "[[Category:WikiProject Yards]]")
    page = client.get("/review?category=Category:WikiProject_Yards")
    assert "A second slipway was dug in 1908." in text_of(page)
    assert ("The Yards of Vessby" in page.text, "action=edit&amp;section=1" in page.text) == (True, True)


def test_the_bot_is_handed_the_surest_on_request(export, database, wiki):
    export.store(database, FIRST_LIT, LAUNCH, HEIGHT)
    for _ in range(2):
        watch_sweep(database, wiki, most=2)
    watched = due_for_review(database)
    assert sorted(each.conflict_score for each in watched) == [0.9, 0.97]
    assert all(side.page_id for each in watched for side in each.sides)


def test_when_a_value_was_added(export, database, client, admin, wiki, monkeypatch):
    title, text = "Vessby Pier", "'''Vessby Pier''' was opened in {}. A storm of 1903 damaged it. {}"
    first = admin.edit(title, text.format(1899, ""))
    admin.edit(title, text.format(1899, "It is long."))
    added = admin.edit(title, text.format(1903, "It is long."))
    admin.edit(title, "blanked")
    admin.edit(title, text.format(1903, "It is long."))
    export.articles[title] = "The pier opened to the public in 1903. The wind did damage."
    export.revisions[title] = admin.edit(title, export.articles[title])
    export.store(database, (title, 0.5, (title, "1903", 0), (YARD, "1871", 1)))
    monkeypatch.setattr(history, "PROBES", 2)
    links = [
        each.replace("&amp;", "&") for each in re.findall(r'/review/history[^"]*', client.get("/review").text)
    ]
    asked, request = [], wiki.api.request
    monkeypatch.setattr(
        wiki.api, "request", lambda parameters: asked.append(parameters) or request(parameters)
    )
    for _ in range(2):
        assert f"diff={added}&amp;oldid={first + 1}" in client.get(links[0]).text
    assert len(asked) <= 4
    assert "since it was created" in text_of(client.get(links[1]))


# The service


def service_client(checker, database, site, login=CLIENT):
    backend = Backend(checker, Settings(wiki=site.api_url), Options(db=str(database.url)), Shutdown())
    return create_app(backend, login).test_client()


@pytest.fixture
def log_in(site, monkeypatch):
    """Debian has no OAuth extension, so its two endpoints are mocked. All else goes to the wiki."""
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")
    endpoints = f"{site.url}/rest.php/oauth2"

    def log_in(client, profile, **answer):
        location = client.get("/review/login?kind=sweep").location
        assert location.startswith(f"{endpoints}/authorize?")
        begun = dict(parse_qsl(urlsplit(location).query))
        with responses.RequestsMock(False, passthru_prefixes=(site.api_url,)) as mock:
            token = mock.post(f"{endpoints}/access_token", json={"access_token": "t", "token_type": "Bearer"})
            bearer = responses.matchers.header_matcher({"Authorization": "Bearer t"})
            mock.get(f"{endpoints}/resource/profile", json=profile, match=[bearer])
            query = {"code": "c", "state": begun["state"]} | answer
            response = client.get("/review/callback", query_string=query)
            for call in token.calls:
                sent = dict(parse_qsl(call.request.body))
                challenge = urlsafe_b64encode(hashlib.sha256(sent["code_verifier"].encode()).digest())
                assert challenge.decode().rstrip("=") == begun["code_challenge"]
                assert (sent["code"], sent["client_secret"]) == ("c", CLIENT.secret)
        return response

    return log_in


def test_deciding_needs_a_login_and_ends_with_a_block(checker, export, database, site, admin, log_in):
    export.store(database, LAUNCH, FIRST_LIT)
    site.maintenance("createAndPromote.php", "Ana", "only-for-loopback-tests")
    client = service_client(checker, database, site)
    page = client.get("/review?reveal=1")
    assert ("Log in with your wiki account" in page.text, "/decide" in page.text) == (True, False)
    assert "Access-Control-Allow-Origin" not in page.headers

    back = log_in(client, {"username": "Ana", "blocked": False})
    assert back.location == "/review?kind=sweep"
    assert {"HttpOnly", "SameSite=Lax"} <= set(back.headers["Set-Cookie"].split("; "))
    page = client.get("/review")
    assert decide(client, page, reason="misread", token="stolen").status_code == 403
    assert decide(service_client(checker, database, site), page, reason="misread").status_code == 403
    page = decide(client, page, reason="misread")
    anyone = service_client(checker, database, site, login=None).get("/review?status=false_alarm")
    assert "Not a conflict: misread. Marked by Ana" in text_of(anyone)
    assert "read-only" in anyone.text

    admin.do("block", user="Ana", expiry="1 day")
    assert "Your account is blocked" in decide(client, page, action="fixed").text
    assert "Fixed 0" in text_of(client.post("/review/logout", data=form_of(page)[1], follow_redirects=True))
    assert "Log in" in client.get("/review").text


@pytest.mark.parametrize(
    ("profile", "answer", "status"),
    [
        ({"username": "Ben", "blocked": True}, {}, 403),
        ({"blocked": True}, {}, 403),
        ({"username": "Ben", "blocked": False}, {"state": "another's"}, 403),
        ({"username": "Ben", "blocked": False}, {"code": "", "error": "access_denied"}, 303),
        ({"error": "unavailable"}, {}, 502),
    ],
)
def test_a_login_that_fails_leaves_nobody_logged_in(checker, database, site, log_in, profile, answer, status):
    client = service_client(checker, database, site)
    assert log_in(client, profile, **answer).status_code == status
    assert "Log in" in client.get("/review").text


def test_the_public_cannot_ask_for_quotations_on_the_living(checker, database, site):
    store(database, finding(is_living=True))
    page = service_client(checker, database, site, login=None).get("/review?reveal=1")
    assert ("living person" in page.text, "1913" in page.text) == (True, False)


@pytest.mark.parametrize(
    ("values", "wiki", "words"),
    [
        (("id", ""), "https://wiki.example/w/api.php", "needs both"),
        (("id", "short"), "https://wiki.example/w/api.php", "too short"),
        (("id", CLIENT.secret), "http://wiki.example/w/api.php", "with https"),
        (("id", CLIENT.secret), None, "needs a wiki"),
    ],
)
def test_half_a_login_is_refused_at_the_start(monkeypatch, values, wiki, words):
    for name, value in zip(VARIABLES, values, strict=True):
        monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=words):
        Client.from_environment(wiki)
