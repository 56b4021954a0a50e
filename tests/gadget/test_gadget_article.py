""" "Check this article"."""

from gadget_articles import FIELDS, UNKNOWN, WALK, WRONG, failure, result
from playwright.sync_api import expect
from support.findings import finding
from support.gadget import ARTICLE, CHECK_TEXT, texts_in

STATEMENTS = 11


def marked(gadget, standing="alarm"):
    return "".join(gadget.page.locator(f"mark[data-standing={standing}]").all_text_contents())


def test_disagreements_stay_marked_in_place_until_the_marks_are_removed(reading):
    article = reading.page.locator(ARTICLE)
    before = article.inner_html()
    reading.choose("article")
    reading.reaches("done")
    expect(reading.status).to_contain_text(f"{STATEMENTS} statements checked: 1 disagreement")
    assert marked(reading) == WRONG
    assert reading.claims[0] == WRONG
    assert not any(words in text for text in reading.texts for words in ("Second edition", "Sights"))
    assert [len(each["texts"]) for each in reading.sent] == [4, 6]

    reading.close()
    reading.marks.get_by_text("opened in 1913").click()
    expect(reading.cards.first).to_be_focused()
    reading.press("Show in article")
    expect(reading.page.locator("mark[data-standing=alarm]").first).to_be_focused()
    reading.press("Remove marks")
    expect(reading.panel).to_have_count(0)
    assert article.inner_html() == before


def test_findings_come_first_and_the_rest_can_be_cancelled_and_continued(reading, store_findings):
    store_findings(
        finding(
            page=WALK, claim="The path is 640 metres (2,100 ft) long.", differences=[["640 metres", "1931"]]
        ),
        finding(page=WALK, claim="A living person's secret.", is_living=True, evidence_title="Ada R. Voss"),
        finding(page="Orvane", claim="Another page's finding."),
    )
    with reading.holding(UNKNOWN) as held:
        reading.choose("article")
        reading.wait_until(lambda: held)
        expect(reading.panel).to_contain_text("4 of 10 statements")
        expect(reading.panel.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "40")
        reading.press("Cancel")
    reading.reaches("cancelled")
    expect(reading.status).to_contain_text("4 statements checked: 3 disagreements")
    assert "/v1/findings?page=Tellby" in reading.requests[0].url
    assert reading.claims[:2] == ["The path is 640 metres (2,100 ft) long.", WRONG]
    expect(reading.cards.first).to_contain_text("Not quoted, because it may concern a living person.")
    assert marked(reading) == f"{WRONG}The path is 640\xa0m long."
    assert len(reading.sent) == 2

    reading.press("Continue")
    reading.reaches("done")
    expect(reading.status).to_contain_text(f"{STATEMENTS} statements checked")
    assert (len(reading.sent), reading.claims.count(WRONG)) == (3, 1)
    expect(reading.status).to_contain_text("3 disagreements")
    expect(reading.panel.locator("[data-standing=alarm]")).to_have_count(3)


def test_a_finding_counts_once_and_is_gone_when_its_statement_is_corrected(reading, store_findings):
    corrected = (
        ("It opened to the public in 1919.", "1919", "1991"),
        ("Visitors knock all night.", "night", "day"),
        ("The choir was founded in 1913.", "1913", "1931"),
    )
    store_findings(
        finding(page=WALK, claim=WRONG),
        finding(
            page=WALK, claim="Founded: 1909", kind="infobox", field="Founded", differences=[["1909", "1990"]]
        ),
        *(finding(page=WALK, claim=claim, differences=[pair]) for claim, *pair in corrected),
    )
    reading.choose("article")
    reading.reaches("done")
    expect(reading.panel.locator(".crosscheck-findings .crosscheck-claim blockquote")).to_have_text([WRONG])
    expect(reading.panel.locator("[data-standing=alarm]")).to_have_count(1)
    expect(reading.status).to_contain_text(f"{STATEMENTS} statements checked: 1 disagreement,")


def test_infoboxes_and_tables_are_checked_and_marked(gadget, store_findings):
    # An old finding has no field, and holds only the words that were made up for the model.
    wording = "The population of Tellby is 612,000."
    store_findings(finding(page=FIELDS, claim=wording, kind="infobox", differences=[["612,000", "9"]]))
    gadget.visit(FIELDS)
    gadget.choose("article")
    gadget.reaches("done")
    assert gadget.claims[:2] == [f"From the infobox, {wording}", "Infobox, Kessa Bridge, Opened: 1913"]
    assert gadget.marks.all_inner_texts() == ["1913", "18 February 1951", "612,000"]
    expect(gadget.cards.locator(".crosscheck-claim blockquote")).to_have_count(0)
    checked = " ".join(gadget.texts)
    assert not any(words in checked for words in ("Night boat", "tellby.example", "plaque"))


def test_sure_disagreements_are_listed_before_possible_ones(reading):
    def doubt_everything(route):
        body = route.request.post_data_json
        answers = [{"results": [result(text, alarm=text == UNKNOWN)]} for text in texts_in(body)]
        # The service may answer for only the first few.
        route.fulfill(json={"answers": answers[:3]})

    reading.page.route(CHECK_TEXT, doubt_everything)
    reading.choose("article")
    reading.reaches("done")
    assert reading.claims[0] == marked(reading) == UNKNOWN
    assert marked(reading, "possible").startswith(f"1990{WALK} is a route for visitors.Tellby is the capital")
    # Marks are no obstacle to the next selection.
    reading.page.unroute_all()
    reading.select("in 1913")
    reading.press(reading.button)
    expect(reading.panel).to_contain_text("One statement checked")
    assert (reading.claims, reading.marks.count()) == ([WRONG], 0)


def test_a_busy_moment_is_waited_out_and_missing_findings_are_mentioned(reading, failing_requests):
    reading.page.route(CHECK_TEXT, lambda route: route.fulfill(status=503, json=failure("busy")), times=1)
    reading.page.route("**/v1/findings?*", lambda route: route.fulfill(status=503, json=failure("database")))
    reading.choose("article")
    reading.reaches("done")
    expect(reading.status).to_contain_text(f"{STATEMENTS} statements checked")
    expect(reading.panel).to_contain_text("The bot's findings could not be fetched.")


def test_a_sentence_that_is_too_long_does_not_stop_the_rest(gadget, failing_requests):
    gadget.visit("Endless page")
    gadget.choose("article")
    gadget.reaches("done")
    assert gadget.claims == [WRONG]
    expect(gadget.panel).to_contain_text("A statement that is too long was left out.")


def test_a_page_without_statements_says_so(gadget):
    gadget.visit("Empty page")
    gadget.choose("article")
    gadget.reaches("empty")
    assert gadget.sent == []
