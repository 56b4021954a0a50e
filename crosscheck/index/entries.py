"""From a page's wikitext to what an index holds for it, and into the index."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import tantivy

from crosscheck.errors import InputError
from crosscheck.index import schema
from crosscheck.index.folder import IndexFolder
from crosscheck.index.layouts import layout_record
from crosscheck.statements import Article, Statement
from crosscheck.titles import normalize_title
from crosscheck.wiki.pages import CATEGORY, Page
from crosscheck.wikitext import Dialect, is_disambiguation, redirect_target
from crosscheck.wikitext.layout import Layout, categories_of, read_with_layout
from crosscheck.wikitext.page.hidden import MAX_PAGE_BYTES

WRITER_HEAP_BYTES = 96_000_000


class Entry(NamedTuple):
    page: schema.PageRecord
    sentences: list[schema.SentenceFields]
    categories: tuple[str, ...] = ()
    layout: bytes = b""


def read_entry(page: Page, script_url: str, dialect: Dialect, *, first_letter: bool) -> Entry:
    """The slow part of indexing, which needs no index and so can run in any process."""
    key, url = normalize_title(page.title, first_letter=first_letter), f"{script_url}?oldid={page.revision}"
    time = int(page.saved_at)
    if page.namespace == CATEGORY:
        key = schema.CATEGORY_PREFIX + normalize_title(page.title.partition(":")[2])
        parents = categories_of((page.text or "")[:MAX_PAGE_BYTES], dialect)
        return Entry(schema.PageRecord(key, page.title, "category", time, page.revision, url), [], parents)
    kind, target, statements, layout = _read(page, dialect)
    target = normalize_title(target, first_letter=first_letter) if target else None
    record = schema.PageRecord(key, page.title, kind, time, page.revision, url, target)
    if layout is None:
        return Entry(record, [])
    sentences = schema.sentence_fields(Article(page.title, page.revision, url, tuple(statements)).passages())
    spoken_of = {title for *_, titles in sentences for title in titles}
    return Entry(record, sentences, layout.categories, layout_record(layout, spoken_of))


def _read(page: Page, dialect: Dialect) -> tuple[schema.Kind, str | None, list[Statement], Layout | None]:
    if page.text is None or not page.is_wikitext:
        return "unreadable", None, [], None
    try:
        # An export's own <redirect> knows the keyword in every language.
        if target := page.redirect_target or redirect_target(page.text):
            return "redirect", target, [], None
        if is_disambiguation(page.text):
            return "disambiguation", None, [], None
        return "article", None, *read_with_layout(page.text, page.title, dialect)
    except InputError:
        return "unreadable", None, [], None


@contextmanager
def committing(index: tantivy.Index) -> Iterator[tantivy.IndexWriter]:
    """Commits at the end of the block. If that fails, whatever is not yet committed is dropped."""
    # Several threads would scatter an article's sentences, and a lead is found by their order.
    writer = index.writer(WRITER_HEAP_BYTES, num_threads=1)
    try:
        writer.garbage_collect_files()  # what a killed writer left
        yield writer
        writer.commit()
    except BaseException:
        writer.rollback()
        writer.garbage_collect_files()
        raise
    finally:
        writer.wait_merging_threads()


def write_entry(writer: tantivy.IndexWriter, entry: Entry, *, is_new: bool = False) -> None:
    key = entry.page.key
    if not is_new:
        writer.delete_documents_by_term("key", key)
        writer.delete_documents_by_term("sentence_of", key)
    writer.add_document(schema.page_document(entry.page, entry.categories, entry.layout))
    for fields in entry.sentences:
        writer.add_document(schema.sentence_document(key, fields))


def update_index(path: Path, pages: Iterable[Page], script_url: str, dialect: Dialect) -> None:
    """Replaces whatever the index holds under each title, in one commit: all of them or none.

    Even a later revision is replaced, since a move or a restore can bring an older one to a title.
    A page without text is a deleted one. It keeps a record, so that an older dump cannot bring it back.
    """
    folder = IndexFolder(path)
    first_letter = folder.first_letter()
    with folder.writing(first_letter=first_letter) as index, committing(index) as writer:
        for page in pages:
            write_entry(writer, read_entry(page, script_url, dialect, first_letter=first_letter))
