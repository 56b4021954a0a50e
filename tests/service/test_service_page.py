"""The page at /, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import PHONE, chromium, open_tab
from support.service import eventually

from crosscheck_service.limits import MAX_SENTENCES

WRONG = "The Kessa Bridge opened in 1913."
RIGHT = "The Orvane is the longest river in Marlund."
ROUTE = "**/v1/check-text"
# The least contrast of any text with what lies behind it, as WCAG computes it.
LEAST_CONTRAST = """() => {
  const light = (colour) => {
    const [r, g, b] = colour.match(/[\\d.]+/g).map((n) => n / 255)
      .map((n) => (n <= 0.04045 ? n / 12.92 : ((n + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === 'rgba(0, 0, 0, 0)' ? behind(element.parentElement) : colour;
  };
  return Math.min(...[...document.body.querySelectorAll('*')].filter((each) => each.innerText).map((each) => {
    const ratio = light(getComputedStyle(each).color) / light(behind(each));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def tab(browser, service):
    with open_tab(browser) as opened:
        opened.page.goto(service.url)
        yield opened
        assert opened.hosts == {f"127.0.0.1:{service.port}"}


@pytest.fixture
def page(tab):
    yield tab.page
    # The browser itself reports each request that fails.
    assert [error for error in tab.errors if not error.startswith("Failed to load resource")] == []


def check(page, text, article=""):
    page.get_by_label("Claim or paragraph").fill(text)
    page.get_by_label("Article it stands in").fill(article)
    page.get_by_role("button", name="Check", exact=True).click()


def answering(page, service, **changes):
    """Makes the page get the real result for WRONG, with changes to it and to its first evidence."""
    result = service.get("/v1/check", claim=WRONG).json()
    evidence = result["evidence"][0] | changes.pop("first", {})
    reply = {"results": [result | {"evidence": [evidence]} | changes]}
    page.route(ROUTE, lambda route: route.fulfill(json=reply))


def test_a_paragraph_shows_verdicts_evidence_marks_and_revisions(page, tab):
    check(page, f"{WRONG} {RIGHT} Quokkas juggle saxophones.", "Kessa Bridge")
    meanings = ["Another article disagrees", "Another article agrees", "No other article settles this"]
    expect(page.locator(".meaning")).to_have_text(meanings)
    expect(page.get_by_role("status")).to_contain_text("3 sentences checked: 1 disagrees, 1 agrees")
    first = page.get_by_role("article").first
    expect(first.locator(".claim mark")).to_have_text(["1913"])
    expect(first.locator("blockquote").first.locator("mark")).to_have_text(["1931"])
    link = first.get_by_role("link").first
    expect(link).to_have_attribute("href", re.compile(r"^https://wiki\.example/w/index\.php\?oldid=\d+"))
    expect(link).not_to_contain_text("Kessa Bridge")
    assert tab.errors == []


def test_the_address_can_be_shared_and_gone_back_to(page, browser):
    text = "The Kessa Bridge opened in 1913 & cost 5% + #1?"
    check(page, text, "Kessa Bridge")
    expect(page.locator(".claim")).to_have_text(text)
    with open_tab(browser) as other:
        other.page.goto(page.url)
        expect(other.page.locator(".claim")).to_have_text(text)
        expect(other.page.get_by_label("Article it stands in")).to_have_value("Kessa Bridge")
    check(page, RIGHT)
    expect(page.locator(".claim")).to_have_text(RIGHT)
    page.go_back()
    expect(page.locator(".claim")).to_have_text(text)
    page.go_back()
    expect(page.get_by_role("article")).to_have_count(0)


def test_an_example_is_checked_each_time_it_is_clicked(page):
    example = page.locator("#examples a").first
    for _ in range(2):
        page.get_by_label("Claim or paragraph").fill("Something else")
        example.click()
        expect(page.get_by_label("Claim or paragraph")).to_have_value(example.inner_text())
        expect(page.locator(".claim")).to_have_text(example.inner_text())


@pytest.mark.parametrize("source", ["service", "live"])
def test_the_examples_tell_something_of_the_wiki_that_is_served(browser, request, source, relay):
    with open_tab(browser) as tab:
        tab.page.goto(request.getfixturevalue(source).url)
        for number, told in enumerate(
            ("it (may )?disagrees?", "it agrees", r"statements checked: .*\d.agree")
        ):
            tab.page.locator("#examples a").nth(number).click()
            expect(tab.page.get_by_role("status")).to_contain_text(re.compile(told))


def test_a_sentence_of_an_article_is_not_its_own_evidence(page, service):
    results = service.post("/v1/check-page", page="Kessa Bridge", limit=30).json()["results"]
    check(page, next(each["claim"] for each in results if each["kind"] == "prose"))
    expect(page.locator(".meaning")).to_have_text("An article has this very sentence")
    page.get_by_role("button", name="Check against the other articles").click()
    expect(page.get_by_label("Article it stands in")).to_have_value("Kessa Bridge")
    expect(page.locator(".figures")).to_be_visible()
    expect(page.locator(".source a", has_text="Kessa Bridge")).to_have_count(0)
    check(page, f"{WRONG} Elk roam.", "Draft about elk")
    expect(page.locator("#notices .notice")).to_have_text([re.compile("There is no article")])


@pytest.mark.parametrize(
    ("text", "article"),
    [("kessa bridge", ""), ("https://wiki.example/wiki/Kessa_Bridge", ""), ("", "Kessa Bridge")],
)
def test_an_article_is_checked_with_its_fields(page, text, article):
    check(page, text, article)
    expect(page.get_by_role("status")).to_have_text(re.compile(r"^\d+ statements checked"))
    expect(page.locator("#subject a")).to_have_text("Kessa Bridge")
    expect(page.locator(".claim", has_text="Infobox, Opened: ")).to_have_count(1)


def test_words_that_are_no_title_are_a_claim(page):
    check(page, WRONG.rstrip("."))
    expect(page.locator(".meaning")).to_have_text("Another article disagrees")


def test_an_article_shows_progress_and_goes_on_after_a_stop_or_a_failure(page):
    later = iter([lambda route: None, lambda route: route.abort()])

    def answer(route):
        is_first = "start" not in route.request.post_data_json
        route.continue_() if is_first else next(later, lambda route: route.continue_())(route)

    page.route("**/v1/check-page", answer)
    with page.expect_request(lambda request: "start" in (request.post_data or "")):
        check(page, "The Salt Road")
    expect(page.get_by_role("status")).to_contain_text("5 of ")
    assert 0 < float(page.get_by_role("progressbar").get_attribute("value")) < 1
    for name in ("Stop", "Go on", "Try again"):
        page.get_by_role("button", name=name).click()
    expect(page.get_by_role("status")).to_have_text(re.compile(r"^\d+ statements checked"))
    total = int(page.get_by_role("status").inner_text().split()[0])
    assert len(set(page.locator(".claim").all_text_contents())) == page.locator(".claim").count() == total


def test_a_diffs_address_is_checked(browser, live, relay, real_wiki):
    for text in (WRONG.replace("1913", "1931"), WRONG):
        real_wiki.edit("Talk:Tolls", text)
    with open_tab(browser) as tab:
        tab.page.goto(live.url)
        check(tab.page, f"{real_wiki.url}/index.php?title=Talk:Tolls&diff=cur")
        expect(tab.page.locator(".meaning")).to_have_text("Another article disagrees")
        expect(tab.page.locator(".replaces")).to_contain_text("1931")
        assert tab.hosts == {f"127.0.0.1:{live.port}"}


def test_the_keyboard_is_enough(page):
    page.locator("#examples a").first.wait_for()
    for _ in range(page.locator("header a").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.type(RIGHT)
    page.keyboard.press("Shift+Enter")
    page.keyboard.type(WRONG)
    page.keyboard.press("Enter")
    expect(page.locator(".claim")).to_have_text([RIGHT, WRONG])
    for _ in range(3 + page.locator("#examples a, #notices button:visible").count()):
        page.keyboard.press("Tab")
    link = page.locator(".source a").first
    expect(link).to_be_focused()
    expect(link).to_have_css("outline-style", "solid")


def test_markup_in_claims_and_articles_stays_text(page):
    claim = "The Quill Tower, signed <script>alert(2)</script> <b>x</b>, was completed in 1827."
    check(page, claim, '"><img src=x onerror=alert(3)>')
    for _ in range(2):
        expect(page.locator(".claim")).to_have_text(claim)
        expect(page.locator("blockquote").first).to_contain_text("<img src=x onerror=alert(1)>")
        expect(page.locator(".source a").first).to_have_text('Quill & "Ink" Tower § Past <i>days</i>')
        assert page.locator("main").locator("img, script, b, i").count() == 0
        page.reload()


def test_only_web_addresses_become_links(page, service):
    answering(page, service, first={"url": "javascript:alert(1)", "label": None, "probabilities": None})
    check(page, WRONG)
    expect(page.locator(".source a")).to_have_count(1)
    assert page.locator(".source a").get_attribute("href") is None


def test_whole_words_are_marked_whatever_they_hold(page, service):
    differences = [{"claim": "19", "evidence": "$1.5 (net"}, {"claim": "not", "evidence": ""}]
    first = {"text": "It cost $1.5 (net) or $125.", "differences": differences}
    answering(page, service, claim="Another 1913 note is not 19.", alarm=False, first=first)
    check(page, WRONG)
    expect(page.locator("mark")).to_have_text(["not", "19", "$1.5 (net"])
    expect(page.locator(".meaning")).to_have_text("Another article may disagree")


def test_a_slow_answer_never_replaces_a_newer_one(page):
    held = []
    page.route(ROUTE, lambda route: held.append(route), times=1)
    check(page, WRONG)
    # Playwright runs a handler only during a call to the page.
    eventually(lambda: page.title() and held)
    expect(page.get_by_role("status")).to_have_text("Checking…")
    with page.expect_event("requestfailed"):
        check(page, RIGHT)
    held[0].fulfill(json={"results": []})
    expect(page.locator(".claim")).to_have_text([RIGHT])
    expect(page.get_by_role("alert")).to_be_empty()


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ({"status": 503, "json": {"error": {"code": "busy", "message": "<b>Busy</b>"}}}, "<b>Busy</b>"),
        ({"status": 429, "body": "<html>A proxy's page</html>"}, "No connection"),
        (None, "No connection"),
    ],
)
def test_a_passing_failure_offers_a_retry(page, reply, shown):
    page.route(ROUTE, lambda route: route.fulfill(**reply) if reply else route.abort(), times=1)
    check(page, WRONG)
    expect(page.get_by_role("alert")).to_contain_text(shown)
    expect(page.get_by_role("article")).to_have_count(0)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".claim")).to_have_text(WRONG)


@pytest.mark.parametrize(
    ("text", "shown"),
    [("", "Nothing to check"), ("It rains. " * (MAX_SENTENCES + 1), "Too long")],
    ids=[0, 1],
)
def test_a_refused_text_is_kept(page, text, shown):
    check(page, text)
    expect(page.get_by_role("alert")).to_contain_text(shown)
    expect(page.get_by_label("Claim or paragraph")).to_have_value(text)
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "paper"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(16, 20, 24)")])
def test_it_is_legible_on_a_phone(browser, service, scheme, paper):
    with open_tab(browser, **PHONE, color_scheme=scheme) as tab:
        page = tab.page
        page.goto(service.url)
        check(page, f"{WRONG} {RIGHT} It is {'very' * 40} long.")
        expect(page.get_by_role("article").first).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        expect(page.locator("body")).to_have_css("background-color", paper)
        assert page.evaluate(LEAST_CONTRAST) >= 4.5
        assert tab.errors == []


def test_a_page_on_a_wiki_can_read_answers_and_errors(browser, service, real_wiki):
    ask = """async ([url, claim]) => {
      const headers = { 'Content-Type': 'application/json', 'Api-User-Agent': 'Test' };
      const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify({ claim }) });
      const reply = await response.json();
      return reply.verdict || reply.error.code;
    }"""
    with open_tab(browser) as tab:
        tab.page.goto(f"{real_wiki.api_url}?action=query&format=json")
        assert tab.page.evaluate(ask, [f"{service.url}/v1/check", WRONG]) == "REFUTES"
        assert tab.page.evaluate(ask, [f"{service.url}/v1/check", ""]) == "empty_claim"
        assert tab.page.evaluate(ask, [f"{service.url}/v2/check", WRONG]) == "not_found"


def test_wikidata_is_never_called_an_article(page, service):
    claim = "Ilse Varnholt was born on 11 March 1825."
    check(page, claim, "Ilse Varnholt")
    card = page.get_by_role("article")
    expect(card.locator(".meaning")).to_have_text("Wikidata disagrees")
    expect(card.locator("blockquote").first).to_have_text("Wikidata says: Date of birth: 11 March 1852")
    expect(card.locator(".source").first).to_contain_text("has no reference of its own")
    expect(card.get_by_role("link").first).to_have_attribute("href", re.compile(r"/wiki/Q7#Q\$"))
    assert "Q7" in service.get("/v1/check", claim=claim).text
    assert "Q7" not in service.post("/get-fact-check-aggregated-base/", text=claim).text
