"""Quoted text shows as it was written and does nothing, by MediaWiki's own parser."""

import html
import re
from html.parser import HTMLParser

import mwparserfromhell
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from mwparserfromhell.nodes import HTMLEntity, Text
from support.findings import finding

from crosscheck.text import tidy
from crosscheck_bot.report import section
from crosscheck_bot.report.exclusion import excludes
from crosscheck_bot.report.markup import NO_QUOTATION, inert, page_link, redact, with_bold
from crosscheck_bot.report.worklist import Row, Table
from crosscheck_bot.wiki.account import Account

ACCOUNT = Account("CheckBot")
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
    rows = [Row.of(each, quote=True) for each in findings]
    return str(Table.worklist("User:CheckBot/Worklist", "", ACCOUNT).with_rows(rows))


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
    text = f"{section.render([found], ACCOUNT)}\n{worklist(found)}"
    page = wiki.admin.parse(title="Talk:Kessa Bridge", text=text, pst=1, prop=f"text|{effects}")
    rendered = Rendered(page.pop("text"))
    return rendered.quotations, (rendered.tags, page)


@pytest.fixture(scope="module")
def harmless(sample_wiki):
    sample_wiki.reset()
    return render(sample_wiki, finding())[1]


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
    talk_page, listing = section.render([found], ACCOUNT), worklist(found)
    posted = section.Section.find(talk_page, found.revision)
    assert (posted.marks(), posted.end) == ({TOKEN: None}, len(talk_page))
    assert not section.mentions(talk_page, 7)
    assert not excludes(talk_page + listing, ACCOUNT.name)
    [row] = Table.worklist("User:CheckBot/Worklist", listing, ACCOUNT).rows()
    assert row == Row.of(found, quote=True)


@given(sides(), sides())
def test_redacting_leaves_what_a_living_person_would_have_got(ours, theirs):
    found = quoting(ours, theirs)
    redacted = redact(section.render([found], ACCOUNT), TOKEN)
    found.is_living = True
    assert redacted == section.render([found], ACCOUNT)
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
