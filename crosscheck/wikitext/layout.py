"""What a reviewer needs of a page beside its statements: where each stands, its citation, the categories."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from crosscheck.sides import Context, Part
from crosscheck.statements import FIELD_KINDS, MAX_TITLE_LENGTH, Statement
from crosscheck.titles import normalize_title
from crosscheck.wikitext.citations import Citations
from crosscheck.wikitext.cleanup import decode_entities
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.page.hidden import hide, normalize
from crosscheck.wikitext.reader import Outline
from crosscheck.wikitext.rules import name_key

MAX_PARTS = 12
_CATEGORY = 14
# A sort key, which may hold a template, follows the pipe.
_PREFIXED_LINK = re.compile(r"\[\[([^\[\]{}|:\n]{1,40}+):([^\[\]{}|<>\n]++)(?:\||\]\])")


class Group(NamedTuple):
    """A paragraph, an infobox or a table's row: the statements from position `first` to the next group.

    `section_number` counts the headings before it, as the wiki's editor does. `row_names` are the cells
    that name a row, each after its header.
    """

    first: int
    section_number: int
    row_names: tuple[tuple[str, str], ...]


class Layout(NamedTuple):
    """`citations` has the text of each cited statement's citation, by its position."""

    groups: list[Group]
    citations: dict[int, str]
    categories: tuple[str, ...]

    def group_of(self, position: int) -> Group:
        return self.groups[self.groups_up_to(position) - 1]

    def groups_up_to(self, position: int) -> int:
        return bisect_right(self.groups, position, key=lambda group: group.first)


def read_with_layout(wikitext: str, title: str, dialect: Dialect) -> tuple[list[Statement], Layout]:
    """The statements are those of `read_sentences`."""
    text = normalize(wikitext)
    citations = Citations(text, dialect)
    page = Outline(text, title, dialect, citations)
    statements: list[Statement] = []
    groups: list[Group] = []
    marks: dict[int, str] = {}
    last: Hashable = None
    for block in (each for each in page.blocks if not each.is_end_matter):
        for found, statement in zip(page.read(block), page.placed(block), strict=True):
            if found.has_hole:
                continue
            within = (found.kind, found.subject, found.origin.row) if found.kind in FIELD_KINDS else ()
            if last != (last := (block.number, within)):
                groups.append(Group(len(statements), block.part, found.origin.row_names))
            if found.cited:
                marks[len(statements)] = found.origin.citation
            statements.append(statement)
    worded = {mark: citations.text(mark) for mark in set(marks.values())}
    cited = {position: worded[mark] for position, mark in marks.items() if worded[mark]}
    return statements, Layout(groups, cited, categories_of(text, dialect))


def context_of(statements: Sequence[Statement], layout: Layout, position: int) -> Context:
    """The paragraph, infobox or row of one of a page's statements, cut to the parts nearest to it."""
    count = layout.groups_up_to(position)
    group, *following = layout.groups[count - 1 : count + 1]
    end = following[0].first if following else len(statements)
    start = max(group.first, min(position - MAX_PARTS // 2, end - MAX_PARTS))
    parts = [part_of(each) for each in statements[start : min(end, start + MAX_PARTS)]]
    labels = {each.field for each in statements[group.first : end]}
    names = [Part(label, text) for label, text in group.row_names if label not in labels]
    return Context((*names, *parts), len(names) + position - start, statements[position].caption)


def part_of(statement: Statement) -> Part:
    if not statement.field:
        return Part("", statement.text)
    value = statement.value
    # A cell's qualifier is another cell of its row, but a field's is nowhere else.
    label = statement.field if statement.kind == "table" else statement.text.removesuffix(value)
    return Part(label.removesuffix(": "), value)


def categories_of(wikitext: str, dialect: Dialect) -> tuple[str, ...]:
    """Those that the page names itself, without the namespace. A template's cannot be seen."""
    links = _PREFIXED_LINK.findall(hide(wikitext, dialect.vocabulary))
    names = (name for prefix, name in links if dialect.namespaces.get(name_key(prefix)) == _CATEGORY)
    titles = (normalize_title(decode_entities(name)) for name in names)
    return tuple(dict.fromkeys(title for title in titles if 0 < len(title) <= MAX_TITLE_LENGTH))
