"""The review page in Chromium, and `crosscheck review`."""

import json
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import requests
from click.testing import CliRunner
from playwright.sync_api import expect
from support.browser import PHONE, chromium, open_tab
from support.disagreements import LIGHT, LIST, PORT, REGATTA, SHIP, YARD, Export
from support.findings import finding, store
from support.review import copied_database, form_of, serving, text_of

from crosscheck.cli import main
from crosscheck_service.review.local import create_local_app
from crosscheck_service.review.store import Store


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def database(tmp_path):
    return copied_database(tmp_path, samples=True)


@pytest.fixture
def url(database):
    with serving(database) as address:
        yield address


@pytest.fixture
def client(database):
    return create_local_app(Store(database, None)).test_client()


def press(page, *keys):
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def counts(page):
    return [" ".join(each.split()) for each in page.locator(".stages a").all_text_contents()]


def test_a_reviewer_works_through_the_queue_by_keyboard(browser, url):
    with open_tab(browser) as tab:
        page = tab.page
        page.goto(url)
        odd, usual = page.locator(".value").all()
        expect(odd.locator("h2")).to_have_text("18 February 1916 Odd one out")
        expect(odd.locator(".infobox")).to_contain_text(re.compile(r"Laid down.*Launched.*Completed", re.S))
        expect(usual.locator(".support")).to_have_text("3 articles say this, 2 with a citation")
        expect(usual.locator("h3 a")).to_have_text([YARD, PORT, LIST])
        expect(usual.locator("mark")).to_have_text(
            ["18 February 1915", "February 18, 1915", "18 February 1915"]
        )
        expect(usual.locator(".table dt")).to_have_text(["Ship", "Builder", "Launched", "Length"])
        expect(usual.locator(".cited").first).to_contain_text("The Yards of Vessby")
        expect(usual.locator(".edit").first).to_have_attribute("href", re.compile(r"action=edit&section=1$"))
        expect(usual.get_by_text("Orders fell away")).to_be_hidden()
        usual.get_by_role("button", name="More of the paragraph").click()
        expect(usual.get_by_text("Orders fell away")).to_be_visible()

        press(page, "f")
        expect(page.get_by_role("status")).to_contain_text(f"{SHIP}: marked as fixed.")
        press(page, "n", "2")
        press(page, "s")
        assert counts(page) == ["To review 4", "Skipped 1", "Fixed 1", "Not a conflict 1", "Closed itself 0"]
        expect(page.locator(".precision")).to_have_text("Precision 50% of 2 decided")
        press(page, "u")
        expect(page.locator("h1")).to_have_text(f"{LIGHT} Height: 31 m or 37 m?")
        press(page, "j")
        expect(page.locator(".steps")).to_contain_text("2 of 5")

        page.get_by_role("link", name="Not a conflict").click()
        expect(page.locator(".state")).to_contain_text("Not a conflict: other time. Marked by you")
        page.wait_for_load_state()
        press(page, "u")
        assert counts(page) == ["To review 6", "Fixed 1", "Not a conflict 0", "Closed itself 0"]
        assert (tab.errors, tab.hosts) == ([], {url.split("/")[2]})


def test_filters_stay_in_the_address_and_typing_decides_nothing(browser, url):
    with open_tab(browser) as tab:
        page = tab.page
        page.goto(url)
        page.keyboard.press("/")
        page.keyboard.type("norrhead lighthouse")
        press(page, "Enter")
        with page.expect_navigation():
            page.get_by_label("Kind").select_option("within")
        assert "?article=Norrhead+lighthouse&kind=within" in page.url
        page.reload()
        expect(page.locator("#queue li")).to_have_count(1)
        expect(page.locator(".support")).to_have_text(
            ["1 place says this", "1 place says this, with a citation"]
        )
        press(page, "f")
        expect(page.locator("h1")).to_have_text("Nothing left to review")
        assert counts(page)[:2] == ["To review 0", "Fixed 1"]


def test_on_a_phone_nothing_overflows_and_the_buttons_are_at_hand(browser, url, database):
    long = "Llanfairpwllgwyngyll" * 9
    store(
        database, finding(conflict_score=0.96, page=long, claim=f"{long} 1913.", differences=[[long, "1931"]])
    )
    with open_tab(browser, **PHONE) as tab:
        page = tab.page
        page.goto(url)
        for _ in range(2):
            assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
            expect(page.get_by_role("button", name="Skip")).to_be_in_viewport(ratio=1)
            page.get_by_role("button", name="Not a conflict").tap()
            with page.expect_navigation():
                page.get_by_role("button", name="Misread").tap()
        with page.expect_navigation():
            page.get_by_role("button", name="Undo").tap()
        assert "Not a conflict 1" in counts(page)


def test_another_sites_page_can_neither_read_nor_post(browser, url, database):
    action, fields = form_of(requests.get(url), action="fixed")
    inputs = "".join(f'<input name="{name}" value="{value}">' for name, value in fields.items())
    with serving(database) as other, open_tab(browser) as tab:
        page = tab.page
        # Even with the right token, and from as near as another port.
        form = (
            f'<form method="post" action="{url.removesuffix("/review")}{action}">{inputs}<button>Go</button>'
        )
        page.route(other, lambda route: route.fulfill(content_type="text/html", body=form))
        page.goto(other)
        assert page.evaluate("url => fetch(url).then(() => 'read', () => 'refused')", url) == "refused"
        page.get_by_role("button").click()
        expect(page.get_by_role("alert")).to_have_text("No other site may use this page.")
    assert "Fixed 0" in text_of(requests.get(url))


@pytest.mark.parametrize(
    ("headers", "fields"),
    [
        ({"Host": "wiki.example"}, {}),
        ({"Host": "localhost.wiki.example:80", "Origin": "http://localhost.wiki.example:80"}, {}),
        ({"Origin": "https://wiki.example"}, {}),
        ({"Origin": "null"}, {}),
        ({"Origin": "http://localhost:1"}, {}),
        ({"Sec-Fetch-Site": "same-site"}, {}),
        ({}, {"token": ""}),
        ({}, {"token": "é"}),
    ],
)
def test_a_form_from_elsewhere_changes_nothing(client, headers, fields):
    action, data = form_of(client.get("/review"), action="fixed", **fields)
    assert client.post(action, data=data, headers=headers).status_code == 403
    assert "Fixed 0" in text_of(client.get("/review"))
    shown = client.get("/review", headers=headers)
    assert (SHIP in shown.text) == headers.keys().isdisjoint({"Host", "Sec-Fetch-Site"})
    assert "Access-Control-Allow-Origin" not in shown.headers


def test_findings_from_edits_are_in_the_queue(client):
    wikidata = text_of(client.get("/review?kind=wikidata"))
    assert "1931 Wikidata says this Wikidata says Q9001" in wikidata
    assert ("Has a reference" in wikidata, "2 articles" in wikidata) == (True, False)
    within = text_of(client.get("/review?kind=within&article=https://wiki.example/wiki/Kessa_Bridge"))
    assert "Within one article From an edit of" in within
    assert "1913 From the edit" in within


def test_the_living_are_quoted_only_on_request(client):
    page = client.get(f"/review?article={REGATTA}")
    assert ("1947" in page.text, "1974" in page.text, "oldid=" in page.text) == (False, False, True)
    assert "born on 6 May 1947" in text_of(client.get(f"/review?article={REGATTA}&reveal=1"))


def test_an_articles_text_stays_text(client, database):
    markup = "<nowiki><img src=x onerror=alert(1)></nowiki>"
    text = f"== {markup} ==\nIt is {markup} in 1901.<ref>{markup}</ref> It is of 1902.\n[[Category:\"'&]]"
    export = Export({"A \"B\" & 'C'": text}, script="javascript:alert(1)//")
    export.store(
        database, ("<b>", 1, *(("A \"B\" & 'C'", year, n) for n, year in enumerate(("1901", "1902"))))
    )
    page = client.get("/review")
    assert "It is <img src=x onerror=alert(1)> in 1901." in text_of(page)
    assert not re.search("<img src=x|<b>|javascript:", page.text)


def test_pages_and_neighbours(client, database):
    store(database, *(finding(conflict_score=0.1, page=f"Bridge {n}") for n in range(20)))
    assert "21 of 27" in text_of(client.get("/review?page=999"))
    seen, address = [], "/review?article=Bridge+"
    while address:
        page = client.get(address.replace("&amp;", "&"))
        seen.append(re.search(r"(\d+) of 23", page.text)[1])
        address = next(iter(re.findall(r'data-key="j" href="([^"]*)"', page.text)), None)
    assert seen == [str(n) for n in range(1, 24)]


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("?status=done", 400, "Choose one of open, skipped"),
        ("?page=0", 400, "Pages count from 1"),
        ("?finding=%00", 400, "does not name a finding"),
        ("?finding=abc", 404, "no such finding"),
        (f"?article={'a' * 3000}", 400, "too long"),
        ("?category=%ED%A0%80%00", 200, "No finding matches"),
        ("/nowhere", 404, "no such page"),
        ("/login", 404, "No login is set up"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_address_is_explained(client, query, status, words):
    response = client.get(f"/review{query}")
    assert (response.status_code, words in text_of(response)) == (status, True)


def test_the_command_serves_until_it_is_interrupted_and_exports(database, tmp_path):
    command = [
        Path(sys.executable).with_name("crosscheck"),
        "review",
        "--db",
        str(database.url),
        "--port",
        "0",
    ]
    # A test run that was started in the background ignores SIGINT, and its children would too.
    with subprocess.Popen(
        ["env", "--default-signal=INT", *command], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            url = process.stdout.readline().split()[-1]
            action, fields = form_of(requests.get(url), reason="misread")
            assert requests.post(url.removesuffix("/review") + action, fields).ok
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    rows, export = tmp_path / "rows.jsonl", [*command[1:4], "--export", str(tmp_path / "rows.jsonl")]
    for _ in range(2):
        assert "0 CONFLICT and 1 OK" in CliRunner().invoke(main, export).stderr
    assert json.loads(rows.read_text())["page"] == SHIP
    rows.write_text('{"id": "mine"}\n')
    assert "holds more than an earlier export" in CliRunner().invoke(main, export).stderr
    assert rows.read_text() == '{"id": "mine"}\n'


def test_the_command_explains_what_is_missing(database, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments))).output

    assert "review" in run("--help")
    assert "Run `crosscheck sweep`" in run("review", "--db", f"sqlite:///{tmp_path}/none.sqlite")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in run("review", "--db", database.url, "--port", taken.getsockname()[1])
