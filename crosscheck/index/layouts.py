"""An article's layout as the index holds it: a second record of the page's document, for sweeps."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import from_json, to_json

from crosscheck.wikitext.layout import Group, Layout


class StoredLayout(NamedTuple):
    """`spoken_of` are the titles that the article's statements link to or are about."""

    layout: Layout
    spoken_of: list[str]


def layout_record(layout: Layout, spoken_of: Iterable[str]) -> bytes:
    # Neighbouring statements share a citation, so each text is kept once, with their positions.
    citations: dict[str, list[int]] = {}
    for position, text in layout.citations.items():
        citations.setdefault(text, []).append(position)
    return to_json((layout.groups, citations, layout.categories, sorted(spoken_of)))


def read_layout_record(record: bytes) -> StoredLayout:
    groups, citations, categories, spoken_of = from_json(record)
    layout = Layout(
        [Group(first, section, tuple(map(tuple, names))) for first, section, names in groups],
        {position: text for text, positions in citations.items() for position in positions},
        tuple(categories),
    )
    return StoredLayout(layout, spoken_of)
