"""A rendered block's lines as paragraphs, and its paragraphs as sentences with their links."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crosscheck.language import Language
from crosscheck.wikitext.cleanup import clean, strip_emphasis
from crosscheck.wikitext.marks import (
    BROKEN,
    FIRST_LINK_NUMBER,
    FOOTNOTE,
    HOLE,
    LINK,
    LINK_END,
    NOTHING,
    QUOTE,
    SOUND,
    unmarked,
)

_LINK_MARK = re.compile(f"{LINK}(.)|{LINK_END}")
_ENDED = re.compile(r"[.!?:][\"'”’)\]]*$")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_BLANKS = f" \t{FOOTNOTE}{NOTHING}"
# An unknown template that touches the lead's bold name is a box or a banner, and no word of the sentence.
_BANNER_BEFORE_NAME = re.compile(f"^[{HOLE}{FOOTNOTE}]++(?=''''{{0,2}}[A-Z])")
_POINTER = (
    r"(?:For (?:[^.]{1,200}, |more |other |the |a )[^.]{0,200}\bsee\b|See also\b|Main (?:article|page)s?:"
    r"|Further information:|This (?:article|page) is about|Not to be confused with"
    r"|[^.]{1,100} redirects here)"
)
# Hatnotes written by hand: an indented line in italics, or the usual words in italics or indented.
_HATNOTE = re.compile(rf":+ ?''(?!')(?:(?!'').)*+(?:''\.?)?$|(?::+ ?'*|''+){_POINTER}|:+ ?''See\b")


class Rendered(NamedTuple):
    """A sentence before holes are ruled out. One from an infobox also has the last three."""

    text: str
    links: tuple[str, ...]
    kind: str
    field: str | None = None
    subject: str = ""
    value: str = ""

    @property
    def has_hole(self) -> bool:
        return HOLE in self.text


def prose_statements(rendered: str, targets: Sequence[str], language: Language) -> Iterator[Rendered]:
    for kind, paragraph in _paragraphs(rendered, language):
        shown, broken, _ = paragraph.partition(BROKEN)
        text, links = locate_links(clean(shown + HOLE * bool(broken), language), targets)
        position = 0
        for start, end in language.sentence_spans(text, [(first, last) for first, last, _ in links]):
            first_link = position
            while position < len(links) and links[position][0] < end:
                position += 1
            if _ALPHANUMERIC.search(text, start, end):
                titles = dict.fromkeys(title for _, _, title in links[first_link:position]) if links else ()
                yield Rendered(text[start:end], tuple(titles), kind)


def locate_links(text: str, targets: Sequence[str]) -> tuple[str, list[tuple[int, int, str]]]:
    """Cleaned text without its marks of links, and each link's start, end and target."""
    if LINK not in text and LINK_END not in text:
        return text, []
    first, *rest = _LINK_MARK.split(text)
    pieces, length, links = [first], len(first), []
    at_space = not first or first.endswith(" ")
    for number, piece in zip(rest[::2], rest[1::2], strict=True):
        piece = piece.lstrip() if at_space else piece
        at_space = piece.endswith(" ") if piece else at_space
        if number and piece and 0 <= (index := ord(number) - FIRST_LINK_NUMBER) < len(targets):
            links.append((length, length + len(piece.rstrip()), targets[index]))
        pieces.append(piece)
        length += len(piece)
    return "".join(pieces).rstrip(), links


def _paragraphs(rendered: str, language: Language) -> Iterator[tuple[str, str]]:
    """Each paragraph's kind and text. As on the wiki, a single newline is only a space."""
    lines: list[str] = []
    for raw in rendered.split("\n"):
        kind, line = _classify(raw, language)
        if kind == "banner" and lines and not _is_ended(lines[-1]):
            kind = "prose"  # an unknown template in the middle of a hard-wrapped sentence
        if kind == "banner" and not lines:
            # It may yet be the subject of a sentence that goes on in the next line.
            lines.append(HOLE)
        elif kind == "prose" and (line or lines):
            if lines == [HOLE] and not unmarked(line)[:1].islower():
                lines.clear()
            lines += [line] if line else []
        elif kind != "prose":
            if lines:
                yield "prose", " ".join(lines)
            lines = [HOLE] if kind == "banner" else []
            if kind in ("list", "quote"):
                yield kind, line
    if lines:
        yield "prose", " ".join(lines)


def _classify(raw: str, language: Language) -> tuple[str, str]:
    """A line's kind and its text. Only prose, lists and quotations are read."""
    line = raw.strip(_BLANKS)
    is_debris = line.startswith(("|", "----", "=", "}")) or (line.startswith("!") and not _is_ended(line))
    if is_debris or not raw.strip():
        return "gap", ""
    if line and not line.strip(HOLE + SOUND + _BLANKS):
        return "banner", line
    if line.startswith((":", "''")) and _HATNOTE.match(unmarked(line)):
        return "gap", ""
    line = strip_emphasis(_BANNER_BEFORE_NAME.sub("", line))
    if line.startswith(QUOTE):
        return "quote", line
    if raw.lstrip(FOOTNOTE + NOTHING).startswith(("*", "#", ":", ";")):
        return "list", line.lstrip("*#:; ")
    # An indented line is shown as code, though now and then it is a sentence indented by mistake.
    if (
        raw.startswith(" ")
        and not (_is_ended(line) or language.opens_sentence(line))
        and re.search(r"[={}<>;]", line)
    ):
        return "gap", ""
    return "prose", line


def _is_ended(line: str) -> bool:
    return _ENDED.search(unmarked(line)[-8:]) is not None
