"""A rendered block's lines as paragraphs, and its paragraphs as sentences with their links."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from crosscheck.wikitext.cleanup import clean, decode_entities, strip_emphasis
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.marks import (
    BROKEN,
    CITATION,
    HOLE,
    NOTES,
    NOTHING,
    NUMERALS,
    QUOTE,
    SOUND,
    UNBROKEN,
    UNCITED,
    unmarked,
)
from crosscheck.wikitext.page.rendered import Link, Origin, Rendered, locate_links, titles
from crosscheck.wikitext.templates.render import Target

_ENDED = re.compile(r"[.!?:][\"'”’)\]]*$")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_BLANKS = f" \t{NOTES}{NOTHING}"
# An unknown template that touches the lead's bold name is a box or a banner, and no word of the sentence.
_BANNER_BEFORE_NAME = re.compile(f"^[{HOLE}{NOTES}]++(?=''''{{0,2}}[A-Z])")
_FIRST_LINKS = 5  # of a sentence, among which its subject may be
_SOURCE_MARK = re.compile(f"([{CITATION}{UNCITED}])")
_NUMBERED_CITATION = re.compile(f"({CITATION}[{NUMERALS}]++)")
_NO_ORIGIN = Origin()
_NOT_ALPHANUMERIC = re.compile(r"[\W_]++")
_ITALIC_TITLE = re.compile(r"(?<!')''(?:'{3})?(?=[^'\s])(?:[^']|'(?!')){1,100}+''")
_INNER_STOP = re.compile(r"(?<=[!?]) (?=\S)")


def prose_statements(rendered: str, targets: Sequence[Target], dialect: Dialect) -> Iterator[Rendered]:
    for kind, paragraph in _paragraphs(rendered, dialect):
        shown, broken, _ = paragraph.partition(BROKEN)
        text, links = locate_links(clean(shown + HOLE * bool(broken), dialect), targets)
        spans = list(dialect.language.sentence_spans(text, [link[:2] for link in links] if links else ()))
        text = text.replace(UNBROKEN, " ")
        cited = _cited(shown, text, spans, dialect) if CITATION in shown else ()
        origins = _origins(shown, text, spans) if cited else {}
        position = 0
        for start, end in spans:
            first = position
            while position < len(links) and links[position].start < end:
                position += 1
            if not _ALPHANUMERIC.search(text, start, end):
                continue
            origin = origins.get(start, _NO_ORIGIN)
            if first == position:
                yield Rendered(text[start:end], (), kind, start in cited, origin=origin)
                continue
            own = links[first:position]
            places = tuple(
                Link(each.start - start, each.end - start, each.target) for each in own[:_FIRST_LINKS]
            )
            yield Rendered(text[start:end], titles(own), kind, start in cited, places=places, origin=origin)


def _cited(marked: str, text: str, spans: Sequence[tuple[int, int]], dialect: Dialect) -> set[int]:
    """Where the cited sentences start. A citation covers all before it, back to a tag that asks for one."""
    parts = _SOURCE_MARK.split(marked) if UNCITED in marked else list(marked.rpartition(CITATION))
    if len(parts) == 3 and not _ALPHANUMERIC.search(parts[2]):
        return {start for start, _ in spans}
    # Cleaning moves everything, so a mark's sentence is found by the letters that are left after it.
    left = list(accumulate(_letters(text[start:end]) for start, end in reversed(spans)))
    marks: dict[int, str] = {}
    letters = 0
    for after, mark in zip(parts[:0:-2], parts[-2::-2], strict=True):
        letters += _letters(clean(after, dialect))
        marks.setdefault(bisect_right(left, letters), mark)
    for number in range(1, len(spans)):
        marks.setdefault(number, marks.get(number - 1, ""))
    return {start for number, (start, _) in enumerate(reversed(spans)) if marks.get(number) == CITATION}


def _origins(marked: str, text: str, spans: Sequence[tuple[int, int]]) -> dict[int, Origin]:
    """By each sentence's start, its last citation or else the next after it, if citations are numbered."""
    _, *parts = _NUMBERED_CITATION.split(marked)
    if len(parts) <= 2:
        return dict.fromkeys((start for start, _ in spans), Origin(parts[0])) if parts else {}
    left = list(accumulate(_letters(text[start:end]) for start, end in reversed(spans)))
    marks: dict[int, list[str]] = {}
    letters = 0
    for after, mark in zip(parts[::-2], parts[-2::-2], strict=True):
        letters += _letters(decode_entities(after))
        marks.setdefault(min(bisect_right(left, letters), len(spans) - 1), []).append(mark)
    origins, following = {}, ""
    for number, (start, _) in enumerate(reversed(spans)):
        own = marks.get(number, [following])
        origins[start], following = Origin(own[0]), own[-1]
    return origins


def _letters(text: str) -> int:
    return len(_NOT_ALPHANUMERIC.sub("", text))


def _paragraphs(rendered: str, dialect: Dialect) -> Iterator[tuple[str, str]]:
    """Each paragraph's kind and text. As on the wiki, a single newline is only a space."""
    lines: list[str] = []
    for raw in rendered.split("\n"):
        kind, line = _classify(raw, dialect)
        line = _with_outer_notes(raw, line, lines if kind == "prose" else [])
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


def _with_outer_notes(raw: str, line: str, before: list[str]) -> str:
    """A line with the footnotes that end it. Those that open it go to the last of the lines `before`."""
    if CITATION not in raw and UNCITED not in raw:
        return line
    if before and before != [HOLE]:
        before[-1] += raw[: len(raw) - len(raw.lstrip(_BLANKS))].strip()
    return line and line + raw[len(raw.rstrip(_BLANKS)) :].strip()


def _classify(raw: str, dialect: Dialect) -> tuple[str, str]:
    """A line's kind and its text. Only prose, lists and quotations are read."""
    line = raw.strip(_BLANKS)
    is_debris = line.startswith(("|", "----", "=", "}")) or (line.startswith("!") and not _is_ended(line))
    if is_debris or not raw.strip():
        return "gap", ""
    if line and not line.strip(HOLE + SOUND + _BLANKS):
        return "banner", line
    if line.startswith((":", "''")) and dialect.vocabulary.matches("hatnote", unmarked(line)):
        return "gap", ""
    if "''" in line and ("! " in line or "? " in line):
        line = _ITALIC_TITLE.sub(lambda title: _INNER_STOP.sub(UNBROKEN, title[0]), line)
    line = strip_emphasis(_BANNER_BEFORE_NAME.sub("", line))
    if line.startswith(QUOTE):
        return "quote", line
    if raw.lstrip(NOTES + NOTHING).startswith(("*", "#", ":", ";")):
        return "list", line.lstrip("*#:; ")
    # An indented line is shown as code, though now and then it is a sentence indented by mistake.
    if (
        raw.startswith(" ")
        and not (_is_ended(line) or dialect.language.opens_sentence(line))
        and re.search(r"[={}<>;]", line)
    ):
        return "gap", ""
    return "prose", line


def _is_ended(line: str) -> bool:
    return _ENDED.search(unmarked(line)[-8:]) is not None
