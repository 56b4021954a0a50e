"""The wikitext editor, its previews, and VisualEditor."""

import pytest
from gadget_articles import RIGHT, UNKNOWN, WALK, WRONG, assert_disagreement, failure
from playwright.sync_api import expect
from support.gadget import BOX, BOX_OF, CHECK_TEXT, SURFACE
from support.mediawiki import ADMIN, ADMIN_PASSWORD

CORRECT = WRONG.replace("1913", "1931")
DRAFT = "Draft notes"
SAVED = f"""{RIGHT} {CORRECT} {UNKNOWN}

The east gate was painted in 1950.

== Later ==
The north gate was painted in 1970."""


@pytest.fixture(scope="module", autouse=True)
def _draft(site):
    site.admin.edit(DRAFT, SAVED)


@pytest.fixture
def editing(gadget):
    gadget.stay_or_visit(WALK, action="edit")
    return gadget


@pytest.mark.parametrize(
    ("first", "last", "claims"),
    [
        ("Kessa Br", None, [WRONG]),
        ("convert|64", None, ["The path is 640 m long."]),
        ("Tellby|the pu", None, ["It opened to the public in 1991."]),
        ("''Tellby wa", None, [f"{WALK} is a route for visitors."]),
        ("* Boats", "== Notes", ["Boats wait at the river steps."]),
        ("founded", "route", ["Infobox, Founded: 1990", f"{WALK} is a route for visitors."]),
        ("Second edition", "The sign", [UNKNOWN, "The sign says [1] and [edit] in brass."]),
        ("Second edition", None, []),
        ("== Sights", None, []),
        ("Infobox sett", None, []),
        ("1990", None, ["Infobox, Founded: 1990"]),
    ],
)
def test_a_selection_in_wikitext_is_checked_as_a_reader_would_see_it(editing, first, last, claims):
    editing.check(first, last, BOX, state="done" if claims else "empty")
    assert editing.claims == claims


def test_unsaved_wikitext_is_checked_by_the_shortcut_and_left_as_it_is(site, editing, failing_requests):
    box, text = editing.page.locator(BOX), f"{RIGHT} The {{{{#if:x|Kessa}}}} Bridge opened in 1913. ~~~~ {{{{"
    box.fill(text)
    editing.page.route("**/api.php", lambda route: route.fulfill(status=500), times=1)
    editing.select("opened in", within=BOX)
    editing.page.keyboard.press("Alt+Shift+A")
    expect(editing.status).to_contain_text("The wikitext could not be read")
    editing.press("Try again")
    editing.reaches("done")
    assert_disagreement(editing)
    editing.page.keyboard.press("Escape")
    expect(box).to_be_focused()
    assert box.input_value() == text
    box.fill(site.admin.text(WALK) + "\n")


def test_a_syntax_highlighter_is_asked_for_its_selection(gadget):
    """CodeMirror, which this wiki lacks, hides the box and answers for it in this way."""
    gadget.visit(WALK, action="edit")
    gadget.page.evaluate(
        """text => mw.loader.using('jquery.textSelection').then(() => {
          $('#wpTextbox1').hide().after($('<div class="cm-content">').text(text)).textSelection('register', {
            getContents: () => text,
            getCaretPosition: () => [text.length - 9, text.length - 1],
          });
        })""",
        f"{RIGHT} {WRONG}",
    )
    gadget.check("in 1913", within=".cm-content")
    gadget.page.evaluate("() => { $('#wpTextbox1').textSelection('unregister'); }")
    assert_disagreement(gadget)


def test_visual_editor_s_unsaved_text_is_checked_and_left_as_it_is(gadget):
    gadget.visit(WALK)
    gadget.choose("article")
    gadget.reaches("done")
    gadget.page.locator("#ca-ve-edit a").click()
    gadget.page.wait_for_function("window.ve?.init?.target?.active")
    expect(gadget.panel).to_have_count(0)
    gadget.link("article").dispatch_event("click")
    expect(gadget.status).to_contain_text("Not while you are editing")
    gadget.check("brass", "Dr.", within=SURFACE)
    assert gadget.claims[0] == "The sign says [1] and [edit] in brass."
    gadget.check("The path", within=SURFACE)
    assert gadget.claims == ["The path is 640 m long."]
    assert not gadget.page.evaluate("ve.init.target.getSurface().getModel().hasBeenModified()")

    gadget.close()
    gadget.select("Thursday", within=SURFACE)
    gadget.page.keyboard.type("Monday")
    gadget.select("juggle", within=SURFACE)
    gadget.page.keyboard.press("Alt+Shift+A")
    gadget.reaches("done")
    assert gadget.claims == [UNKNOWN.replace("Thursday", "Monday")]
    gadget.page.locator(f"{SURFACE} li").first.click()
    gadget.page.keyboard.press("Escape")
    expect(gadget.panel).to_have_count(0)
    assert gadget.page.evaluate("ve.init.target.active")
    expect(gadget.page.get_by_text("Discard edits")).to_have_count(0)
    gadget.page.evaluate("ve.init.target.tryTeardown(true).then(() => {})")


def test_visual_editor_s_source_mode_is_read_as_wikitext(site, gadget):
    site.admin.do("options", change="visualeditor-newwikitext=1")
    gadget.log_in(ADMIN, ADMIN_PASSWORD)
    gadget.edit_visually(WALK, "editsource")
    gadget.check("Kessa Bridge]] opened", within=SURFACE)
    assert_disagreement(gadget)


def test_wikitext_is_sent_with_what_it_replaces_and_only_that(gadget):
    gadget.visit(DRAFT, action="edit")
    typed = f"A new lead.\n\n{SAVED} The south gate was painted in 1980.".replace("1931", "1913")
    gadget.page.locator(BOX).fill(typed.replace("1950.", "1950.\n\nThe west gate was painted in 1960."))
    gadget.check("A new", "south gate", BOX)
    assert len(gadget.sent) == 8
    assert {each["text"]: each["replaces"] for each in gadget.sent if "replaces" in each} == {WRONG: CORRECT}
    expect(gadget.cards.nth(2)).to_contain_text(f"Replaces: {CORRECT}")

    # Other sections are not in the editor, and yet are not being removed.
    gadget.visit(DRAFT, action="edit", section=1)
    gadget.page.locator(BOX).fill("== Later ==\nThe east gate was painted in 1975.")
    gadget.check("1975", within=BOX)
    assert gadget.sent[-1]["replaces"] == "The north gate was painted in 1970."


def test_trying_again_sends_the_wikitext_as_it_is_by_then(gadget, failing_requests):
    gadget.visit(DRAFT, action="edit")
    box = gadget.page.locator(BOX)
    box.fill(SAVED.replace("1931", "1903"))
    gadget.page.route(CHECK_TEXT, lambda route: route.fulfill(status=503, json=failure("busy")), times=1)
    gadget.check("1903", within=BOX, state="busy")
    box.fill(f"A new lead.\n\n{SAVED} A new end.".replace("1931", "1913"))
    gadget.press("Try again")
    gadget.reaches("done")
    assert_disagreement(gadget)

    box.fill(SAVED)
    gadget.press("Check again")
    expect(gadget.cards).to_have_attribute("data-standing", "agrees")
    assert gadget.claims == [CORRECT]


def test_visual_editor_sends_what_is_replaced_and_follows_a_correction(gadget):
    def retype(old, new):
        gadget.page.locator(f"{SURFACE} p").first.click()
        gadget.select(old, within=SURFACE)
        gadget.page.keyboard.type(new)

    gadget.edit_visually(DRAFT)
    retype("1931", "1913")
    for _ in range(4):
        gadget.page.keyboard.press("Shift+ArrowLeft")
    end = gadget.page.evaluate(f"({BOX_OF})(getSelection().getRangeAt(0))")
    button = gadget.button.evaluate(BOX_OF)
    assert button["left"] < end["right"] < button["right"]
    assert 0 < button["top"] - end["bottom"] < 20
    gadget.press(gadget.button)
    gadget.reaches("done")
    assert_disagreement(gadget)
    assert gadget.sent[-1]["replaces"] == CORRECT

    retype("1913", "1931")
    gadget.press("Check again")
    expect(gadget.cards).to_have_attribute("data-standing", "agrees")
    assert "replaces" not in gadget.sent[-1]
    gadget.page.evaluate("ve.init.target.tryTeardown(true).then(() => {})")


def test_the_button_stands_by_a_selection_made_with_the_keyboard(gadget):
    gadget.visit(DRAFT, action="edit")
    box, keyboard = gadget.page.locator(BOX), gadget.page.keyboard
    box.fill("\n" * 200 + WRONG)
    box.evaluate("box => box.scrollIntoView({ block: 'center' })")
    outer, line = box.evaluate(BOX_OF), box.evaluate("box => parseFloat(getComputedStyle(box).lineHeight)")
    keyboard.press("Shift+Home")
    button = gadget.button.evaluate(BOX_OF)
    assert 0 < button["top"] - (outer["bottom"] - line) < 2 * line
    assert 150 < button["left"] - outer["left"] < 300

    keyboard.press("Control+Home")
    expect(gadget.button).to_be_hidden()
    keyboard.type("\n\nTolls")
    keyboard.press("Shift+Home")
    button = gadget.button.evaluate(BOX_OF)
    assert 3 * line < button["top"] - outer["top"] < 4.5 * line
    assert button["left"] < outer["left"] + 40


def test_the_previews_and_the_changes_are_checked_with_what_they_replace(gadget):
    def check(within):
        gadget.page.locator(within).get_by_text("Quokkas").last.click()
        gadget.check("1913", within=within)
        assert_disagreement(gadget)
        assert gadget.sent[-1]["replaces"] == CORRECT
        gadget.close()

    gadget.visit(DRAFT, action="edit")
    gadget.page.locator(BOX).fill(SAVED.replace("1931", "1913"))
    realtime = gadget.page.get_by_role("button", name="Preview", exact=True)
    realtime.click()
    check(".ext-WikiEditor-realtimepreview-preview .mw-parser-output")
    realtime.click()
    for button, within in (("#wpPreview", "#wikiPreview"), ("#wpDiff", "#wikiDiff")):
        with gadget.page.expect_navigation():
            gadget.page.locator(button).click()
        gadget.link("selection").wait_for(state="attached")
        check(within)
