"""The articles that a sweep is asked about."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from crosscheck.errors import UnknownTitleError
from crosscheck.index.schema import CATEGORY_PREFIX
from crosscheck.index.subjects import SubjectIndex
from crosscheck.text import tidy
from crosscheck.titles import normalize_title, title_in

_MARKS = re.compile(r"^(?:[*#]++ ?(?=\[\[)|[*#•-]++ )")


@dataclass(frozen=True)
class Scope:
    """`keys` are those of its articles, or None for all. `unknown` are titles that were asked for in vain."""

    keys: frozenset[str] | None = None
    category: str | None = None
    unknown: tuple[str, ...] = ()

    def covers(self, key: str) -> bool:
        return self.keys is None or key in self.keys


def category_scope(index: SubjectIndex, name: str, depth: int) -> Scope:
    """With subcategories `depth` levels down."""
    name = normalize_title(title_in(name))
    if name.lower().startswith(CATEGORY_PREFIX.lower()):
        name = normalize_title(name[len(CATEGORY_PREFIX) :])
    if not index.has_category(name):
        raise UnknownTitleError(
            f'The index has no category "{name}". Check its spelling. A category that a template adds is '
            "not known, nor is any in an index of an earlier release."
        )
    keys = frozenset(_members(index, name, depth))
    if not keys:
        raise UnknownTitleError(f'The index has no article in the category "{name}". Try a greater --depth.')
    return Scope(keys, name)


def _members(index: SubjectIndex, name: str, depth: int) -> Iterator[str]:
    level, seen = {name}, {name}
    while level and depth >= 0:
        below = set()
        for page in (page for each in level for page in index.members(each)):
            if page.kind == "category":
                below.add(page.key.removeprefix(CATEGORY_PREFIX))
            else:
                yield page.key
        level, depth = below - seen, depth - 1  # categories may hold one another
        seen |= below


def titles_in(text: str) -> list[str]:
    """One a line, as typed, as a wiki's list of links, or as a spreadsheet saves one column."""
    lines = (_MARKS.sub("", tidy(line.partition("\t")[0] or line)) for line in text.split("\n"))
    return [line for line in lines if line.strip(",;")]


def titles_scope(index: SubjectIndex, titles: Iterable[str]) -> Scope:
    """A title may be a redirect's, an address or a wikilink."""
    pages = {title: index.article(title_in(title)) or index.article(_unquoted(title)) for title in titles}
    keys = frozenset(page.key for page in pages.values() if page)
    if not keys:
        example = f', such as "{next(iter(pages))[:100]}"' if pages else ""
        raise UnknownTitleError(f"The index has no article with any of the titles{example}. Give one a line.")
    return Scope(keys, unknown=tuple(title for title, page in pages.items() if not page))


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes a title that has a comma, though some titles have quotation marks of their own."""
    cell = cell.rstrip(",;")
    return cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell
