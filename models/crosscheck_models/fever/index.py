"""An index of FEVER's pages, in which a sentence's position is its number in FEVER."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from crosscheck.errors import LocalIndexError
from crosscheck.index import schema
from crosscheck.index.entries import Entry, committing, write_entry
from crosscheck.index.folder import IndexFolder
from crosscheck.results import Result
from crosscheck.statements import Passage, Statement
from crosscheck.titles import normalize_title
from crosscheck_models.fever.pages import numbered_sentences, read_pages
from crosscheck_models.fever.spelling import page_id, page_title

# FEVER does not say which revisions it took, and no wiki has a revision 0.
REVISION = 0


def index_pages(files: Iterable[Path], path: Path) -> int:
    """All in one commit. A page that is there already is replaced. Gives the number of pages."""
    pages = 0
    with IndexFolder(path).writing(first_letter=True) as index, committing(index) as writer:
        for file in files:
            for name, lines in read_pages(file):
                write_entry(writer, _entry(page_title(name), numbered_sentences(lines)))
                pages += 1
    return pages


def _entry(title: str, sentences: dict[int, str]) -> Entry:
    key, url = normalize_title(title), f"https://en.wikipedia.org/wiki/{quote(title.replace(' ', '_'))}"
    passages = (
        Passage(title, REVISION, url, number, Statement(text), context)
        for (number, text), context in zip(sentences.items(), ["", *sentences.values()], strict=False)
    )
    return Entry(schema.PageRecord(key, title, "article", 0, REVISION, url), schema.sentence_fields(passages))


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
        return min(each.position for _, each in passages if each.statement.text == text)
