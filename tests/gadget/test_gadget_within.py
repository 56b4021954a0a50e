"""A page against itself, saved or not, and against Wikidata."""

from urllib.parse import unquote_plus

import pytest
from gadget_articles import WALK, WRONG, failure, result
from playwright.sync_api import expect
from support.findings import finding
from support.gadget import BOX, CHECK_TEXT, SURFACE

PAGE = "Plover Footbridge"
RIGHT = """{{Infobox bridge
| name = Plover Footbridge
| opened = 4 May 1931<ref>A plaque.</ref>
}}
The '''Plover Footbridge''' crosses a brook.

== History ==
It opened on 4 May 1931."""
CLAIM, FIELD = "It opened on 4 March 1931.", "Infobox, Opened: 4 May 1931"
EDITED = "This edit says 4 March 1931; the infobox still says 4 May 1931."
SOUND = "Sound footbridge"


@pytest.fixture(scope="module")
def revision(site):
    site.admin.edit(SOUND, RIGHT)
    site.admin.edit(PAGE, RIGHT)
    return site.admin.replace(PAGE, "on 4 May 1931", "on 4 March 1931")


def assert_within(gadget, short):
    expect(gadget.cards.get_by_role("heading")).to_have_accessible_name("This page disagrees with itself")
    expect(gadget.cards.locator(".crosscheck-short")).to_have_text(short)
    assert gadget.claims == [CLAIM]
    assert gadget.evidence[0].endswith("Opened: 4 May 1931")


def draft(gadget):
    return unquote_plus(gadget.panel.get_by_role("button", name="Discuss").get_attribute("href"))


def test_a_saved_edit_and_a_selection_in_it_or_below_it(gadget, revision):
    gadget.visit(PAGE, diff=revision)
    gadget.choose("edit")
    gadget.reaches("done")
    assert_within(gadget, EDITED)
    assert "Possible disagreement within this article" in draft(gadget)
    gadget.check("March", within=".diff-addedline")
    assert_within(gadget, EDITED)
    gadget.check("May", within=".diff-deletedline")
    expect(gadget.cards.locator(".crosscheck-short")).to_have_count(0)
    gadget.check("It opened")
    assert_within(gadget, "This statement says 4 March 1931; the infobox says 4 May 1931.")


def test_an_article_marks_both_sides_and_counts_them_once(gadget, revision, store_findings, failing_requests):
    def check():
        gadget.choose("article")
        gadget.reaches("done")
        expect(gadget.status).to_contain_text("3 statements checked: 1 disagreement")
        assert (gadget.cards.count(), gadget.marks.all_inner_texts()) == (1, ["4 May 1931", CLAIM])
        gadget.close()

    def forget(route):
        is_named = "wikitext_id" in route.request.post_data_json and len(gadget.sent) == 2
        route.fulfill(status=404, json=failure("unknown_wikitext")) if is_named else answer_for_one(route)

    def answer_for_one(route):
        body = route.request.post_data_json
        route.continue_(post_data=body | {"texts": body["texts"][:1]})

    gadget.visit(PAGE)
    gadget.page.route(CHECK_TEXT, forget)
    check()
    assert ["wikitext" in each for each in gadget.sent] == [True, False, True, False]

    # A finding about a living person has no text, and is the same disagreement all the same.
    other = {"evidence_title": PAGE, "evidence_kind": "infobox", "evidence_field": "Opened"}
    store_findings(finding(page=PAGE, is_living=True, **other))
    check()
    gadget.marks.last.click()
    expect(gadget.panel.locator(".crosscheck-findings")).to_contain_text(CLAIM)


def test_the_unsaved_text_is_the_revision_even_of_one_section(gadget, revision):
    gadget.visit(SOUND, action="edit", section=1)
    gadget.page.locator(BOX).fill(f"== History ==\n{CLAIM}")
    gadget.check("March", within=BOX)
    assert_within(gadget, EDITED)

    gadget.edit_visually(SOUND)
    gadget.page.locator(f"{SURFACE} p").last.click()
    gadget.select("May 1931.", within=SURFACE)
    gadget.page.keyboard.type("March 1931.")
    gadget.check("It opened", within=SURFACE)
    assert_within(gadget, EDITED)
    assert CLAIM in gadget.sent[-1]["wikitext"]
    gadget.page.evaluate("ve.init.target.tryTeardown(true).then(() => {})")


def test_without_the_wikitext_the_check_goes_on_and_says_so(gadget, failing_requests):
    gadget.visit(WALK)
    gadget.page.route("**/api.php?*", lambda route: route.fulfill(status=500))
    gadget.check("opened in")
    assert gadget.claims == [WRONG]
    expect(gadget.panel).to_contain_text("The page could not be compared with itself")


def test_wikidata_is_never_called_an_article(reading):
    url = "http://127.0.0.1/wiki/Q7#Q7$a-b"
    item = {"kind": "wikidata", "title": "Q7", "field": "Opened", "text": "Opened: 1931", "cited": False}
    reply = {"results": [result(url=url, section="", label=None, **item)]}
    reading.page.route(CHECK_TEXT, lambda route: route.fulfill(json=reply))
    reading.check("opened in")
    expect(reading.cards.get_by_role("heading")).to_have_accessible_name("Wikidata disagrees")
    expect(reading.cards.get_by_role("link", name="Wikidata says")).to_have_attribute("href", url)
    expect(reading.cards).to_contain_text("No reference of its own")
    assert "article" not in reading.cards.inner_text() + reading.status.inner_text()
    assert f"* Wikidata says ([{url} statement], with no reference): Opened" in draft(reading)
