"""A page cut into blocks that can each be read alone. This is cheap, and renders only the headings."""

import re
from typing import NamedTuple

from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.marks import FOOTNOTE
from crosscheck.wikitext.page.brackets import balance
from crosscheck.wikitext.page.hidden import hide
from crosscheck.wikitext.page.redirects import redirect_target
from crosscheck.wikitext.rules import name_key
from crosscheck.wikitext.templates.render import plain_text

# A heading's line, a list item, or a run of other lines.
_BLOCK = re.compile(r"^(?:[=*#:;].*+|[^\S\n]*+\S.*+(?:\n(?![=*#:;])[^\S\n]*+\S.*+)*+)", re.M)
# Also the headings of real sections, in articles on rivers and on countries.
_SOMETIMES_END_MATTER = ("source", "sources", "literature")


class Block(NamedTuple):
    """A paragraph or a list item. `part` counts the headings before it, since two may read alike."""

    wikitext: str
    section: str
    part: int
    is_end_matter: bool


class _Heading(NamedTuple):
    text: str
    level: int


def outline(wikitext: str, dialect: Dialect) -> list[Block]:
    """The blocks of a normalized page."""
    if redirect_target(wikitext):
        return []
    headings = [_Heading("", 0)]
    placed: list[tuple[str, int]] = []
    for text in _BLOCK.findall(balance(hide(wikitext))):
        if text.startswith("="):
            line = text.rstrip(f" \t{FOOTNOTE}")
            level = min(len(line) - len(line.lstrip("=")), 6)
            if level > 1 or line.endswith("="):
                headings.append(_Heading(plain_text(line.strip("="), dialect), level))
        else:
            placed.append((text.rstrip(), len(headings) - 1))
    end_matter = _end_matter(headings, dialect)
    return [Block(text, headings[part].text, part, end_matter[part]) for text, part in placed]


def _end_matter(headings: list[_Heading], dialect: Dialect) -> list[bool]:
    keys = [name_key(heading.text).rstrip(":").replace("&", "and") for heading in headings]
    named = [key in dialect.rules.end_matter for key in keys]
    top = min((heading.level for heading in headings[1:]), default=0)
    only_end_matter_follows = True
    for index in reversed(range(len(headings))):
        if headings[index].level == top:
            named[index] |= only_end_matter_follows and keys[index] in _SOMETIMES_END_MATTER
            only_end_matter_follows &= named[index]
    inside: int | None = None
    flags = []
    for heading, is_named in zip(headings, named, strict=True):
        if inside is None or heading.level <= inside:
            inside = heading.level if is_named else None
        flags.append(inside is not None)
    return flags
