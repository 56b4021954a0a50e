"""Pages that are not articles, told without parsing them."""

import re
from urllib.parse import unquote

from crosscheck.titles import normalize_title
from crosscheck.wikitext.cleanup import decode_entities
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA
from crosscheck.wikitext.page.hidden import hide

_REDIRECT = re.compile(r"[\s\ufeff]*+#redirect\s*+:?\s*+\[\[([^\[\]|\n]++)(?:\|[^\[\]\n]*+)?\]\]", re.I)
_DISAMBIGUATION = re.compile(
    r"\{\{\s*+(?:template:)?(?:[a-z -]{0,30}[ _])?"
    r"(?:disambiguation|disambig|disamb|dab|geodis|hndis|numberdis|mathdab|set[ _]index(?:[ _]article)?)"
    r"(?:[ _-]cleanup)?\s*+[|}]|(?-i:__DISAMBIG__)",
    re.I,
)
# Tags for links and redirects that need care, which stand in ordinary pages.
_LOOKALIKE = re.compile(r"\{\{\s*+(?:r|redirect|about|italic|other|needs)[ _]", re.I)


def redirect_target(wikitext: str) -> str | None:
    """The title that a redirect leads to, without its section."""
    match = _REDIRECT.match(wikitext)
    return (normalize_title(unquote(decode_entities(match[1]))) or None) if match else None


def is_disambiguation(wikitext: str) -> bool:
    """Whether a page only lists the articles that share a name."""
    if ("{{" not in wikitext and "__" not in wikitext) or not _DISAMBIGUATION.search(wikitext):
        return False
    return any(
        not _LOOKALIKE.match(tag[0])
        for tag in _DISAMBIGUATION.finditer(hide(wikitext, ENGLISH_WIKIPEDIA.vocabulary))
    )
