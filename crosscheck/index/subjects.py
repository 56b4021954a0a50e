"""An index read by subject and by category, as a sweep reads it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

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


class Subject(NamedTuple):
    """What is said of a subject, still as the index stores it, so that it is cheap to hash and to send.

    `spellings` are the titles that lead to it.
    """

    title: str
    spellings: list[str]
    records: list[bytes]

    def passages(self) -> list[Passage]:
        """Its own article's first, and each article's in order. Its other spellings are replaced."""
        passages = [schema.as_passage(from_json(each)) for each in self.records]
        passages.sort(key=lambda each: (each.title != self.title, each.title, each.position))
        others = set(self.spellings) - {self.title}
        return [_renamed(each, others, self.title) for each in passages] if others else passages


class SubjectIndex:
    """The index as of one `commit`."""

    def __init__(self, searcher: Searcher, commit: bytes, *, first_letter: bool) -> None:
        self._searcher, self.commit, self._first_letter = searcher, commit, first_letter

    def key(self, title: str) -> str:
        return normalize_title(title, first_letter=self._first_letter)

    def final(self, title: str) -> tuple[str, PageRecord | None]:
        """The key that a title leads to through redirects, and the page there."""
        found: dict[str, PageRecord | None] = {}

        def target(key: str) -> str | None:
            page = found[key] = self._find(key)
            return page.target if page else None

        key = follow(self.key(title), target)
        return key, found.get(key)

    def article(self, title: str) -> PageRecord | None:
        _, page = self.final(title)
        return page if page and page.kind == "article" else None

    def revision_of(self, title: str) -> int | None:
        """That of the page under this very title, be it a redirect."""
        page = find_page(self._searcher, self.key(title))
        return page.revision if page else None

    def article_count(self) -> int:
        return self._count(term("kind", "article"))

    def articles(self) -> Iterator[tuple[PageRecord, StoredLayout | None]]:
        return map(_page, self._all(term("kind", "article")))

    def layout(self, key: str) -> StoredLayout | None:
        """None for an article that an earlier release indexed."""
        return next((_page(each)[1] for each in self._documents(term("key", key), 1)), None)

    def has_category(self, name: str) -> bool:
        return bool(
            self._count(schema.in_category(name)) or find_page(self._searcher, schema.CATEGORY_PREFIX + name)
        )

    def members(self, category: str) -> Iterator[PageRecord]:
        """Its articles, and the pages of its subcategories."""
        return (PageRecord(*from_json(each[0])) for each in self._all(schema.in_category(category)))

    def is_in(self, key: str, categories: Iterable[str]) -> bool:
        return any(self._count(term("key", key).and_must_match(schema.in_category(c))) for c in categories)

    def size_of(self, key: str) -> int:
        """About how many statements `subject` gives."""
        spoken_of = min(schema.count_speaking_of(self._searcher, key), MAX_SPOKEN_OF)
        return self._searcher.doc_freq("sentence_of", key) + spoken_of

    def passages_of(self, key: str) -> list[Passage]:
        return Subject(key, [], self._own_records(key)).passages()

    def subject(self, key: str) -> Subject:
        """Its own article, and the statements of others whose subject or links name it. It is no redirect.

        A hub is heard of only from the articles that its own links to.
        """
        page, spellings = self._find(key), self._spellings(key)
        own = self._own_records(key)
        elsewhere = schema.speaking_of(spellings).and_must_not_match(term("sentence_of", key))
        most = sum(schema.count_speaking_of(self._searcher, each) for each in spellings)
        if most > MAX_SPOKEN_OF and self._count(elsewhere) > MAX_SPOKEN_OF:
            linked = {link for each in Subject(key, [], own).passages() for link in each.statement.links}
            neighbours = Query.term_set_query(schema.SCHEMA, "sentence_of", sorted(linked))
            elsewhere = elsewhere.and_must_match(neighbours)
        others = self._records(elsewhere, min(most, MAX_SPOKEN_OF))
        return Subject(page.title if page else key, spellings, own + others)

    def _find(self, key: str) -> PageRecord | None:
        # Most linked titles have no page, and a term's frequency costs a tenth of a search.
        return find_page(self._searcher, key) if self._searcher.doc_freq("key", key) else None

    def _own_records(self, key: str) -> list[bytes]:
        return self._records(term("sentence_of", key), self._searcher.doc_freq("sentence_of", key))

    def _spellings(self, key: str) -> list[str]:
        spellings = [key]
        for each in spellings:  # it grows, since a redirect may lead to another
            most = min(schema.count_redirects_to(self._searcher, each), MAX_SPELLINGS - len(spellings))
            pages = find_pages(self._searcher, schema.redirects_to(each), most)
            spellings += [page.key for page in pages if page.key != key]
        return spellings

    def _count(self, query: Query) -> int:
        return int(self._searcher.search(query, 1, count=True).count)  # type: ignore[attr-defined]

    def _records(self, query: Query, most: int) -> list[bytes]:
        return [each[0] for each in self._documents(query, most)]

    def _all(self, query: Query) -> Iterator[list[Any]]:
        return self._documents(query, self._count(query))

    def _documents(self, query: Query, most: int) -> Iterator[list[Any]]:
        """The records of each match. Equal scores come in the order on disk, which reads fastest."""
        query = Query.const_score_query(query, 0)
        for offset in range(0, most, PAGES_AT_ONCE):
            limit = min(PAGES_AT_ONCE, most - offset)
            for _, address in self._searcher.search(query, limit, count=False, offset=offset).hits:
                yield self._searcher.doc(address)["record"]


def _page(records: list[Any]) -> tuple[PageRecord, StoredLayout | None]:
    return PageRecord(*from_json(records[0])), read_layout_record(records[1]) if records[1:] else None


def _renamed(passage: Passage, others: set[str], title: str) -> Passage:
    statement = passage.statement
    if statement.subject not in others and others.isdisjoint(statement.links):
        return passage
    links = tuple(dict.fromkeys(title if link in others else link for link in statement.links))
    subject = title if statement.subject in others else statement.subject
    return replace(passage, statement=replace(statement, links=links, subject=subject))
