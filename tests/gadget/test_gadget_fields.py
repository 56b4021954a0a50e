"""Infobox fields and table cells, as claims and as evidence."""

import pytest
from gadget_articles import FIELDS, FIELDS_TEXT
from playwright.sync_api import expect
from support.gadget import ARTICLE, BOX, SURFACE

OPENED = "Infobox, Kessa Bridge, Opened: 1913"
LAUNCHED = "Table, MS Heron, Dates Launched: 18 February 1951"


@pytest.mark.parametrize(
    ("first", "last", "claims"),
    [
        ("1913", None, [OPENED]),
        ("Opened", None, [OPENED]),
        ("Voss", "1913", ["Infobox, Kessa Bridge, Designer: Ada R. Voss", OPENED]),
        ("February", None, [LAUNCHED]),
        ("1950", None, ["Table, MS Grebe, Dates Retired: 1950"]),
        ("612", None, ["Infobox, Tellby, Population (2020 census): 612,000"]),
        ("Retired", None, []),
        ("Night boat", None, []),
    ],
)
def test_a_selected_cell_is_checked_with_its_label_and_subject(gadget, first, last, claims):
    gadget.stay_or_visit(FIELDS)
    gadget.check(first, last, state="done" if claims else "empty")
    assert gadget.claims == claims


def test_a_field_s_card_marks_the_difference_and_names_its_citation(gadget):
    gadget.stay_or_visit(FIELDS)
    gadget.check("1913")
    expect(gadget.cards.locator(".crosscheck-claim mark")).to_have_text("1913")
    expect(gadget.cards.locator(".crosscheck-claim")).to_contain_text("Has a citation")


def test_fields_are_checked_in_the_editors_with_what_they_replace(gadget):
    gadget.visit(FIELDS, action="edit")
    box = gadget.page.locator(BOX)
    box.fill(FIELDS_TEXT.replace("1913", "1914").replace("1951", "1952"))
    gadget.check("1914", within=BOX)
    assert gadget.claims == [OPENED.replace("1913", "1914")]
    expect(gadget.cards).to_contain_text("Replaces: Opened: 1913")
    gadget.check("gray", "1952", within=BOX)
    assert gadget.claims == [LAUNCHED.replace("1951", "1952")]
    expect(gadget.cards).to_contain_text("Replaces: Dates Launched: 18 February 1951")
    box.fill(FIELDS_TEXT + "\n")

    gadget.edit_visually(FIELDS)
    gadget.page.locator(f"{SURFACE} td", has_text="February").dblclick()
    gadget.check("February", within=SURFACE)
    assert gadget.claims == [LAUNCHED]
    assert "replaces" not in gadget.sent[-1]


@pytest.mark.parametrize(
    ("words", "shown", "citation", "cell"),
    [
        ("launched", "Table, MS Heron, Launched: 18 February 1915", "Has a citation", "18 February 1915"),
        ("opened", "Infobox, Opened: 1902", "No citation", "1902"),
    ],
)
def test_evidence_is_shown_as_a_field_and_its_link_lands_on_it(gadget, words, shown, citation, cell):
    gadget.stay_or_visit("Sightings")
    with gadget.page.expect_response(lambda each: "action=parse" in each.url):
        gadget.check(words)
    assert gadget.evidence == [shown]
    evidence = gadget.cards.locator("> .crosscheck-evidence")
    expect(evidence).to_contain_text(citation)
    link = evidence.get_by_role("link")
    gadget.wait_until(lambda: "-," in link.get_attribute("href"))
    # Without the section, only the text fragment can take the browser there.
    link.evaluate("link => { link.href = link.href.replace(/#.*?:~:/, '#:~:'); }")
    with gadget.page.context.expect_page() as opened:
        link.click()
    with opened.value as other:
        expect(other.locator(f"{ARTICLE} td", has_text=cell)).to_be_in_viewport()
