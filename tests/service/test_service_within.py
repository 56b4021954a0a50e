"""An article against itself, through the routes and on the page. The article is invented."""

import pytest
from playwright.sync_api import expect
from support.browser import PHONE, chromium, open_tab
from support.mediawiki import User
from support.service import error_of

PAGE = "Wren Viaduct"
RIGHT = """{{Infobox bridge
| opened = 4 May 1931<ref>A plaque.</ref>
}}
The '''Wren Viaduct''' carries a railway. It opened on 4 May 1931."""
CLAIM = "It opened on 4 March 1931."
WRONG = RIGHT.replace("on 4 May 1931", "on 4 March 1931")
FIELD = "Opened: 4 May 1931"


@pytest.fixture(scope="module")
def history(real_wiki):
    """Every mention is changed and changed back, and then only one."""
    admin = User(real_wiki)
    return [admin.edit(PAGE, text) for text in (RIGHT.replace("1931", "1932"), RIGHT, WRONG)]


def within(response):
    return [[other["text"] for other in each["within"]] for each in response.json()["results"]]


def test_an_edit_is_compared_with_its_own_revision_for_no_further_request(live, relay, history):
    assert within(live.post("/v1/check-edit", new_revision=history[1])) == [[], []]
    response = live.post("/v1/check-edit", new_revision=history[2])
    assert within(response) == [[FIELD]]
    [result] = response.json()["results"]
    assert (result["alarm"], result["within"][0]["revision"]) == (False, history[2])
    assert PAGE not in {each["title"] for each in result["evidence"]}
    # What other pages say is cached by now, so all that is asked for is the two revisions.
    relay.paths.clear()
    assert within(live.post("/v1/check-edit", new_revision=history[2])) == [[FIELD]]
    assert len(relay.paths) == 2


def test_an_article_gives_both_sides(live, relay, history):
    assert within(live.post("/v1/check-page", page=PAGE)) == [[CLAIM], [], [FIELD]]


def test_several_texts_get_the_answers_that_each_gets_alone(service):
    texts = [{"text": CLAIM}, {"text": "word " * 500}, {"text": "It is old. It is tall.", "format": "plain"}]
    reply = service.post("/v1/check-texts", texts=texts, page=PAGE, wikitext=WRONG).json()
    first, refused, last = reply["answers"]
    (alone,) = service.post("/v1/check-text", text=CLAIM, page=PAGE, wikitext=WRONG).json()["results"]
    assert (first["results"], first["error"]) == ([alone], None)
    assert (refused["results"], refused["error"]) == ([], "claim_too_long")
    assert [each["claim"] for each in last["results"]] == ["It is old.", "It is tall."]

    twenty = {"text": "It is old. " * 20}
    reply = service.post("/v1/check-texts", texts=[twenty] * 2, wikitext_id=reply["wikitext_id"]).json()
    assert [len(each["results"]) for each in reply["answers"]] == [20]
    for count in (0, 31):
        assert error_of(service.post("/v1/check-texts", texts=[twenty] * count)) == (400, "bad_field")


def test_unsaved_wikitext_is_sent_once_and_then_named(service):
    def check(**fields):
        return service.post("/v1/check-text", text=CLAIM, page=PAGE, **fields)

    first = check(wikitext=WRONG)
    assert within(first) == within(check(wikitext_id=first.json()["wikitext_id"])) == [[FIELD]]
    assert within(check(wikitext="\ufeff" + WRONG.replace("\n", "\r\n"))) == [[FIELD]]
    assert within(check(wikitext=RIGHT.replace("May", "March"))) == [[]]
    assert error_of(check(wikitext_id="unheard of")) == (404, "unknown_wikitext")
    for fields in ({}, {"wikitext": "{{a|" * 2000 + "}}" * 2000}):
        answer = check(**fields).json()
        assert (answer["results"][0]["within"], answer["wikitext_id"]) == (None, None)


def test_the_page_says_it_in_one_line_and_shows_each_disagreement_once(live, relay, real_wiki, history):
    with chromium() as browser, open_tab(browser, **PHONE) as tab:
        page = tab.page
        page.goto(f"{live.url}/#text={real_wiki.url}/index.php?diff={history[2]}")
        expect(page.locator(".short")).to_have_text(
            "This edit says 4 March 1931; the infobox still says 4 May 1931."
        )
        expect(page.locator("mark")).to_have_text(["4 March 1931", "4 May 1931"])
        page.goto(f"{live.url}/#page={PAGE}")
        expect(page.get_by_role("status")).to_contain_text("3 statements checked: 2 disagree with their own")
        expect(page.locator(".within")).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        assert tab.errors == []
