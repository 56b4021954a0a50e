"""Selecting text in an article, and what the panel then shows."""

import re

import pytest
from gadget_articles import RIGHT, UNKNOWN, WALK, WRONG, result
from playwright.sync_api import expect
from support.gadget import ARTICLE, CHECK_TEXT, DARK_MODE

# The least contrast of any text in the panel with what lies behind it, as WCAG reckons it.
CONTRAST = """panel => {
  const channels = colour => colour.match(/[\\d.]+/g).map(each => each * (/srgb/.test(colour) ? 255 : 1));
  const light = colour => channels(colour).slice(0, 3).map(each => each / 255)
    .map(each => each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4)
    .reduce((sum, each, at) => sum + each * [0.2126, 0.7152, 0.0722][at], 0.05);
  const behind = element => {
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? behind(element.parentElement) : colour;
  };
  panel.getAnimations({ subtree: true }).forEach(each => each.finish());
  return Math.min(...[...panel.querySelectorAll('*')]
    .filter(each => [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
    .map(each => [light(getComputedStyle(each).color), light(behind(each))])
    .map(([a, b]) => Math.max(a / b, b / a)));
}"""


def test_page_load_takes_under_5_kb_and_sends_nothing_until_asked(site, gadget):
    gadget.page.context.add_cookies([{"name": "session", "value": "secret", "url": site.service.url}])
    gadget.visit(WALK)
    gadget.select("opened in")
    expect(gadget.button).to_be_visible()
    state = "name => mw.loader.getState(name)"
    for module in ("ext.gadget.Crosscheck-core", "oojs-ui-core"):
        assert gadget.page.evaluate(state, module) == "registered"
    assert gadget.requests == []
    loader = gadget.page.request.get(f"{site.wiki.url}/load.php?modules=ext.gadget.Crosscheck").body()
    assert b"crosscheck-button" in loader
    assert len(loader) < 5000

    gadget.press(gadget.button)
    gadget.reaches("done")
    whole = site.admin.text(WALK)
    assert gadget.sent == [
        {"text": WRONG, "format": "plain", "page": WALK, "context": RIGHT, "wikitext": whole}
    ]
    for request in gadget.requests:
        assert not {"cookie", "referer", "authorization"} & request.all_headers().keys()


def test_a_disagreement_shows_both_sides_with_the_differing_words(reading):
    reading.check("opened in")
    card = reading.cards.first
    expect(card.get_by_role("heading")).to_have_accessible_name("Another article disagrees")
    assert reading.claims == [WRONG]
    assert card.locator(".crosscheck-claim mark").all_text_contents() == ["1913"]
    assert set(card.locator("> .crosscheck-evidence mark").all_text_contents()) == {"1931"}
    expect(card).to_contain_text("This page has “1913” where the other has “1931”.")
    expect(reading.panel.get_by_text("Agreement is no citation")).to_be_visible()
    expect(reading.button).to_be_hidden()


def test_each_side_says_whether_it_has_a_citation(reading):
    reading.check("capital of", "Quokkas")
    # A citation covers its paragraph up to where it stands.
    own = reading.cards.locator(".crosscheck-claim .crosscheck-cited").all_inner_texts()
    assert own == ["Has a citation", "Has a citation", "No citation"]
    assert set(reading.cards.locator("> .crosscheck-evidence .crosscheck-cited").all_inner_texts()) == {
        "No citation"
    }
    reading.check("in brass")  # which is tagged as needing one
    expect(reading.cards.locator(".crosscheck-claim")).to_contain_text("No citation")


def test_several_sentences_get_a_result_each(reading):
    reading.check("capital of", "Quokkas")
    assert reading.claims == [RIGHT, WRONG, UNKNOWN]
    assert [card.get_attribute("data-standing") for card in reading.cards.all()] == [
        "agrees",
        "alarm",
        "silent",
    ]
    assert (
        reading.status.inner_text()
        == "3 statements checked: 1 disagreement, 1 in agreement, 1 without evidence."
    )
    assert [card.get_by_role("button", name="Discuss").count() for card in reading.cards.all()] == [0, 1, 0]
    expect(reading.cards.last).to_contain_text("No evidence either way")


@pytest.mark.parametrize(
    ("words", "claim", "context"),
    [
        ("in brass", "The sign says [1] and [edit] in brass.", None),
        (
            "Olaf",
            "Dr. Ada R. Voss lived on St. Olaf Street in Ely.",
            "The sign says [1] and [edit] in brass.",
        ),
        ("knock", "Visitors knock all day.", "The sign says [1] and [edit] in brass."),
        ("the public", "It opened to the public in 1991.", "The path is 640 m long."),
        ("river", "Boats wait at the river steps.", "It opened to the public in 1991."),
        ("route", f"{WALK} is a route for visitors.", None),
    ],
)
def test_a_few_words_grow_to_their_sentence_without_footnote_marks(reading, words, claim, context):
    reading.check(words)
    assert reading.claims == [claim]
    assert [each["context"] for each in reading.sent] == [context]


def test_a_selection_across_a_heading_leaves_out_the_heading_and_its_edit_link(reading):
    reading.check("Thursday", "The sign")
    assert reading.claims == [UNKNOWN, "The sign says [1] and [edit] in brass."]


@pytest.mark.parametrize("words", ["Sights", "Second edition", "citation needed"])
def test_what_is_no_sentence_is_not_sent(reading, words):
    reading.check(words, state="empty")
    expect(reading.status).to_contain_text("No statement is selected")
    assert reading.requests == []


def test_the_button_follows_the_mouse_s_selection_and_goes_with_it(reading):
    box = reading.page.locator(f"{ARTICLE} li").first.bounding_box()
    x, y, mouse = box["x"], box["y"] + box["height"] / 2, reading.page.mouse
    mouse.click(x + 2, y)
    expect(reading.button).to_be_hidden()
    mouse.move(x + 8, y)
    mouse.down()
    mouse.move(x + 70, y, steps=3)
    mouse.up()
    expect(reading.button).to_be_visible()
    shown = reading.button.bounding_box()
    assert shown["x"] < x + 70 < shown["x"] + shown["width"]
    assert y < shown["y"] < y + 30

    mouse.click(x + 400, y)
    expect(reading.button).to_be_hidden()
    reading.choose("selection")
    reading.reaches("empty")
    expect(reading.status).to_contain_text("Nothing is selected")
    expect(reading.panel.get_by_role("button", name="Check this article")).to_be_visible()


def test_it_works_by_keyboard_alone(reading):
    keyboard = reading.page.keyboard
    reading.select("opened in")
    keyboard.press("Alt+Shift+A")
    reading.reaches("done")
    expect(reading.page.get_by_role("dialog", name="Crosscheck: selected text")).to_be_focused()
    assert reading.status.inner_text() == "One statement checked. Another article disagrees."
    visited = []
    while reading.page.evaluate("document.activeElement.type") != "checkbox" and len(visited) < 12:
        keyboard.press("Tab")
        visited.append(reading.panel.locator(":focus").aria_snapshot().splitlines()[0])
    assert re.search(r'button "Close".* link ".* button "Discuss".* checkbox "Show a', " ".join(visited))
    keyboard.press("Escape")
    expect(reading.panel).to_have_count(0)


@pytest.mark.parametrize("skin", ["vector-2022", "minerva"])
@pytest.mark.parametrize(("mode", "background"), [({}, "rgb(255, 255, 255)"), (DARK_MODE, "rgb(16, 20, 24)")])
def test_the_text_is_legible_in_light_and_dark(gadget, skin, mode, background):
    results = [result(), result(alarm=False), result(verdict="SUPPORTS"), result(verdict="NOT ENOUGH INFO")]
    gadget.page.route(CHECK_TEXT, lambda route: route.fulfill(json={"results": results}))
    gadget.visit(WALK, useskin=skin, **mode)
    gadget.check("opened in")
    expect(gadget.cards).to_have_count(4)
    expect(gadget.panel).to_have_css("background-color", background)
    assert gadget.panel.evaluate(CONTRAST) >= 4.5


def test_the_old_parser_s_page_reads_the_same(gadget):
    for is_parsoid in (1, 0):
        gadget.visit(WALK, useparsoid=is_parsoid)
        assert gadget.page.locator(f"{ARTICLE} section p").count() == 3 * is_parsoid
        gadget.check("1990", "steps")
    assert gadget.sent[:10] == gadget.sent[10:]


def test_the_link_lands_on_the_passage(gadget):
    gadget.visit("Folly list")
    gadget.check("completed")
    link = gadget.panel.get_by_role("link", name="Quill Tower § Past days").first
    assert "#Past_days:~:text=" in link.get_attribute("href")
    # Without the section, only the text fragment can take the browser there.
    link.evaluate("link => { link.href = link.href.replace('#Past_days', '#'); }")
    with gadget.page.context.expect_page() as opened:
        link.click()
    with opened.value as other:
        expect(other.get_by_text("The Quill Tower was completed")).to_be_in_viewport()


def test_the_button_can_be_turned_off_and_stays_off(gadget):
    def is_off_after_a_visit():
        gadget.visit(WALK)
        gadget.select("opened in")
        gadget.page.evaluate("new Promise(done => setTimeout(() => setTimeout(done, 300), 300))")
        return not gadget.button.is_visible()

    gadget.visit(WALK)
    gadget.check("opened in")
    gadget.panel.get_by_role("checkbox").uncheck()
    assert is_off_after_a_visit()
    gadget.choose("selection")
    gadget.reaches("done")
    assert gadget.claims == [WRONG]
    gadget.panel.get_by_role("checkbox").check()
    gadget.visit(WALK)
    gadget.select("opened in")
    expect(gadget.button).to_be_visible()


def test_a_temporary_account_keeps_that_choice_in_the_browser(site, gadget):
    form = {"action": "edit", "title": "Guest book", "text": WRONG, "token": "+\\", "format": "json"}
    assert gadget.page.request.post(site.wiki.api_url, form=form).ok
    gadget.visit("Guest book")
    assert gadget.page.evaluate("mw.config.get('wgUserName')").startswith("~2")
    gadget.check("opened in")
    assert "~2" not in str([(each.url, each.post_data) for each in gadget.requests])
    gadget.panel.get_by_role("checkbox").uncheck()
    gadget.visit("Guest book")
    gadget.choose("selection")
    expect(gadget.panel.get_by_role("checkbox")).not_to_be_checked()
    gadget.panel.get_by_role("checkbox").check()


def test_a_user_page_s_title_is_not_sent_and_talk_pages_are_left_alone(gadget):
    gadget.visit("User:Admin/Sandbox")
    gadget.choose("article")
    gadget.reaches("done")
    assert [(each.method, each.post_data_json["page"]) for each in gadget.requests] == [("POST", None)]
    gadget.page.goto(gadget.url(f"Talk:{WALK}"))
    gadget.page.wait_for_function("window.mw?.loader.getState('ext.gadget.Crosscheck') === 'ready'")
    assert gadget.page.evaluate("mw.libs.crosscheck") is None
