"""What every source promises, asked of a local index and of a real MediaWiki with the same pages."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from support.exports import export, history, page, revision
from support.linked_wiki import LINKED_PAGES
from support.mediawiki import MediaWiki

from crosscheck.errors import UnknownTitleError
from crosscheck.index.build import index_dumps
from crosscheck.sources.live import LiveWiki
from crosscheck.sources.local import LocalIndex
from crosscheck.sources.own_page import other_articles
from crosscheck.sources.sample import SAMPLE_DUMP
from crosscheck.statements import Claim
from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.client import Wiki
from crosscheck.wikitext import Dialect, worded

OPENED = "The Kessa Bridge has spanned the river since it opened in 1931."
PAGES = [
    *LINKED_PAGES,
    page("Old Kessa crossing", "#REDIRECT [[Kessa span]]"),
    page("Kessa span", "#REDIRECT [[Kessa Bridge#Use]]"),
    page("Loop one", "#REDIRECT [[Loop two]]"),
    page("Loop two", "#REDIRECT [[Loop one]]"),
    page("Dead end", "#REDIRECT [[Nowhere at all]]"),
    page("Talk:Orvane", "The Kessa Bridge opened in 1999, I think.", namespace=1),
    page("Élan & Søn", "Élan & Søn is a bakery in Tellby. It bakes 700 loaves a day."),
    page("Vell (island)", "Vell is an island with a ruined abbey."),
    page("Vell (painter)", "Vell was a painter of miniature portraits."),
    page("Quillon Mill", " ".join(f"Quillon Mill ground barley in week {n}." for n in range(300))),
    page("Barley trade", "Carts took barley to Quillon Mill until the road washed away in a storm."),
    *(
        page(f"Parish {n}", f"Its people often speak of the Zennic Stone and of harvest {n}.")
        for n in range(60)
    ),
    page("Zennic Stone (monument)", "The Zennic Stone was raised by shepherds."),
    history(
        "Harbour light",
        revision("The harbour light is painted blue.", 9001),
        revision("The harbour light is painted red.", 9002),
    ),
]


class Indexed:
    def __init__(self, folder):
        self.folder, self.numbers = folder, itertools.count(10_000)
        (folder / "more.xml").write_bytes(export(PAGES))
        index_dumps([SAMPLE_DUMP, folder / "more.xml"], folder / "index", Dialect())
        self.source = LocalIndex(folder / "index")

    def edit(self, title, wikitext):
        (self.folder / "edit.xml").write_bytes(export([page(title, wikitext, next(self.numbers))]))
        index_dumps([self.folder / "edit.xml"], self.folder / "index", Dialect())


class Served:
    def __init__(self, mediawiki, tagger):
        mediawiki.import_dump(SAMPLE_DUMP.read_bytes())
        mediawiki.import_dump(export(PAGES))
        self.edit = mediawiki.edit
        self.source = LiveWiki(Wiki(ActionApi(mediawiki.api_url), Dialect()), tagger)


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    return Indexed(tmp_path_factory.mktemp("indexed"))


@pytest.fixture(scope="module")
def served(tmp_path_factory, tagger):
    with MediaWiki(tmp_path_factory.mktemp("served")) as mediawiki:
        yield Served(mediawiki, tagger)


@pytest.fixture(params=["indexed", "served"])
def wiki(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def source(wiki):
    return wiki.source


def texts(candidates):
    return {passage.statement.text for passage in candidates.passages}


def titles(candidates):
    return {passage.title for passage in candidates.passages}


def test_evidence_says_where_it_stands(source):
    found = source.candidates(Claim("The Kessa Bridge opened in 1913.", page="Kessa Bridge"))
    article = source.article("Orvane")
    (passage,) = [each for each in found.passages if each.statement.text == OPENED]
    assert (passage.title, passage.statement.section) == ("Orvane", "Crossings")
    assert passage.revision_url.endswith(f"/index.php?oldid={article.revision}")
    assert passage == list(article.passages())[passage.position]
    assert len(set(found.passages)) == len(found.passages)


@pytest.mark.parametrize(
    "spelling",
    [
        "Kessa_Bridge",
        "kessa Bridge",
        " Kessa  Bridge_",
        ":Kessa Bridge#Use",
        "kessa_span",
        "Old Kessa crossing",
    ],
)
def test_own_page_is_never_evidence(source, spelling):
    claim = Claim("The Kessa Bridge opened in 1913.", page=spelling, links=("Kessa span",))
    found = source.candidates(claim)
    assert found.page == "Kessa Bridge"
    assert "Kessa Bridge" not in titles(found)
    assert OPENED in texts(found)


@pytest.mark.parametrize("spelling", ["kessa bridge", "KESSA SPAN", "Kesa Bridge"])
def test_own_page_is_found_in_another_case_or_misspelt(source, spelling):
    sentence = next(
        each.text
        for each in source.article("Kessa Bridge").statements
        if "1931" in each.text and not each.field
    )
    found, (notice,) = other_articles(source, Claim(sentence, page=spelling))
    assert (found.page, notice.code) == ("Kessa Bridge", "page_respelt")
    assert "Kessa Bridge" not in titles(found)


def test_a_field_meets_its_subjects_row_in_a_list(source):
    claim = Claim(
        "Launched: 27 June 1922", "MV Aurelia", kind="infobox", subject="MV Aurelia", field="Launched"
    )
    found = source.candidates(worded(claim, Dialect()))
    assert ("MV Aurelia", "Launched: 17 June 1922") in {
        (p.statement.subject, p.statement.text) for p in found.passages
    }


def test_a_link_brings_the_fields_of_its_article(source):
    claim = Claim("They met on 21 August 1759 in the narrows.", "Edvard Rusk", links=("Fight in the Sound",))
    assert "Date: 12 August 1759" in texts(source.candidates(claim))


def test_own_page_crowds_nothing_out(source):
    found = source.candidates(Claim("Quillon Mill ground barley in week 7.", page="Quillon Mill"))
    assert "Barley trade" in titles(found)


@pytest.mark.parametrize("title", ["Unwritten page", "Orvane|Tellby", "Loop one", "<Orvane>", "é" * 200, "#"])
def test_own_page_need_not_exist(source, title):
    assert OPENED in texts(source.candidates(Claim("The Orvane is 300 km long.", page=title)))


def test_a_long_sentence_finds_its_evidence_despite_a_wrong_value(source):
    text = (
        "Although snow hampered rescuers all that dreadful night, 14 people drowned in the steamer Aurelia."
    )
    assert "SS Aurelia" in titles(source.candidates(Claim(text, page="Dunmere")))


def test_names_and_links_lead_to_articles(source):
    found = source.candidates(Claim("Ada Voss climbed it.", links=("Halvern", "Unwritten page")))
    assert found.named["Ada Voss"] == "Ada R. Voss"
    assert found.named["Halvern"] == "Mount Halvern"
    assert "Unwritten page" not in found.named
    assert {"Ada R. Voss", "Mount Halvern"} <= titles(found)


@pytest.mark.parametrize(
    ("claim", "name", "title"),
    [
        ("Vell was a painter of portraits.", "Vell", "Vell (painter)"),
        ("Vell has a ruined abbey.", "Vell", "Vell (island)"),
        ("The Northern railway opened in 1847.", "Northern railway", "Northern Railway (Marlund)"),
        ("Sailors built the Zennic Stone.", "Zennic Stone", "Zennic Stone (monument)"),
    ],
)
def test_a_name_needs_no_qualifier(source, claim, name, title):
    found = source.candidates(Claim(claim))
    assert found.named[name] == title
    assert title in titles(found)


def test_only_articles_are_evidence(source):
    found = source.candidates(
        Claim("Kessa Bridge opened, I think.", links=("Kessa", "Talk:Orvane", "Dead end"))
    )
    assert "Kessa Bridge" in titles(found)
    assert not titles(found) & {"Kessa", "Talk:Orvane", "Kessa span", "Dead end"}
    assert not found.named.keys() & {"Kessa", "Talk:Orvane", "Dead end"}


@pytest.mark.parametrize(
    "text",
    [
        'The "Kessa Bridge AND NOT (Orvane) OR -1931 opened* ~2 ^3 || !river',
        "intitle:Tellby prefix:K words:x Talk: the Kessa Bridge opened \\? [1 TO 2] {a|b} %41 &amp;",
        "The Kessa Bridge opened " + " ".join(f"word{n}" for n in range(200)),
    ],
)
def test_nothing_in_a_claim_is_an_operator(source, text):
    assert "Kessa Bridge" in titles(source.candidates(Claim(text)))


@pytest.mark.parametrize("text", ["Xylophonic quuxes zigzagged.", "橋は開通した", "x" * 1500])
def test_an_unrelated_claim_finds_nothing(source, text):
    assert source.candidates(Claim(text)).passages == ()


def test_an_article_is_its_latest_revision(source):
    assert [each.text for each in source.article("harbour_light").statements] == [
        "The harbour light is painted red."
    ]


@pytest.mark.parametrize(
    "title", ["Unwritten page", "Kessa", "Loop one", "Dead end", "Talk:Orvane", "A|B", ""]
)
def test_a_title_that_is_no_article_is_unknown(source, title):
    with pytest.raises(UnknownTitleError, match="Check its spelling"):
        source.article(title)


def test_resolve_keeps_the_names_as_given(source):
    parishes = {f"parish_{n}": f"Parish {n}" for n in range(60)}
    known = {"Old Kessa crossing": "Kessa Bridge", "e\u0301lan & Søn": "Élan & Søn", **parishes}
    unknown = ["Kessa", "Orvane|Tellby", "ORVANE", "Special:Random", ""]
    assert source.resolve(iter([*known, *unknown])) == known
    assert source.resolve([]) == {}


def test_each_edit_is_seen_at_once(wiki):
    claim = Claim("The Pellam Tower has nine bells.")

    def said():
        return {text for text in texts(wiki.source.candidates(claim)) if "Pellam" in text}

    for wikitext, expected in [
        ("The Pellam Tower has six bells.", {"The Pellam Tower has six bells."}),
        ("#REDIRECT [[Orvane]]", set()),
        ("The Pellam Tower has ten bells.", {"The Pellam Tower has ten bells."}),
        ("Pellam Tower may refer to two towers with bells.\n{{disambiguation}}", set()),
        ("The Pellam Tower has two bells.", {"The Pellam Tower has two bells."}),
    ]:
        wiki.edit("Pellam Tower", wikitext)
        assert said() == expected


def test_threads_get_the_same_answers(source):
    claims = [Claim(f"{name} is in Marlund.") for name in ("Corrin", "Skerrow", "Dunmere", "Lake Ister")]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(source.candidates, claims))
    assert together == [source.candidates(claim) for claim in claims]


def test_both_sources_read_an_article_alike(indexed, served):
    for title in ("Kessa Bridge", "Ada R. Voss", "Élan & Søn"):
        assert indexed.source.article(title).statements == served.source.article(title).statements


def test_a_live_link_shows_the_revision(served):
    assert (
        "has spanned the river" in requests.get(served.source.article("Orvane").revision_url, timeout=30).text
    )


def test_claims_find_together_what_each_finds_alone(source):
    claims = [
        Claim("The Kessa Bridge opened in 1913.", page="Kessa Bridge"),
        Claim("The river is 412 km long and passes the Kessa Bridge.", page="Orvane", links=["Kessa Bridge"]),
        Claim("Élan & Søn bakes 900 loaves a day."),
        Claim("Vell painted miniature portraits.", page="Nowhere at all"),
    ]
    alone = [source.candidates(each) for each in claims]
    source.prefetch(claims)
    for claim, expected in zip(claims, alone, strict=True):
        found = source.candidates(claim)
        assert (found.page, found.named) == (expected.page, expected.named)
        assert expected.passages[0] in found.passages
        assert claim.page not in titles(found)
