"""The main flow in Firefox, and on the oldest MediaWiki that the gadget runs on."""

from gadget_articles import WALK, WALK_TEXT, WRONG, assert_disagreement
from marionette_driver import By
from marionette_driver.keys import Keys
from support.browser import open_tab
from support.firefox import firefox
from support.gadget import ARTICLE, BOX, SELECT, SELECT_IN_BOX, Gadget
from support.mediawiki import ADMIN, OLDEST, MediaWiki, User
from support.sample_site import DEFINITIONS, install_gadget

from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.client import Wiki
from crosscheck.wikitext import Dialect


def test_firefox_checks_a_selection_an_article_and_unsaved_wikitext(site, tmp_path):
    def find(selector):
        return driver.find_element(By.CSS_SELECTOR, selector)

    def run(script, *arguments):
        return driver.execute_script(f"return ({script})(...arguments)", arguments, sandbox=None)

    def disagreement(check):
        card = f".crosscheck-panel[data-check={check}][data-state=done] [data-standing=alarm]"
        return find(f"{card} .crosscheck-claim").text

    with firefox(tmp_path) as driver:
        driver.navigate(f"{site.wiki.url}/index.php?title={WALK}")
        find("#t-crosscheck-selection")
        run(SELECT, find(ARTICLE), ["1913", "1913"])
        find(".crosscheck-button").click()
        assert WRONG in disagreement("selection")
        text, panel = find(ARTICLE).rect, find(".crosscheck-panel").rect
        assert text["x"] + text["width"] < panel["x"]

        find(".crosscheck-close").click()
        find("#vector-page-tools-dropdown-checkbox").click()
        find("#t-crosscheck-article a").click()
        assert WRONG in disagreement("article")
        assert run("() => $('mark.crosscheck-mark[data-standing=alarm]').text()") == WRONG

        driver.navigate(f"{site.wiki.url}/index.php?title=Orvane&action=edit")
        find("#t-crosscheck-selection")
        find(".wikiEditor-ui-toolbar")
        run(SELECT_IN_BOX, find(BOX), ["1931", "1931"])
        keys = driver.actions.sequence("key", "keyboard").send_keys("1913").key_down(Keys.SHIFT)
        keys.send_keys(Keys.ARROW_LEFT * 4).key_up(Keys.SHIFT).perform()
        find(".crosscheck-button").click()
        assert "in 1913.\nReplaces: The Kessa Bridge has spanned" in disagreement("selection")


def test_mediawiki_1_39_is_read_and_runs_the_gadget(site, browser, tmp_path):
    settings = "$wgResourceLoaderValidateJS = false; $wgLogos = false; $wgFavicon = 'data:,';"
    with MediaWiki(tmp_path, settings, extensions=["Cite", "Gadgets"], installation=OLDEST) as wiki:
        admin = User(wiki)
        assert admin.query(meta="siteinfo")["general"]["generator"].startswith("MediaWiki 1.39")
        admin.edit(WALK, WALK_TEXT)
        assert Wiki(ActionApi(wiki.api_url), Dialect()).page(WALK).text == WALK_TEXT
        installed = install_gadget("--service", site.service.url, "--wiki", wiki.api_url, "--user", ADMIN)
        assert installed.stderr == ""
        admin.replace(DEFINITIONS, "* Crosscheck[", "* Crosscheck[default|")
        with open_tab(browser) as tab:
            gadget = Gadget(tab, wiki.url, site.service.url)
            for query, within in (({}, ARTICLE), ({"action": "edit"}, BOX)):
                gadget.visit(WALK, **query)
                gadget.check("opened in", within=within)
                assert_disagreement(gadget)
            assert tab.errors == []
