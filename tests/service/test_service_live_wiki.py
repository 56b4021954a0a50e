"""The service on a real MediaWiki: edits, outages, and whom it talks to."""

import json
import select
import socket

import pytest
import requests
from support.service import error_of

from crosscheck_service.diff_urls import read_diff_url
from crosscheck_service.limits import MAX_SENTENCES

OLD = "The '''Ferry House''' is an inn in [[Tellby]]. The [[Kessa Bridge]] opened in 1931."
NEW = OLD.replace("1931", "1913")


def save(wiki, title, wikitext):
    """The new revision's id."""
    wiki.edit(title, wikitext)
    query = {"action": "query", "prop": "info", "titles": title, "format": "json", "formatversion": 2}
    return requests.get(wiki.api_url, query).json()["query"]["pages"][0]["lastrevid"]


@pytest.fixture(scope="module")
def history(real_wiki):
    """A new page, a wrong edit, and one that only adds a link."""
    texts = (OLD, NEW, NEW.replace("an inn", "an [[inn]]"))
    yield [save(real_wiki, "Ferry House", text) for text in texts]
    real_wiki.edit("Ferry House", OLD)  # or the wrong year would be evidence in other modules' tests


def claims(response):
    return [(each["claim"], each["replaces"]) for each in response.json()["results"]]


def test_an_edit_is_checked_with_what_it_replaces(live, relay, history):
    response = live.post("/v1/check-edit", new_revision=history[1])
    assert claims(response) == [("The Kessa Bridge opened in 1913.", "The Kessa Bridge opened in 1931.")]
    (result,) = response.json()["results"]
    assert (result["verdict"], result["alarm"]) == ("REFUTES", True)
    assert "Ferry House" not in {each["title"] for each in result["evidence"]}
    spanning = live.post("/v1/check-edit", old_revision=history[0], new_revision=history[2])
    assert claims(spanning) == claims(response)


@pytest.mark.parametrize(
    ("address", "old", "new"),
    [
        ("index.php?title=Ferry_House&diff={1}&oldid={0}", 0, 1),
        ("index.php?diff=prev&oldid={1}#top", 0, 1),
        ("index.php?diff=next&oldid={0}", 0, 1),
        ("index.php?diff=cur&oldid={0}", 0, 2),
        ("index.php?title=Ferry_House&diff=0", 1, 2),
        ("wiki/Special:Diff/{1}", 0, 1),
        ("index.php?title=Special%3ADiff/{0}/{2}", 0, 2),
        ("wiki/Special:MobileDiff/{0}...{2}", 0, 2),
    ],
)
def test_an_edit_is_found_by_its_address(live, relay, real_wiki, history, address, old, new):
    edit = live.post("/v1/check-edit", diff=f"{real_wiki.url}/{address.format(*history)}").json()
    assert (edit["page"], edit["old_revision"], edit["revision"]) == (
        "Ferry House",
        history[old],
        history[new],
    )


def test_a_phones_address_names_the_same_wiki():
    assert read_diff_url("en.m.wikipedia.org/wiki/Special:Diff/7") == ("en.wikipedia.org", "", 7, None)


def test_a_new_page_adds_all_its_claims_and_a_link_adds_none(live, relay, history):
    created = live.post("/v1/check-edit", new_revision=history[0])
    assert claims(created) == [
        ("The Ferry House is an inn in Tellby.", None),
        ("The Kessa Bridge opened in 1931.", None),
    ]
    assert len(claims(live.post("/v1/check-edit", old_revision=0, new_revision=history[2]))) == 2
    assert live.post("/v1/check-edit", new_revision=history[2]).json()["results"] == []


def test_revisions_that_make_no_edit_are_refused(live, relay, real_wiki, history):
    def refusal(**revisions):
        return error_of(live.post("/v1/check-edit", **revisions))

    assert refusal(new_revision=999_999) == (404, "unknown_revision")
    assert refusal(new_revision=2**53 - 1) == (404, "unknown_revision")
    assert refusal(new_revision=history[1], old_revision=999_999) == (404, "unknown_revision")
    assert refusal(new_revision=history[1], old_revision=1) == (400, "different_pages")
    assert refusal(new_revision=save(real_wiki, "MediaWiki:Common.css", "p {}")) == (400, "not_wikitext")
    long = " ".join(f"The mill ground {n} sacks in week {n}." for n in range(MAX_SENTENCES + 1))
    large = save(real_wiki, "Talk:Mill", long)
    assert refusal(new_revision=large) == (400, "too_many_sentences")
    last = live.post("/v1/check-edit", new_revision=large, start=MAX_SENTENCES, limit=5).json()
    assert (len(last["results"]), last["total"], last["next"]) == (1, MAX_SENTENCES + 1, None)
    assert refusal(diff=f"{real_wiki.url}/index.php?oldid=1") == (400, "bad_diff_url")
    assert refusal(diff=f"{real_wiki.url}/index.php?diff=next&oldid={large}") == (404, "unknown_revision")


def test_a_revision_is_no_longer_quoted_once_it_is_hidden(live, relay, real_wiki):
    hidden = save(real_wiki, "Toll House", "The Toll House was built by a swindler.")
    later = save(real_wiki, "Toll House", "The Toll House was built by a mason.")
    assert "swindler" in live.post("/v1/check-edit", new_revision=later).text
    real_wiki.maintenance(
        "sql.php", "--query", f"UPDATE revision SET rev_deleted = 1 WHERE rev_id = {hidden}"
    )
    for revision in (hidden, later):
        assert error_of(live.post("/v1/check-edit", new_revision=revision)) == (403, "hidden_revision")


def test_an_outage_is_an_error_and_is_not_remembered(live, relay):
    claim = "The Brenna Dam was completed in 1958."
    relay.reply = 503, b"<html>Down</html>"
    response = live.get("/v1/check", claim=claim)
    assert error_of(response) == (503, "wiki_unavailable")
    assert relay.api_url not in response.text
    assert f"{relay.api_url} is unavailable" in live.log
    assert live.get("/healthz").ok
    relay.reply = None
    assert live.get("/v1/check", claim=claim).json()["verdict"] == "SUPPORTS"


def test_a_wikis_refusal_may_quote_the_claim_but_the_log_does_not(live, relay):
    relay.reply = 200, json.dumps({"error": {"code": "search-error", "info": "Cannot find Zebulon"}}).encode()
    assert error_of(live.get("/v1/check", claim="Zebulon sings.")) == (502, "wiki_error")
    assert error_of(live.post("/v1/check-edit", new_revision=1)) == (502, "wiki_error")
    assert "search-error" in live.log
    assert "Zebulon" not in live.log


@pytest.mark.parametrize("reply", [{"batchcomplete": True}, {"query": {"pages": 7}}])
def test_a_reply_without_the_revision_is_an_error(live, relay, reply):
    relay.reply = 200, json.dumps(reply).encode()
    assert error_of(live.post("/v1/check-edit", new_revision=1)) == (502, "wiki_error")


def test_no_request_can_name_another_host(live, relay, history):
    with socket.create_server(("127.0.0.1", 0)) as other:
        host = f"127.0.0.1:{other.getsockname()[1]}"
        url = f"http://{host}/api.php"
        naming = dict.fromkeys(("wiki", "api", "index", "url", "page", "context"), url)
        headers = {"Host": host, "X-Forwarded-Host": host, "Origin": f"http://{host}"}
        for path, fields in {
            "/v1/check": {"claim": f"See {url} for Tellby.", "links": [url]},
            "/v1/check-edit": {"new_revision": history[1]},
            "/v1/check-page": {"page": f"http://{host}/wiki/Tellby", "limit": 1},
        }.items():
            assert live.request("POST", path, params=naming, json=naming | fields, headers=headers).ok
        diff = live.post("/v1/check-edit", diff=f"http://{host}/index.php?diff={history[1]}")
        assert error_of(diff) == (400, "other_wiki")
        assert relay.paths
        assert select.select([other], [], [], 0)[0] == []
