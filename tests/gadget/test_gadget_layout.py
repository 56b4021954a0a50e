"""The panel fits the screen, and leaves the text in question in view."""

import pytest
from gadget_articles import WRONG
from support.browser import PHONE
from support.gadget import ARTICLE, BOX, BOX_OF, SCREEN, is_within

LINES = "all => all.flatMap(each => [...each.getClientRects()].map(box => box.toJSON()))"
TINTED = f"({LINES})([...CSS.highlights.get('crosscheck')])"


@pytest.fixture(scope="module")
def phone(open_gadget):
    with open_gadget(**PHONE) as gadget:
        yield gadget


def check_at_the_bottom(gadget):
    """Where the panel is about to open."""
    gadget.page.locator(f"{ARTICLE} p", has_text=WRONG).evaluate("text => text.scrollIntoView(false)")
    gadget.check("opened in")
    assert gadget.page.evaluate("String([...CSS.highlights.get('crosscheck')])") == WRONG


@pytest.mark.parametrize("skin", ["vector-2022", "minerva"])
def test_on_a_phone_the_panel_leaves_the_sentence_in_view(phone, skin):
    phone.visit("Far down", useskin=skin)
    check_at_the_bottom(phone)
    assert phone.shows(*phone.page.evaluate(TINTED))
    for target in phone.panel.locator("a:visible, summary, button").all():
        assert target.bounding_box()["height"] >= 44


def test_the_panel_fits_a_screen_that_is_narrower_than_the_page_or_zoomed_in(phone):
    def fits():
        panel, screen = phone.panel.evaluate(BOX_OF), phone.page.evaluate(SCREEN)
        return is_within(panel, screen) and abs(panel["width"] - screen["width"]) < 1

    phone.visit("Wide page")
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})
    assert phone.page.evaluate("innerWidth > visualViewport.width + 100")
    phone.select("1913")
    assert is_within(phone.button.evaluate(BOX_OF), phone.page.evaluate(SCREEN))
    phone.button.dispatch_event("click")
    phone.reaches("done")
    assert fits()
    devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1.3})
    phone.wait_until(fits)
    assert phone.page.evaluate("visualViewport.width") == pytest.approx(300, abs=1)


@pytest.mark.parametrize("skin", ["vector-2022", "vector", "minerva"])
def test_on_a_desktop_the_text_makes_room_and_takes_it_back(gadget, skin):
    gadget.visit("Far down", useskin=skin)
    article = gadget.page.locator(ARTICLE)
    width = article.bounding_box()["width"]
    check_at_the_bottom(gadget)
    assert gadget.shows(*gadget.page.evaluate(TINTED))
    assert article.evaluate(BOX_OF)["right"] < gadget.panel.evaluate(BOX_OF)["left"]
    gadget.close()
    assert article.bounding_box()["width"] == width
    assert gadget.page.evaluate(TINTED) == []


def test_a_marked_sentence_is_brought_out_from_under_the_panel(gadget, phone):
    for each in (gadget, phone):
        each.visit("Far down", useskin="minerva" if each is phone else "vector-2022")
        each.choose("article")
        each.reaches("done")
        each.press(each.panel.locator("[data-standing=alarm]").get_by_role("button", name="Show in article"))
        assert each.shows(*each.page.locator("mark[data-standing=alarm]").evaluate_all(LINES))


def test_on_a_phone_a_selection_in_wikitext_is_scrolled_above_the_panel(phone):
    phone.visit("Far down", action="edit", useskin="minerva")
    phone.check("opened in", within=BOX)
    where = "box => mw.libs.crosscheck.core().then(core => core.selectionIn(box))"
    selection, box = phone.page.locator(BOX).evaluate(where), phone.page.locator(BOX).evaluate(BOX_OF)
    assert phone.shows(box | selection)
    assert is_within(box | selection, box)
