"""From a page's wikitext to what an index holds for it, and into the index."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import tantivy

from crosscheck.errors import InputError
from crosscheck.index import schema
from crosscheck.index.folder import IndexFolder
from crosscheck.statements import Article, Statement
from crosscheck.titles import normalize_title
from crosscheck.wikitext import Dialect, is_disambiguation, read_sentences, redirect_target

WRITER_HEAP_BYTES = 96_000_000


@dataclass(frozen=True, slots=True)
class Current:
    """What a wiki has under a title as of `time`, in seconds since 1970. No `wikitext` means no page.

    A move is two of these, one for each title. `redirect` is a target that the wiki itself gave.
    """

    title: str
    time: float
    revision: int = 0
    revision_url: str = ""
    wikitext: str | None = None
    redirect: str | None = None


class Entry(NamedTuple):
    page: schema.PageRecord
    sentences: list[schema.SentenceFields]


def read_entry(page: Current, dialect: Dialect, *, first_letter: bool) -> Entry:
    """The slow part of indexing, which needs no index and so can run in any process."""
    kind, target, sentences = _read(page, dialect)
    key = normalize_title(page.title, first_letter=first_letter)
    target = normalize_title(target, first_letter=first_letter) if target else None
    article = Article(page.title, page.revision, page.revision_url, tuple(sentences))
    return Entry(
        schema.PageRecord(key, page.title, kind, int(page.time), page.revision, page.revision_url, target),
        schema.sentence_fields(article.passages()),
    )


def _read(page: Current, dialect: Dialect) -> tuple[schema.Kind, str | None, list[Statement]]:
    if page.wikitext is None:
        return "unreadable", None, []
    try:
        # An export's own <redirect> knows the keyword in every language.
        if target := page.redirect or redirect_target(page.wikitext):
            return "redirect", target, []
        if is_disambiguation(page.wikitext):
            return "disambiguation", None, []
        return "article", None, read_sentences(page.wikitext, page.title, dialect)
    except InputError:
        return "unreadable", None, []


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
    writer.add_document(schema.page_document(entry.page))
    for fields in entry.sentences:
        writer.add_document(schema.sentence_document(key, fields))


def update_index(path: Path, pages: Iterable[Current], dialect: Dialect) -> None:
    """Replaces whatever the index holds under each title, in one commit: all of them or none.

    Even a later revision is replaced, since a move or a restore can bring an older one to a title.
    A deleted page keeps a record, so that an older dump cannot bring it back.
    """
    folder = IndexFolder(path)
    first_letter = folder.first_letter()
    with folder.writing(first_letter=first_letter) as index, committing(index) as writer:
        for page in pages:
            write_entry(writer, read_entry(page, dialect, first_letter=first_letter))
