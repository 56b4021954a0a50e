"""A report as a logged-out editor on a phone meets it, on a wiki that is set up as Wikipedia is."""

import pytest
import requests
from bot_rig import MILL, SWITCH, TOWER, WORKLIST, SampleWiki, change
from playwright.sync_api import expect
from support.browser import PHONE, chromium, open_tab

LIKE_WIKIPEDIA = """
$wgAutoCreateTempUser['enabled'] = true;
$wgDefaultSkin = 'minerva';
$wgDiscussionTools_visualenhancements = 'unavailable';  // in that skin they need MobileFrontend
"""


@pytest.fixture(scope="module")
def sample_wiki(tmp_path_factory):
    extensions = ("DiscussionTools", "Linter", "VisualEditor")
    with SampleWiki(tmp_path_factory.mktemp("wiki"), LIKE_WIKIPEDIA, extensions) as wiki:
        yield wiki


def logged_out(wiki, **parameters):
    with requests.Session() as session:
        session.trust_env = False
        data = parameters | {"format": "json", "formatversion": 2, "token": "+\\"}
        return session.post(wiki.api_url, data=data, timeout=300).json()[parameters["action"]]


def test_a_reply_marks_nothing_and_a_link_marks_in_one_step(bot, wiki, admin):
    logged_out(wiki, action="edit", title=TOWER.page, text=admin.text(TOWER.page).replace("1871", "1888"))
    admin.replace(*MILL.wrong)
    bot.walk()
    change(bot, TOWER, is_strong=True)
    change(bot, MILL, is_strong=False)
    assert bot.report("talk") == ["posted", "listed"]

    [thread] = logged_out(wiki, action="discussiontoolspageinfo", page=TOWER.talk, prop="threaditemshtml")[
        "threaditemshtml"
    ]
    words = "False alarm or not, someone should check this."
    comment = {"commentid": thread["replies"][0]["id"], "wikitext": words}
    logged_out(wiki, action="discussiontoolsedit", paction="addcomment", page=TOWER.talk, **comment)
    assert f":{words} [[Special:Contributions/&#126;2" in admin.text(TOWER.talk)
    assert bot.report("talk") == []

    with chromium() as browser, open_tab(browser, **PHONE) as tab:
        page = tab.page
        page.goto(bot.findings("talk_url")[0][0])
        page.get_by_role("link", name="Report a false alarm").click()
        page.locator("#wpSave").click()
        back = page.get_by_role("link", name="a report")
        expect(back).to_be_visible()
        assert bot.report("talk") == ["updated"]
        back.click()
        expect(page.get_by_text("Status: false alarm")).to_be_visible()
        expect(page.get_by_text(words)).to_be_visible()

        page.goto(f"{wiki.url}/index.php?title={WORKLIST}")
        box = page.get_by_role("cell", name="open", exact=True).bounding_box()
        assert box["x"] + box["width"] <= PHONE["viewport"]["width"]
        page.get_by_role("link", name="Stop the bot").click()
        expect(page.get_by_text("To stop the bot")).to_be_visible()
    assert bot.findings("status") == [("false_alarm",), ("open",)]
    logged_out(wiki, action="edit", title=SWITCH, text=admin.text(SWITCH).replace("true", "false", 1))
    assert bot.report("talk") == ["stopped"]
