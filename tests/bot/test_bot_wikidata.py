"""Findings against Wikidata, on a wiki in memory. The article and its item are invented."""

import json
from types import SimpleNamespace

import pytest
from memory_wiki import WORKLIST, MemoryBot
from support import wikibase

from crosscheck.checker import Checker
from crosscheck.errors import WikiUnavailableError
from crosscheck.findings import open_findings
from crosscheck.findings.tables import Edit
from crosscheck.wiki.client import Repository
from crosscheck.wikidata.live import live_wikidata
from crosscheck_bot.walk.edit_checker import EditChecker, Limits

PAGE, TALK = "Ilse Varnholt", "Talk:Ilse Varnholt"
TEXT = "'''Ilse Varnholt''' was a potter. She was born on 11 March 1852."
URL = "https://data.example/wiki/Q7#Q7$birth"


class Bot(MemoryBot):
    def __init__(self, url):
        super().__init__(url)
        self.repository, self.is_down = wikibase.Repository(), False
        self.client.repository = Repository(
            "https://data.example/w/api.php", "https://data.example/wiki/$1", "enwiki"
        )
        self.wiki.for_repository = lambda _: self

    def request(self, asked):
        if self.is_down:
            raise WikiUnavailableError("It is down. Wait.")
        return json.loads(self.repository(SimpleNamespace(params=asked))[2])

    def wikidata_says(self, date, title=PAGE, **options):
        born = wikibase.statement(wikibase.time(date), **options) | {"id": "Q7$birth"}
        # On the wiki, this number is no revision's.
        self.repository.entities = [wikibase.item(title, revision=7, P31=wikibase.link("Q5"), P569=born)]

    def walk(self, checker, revision):
        checker = Checker(checker.source, checker.method, wikidata=live_wikidata(self.client))
        saved = self.client.revisions([revision])[revision]
        edit = Edit(revision=revision, parent=saved.parent, edited_at=saved.saved_at)
        outcome = EditChecker(checker, self.client, self.database, Limits(9, 99)).check(edit, lambda: None)
        with self.database.writing() as session:
            session.add_all(outcome.findings)


@pytest.fixture
def bot(tmp_path, checker):
    bot = Bot(f"sqlite:///{tmp_path}/bot.sqlite")
    bot.wiki.edit(PAGE, TEXT)
    bot.wikidata_says("1852-03-11")
    bot.wrong = bot.wiki.replace(PAGE, "1852", "1825")
    bot.walk(checker, bot.wrong)
    return bot


def test_it_is_reported_as_wikidata_s_and_never_as_an_article(bot):
    assert bot.report() == ["posted"]
    text = bot.wiki.text(TALK)
    assert text.startswith(
        "== Possible disagreement with Wikidata: Date of birth, 11 March 1825 or 11 March 1852?"
    )
    assert (
        f"Wikidata says ([{URL.replace('$', '%24')} statement], with no reference of its own): <bdi" in text
    )
    assert not [words for words in ("[[:Q7", "others", "articles") if words in text]
    [evidence] = open_findings(bot.database).findings[0]["evidence"]
    assert (evidence["kind"], evidence["url"], evidence["cited"]) == ("wikidata", URL, False)
    assert bot.report() == []


def test_either_side_resolves_it_and_brings_it_back(bot):
    bot.report()
    bot.wiki.undo(PAGE)
    assert bot.report() == ["resolved"]
    bot.wiki.undo(PAGE)
    assert bot.report() == ["reopened"]
    for change in ({"date": "1825-03-11"}, {"date": "1852-03-11", "rank": "deprecated"}):
        bot.wikidata_says(**change)
        assert bot.report() == ["resolved"]
        bot.wikidata_says("1851-03-11", reference={"P248": wikibase.link("Q9")})
        assert bot.report() == ["reopened"]
    assert "with a reference): " in bot.wiki.text(TALK)
    assert "'''11 March 1851'''" in bot.wiki.text(TALK)


def test_it_outlasts_a_rewording_a_move_and_an_outage(bot):
    bot.wiki.replace(PAGE, "She was born on", "The potter was born in Tellby on")
    bot.wiki.move(PAGE, "Ilse Varnholt (potter)")
    bot.wikidata_says("1852-03-11", "Ilse Varnholt (potter)")
    assert bot.report("userspace") == ["listed"]
    assert "Wikidata says (" in bot.wiki.text(WORKLIST)
    bot.is_down = True
    assert (bot.report("userspace"), bot.statuses()) == ([], ["open"])


def test_a_hidden_revision_withdraws_it_until_it_is_restored(bot):
    bot.report()
    bot.wiki.delete(PAGE)
    bot.report()
    assert (bot.statuses(), "1825" in bot.wiki.text(TALK)) == (["hidden"], False)
    bot.wiki.restore(PAGE)
    assert (bot.report(), bot.statuses()) == (["reopened"], ["open"])
