"""A statement as one block gives it, before holes are ruled out and its place on the page is added."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from crosscheck.wikitext.fields import Field
from crosscheck.wikitext.marks import FIRST_LINK_NUMBER, HOLE, LINK, LINK_END
from crosscheck.wikitext.templates.render import Target

_LINK_MARK = re.compile(f"{LINK}(.)|{LINK_END}")


class Link(NamedTuple):
    start: int
    end: int
    target: Target


@dataclass(frozen=True, slots=True)
class Origin:
    """Where in its block a statement comes from. Statements that differ only in this are equal.

    `citation` is its citation's mark. A cell has its `row`, and the cells that name that, with their headers.
    """

    citation: str = field(default="", compare=False)
    row: int = field(default=0, compare=False)
    row_names: tuple[tuple[str, str], ...] = field(default=(), compare=False)


class Rendered(NamedTuple):
    """A field's `subject` is empty where it is the page's own. `row_name` is a cell's subject as shown.

    `places` are a sentence's first links.
    """

    text: str
    links: tuple[str, ...]
    kind: str
    cited: bool
    subject: str = ""
    field: Field | None = None
    caption: str = ""
    row_name: str = ""
    places: tuple[Link, ...] = ()
    origin: Origin = Origin()

    @property
    def has_hole(self) -> bool:
        return HOLE in self.text


def locate_links(text: str, targets: Sequence[Target]) -> tuple[str, list[Link]]:
    """Cleaned text without its marks of links, and where each link stands in it."""
    if LINK not in text and LINK_END not in text:
        return text, []
    first, *rest = _LINK_MARK.split(text)
    pieces, length, links = [first], len(first), []
    at_space = not first or first.endswith(" ")
    for number, piece in zip(rest[::2], rest[1::2], strict=True):
        piece = piece.lstrip() if at_space else piece
        at_space = piece.endswith(" ") if piece else at_space
        if number and piece and 0 <= (index := ord(number) - FIRST_LINK_NUMBER) < len(targets):
            links.append(Link(length, length + len(piece.rstrip()), targets[index]))
        pieces.append(piece)
        length += len(piece)
    return "".join(pieces).rstrip(), links


def titles(links: Sequence[Link]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(link.target.title for link in links)) if links else ()
