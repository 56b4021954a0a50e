"""An index read by subject and by category, as a sweep reads it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pydantic_core import from_json
from tantivy import Query, Searcher

from crosscheck.index import schema
from crosscheck.index.layouts import StoredLayout, read_layout_record
from crosscheck.index.schema import PageRecord, find_page, find_pages, term
from crosscheck.statements import Passage
from crosscheck.titles import follow, normalize_title

# A subject that more statements of other articles speak of is a hub, such as "United States". Few of those
# give a fact of its own, and comparing them costs the square of their number.
MAX_SPOKEN_OF = 1_000
MAX_SPELLINGS = 1_000
PAGES_AT_ONCE = 200_000


class SubjectIndex:
    """The index as of one commit."""

    def __init__(self, searcher: Searcher, *, first_letter: bool) -> None:
        self._searcher, self._first_letter = searcher, first_letter

    def key(self, title: str) -> str:
        return normalize_title(title, first_letter=self._first_letter)

    def final(self, title: str) -> tuple[str, PageRecord | None]:
        """The key that a title leads to through redirects, and the page there."""
        found: dict[str, PageRecord | None] = {}

        def target(key: str) -> str | None:
            page = found[key] = find_page(self._searcher, key)
            return page.target if page else None

        key = follow(self.key(title), target)
        return key, found.get(key)

    def article(self, title: str) -> PageRecord | None:
        _, page = self.final(title)
        return page if page and page.kind == "article" else None

    def article_count(self) -> int:
        return self._count(term("kind", "article"))

    def articles(self) -> Iterator[tuple[PageRecord, StoredLayout | None]]:
        return map(_page, self._documents(term("kind", "article")))

    def layout(self, key: str) -> StoredLayout | None:
        """None for an article that an earlier release indexed."""
        return next((_page(each)[1] for each in self._documents(term("key", key))), None)

    def has_category(self, name: str) -> bool:
        return bool(
            self._count(schema.in_category(name)) or find_page(self._searcher, schema.CATEGORY_PREFIX + name)
        )

    def members(self, category: str) -> Iterator[PageRecord]:
        """Its articles, and the pages of its subcategories."""
        return (PageRecord(*from_json(each[0])) for each in self._documents(schema.in_category(category)))

    def is_in(self, key: str, categories: Iterable[str]) -> bool:
        return any(self._count(term("key", key).and_must_match(schema.in_category(c))) for c in categories)

    def size_of(self, key: str) -> int:
        """About how many statements `passages_about` gives."""
        spoken_of = min(schema.count_speaking_of(self._searcher, key), MAX_SPOKEN_OF)
        return self._searcher.doc_freq("sentence_of", key) + spoken_of

    def passages_of(self, key: str) -> list[Passage]:
        return sorted(self._passages(term("sentence_of", key)), key=lambda each: each.position)

    def passages_about(self, key: str) -> list[Passage]:
        """The subject's own article, then the statements of others whose subject or links name it.

        `key` is no redirect's. Redirects to it are replaced by it. A hub is heard of only from the articles
        that its own links to.
        """
        own, spellings = self.passages_of(key), self._spellings(key)
        elsewhere = schema.speaking_of(spellings).and_must_not_match(term("sentence_of", key))
        if self._count(elsewhere) > MAX_SPOKEN_OF:
            linked = {link for each in own for link in each.statement.links}
            neighbours = Query.term_set_query(schema.SCHEMA, "sentence_of", sorted(linked))
            elsewhere = elsewhere.and_must_match(neighbours)
        others = self._passages(elsewhere, MAX_SPOKEN_OF)
        passages = own + sorted(others, key=lambda each: (each.title, each.position))
        redirects = set(spellings) - {key}
        return [_renamed(each, redirects, key) for each in passages] if redirects else passages

    def _spellings(self, key: str) -> list[str]:
        spellings = [key]
        for each in spellings:  # it grows, since a redirect may lead to another
            pages = find_pages(self._searcher, schema.redirects_to(each), MAX_SPELLINGS - len(spellings))
            spellings += [page.key for page in pages if page.key != key]
        return spellings

    def _count(self, query: Query) -> int:
        return int(self._searcher.search(query, 1, count=True).count)  # type: ignore[attr-defined]

    def _passages(self, query: Query, most: int | None = None) -> list[Passage]:
        return [schema.as_passage(from_json(each[0])) for each in self._documents(query, most)]

    def _documents(self, query: Query, most: int | None = None) -> Iterator[list[Any]]:
        """The records of each match. Equal scores come in the order on disk, which reads fastest."""
        query, count = Query.const_score_query(query, 0), self._count(query)
        count = count if most is None else min(count, most)
        for offset in range(0, count, PAGES_AT_ONCE):
            limit = min(PAGES_AT_ONCE, count - offset)
            for _, address in self._searcher.search(query, limit, count=False, offset=offset).hits:
                yield self._searcher.doc(address)["record"]


def _page(records: list[Any]) -> tuple[PageRecord, StoredLayout | None]:
    return PageRecord(*from_json(records[0])), read_layout_record(records[1]) if records[1:] else None


def _renamed(passage: Passage, redirects: set[str], key: str) -> Passage:
    statement = passage.statement
    if statement.subject not in redirects and redirects.isdisjoint(statement.links):
        return passage
    links = tuple(dict.fromkeys(key if link in redirects else link for link in statement.links))
    subject = key if statement.subject in redirects else statement.subject
    return replace(passage, statement=replace(statement, links=links, subject=subject))
