"""The first pass over a page: comments, footnotes and the other tags whose content is not wikitext."""

import re
from collections.abc import Callable
from functools import cache

from crosscheck.errors import InputError
from crosscheck.text import normalized
from crosscheck.wikitext.marks import ANY_MARK, BROKEN, CITATION, FOOTNOTE, HOLE, NOTHING, QUOTE, escape
from crosscheck.wikitext.vocabulary import Vocabulary

MAX_PAGE_BYTES = 2 * 2**20  # MediaWiki's $wgMaxArticleSize

_FOOTNOTES = "ref|references|includeonly|indicator|templatestyles|templatedata|section|maplink"
_BLOCKS = "gallery|imagemap|timeline|graph|mapframe|inputbox|categorytree|score|pre|syntaxhighlight|source"
_FORMULAS = "math|chem|ce|hiero"
_OPENER = re.compile(rf"<(?:!--|(/?)({_FOOTNOTES}|{_BLOCKS}|{_FORMULAS}|nowiki)(?![\w-])([^<>]*+>)?)", re.I)
_PLAIN_FORMULA = re.compile(r"[A-Za-z0-9 +=.,()/-]{1,40}")
_QUOTATION = re.compile(
    r"<(blockquote|poem)\b[^<>]*+>((?:[^<]++|<(?!/?\1\b))*+)(</\1\s*+>)?",
    re.I,
)
_REST_OF_LINE = re.compile(r"[ \t]*+\n")

# Gives the mark of a footnote that cites a source, from its tag's attributes and its content.
MarkFootnote = Callable[[str, str], str]


def unnumbered(*_source: object) -> str:
    return CITATION


def normalize(wikitext: str) -> str:
    """A page as MediaWiki would store it, whichever program saved the file."""
    # No way of saving a file makes it three times as long, so a huge one is refused before any work.
    if len(wikitext) <= 3 * MAX_PAGE_BYTES:
        text = wikitext.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
        text = normalized("NFC", text).rstrip()
        if len(text.encode(errors="replace")) <= MAX_PAGE_BYTES:
            return text if text.isascii() else ANY_MARK.sub("", text)
    raise InputError(
        f"The page is larger than MediaWiki's own limit of {MAX_PAGE_BYTES >> 20} MB. "
        "Give one article's wikitext.",
        "page_too_large",
    )


def hide(text: str, vocabulary: Vocabulary, cite: MarkFootnote = unnumbered) -> str:
    """Wikitext in which whatever is not the article's running text has been replaced by marks."""
    if "<" not in text:
        return text
    pieces: list[str] = []
    position = 0
    last_comment_end = text.rfind("-->")
    while opener := _OPENER.search(text, position):
        pieces.append(text[position : opener.start()])
        if opener[2]:
            replacement, position = _element(text, opener, vocabulary, cite)
        elif opener.end() <= last_comment_end:
            replacement, position = "", _comment_end(text, opener)
        else:
            replacement, position = BROKEN, opener.end()
        pieces.append(replacement)
    pieces.append(text[position:])
    return _QUOTATION.sub(_quotation, "".join(pieces))


def _comment_end(text: str, opener: re.Match[str]) -> int:
    end = text.index("-->", opener.end()) + 3
    # A comment alone on its line takes the line with it, and so ends no paragraph.
    alone = text.endswith("\n", 0, opener.start()) and _REST_OF_LINE.match(text, end)
    return alone.end() if alone else end


def _element(text: str, opener: re.Match[str], vocabulary: Vocabulary, cite: MarkFootnote) -> tuple[str, int]:
    """What stands in for the element that `opener` starts, and where the element ends."""
    name, attributes = opener[2].lower(), opener[3]
    is_citation = name == "ref" and not vocabulary.matches("not a citation", attributes or "")
    if attributes and attributes[:-1].rstrip().endswith("/"):
        footnote = cite(attributes, "") if is_citation else FOOTNOTE
        return NOTHING if name == "nowiki" else footnote, opener.end()
    if opener[1]:
        return HOLE, opener.end()
    # The search stops at the next opener, or one unclosed <ref> would run to the next footnote's end.
    closer = _next_tag(name).search(text, opener.end()) if attributes else None
    if closer is None or not closer[1]:
        return "" if name == "nowiki" else BROKEN, opener.end()
    content = text[opener.end() : closer.start()]
    if name == "nowiki":
        return escape(content) or NOTHING, closer.end()
    if name in _FOOTNOTES.split("|"):
        return cite(attributes, content) if is_citation else FOOTNOTE, closer.end()
    if name in _BLOCKS.split("|") and "inline" not in attributes:
        return "\n\n", closer.end()
    return escape(content) if name == "math" and _PLAIN_FORMULA.fullmatch(content) else HOLE, closer.end()


@cache
def _next_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"<(?:(/){name}\s*+>|{name}(?![\w-])[^<>]*+(?<!/)>)", re.I)


def _quotation(match: re.Match[str]) -> str:
    if not match[3]:
        return f"\n{QUOTE}{match[2]}"
    return f"\n{QUOTE}{' '.join(match[2].split())}\n"
