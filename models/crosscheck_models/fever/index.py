"""An index of FEVER's pages, in which a sentence's position is its number in FEVER."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from tantivy import IndexWriter

from crosscheck.claims import Sentence
from crosscheck.errors import LocalIndexError
from crosscheck.results import Result
from crosscheck.sources import schema
from crosscheck.sources.base import Passage
from crosscheck.sources.folder import IndexFolder
from crosscheck.sources.indexing import OPENING_SENTENCES, WRITER_HEAP_BYTES
from crosscheck.titles import normalize_title
from crosscheck_models.fever.pages import numbered_sentences, read_pages
from crosscheck_models.fever.spelling import page_id, page_title

# FEVER does not say which revisions it took, and no wiki has a revision 0.
REVISION = 0


def index_pages(files: Iterable[Path], path: Path) -> int:
    """All in one commit. A page that is there already is replaced. Gives the number of pages."""
    pages = 0
    with IndexFolder(path).writing(first_letter=True) as index:
        writer = index.writer(WRITER_HEAP_BYTES, num_threads=1)
        try:
            for file in files:
                for name, lines in read_pages(file):
                    _put(writer, page_title(name), numbered_sentences(lines))
                    pages += 1
            writer.commit()
        finally:
            writer.wait_merging_threads()
    return pages


def _put(writer: IndexWriter, title: str, sentences: dict[int, str]) -> None:
    key, url = normalize_title(title), f"https://en.wikipedia.org/wiki/{quote(title.replace(' ', '_'))}"
    for field in ("key", "sentence_of"):
        writer.delete_documents_by_term(field, key)
    writer.add_document(schema.page_document(schema.Page(key, title, "article", 0, REVISION, url)))
    context = ""
    for count, (number, text) in enumerate(sentences.items()):
        passage = Passage(title, REVISION, url, number, Sentence(text), context)
        writer.add_document(schema.sentence_document(key, passage, is_opening=count < OPENING_SENTENCES))
        context = text


class Predictions:
    """Results as the official scorer takes them, which names a sentence by its page's id and its number."""

    def __init__(self, index: Path) -> None:
        self._index, self._searcher = index, IndexFolder(index).open().searcher()

    def of(self, result: Result) -> dict[str, object]:
        if any(each.revision != REVISION for each in result.evidence):
            raise LocalIndexError(
                f"{self._index} is not of FEVER's pages. Make one with `crosscheck-models fever index`."
            )
        evidence = [[page_id(each.title), self._number(each.title, each.text)] for each in result.evidence]
        return {"predicted_label": result.verdict, "predicted_evidence": evidence}

    def _number(self, title: str, text: str) -> int:
        key = normalize_title(title)
        count = self._searcher.doc_freq("sentence_of", key)
        passages = schema.find_passages(self._searcher, schema.term("sentence_of", key), count)
        return min(each.position for _, each in passages if each.sentence.text == text)
