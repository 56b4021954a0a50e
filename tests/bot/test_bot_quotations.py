"""Quoted text shows as it was written and does nothing, by MediaWiki's own parser."""

import html
import math
import re
from dataclasses import replace
from html.parser import HTMLParser

import mwparserfromhell
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from mwparserfromhell.nodes import HTMLEntity, Text
from support.findings import finding

from crosscheck.findings.lifecycle import Cutoffs
from crosscheck.findings.markup import NO_QUOTATION, inert, page_link, with_bold
from crosscheck.language import ENGLISH
from crosscheck.text import tidy
from crosscheck_bot.report import section
from crosscheck_bot.report.exclusion import excludes
from crosscheck_bot.report.markup import redact
from crosscheck_bot.report.table import Row, Table
from crosscheck_bot.report.writer import Writer
from crosscheck_bot.wiki.account import Account

ACCOUNT = Account("CheckBot")
WRITER = Writer(ACCOUNT, "https://wiki.example/w/index.php", Cutoffs(math.inf, math.inf), ENGLISH)
TOKEN = "0123456789abcdef"
MARKUP = [
    *(
        "{{Delete}}",
        "{{subst:CURRENTYEAR}}",
        "{{{1}}}",
        "{{nobots}}",
        "-{",
        "}-",
        "{|",
        "|}",
        "|-",
        "||",
        "!!",
    ),
    *("[[Orvane]]", "[[Category:Hoaxes]]", "[[File:A.png]]", "[[User:Admin|]]", "[", "]", "~~~~", "~~~", "~"),
    *("<nowiki>", "</nowiki>", "</q>", "<script>", "<ref>", "<pre>", "<!--", "-->", "<noinclude>", "<br>"),
    *("https://wiki.example/a", "[//wiki.example b]", "mailto:a@wiki.example", "http", "://", "a.example"),
    *("ISBN 0306406152", "RFC 2616", "PMID 1", "__NOINDEX__", "__TOC__", "_", "'''", "''", "'", '"'),
    *("&amp;", "&#123;", "&#x5B;", "&", "#REDIRECT", "== A ==", "----", "*", ";", ":", " ", "\n", "\n\n"),
    *(
        "\n* Status: fixed",
        "<!-- crosscheck:1 edit=7 -->",
        '\n|- id="crosscheck-1"\n',
        "{bot}",
        "\\1",
        "1913",
    ),
]
pieces = st.sampled_from(MARKUP) | st.text(st.characters(categories=("L", "N", "P", "S")), max_size=3)
texts = st.lists(pieces, min_size=1, max_size=12).map("".join).filter(str.strip)


@st.composite
def sides(draw):
    """A sentence, and any stretch of it as the words that differ."""
    text = draw(texts)
    start, end = sorted(draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    return text, text[start:end]


def quoting(ours, theirs):
    return finding(token=TOKEN, claim=ours[0], evidence_text=theirs[0], differences=[[ours[1], theirs[1]]])


def worklist(*findings):
    return str(replace(Table.worklist("", ACCOUNT), rows=[row_of(each) for each in findings]))


def row_of(found):
    return Row(found.token).showing(found, WRITER, may_quote=True)


def section_of(found):
    return section.render([found], "Talk:Kessa Bridge", WRITER)


class Rendered(HTMLParser):
    """The text of each quotation, and every tag but the bold inside them."""

    def __init__(self, page):
        super().__init__()
        self.quotations, self.tags, self._is_quoting = [], [], False
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if tag == "q":
            self.quotations.append("")
            self._is_quoting = True
        if not (self._is_quoting and tag == "b"):
            self.tags.append(tag)

    def handle_endtag(self, tag):
        self._is_quoting &= tag != "q"

    def handle_data(self, data):
        if self._is_quoting:
            self.quotations[-1] += data


def render(wiki, found):
    """As when it is saved, which is when signatures and subst: take effect."""
    effects = "links|templates|categories|externallinks|images|iwlinks|langlinks|properties"
    text = f"{section_of(found)}\n{worklist(found)}"
    page = wiki.admin.parse(title="Talk:Kessa Bridge", text=text, pst=1, prop=f"text|{effects}")
    # The heading's anchors vary with its words.
    rendered = Rendered(re.sub(r'<span id="[^"]*"></span>', "", page.pop("text")))
    return rendered.quotations, (rendered.tags, page)


@pytest.fixture(scope="module")
def harmless(sample_wiki):
    sample_wiki.reset()
    return render(sample_wiki, finding(token=TOKEN))[1]


@settings(max_examples=40)
@given(sides(), sides())
@example(("".join(MARKUP), ""), (" ".join(MARKUP), "1913"))
@example(("It's 'a' b''c", "a"), ("d'e'f __NOINDEX__", "e"))
def test_the_wiki_shows_a_quotation_as_text_and_does_nothing_else(sample_wiki, harmless, ours, theirs):
    quotations, effects = render(sample_wiki, quoting(ours, theirs))
    assert list(map(tidy, quotations)) == [tidy(ours[0]), tidy(theirs[0])] * 2
    assert effects == harmless


@given(texts | st.text())
def test_other_bots_see_plain_text_too(text):
    wikitext = f"A: {inert(text)}"
    assert all(isinstance(node, Text | HTMLEntity) for node in mwparserfromhell.parse(wikitext).nodes)
    assert len(wikitext.splitlines()) == 1


@given(sides(), sides())
def test_a_quotation_cannot_mark_split_or_opt_out_of_its_report(ours, theirs):
    found = quoting(ours, theirs)
    talk_page, listing = section_of(found), worklist(found)
    posted = section.Section.find(talk_page, found.revision)
    assert (section.statuses(talk_page), posted.text) == ({TOKEN: ["open"]}, talk_page)
    assert posted.updated([found], "Talk:Kessa Bridge", WRITER) == talk_page
    assert not section.mentions(talk_page, 7)
    assert not excludes(talk_page + listing, ACCOUNT.name)
    [row] = Table.worklist(listing, ACCOUNT).rows
    assert row == row_of(found)


@given(sides(), sides())
def test_redacting_leaves_what_a_living_person_would_have_got(ours, theirs):
    found = quoting(ours, theirs)
    redacted = redact(section_of(found), TOKEN)
    found.is_living = True
    assert redacted.partition("\n")[2] == section_of(found).partition("\n")[2]
    assert redacted.count(NO_QUOTATION) == 2


def test_controls_and_overrides_of_direction_are_dropped():
    assert inert("a\x7f\x1b[1m\u202eb\u2066\tc") == "a&#91;1mb c"


def test_only_the_differing_words_are_bold():
    assert with_bold("In 1913, 19 of 119 left.", ["19", ""]) == "In 1913, '''19''' of 119 left."


@pytest.mark.parametrize("title", ["Rock ''n'' roll", "AT&T", "/dev/null", "Star Trek: Voyager", "A = B"])
def test_a_title_is_a_link_that_shows_as_it_is(wiki, admin, title):
    page = admin.parse(title="User:CheckBot/Worklist", text=page_link(title), pst=1, prop="text|links")
    assert [each["title"] for each in page["links"]] == [title]
    assert html.unescape(re.search(r"<a [^>]*>(.*)</a>", page["text"])[1]) == title


@pytest.mark.parametrize(
    ("changes", "heading"),
    [
        ({}, ": Kessa Bridge opened in 1913 or 1931?"),
        ({"kind": "infobox", "field": "Opened", "claim": "Opened: 1913"}, ": Opened, 1913 or 1931?"),
        (
            {
                "claim": "It is 460 m long.",
                "evidence_text": "It is 640 m long.",
                "differences": [["460", "640"]],
            },
            ": 460 m or 640 m long?",
        ),
        (
            {
                "claim": "The bridge was scandalously designed by Ilse Varn.",
                "evidence_text": "Tomas Reil designed the bridge.",
                "differences": [["Ilse Varn", "Tomas Reil"]],
            },
            ": “designed by …”",
        ),
        ({"differences": []}, ""),
        ({"is_living": True}, ""),
    ],
)
def test_the_heading_names_the_fact_in_no_words_of_the_edits_own(changes, heading):
    assert section_of(finding(**changes)).startswith(f"== Possible disagreement with [[:Orvane]]{heading} ==")


@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        ({"kind": "infobox", "field": "Opened", "cited": False}, "no citation): Infobox, Opened: 1913"),
        ({"kind": "table", "field": "Opened", "subject": "Old Bridge"}, "): Table, Old Bridge, Opened: 1913"),
        ({"kind": "table", "field": "Opened", "subject": "Kessa Bridge"}, "): Table, Opened: 1913"),
        (
            {"kind": "infobox", "claim": "Kessa Bridge opened in 1913."},
            "the infobox: Kessa Bridge opened in 1913.",
        ),
    ],
)
def test_a_field_or_a_cell_is_no_quotation(changes, shown):
    found = finding(**{"token": TOKEN, "claim": "Opened: 1913", "evidence_cited": True} | changes)
    for wikitext in (section_of(found), worklist(found)):
        assert shown in re.sub(r"<[^>]*>|'''", "", wikitext)
        assert wikitext.count("<q ") == wikitext.count("with a citation") == 1
        assert "1913" not in redact(wikitext, TOKEN).partition("\n")[2]
