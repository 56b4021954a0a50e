"""A page cut into blocks that can each be read alone. This is cheap, and renders only the headings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.marks import INNER_NEWLINE, NOTES, TABLE
from crosscheck.wikitext.page.brackets import balance
from crosscheck.wikitext.page.grid import CUT_TABLE, cut_tables
from crosscheck.wikitext.page.hidden import MarkFootnote, hide, unnumbered
from crosscheck.wikitext.page.redirects import redirect_target
from crosscheck.wikitext.rules import name_key
from crosscheck.wikitext.templates.render import plain_text

# A heading's line, a list item, or a run of other lines.
_BLOCK = re.compile(r"^(?:[=*#:;].*+|[^\S\n]*+\S.*+(?:\n(?![=*#:;])[^\S\n]*+\S.*+)*+)", re.M)
_TEMPLATE_NAME = re.compile(r"\{\{([^{}|]{1,100}+)[|}]")


class Block(NamedTuple):
    """A paragraph, a list item or a table. `part` counts the headings before it, since two may read alike."""

    wikitext: str
    section: str
    part: int
    is_end_matter: bool
    is_table: bool
    follows_infobox: bool
    number: int


class _Heading(NamedTuple):
    text: str
    level: int


def outline(wikitext: str, dialect: Dialect, cite: MarkFootnote = unnumbered) -> list[Block]:
    """The blocks of a normalized page."""
    if redirect_target(wikitext):
        return []
    headings = [_Heading("", 0)]
    placed: list[tuple[str, int, bool]] = []
    running, tables = cut_tables(hide(wikitext, dialect.vocabulary, cite))
    for text in _BLOCK.findall(balance(running)):
        if text.startswith(TABLE):
            placed += ((table, len(headings) - 1, True) for table in _shown_tables(text, tables, dialect))
            continue
        # A table inside a template is a navigation box, or the like.
        text = CUT_TABLE.sub("", text) if tables else text
        if text.startswith("="):
            line = text.rstrip(f" \t{NOTES}")
            level = min(len(line) - len(line.lstrip("=")), 6)
            if level > 1 or line.endswith("="):
                headings.append(_Heading(plain_text(line.strip("="), dialect), level))
        else:
            placed.append((text.rstrip(), len(headings) - 1, False))
    end_matter = _end_matter(headings, dialect)
    first_box = next((n for n, (text, *_) in enumerate(placed) if _has_infobox(text, dialect)), len(placed))
    return [
        Block(text, headings[part].text, part, end_matter[part], is_table, number > first_box, number)
        for number, (text, part, is_table) in enumerate(placed)
    ]


def _shown_tables(marked: str, tables: list[str], dialect: Dialect) -> Iterator[str]:
    """The table that a mark stands for and those inside it, unless it is for navigation."""
    waiting = CUT_TABLE.findall(marked)
    while waiting:
        table = tables[int(waiting.pop())]
        if not dialect.vocabulary.matches("class of navigation", table.partition("\n")[0]):
            waiting += reversed(CUT_TABLE.findall(table))
            yield balance(CUT_TABLE.sub("", table))


def _has_infobox(text: str, dialect: Dialect) -> bool:
    return "{{" in text and any(
        dialect.rules.is_infobox(name_key(name))
        for name in set(_TEMPLATE_NAME.findall(text.replace(INNER_NEWLINE, " ")))
    )


def _end_matter(headings: list[_Heading], dialect: Dialect) -> list[bool]:
    keys = [name_key(heading.text).rstrip(":").replace("&", "and") for heading in headings]
    named = [key in dialect.rules.end_matter for key in keys]
    top = min((heading.level for heading in headings[1:]), default=0)
    only_end_matter_follows = True
    for index in reversed(range(len(headings))):
        if headings[index].level == top:
            named[index] |= (
                only_end_matter_follows
                and keys[index] in dialect.vocabulary.lists["also the heading of a real section"]
            )
            only_end_matter_follows &= named[index]
    inside: int | None = None
    flags = []
    for heading, is_named in zip(headings, named, strict=True):
        if inside is None or heading.level <= inside:
            inside = heading.level if is_named else None
        flags.append(inside is not None)
    return flags
