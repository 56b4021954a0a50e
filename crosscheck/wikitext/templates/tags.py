"""HTML tags, which mostly set the look and go while their content stays."""

import re

from crosscheck.wikitext.marks import BREAK, DIGIT_GAP, FOOTNOTE, HOLE, LOWERED, NOTHING
from crosscheck.wikitext.vocabulary import Vocabulary

_INLINE = """
    a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark noinclude onlyinclude rb rp rt rtc ruby
    s samp small span strike strong sub sup time translate tt tvar u var wbr blockquote poem
"""
_BLOCKS = "p div center hr ul ol dl dd dt h1 h2 h3 h4 h5 h6"
_REPLACEMENTS = (
    dict.fromkeys(_INLINE.split(), NOTHING)
    | dict.fromkeys(_BLOCKS.split(), "\n\n")
    | dict.fromkeys(("tr", "td", "th", "caption"), "\n|")
    | dict.fromkeys(("small", "big", "ins"), DIGIT_GAP)
    | {"br": BREAK, "li": "\n*", "q": '"'}
)
_TAG = re.compile(r"</?([A-Za-z][A-Za-z0-9]*+)(?:[\s/][^<>]*+)?>")
_UNSEEN = re.compile(
    r"<(span|div)\s(?=[^<>]{0,200}(?:display: ?none|hatnote|dablink|thumbcaption))[^<>]*+>"
    r"(?:[^<]++|<(?!/?\1\b))*+</\1>",
    re.I,
)
_STRUCK = re.compile(r"<(s|del|strike)(?:\s[^<>]*+)?>(?:[^<]++|<(?!/?\1\b))*+</\1>", re.I)
_FRACTION = re.compile(r"<sup>(\d{1,4})</sup>(?:[/⁄]|&frasl;)<sub>(\d{1,4})</sub>", re.I)
_SUPERSCRIPT = re.compile(r"<sup\b[^<>]*+>([^<>]*+)</sup>", re.I)
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def strip_tags(text: str, vocabulary: Vocabulary) -> str:
    if "<" not in text:
        return text
    text = _FRACTION.sub(rf"{FOOTNOTE}\1/\2", _STRUCK.sub(FOOTNOTE, _UNSEEN.sub(FOOTNOTE, text)))
    text = _SUPERSCRIPT.sub(lambda element: _raised(element, vocabulary), text).replace("<sub>", LOWERED)
    return _TAG.sub(_replacement, text).replace("<", "&lt;")


def superscript(text: str, vocabulary: Vocabulary) -> str:
    """Raised text, spelt so that 10 to the 6th does not read as 106."""
    text = text.replace("&minus;", "−").strip()
    if re.fullmatch(r"[\d+−–-]+", text):
        return text.translate(_RAISED)
    if text.startswith("&#91;"):
        return FOOTNOTE
    is_plain = vocabulary.matches("ordinal ending", text) or re.fullmatch(r"[\W_]*|\[\[.*", text)
    return text if is_plain else f"^{text}"


def _raised(element: re.Match[str], vocabulary: Vocabulary) -> str:
    # A letter raised after a word points to a note. After a variable or a number it is a power.
    after_word = re.search(
        r"(?:[^\W\d]{3}|\]\]|[.,])$", element.string[max(0, element.start() - 3) : element.start()]
    )
    return (
        FOOTNOTE
        if after_word and re.fullmatch(r"[a-z*†]", element[1])
        else superscript(element[1], vocabulary)
    )


def _replacement(tag: re.Match[str]) -> str:
    return _REPLACEMENTS.get(tag[1].lower(), HOLE)
