"""Diffs, and every view in every skin."""

import pytest
from gadget_articles import RIGHT, UNKNOWN, WALK, assert_disagreement
from playwright.sync_api import expect
from support.browser import PHONE
from support.gadget import ARTICLE, BOX, SURFACE

# Minerva shows diffs inline.
ADDED, DELETED = ".diff-addedline, .mw-diff-inline-changed", ".diff-deletedline"
EDITED = "Bridge notes"
BEFORE = f"{RIGHT}\n\nThe [[Kessa Bridge]] opened in 1931.<ref>A guide.</ref> {UNKNOWN}"


@pytest.fixture(scope="module")
def revisions(site):
    """The page is made, reformatted, and given a wrong year."""
    texts = (BEFORE.replace("[[", "").replace("]]", ""), BEFORE, BEFORE.replace("1931", "1913"))
    return [site.admin.edit(EDITED, text) for text in texts]


def each_view(gadget, revisions, skin):
    gadget.visit(WALK, useskin=skin)
    gadget.check("opened in")
    assert_disagreement(gadget)
    gadget.close()
    gadget.select("capital of")
    gadget.choose("selection")
    gadget.reaches("done")
    assert gadget.claims == [RIGHT]
    if skin == "minerva":
        expect(gadget.link("selection")).to_be_hidden()  # its menu has closed

    gadget.visit(EDITED, diff=revisions[2], useskin=skin)
    gadget.check("1913", within=ADDED)
    assert_disagreement(gadget)
    gadget.close()
    gadget.choose("edit")
    gadget.reaches("done")
    assert_disagreement(gadget)
    assert gadget.sent[-1] == {
        "old_revision": revisions[1],
        "new_revision": revisions[2],
        "start": 0,
        "limit": 10,
    }
    expect(gadget.cards).to_contain_text("Replaces: The Kessa Bridge opened in 1931.")
    expect(gadget.cards.locator(".crosscheck-claim")).to_contain_text("Has a citation")
    assert gadget.link("edit").bounding_box()["height"] >= 44

    gadget.visit(WALK, action="edit", useskin=skin)
    gadget.check("opened in", within=BOX)
    assert_disagreement(gadget)

    gadget.edit_visually(WALK, useskin=skin)
    gadget.check("opened in", within=SURFACE)
    assert_disagreement(gadget)


@pytest.mark.parametrize("skin", ["vector-2022", "vector"])
def test_each_view_in_vector(gadget, revisions, skin):
    each_view(gadget, revisions, skin)


def test_each_view_in_minerva_by_touch(open_gadget, revisions):
    with open_gadget(**PHONE) as gadget:
        each_view(gadget, revisions, "minerva")
        box = gadget.panel.bounding_box()
        assert (box["x"], box["width"]) == (0, PHONE["viewport"]["width"])


def test_a_touch_that_clears_the_selection_first_still_checks_it(open_gadget):
    with open_gadget(**PHONE) as gadget:
        gadget.visit(WALK, useskin="minerva")
        gadget.select("opened in")
        box = gadget.button.bounding_box()
        assert box["height"] >= 44
        touch = gadget.page.context.new_cdp_session(gadget.page)
        point = {"x": box["x"] + 20, "y": box["y"] + 20}
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        # As Safari does, and for longer than the gadget waits for a selection to settle.
        gadget.page.locator(f"{ARTICLE} p").first.evaluate("text => getSelection().collapse(text)")
        gadget.page.evaluate("new Promise(done => setTimeout(() => setTimeout(done, 300), 50))")
        expect(gadget.button).to_be_visible()
        gadget.button.dispatch_event("click")
        gadget.reaches("done")
        assert_disagreement(gadget)


def test_a_skin_without_a_tools_menu_gets_the_links_above_the_text(open_gadget):
    with open_gadget() as gadget:
        gadget.page.add_init_script("addEventListener('DOMContentLoaded', () => self['p-tb'].remove(), true)")
        gadget.visit(WALK, useskin="vector")
        assert gadget.page.evaluate("mw.util.addPortletLink('p-tb', '#', 'Test')") is None
        assert gadget.page.locator("#p-crosscheck a").all_inner_texts() == [
            "Check selected text",
            "Check this article",
        ]
        gadget.select("opened in")
        gadget.choose("selection")
        gadget.reaches("done")
        assert_disagreement(gadget)


def test_a_selection_in_a_diff_keeps_to_the_side_where_it_began(gadget, revisions):
    gadget.visit(EDITED, diff=revisions[2])
    gadget.check("1931", within=DELETED)
    assert gadget.claims == ["The Kessa Bridge opened in 1931."]
    gadget.check("capital of", "1931", within="table.diff")
    assert gadget.claims == [RIGHT, "The Kessa Bridge opened in 1931."]
    gadget.check("opened in")  # the article below the diff
    assert_disagreement(gadget)


@pytest.mark.parametrize(
    ("view", "within"),
    [
        ({"diff-type": "table"}, "table.diff"),
        ({"diff-type": "inline"}, "table.diff"),
        ({"diffmode": "visual"}, ".ve-ui-diffElement-document"),
    ],
)
def test_each_kind_of_diff_gives_each_side_its_own_words(gadget, revisions, view, within):
    gadget.visit(EDITED, diff=revisions[2], **view)
    gadget.check("1913", within=within)
    assert_disagreement(gadget)
    assert gadget.sent[-1]["replaces"] == "The Kessa Bridge opened in 1931."
    gadget.check("1931", within=within)
    assert gadget.claims == ["The Kessa Bridge opened in 1931."]
    assert "replaces" not in gadget.sent[-1]
    gadget.page.evaluate("localStorage.clear()")  # which remembers the kind of diff


def test_a_diff_that_shows_only_part_of_an_infobox_still_gives_its_field(site, gadget):
    text = "{{Infobox bridge\n| name = Kessa Bridge\n| crosses = Orvane\n| length = 640\n| opened = 1931\n}}"
    site.admin.edit("Boxed notes", text)
    gadget.visit("Boxed notes", diff=site.admin.edit("Boxed notes", text.replace("1931", "1913")))
    expect(gadget.page.locator(".diff-context").first).to_contain_text("crosses")
    gadget.check("1913", within=ADDED)
    assert gadget.claims == ["Infobox, Kessa Bridge, Opened: 1913"]
    expect(gadget.cards).to_contain_text("Replaces: Opened: 1931")


def test_an_edit_without_claims_a_new_page_and_a_long_edit(site, gadget, revisions, failing_requests):
    long_edit = site.admin.edit(
        "Ferry log", " ".join(f"The ferry carried {n} carts." for n in range(100, 131))
    )
    for revision, state, said in (
        (revisions[1], "empty", "Nothing to check in this edit"),
        (revisions[0], "done", "3 statements checked"),
        (long_edit, "done", "31 statements checked"),
    ):
        gadget.visit("", diff="prev", oldid=revision)
        gadget.choose("edit")
        gadget.reaches(state)
        expect(gadget.status).to_contain_text(said)
    gadget.page.evaluate("mw.config.set('wgDiffNewId', 999999)")
    gadget.choose("edit")
    expect(gadget.status).to_contain_text("The wiki has no revision 999999.")
