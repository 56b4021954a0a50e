"""`crosscheck-bot run --index`, against a real wiki."""

import multiprocessing

import pytest
from bot_rig import ABBEY, DOWN, FACTS, MILL, NO_CLAIM, PAGES, TOWER, change
from support.exports import export, page

from crosscheck.index.build import index_dumps
from crosscheck.sources.local import LocalIndex
from crosscheck.wikitext import Dialect


@pytest.fixture
def index(tmp_path, bot):
    """Its revision ids are not the wiki's, as after an import."""
    dump = tmp_path / "dump.xml"
    dump.write_bytes(export(page(title, text, 9000 + n) for n, (title, text) in enumerate(PAGES.items())))
    index_dumps([dump], tmp_path / "index", Dialect.load(None))
    bot.environment["CROSSCHECK_INDEX"] = str(tmp_path / "index")
    return LocalIndex(tmp_path / "index")


def test_the_index_follows_edits_moves_and_deletions(bot, admin, index, tmp_path):
    admin.replace(TOWER.other, "1871", "1872", bot=True)
    admin.do("move", **{"from": MILL.other}, to="Pellick (village)")
    admin.do("move", **{"from": MILL.page}, to="User:Admin/Mill", noredirect=True)
    admin.edit("User:Admin/Draft", "Zennor is a hamlet near Quenby.")
    admin.do("move", **{"from": "User:Admin/Draft"}, to="Zennor")
    for title in (ABBEY.page, ABBEY.other):
        admin.do("delete", title=title)
    admin.do("undelete", title=ABBEY.other)
    bot.walk()
    assert index.titles() == ["Pellick (village)", TOWER.other, TOWER.page, ABBEY.other, "Zennor"]
    assert "1872" in index.article(TOWER.other).statements[-1].text
    assert index.resolve([MILL.other]) == {MILL.other: "Pellick (village)"}

    # The dump is older than all of that.
    index_dumps([tmp_path / "dump.xml"], tmp_path / "index", Dialect.load(None))
    assert index.resolve([ABBEY.page, MILL.page]) == {}


def test_a_long_edit_is_shared_between_processes(bot, admin, index):
    filler = " ".join(f"A visitor counted {n} swallows on day {n + 1} of the fair." for n in range(20, 40))
    for fact in FACTS:
        admin.edit(fact.page, f"{filler}\n\n{fact.sentence.replace(fact.year, fact.wrong_year)}")
    assert bot.walk("--threads", 2)["claims"]["checked"] == 63
    assert sorted(bot.findings("page", "claim")) == sorted(
        (fact.page, fact.sentence.replace(fact.year, fact.wrong_year)) for fact in FACTS
    )
    assert not multiprocessing.active_children()


def test_a_walk_goes_on_when_a_checking_process_dies(bot, admin, index, proxy, caplog):
    for fact in FACTS:
        admin.replace(*fact.wrong)

    def kill_one(asked):
        if "rcstart" in asked and len(children := multiprocessing.active_children()) == 2:
            children[0].kill()

    proxy.before = kill_one
    assert bot.walk("--threads", 2)["edits"]["checked"] == len(FACTS)
    assert sorted(bot.findings("page")) == sorted((fact.page,) for fact in FACTS)
    assert caplog.text.count("A checking process died") == 1


def test_evidence_from_an_index_is_quoted_as_the_wiki_has_it(bot, wiki, admin, index, proxy):
    admin.replace(MILL.other, "1904", MILL.wrong_year)
    wiki.sql("DELETE FROM recentchanges")  # so the index stays behind
    admin.replace(*TOWER.wrong)
    admin.replace(*MILL.wrong)
    bot.walk()
    [finding] = bot.json("findings")
    [latest] = admin.query(titles=TOWER.other, prop="info")["pages"]
    assert finding["evidence"][0]["url"] == f"{wiki.url}/index.php?oldid={latest['lastrevid']}#History"
    assert not [request for request in proxy.requests if "srsearch" in request]
    change(bot, TOWER, is_strong=True)
    assert bot.report("talk") == ["posted"]


def test_a_page_that_the_wiki_cannot_serve_does_not_hold_up_the_index(bot, admin, index, proxy):
    admin.do("edit", title=ABBEY.other, appendtext=NO_CLAIM, bot=True)
    admin.replace(*TOWER.wrong)
    proxy.before = lambda request: DOWN if ABBEY.other in request.get("titles", "") else None
    bot.walk()
    assert ABBEY.other not in index.titles()
    assert bot.findings("page") == [(TOWER.page,)]


def test_an_article_that_only_the_index_has_is_never_published(bot, wiki, admin, index, caplog):
    admin.do("delete", title=TOWER.other)
    wiki.sql("DELETE FROM recentchanges")  # as when a page is suppressed
    admin.replace(*TOWER.wrong)
    bot.walk()
    assert bot.report("talk") == []
    assert bot.findings("status", "claim") == [("hidden", None)]
    assert "not on the wiki" in caplog.text
