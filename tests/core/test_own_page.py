"""A claim's own article is no evidence, however its title is given."""

from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.exports import export, page

from crosscheck import Claim, CrosscheckError
from crosscheck.index.build import index_dumps
from crosscheck.sources.local import LocalIndex
from crosscheck.sources.own_page import other_articles
from crosscheck.wikitext import Dialect

OPENED = "The Kessa Bridge was opened to traffic in 1931."
ARTICLES = {
    "Kessa Bridge": OPENED,
    "Old Kessa Crossing": "#REDIRECT [[Kessa Bridge]]",
    "Orvane": "The river has been crossed by the Kessa Bridge since 1931.",
    "Ireland": "Ireland is an island with a long coast.",
    "MV Kessa (1913)": "The ferry was launched at Dunmere in 1913.",
    "Café Øster": "The café was opened in 1931.",
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "wiki.xml").write_bytes(export(page(*each) for each in ARTICLES.items()))
    index_dumps([folder / "wiki.xml"], folder / "index", Dialect())
    return LocalIndex(folder / "index")


def found(source, text, title):
    candidates, notices = other_articles(source, Claim(text, page=title))
    return candidates.page, {each.title for each in candidates.passages}, [(n.code, n.title) for n in notices]


@pytest.mark.parametrize(
    "title",
    [
        "https://wiki.example/wiki/Kessa_Bridge",
        "https://m.wiki.example/wiki/Kessa%20Bridge#History",
        "wiki.example/wiki/Kessa_Bridge?useskin=vector",
        "http://127.0.0.1:8080/index.php/Kessa_Bridge",
        "https://wiki.example/w/index.php?title=Kessa+Bridge&oldid=7",
        "https://wiki.example/view/Old_Kessa_Crossing",
        "[[Kessa Bridge|the bridge]]",
    ],
)
def test_an_address_or_a_link_names_the_page(source, title):
    own, titles, notices = found(source, OPENED, title)
    assert (own, notices) == ("Kessa Bridge", [])
    assert "Orvane" in titles
    assert "Kessa Bridge" not in titles


def test_an_address_without_a_title_is_refused():
    with pytest.raises(CrosscheckError, match="does not hold its title"):
        Claim(OPENED, page="https://wiki.example/w/index.php?oldid=7")


@given(st.sampled_from(["AC/DC", "100% Orvane", "Who? Me", "Amazon.com", "C++", "Ælfred & Sons"]))
def test_a_title_survives_its_own_address(title):
    assert Claim(OPENED, page=title).page == title
    assert Claim(OPENED, page=f"https://wiki.example/wiki/{quote(title)}").page == title


@pytest.mark.parametrize(
    "title", ["kessa bridge", "KESSA BRIDGE", "old kessa crossing", "Kesa Bridge", "Kessa Brigde"]
)
def test_another_case_or_a_slip_is_resolved_and_said(source, title):
    own, titles, notices = found(source, OPENED, title)
    assert (own, notices) == ("Kessa Bridge", [("page_respelt", "Kessa Bridge")])
    assert "Kessa Bridge" not in titles


def test_accents_may_be_left_off(source):
    assert found(source, "The café is old.", "cafe øster")[0] == "Café Øster"


def test_a_draft_is_checked_and_said_to_be_one(source):
    own, titles, notices = found(source, "The Kessa Bridge opened in 1913.", "Bridges of Marlund")
    assert (own, notices) == ("Bridges of Marlund", [("unknown_page", None)])
    assert "Kessa Bridge" in titles


def test_a_like_title_on_another_subject_is_not_taken_for_it(source):
    own, titles, notices = found(source, "Volcanoes stand along the coast.", "Iceland")
    assert (own, titles, notices) == ("Iceland", set(), [("unknown_page", "Ireland")])
    assert (
        found(source, "The ferry was launched at Dunmere in 1918.", "MV Kessa (1918)")[0] == "MV Kessa (1918)"
    )


@pytest.mark.parametrize("title", [None, "Something else"])
def test_an_article_that_holds_the_sentence_is_named(source, title):
    assert found(source, OPENED, title)[2][-1] == ("own_sentence", "Kessa Bridge")
    assert found(source, OPENED.replace("1931", "1913"), None)[2] == []
