"""What a reviewer is shown beside a statement."""

import tomllib
from pathlib import Path

import pytest

from crosscheck.wikitext import Dialect, read_sentences
from crosscheck.wikitext.layout import MAX_PARTS, categories_of, context_of, read_with_layout

PAGE = """{{Infobox bridge
| opened = 1931<ref name="voss"/>
| length = 412 m
}}
The '''Kessa Bridge''' crosses the Orvane. It opened in 1931.<ref>Register, p. 4.</ref> It is green.

It grew in 1960.<ref name=voss>{{cite book|last=Voss|year=1961|title=[[Bridges]] of Marlund|page=7}}</ref>
== Spans ==
=== Steel ===
{| class="wikitable"
|+ Spans
! Span !! Built !! Length
|-
| [[North Span]] || 1929<ref>[https://example.org/a ''North'' Span]</ref> || 90 m
|-
| [[South Span]] || 1930 || 95 m
|}
"""


def read(wikitext):
    return read_with_layout(wikitext, "Kessa Bridge", Dialect())


def citations(wikitext):
    statements, layout = read(wikitext)
    return [layout.citations.get(position, "") for position in range(len(statements))]


def shown(wikitext, text):
    statements, layout = read(wikitext)
    position = next(n for n, each in enumerate(statements) if text in each.text)
    context = context_of(statements, layout, position)
    parts = [(each.label, each.text) for each in context.parts]
    return parts, context.own, context.caption, layout.group_of(position).section_number


def test_each_statement_is_shown_in_its_paragraph_infobox_or_row():
    assert shown(PAGE, "Length: 412") == ([("Opened", "1931"), ("Length", "412 m")], 1, "", 0)
    sentences = ["The Kessa Bridge crosses the Orvane.", "It opened in 1931.", "It is green."]
    assert shown(PAGE, "It opened") == ([("", each) for each in sentences], 1, "", 0)
    row = [("Span", "South Span"), ("Built", "1930"), ("Length", "95 m")]
    assert shown(PAGE, "Built: 1930") == (row, 1, "Spans", 2)


def test_a_long_paragraph_is_cut_around_the_statement():
    parts, own, *_ = shown(" ".join(f"It flooded in {year}." for year in range(1900, 1960)), "1958")
    assert (len(parts), parts[own][1]) == (MAX_PARTS, "It flooded in 1958.")


def test_each_statement_has_its_own_citation():
    book, register = "Voss (1961), Bridges of Marlund, p. 7", "Register, p. 4."
    assert citations(PAGE) == [book, "", register, register, "", book, "North Span", "", "", ""]


def test_a_sentence_without_a_citation_of_its_own_has_the_next():
    text = "It opened.<ref>A</ref> It was&nbsp;sold. It<ref>B</ref> closed.<ref>C</ref> It fell.{{cn}}"
    assert citations(text) == ["A", "B", "C", ""]


@pytest.mark.parametrize(
    ("footnote", "text"),
    [
        ("{{sfn|Voss|1961|pp=7–9}}", "Voss 1961, p. 7–9"),
        ("<ref>{{cite news|title=Opened|work=Post|date=May 1931}}</ref>", "Opened, Post, May 1931"),
        ("<ref>[https://example.org/a]</ref>", "https://example.org/a"),
        ("{{r|a}}<references><ref name='a'>''Post''<!-- x --></ref></references>", "Post"),
        ("<ref name=lost/>", ""),
        ("<ref>" + "{{a|" * 200 + "}}" * 200 + "</ref>", ""),
        ("<ref>" + "word " * 100 + "</ref>", "word " * 39 + "word…"),
    ],
    ids=range(7),
)
def test_a_citation_is_one_line_of_text(footnote, text):
    assert citations(f"It opened in 1931.{footnote}") == [text]


def test_categories_are_those_that_the_page_is_in():
    text = """[[category : river_bridges|{{PAGENAME}}]] [[Kategorie:Tellby]] [[Category:River bridges]]
    [[:Category:Linked]] <!-- [[Category:Hidden]] --> <nowiki>[[Category:Shown]]</nowiki> [[File:A.jpg]]"""
    assert categories_of(text, Dialect().with_namespaces({"Kategorie": 14})) == ("River bridges", "Tellby")


def test_telling_citations_apart_changes_no_statement():
    files = (Path(__file__).parent / "cases").glob("*.toml")
    cases = [case for file in files for case in tomllib.loads(file.read_text(encoding="utf-8")).values()]
    pages = [PAGE, *(case["wikitext"] for case in cases if "wikitext" in case)]
    assert len(pages) > 100
    for page in pages:
        assert read(page)[0] == read_sentences(page, "Kessa Bridge")
