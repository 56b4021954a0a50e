"""Slow, busy, absent and hostile answers. Those that the real service never gives are made up."""

from urllib.parse import parse_qsl

import pytest
from gadget_articles import MARKUP, RIGHT, WALK, WRONG, failure, result
from playwright.sync_api import expect
from support.findings import finding
from support.gadget import CHECK_TEXT

# Holds the next answer back after it has arrived, where aborting the request no longer stops it.
HOLD_AN_ANSWER = """() => {
  const { json } = Response.prototype;
  Response.prototype.json = async function () {
    Response.prototype.json = json;
    const reply = await json.call(this);
    await new Promise(resolve => { window.release = resolve; });
    return reply;
  };
}"""


def answer(gadget, **response):
    gadget.page.route(CHECK_TEXT, lambda route: route.fulfill(**response), times=1)


def test_loading_can_be_cancelled_and_continued(reading):
    with reading.holding() as held:
        reading.check("opened in", state="loading")
        reading.wait_until(lambda: held)
        expect(reading.panel.get_by_role("progressbar")).to_be_visible()
        with reading.page.expect_event("requestfailed"):
            reading.press("Cancel")
    reading.reaches("cancelled")
    expect(reading.panel).to_be_focused()
    reading.press("Continue")
    reading.reaches("done")
    assert reading.claims == [WRONG]


def test_a_slow_answer_does_not_replace_a_newer_selection_s(reading):
    reading.page.evaluate(HOLD_AN_ANSWER)
    reading.check("opened in", state="loading")
    reading.page.wait_for_function("!!window.release")
    reading.select("capital of")
    reading.press(reading.button)
    reading.reaches("done")
    reading.page.evaluate("new Promise(done => { release(); setTimeout(done); })")
    assert reading.claims == [RIGHT]
    assert reading.status.inner_text() == "One statement checked. Another article agrees."


def test_a_possible_disagreement_is_told_from_a_sure_one(reading):
    answer(reading, json={"results": [result(alarm=False)]})
    reading.check("opened in")
    expect(reading.cards).to_have_attribute("data-standing", "possible")
    expect(reading.cards.get_by_role("heading")).to_have_accessible_name("Another article may disagree")
    expect(reading.cards.get_by_role("button", name="Discuss")).to_be_visible()


def test_a_busy_service_can_be_tried_again(reading, failing_requests):
    answer(reading, status=503, json=failure("busy"))
    reading.check("opened in", state="busy")
    expect(reading.status).to_contain_text("The service is busy")
    reading.press("Try again")
    reading.reaches("done")
    assert reading.claims == [WRONG]


def test_offline_is_no_verdict_and_can_be_tried_again(reading, failing_requests):
    reading.check("opened in")
    reading.page.context.set_offline(True)
    reading.check("opened in", state="offline")
    expect(reading.status).to_contain_text("You are offline")
    assert reading.claims == []
    reading.page.context.set_offline(False)
    reading.press("Try again")
    reading.reaches("done")
    assert reading.claims == [WRONG]


def test_a_service_that_is_down_cannot_be_reached(reading, failing_requests):
    reading.page.route(CHECK_TEXT, lambda route: route.abort())
    reading.check("opened in", state="offline")
    expect(reading.status).to_contain_text("The service cannot be reached")


@pytest.mark.parametrize(
    ("response", "state"),
    [
        ({"status": 429, "body": "<h1>Slow down</h1>"}, "busy"),
        ({"status": 503, "json": failure("wiki_unavailable", MARKUP)}, "failed"),
        ({"status": 200, "body": "<h1>Log in to this network</h1>"}, "failed"),
        ({"json": {"results": [None]}}, "failed"),
        ({"json": {"results": [result(verdict="constructor")]}}, "failed"),
    ],
)
def test_an_outage_or_a_garbled_reply_is_never_a_result(reading, failing_requests, response, state):
    answer(reading, **response)
    reading.check("opened in", state=state)
    assert reading.claims == []
    expect(reading.panel.get_by_role("button", name="Try again")).to_be_visible()
    expect(reading.panel.locator("img, h1")).to_have_count(0)


@pytest.mark.parametrize("url", ["javascript:alert(1)", " JaVaScRiPt:alert(1)//http://", "data:text/html,x"])
def test_markup_and_script_links_in_a_reply_stay_text(reading, url):
    differences = [{"claim": "<img", "evidence": "(1)>"}]
    hostile = result(MARKUP, title=MARKUP, section=MARKUP, text=MARKUP, url=url, differences=differences)
    answer(reading, json={"results": [hostile | {"replaces": MARKUP}]})
    reading.check("opened in")
    assert reading.cards.inner_text().count(MARKUP) == 5
    expect(reading.panel.locator("img")).to_have_count(0)
    [link] = reading.panel.locator("a[href]").all()
    assert link.get_attribute("href").startswith("/index.php?title=Talk:Tellby_walk&action=edit")


def test_discuss_drafts_a_section_whose_quotations_are_inert(site, reading):
    claim = "In 1913 {{subst:Convert|1|m}} ~~~~ [[Category:Bad]] </nowiki></q><b>x</b> ''it's'' $1 &amp;"
    text = "In 1931 __NOINDEX__ https://host.example //host.example ISBN 0123456789\n== Hi ==\n<!-- -{x}-"
    answer(reading, json={"results": [result(claim, title="Category:Orvane", text=text)]})
    reading.check("opened in")
    before = site.admin.query(list="recentchanges")
    with reading.page.context.expect_page() as opened:
        reading.press("Discuss")
    with opened.value as talk:
        heading, draft = (talk.locator(each).input_value() for each in ("#wpSummary", "#wpTextbox1"))
        assert "section=new" in talk.url
        assert heading == "Possible disagreement with [[:Category:Orvane]]"
        parsed = site.admin.parse(title=f"Talk:{WALK}", text=draft, pst=1)
        talk.set_content(parsed["text"])
        assert talk.locator("q").all_text_contents() == [claim, text.replace("\n", " ")]
        assert talk.locator("q *").all_text_contents() == ["1913", "1931"]
    assert [parsed[each] for each in ("categories", "templates", "externallinks", "sections")] == [[]] * 4
    assert parsed["text"].count("(UTC)") == 1
    assert "Special:PermanentLink/412" in draft
    assert site.admin.query(list="recentchanges") == before


def test_discuss_drafts_a_field_without_quotation_marks(reading):
    cell = {"kind": "table", "field": "Opened", "subject": "Kessa Bridge", "text": "Opened: 1931"}
    for evidence, shown, drafted in (
        (cell, "Table, Kessa Bridge, Opened: 1931", "Table, Kessa Bridge, Opened: '''1931'''"),
        (cell | {"kind": "infobox", "subject": "Orvane"}, "Infobox, Opened: 1931", ": Infobox, Opened"),
        (
            {"kind": "infobox", "text": "It opened in 1931."},
            "From the infobox, It opened in 1931.",
            "from the",
        ),
    ):
        answer(reading, json={"results": [result(url=None, **evidence)]})
        reading.check("opened in")
        assert reading.evidence == [shown]
        expect(reading.cards.locator("blockquote")).to_have_count(1)
        address = reading.panel.get_by_role("button", name="Discuss").get_attribute("href")
        draft = dict(parse_qsl(address))["preloadparams[]"]
        assert drafted in draft
        assert draft.count("<q>") == 1


THREAD = "http://127.0.0.1/index.php?title=Talk:Walk#Report"
MIRRORED = {"claim": result()["evidence"][0]["text"], "differences": [["1931", "1913"]]}


@pytest.mark.parametrize(
    ("found", "is_same"),
    [
        ({"page": WALK}, True),
        ({"page": WALK, "claim": "In 1913 the Kessa Bridge opened to traffic."}, True),
        ({"page": "Orvane", "evidence_title": WALK, **MIRRORED}, True),
        ({"page": "Orvane", "evidence_title": "Tellby", **MIRRORED}, False),
        (
            {"page": WALK, "claim": "The Kessa Bridge opened in 1813.", "differences": [["1813", "1931"]]},
            False,
        ),
        ({"page": WALK, "claim": "Tolls began in 1913."}, False),
        ({"page": WALK, "talk_url": None}, False),
    ],
)
def test_discuss_leads_to_the_bot_s_section_on_the_same_disagreement(reading, store_findings, found, is_same):
    store_findings(finding(**{"talk_url": THREAD, "is_posted": True} | found))
    answer(reading, json={"results": [result()]})
    reading.check("opened in")
    [button] = reading.cards.get_by_role("button").all()
    assert button.inner_text() == ("Join the discussion" if is_same else "Discuss")
    assert (button.get_attribute("href") == THREAD) == is_same


def test_discuss_shortens_quotations_that_no_address_could_hold(reading):
    answer(reading, json={"results": [result("橋𠮷" * 1000, text="川" * 2000)]})
    reading.check("opened in")
    address = reading.panel.get_by_role("button", name="Discuss").evaluate("link => link.href")
    assert len(address) < 8000
    assert "川…&lt;/q>" in reading.page.request.get(address).text()


def test_too_long_is_its_own_state(gadget, failing_requests):
    gadget.visit("Long page")
    gadget.check("It rains", "It rains there. " * 30 + "It", state="too-long")
    assert gadget.requests == []
    gadget.check("and rains", state="too-long")
    expect(gadget.status).to_contain_text("The selection is too long")
    expect(gadget.panel.get_by_role("button", name="Try again")).to_have_count(0)


def test_a_first_use_while_offline_says_so_and_works_later(gadget, failing_requests):
    gadget.visit(WALK)
    gadget.page.context.set_offline(True)
    gadget.select("opened in")
    gadget.press(gadget.button)
    expect(gadget.page.get_by_role("alert")).to_contain_text("Crosscheck could not load")
    gadget.page.context.set_offline(False)
    gadget.check("capital of")
    assert gadget.claims == [RIGHT]
    expect(gadget.page.locator(".crosscheck-load")).to_have_count(0)
