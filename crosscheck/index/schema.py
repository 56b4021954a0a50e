"""What a local index holds: a Tantivy document for each page, and one for each sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from typing import Any, Literal

from pydantic_core import from_json, to_json  # several times as fast as json on short records
from tantivy import Document, Filter, Occur, Query, SchemaBuilder, Searcher, TextAnalyzerBuilder, Tokenizer

from crosscheck.statements import Passage, Statement
from crosscheck.titles import loose_names, subject_of

# Raise this with any change to the fields, the records or the analyzer. Format 1 has the same fields,
# but shorter records, in which an infobox's field is only its wording. It has no tables, and no look-up keys
# but those of openings. Its pages have no categories, and no second record with the layout.
FORMAT = 2
READABLE_FORMATS = (1, FORMAT)
# An article's opening says what its subject is, often in none of a claim's words.
OPENING_SENTENCES = 3
# A link to "United States" says too little to be worth scoring all that have it.
MAX_ABOUT = 50_000

ANALYZER_NAME = "folded_english"
ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.simple())
    .filter(Filter.remove_long(60))
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.stemmer("english"))
    .build()
)

_builder = SchemaBuilder()
# A page's document has the first three; a statement's has its article's key in the fourth. The last
# holds look-up keys, and is named for the first kind of them.
for _field in ("key", "loose_name", "kind", "sentence_of", "opening_of"):
    _builder.add_text_field(_field, tokenizer_name="raw", index_option="basic")
_builder.add_text_field("words", tokenizer_name=ANALYZER_NAME, index_option="freq")
_builder.add_bytes_field("record", stored=True)
SCHEMA = _builder.build()

LOOK_UP = "opening_of"
# No title holds a "|", so these keys are no article's.
_ABOUT, _REDIRECT_TO, _IN_CATEGORY = "about|", "to|", "in|"
CATEGORY_PREFIX = "Category:"  # of a category's key, whatever the wiki calls that namespace

Kind = Literal["article", "redirect", "disambiguation", "unreadable", "category"]
# The stored record, the words to search, whether it opens its article, and the titles that it is about.
SentenceFields = tuple[bytes, str, bool, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class PageRecord:
    """Every page has a record, so that an older dump cannot bring back an article that is gone.

    `key` is the normalized title, and `target` the key that a redirect points at.
    """

    key: str
    title: str
    kind: Kind
    time: int
    revision: int
    revision_url: str
    target: str | None = None


def term(field: str, value: str) -> Query:
    return Query.term_query(SCHEMA, field, value, "freq" if field == "words" else "basic")


def page_document(page: PageRecord, categories: Iterable[str] = (), layout: bytes = b"") -> Document:
    document = _document(to_json(astuple(page)))
    if layout:
        document.add_bytes("record", layout)
    for category in categories:
        document.add_text(LOOK_UP, _IN_CATEGORY + category)
    document.add_text("key", page.key)
    document.add_text("kind", page.kind)
    if page.kind in ("article", "redirect"):
        for name in sorted(loose_names(page.key)):
            document.add_text("loose_name", name)
    if page.target:
        document.add_text(LOOK_UP, _REDIRECT_TO + page.target)
    return document


def about(searcher: Searcher, titles: Iterable[str]) -> Query | None:
    """The statements whose subject or links have one of these titles, but for that article's own prose."""
    keys = [_ABOUT + title for title in titles if 0 < searcher.doc_freq(LOOK_UP, _ABOUT + title) <= MAX_ABOUT]
    return Query.const_score_query(Query.term_set_query(SCHEMA, LOOK_UP, keys), 0) if keys else None


def speaking_of(titles: Iterable[str]) -> Query:
    """What `about` matches, however many that is."""
    # A set of terms takes ten times as long to prepare.
    return Query.boolean_query([(Occur.Should, term(LOOK_UP, _ABOUT + title)) for title in titles])


def count_speaking_of(searcher: Searcher, title: str) -> int:
    """It may include statements that an update has since replaced."""
    return searcher.doc_freq(LOOK_UP, _ABOUT + title)


def in_category(name: str) -> Query:
    return term(LOOK_UP, _IN_CATEGORY + name)


def redirects_to(key: str) -> Query:
    return term(LOOK_UP, _REDIRECT_TO + key)


def count_redirects_to(searcher: Searcher, key: str) -> int:
    return searcher.doc_freq(LOOK_UP, _REDIRECT_TO + key)


def sentence_fields(passages: Iterable[Passage]) -> list[SentenceFields]:
    """For all the passages of one article, in order."""
    fields, prose = [], 0
    for passage in passages:
        each = passage.statement
        where = (passage.title, passage.revision, passage.revision_url, passage.position)
        stored = (
            each.text,
            each.section,
            each.links,
            each.kind,
            each.subject,
            each.field,
            each.cited,
            each.wording,
        )
        # Most sentences call their subject "it" or "she", so the title is searched with them.
        words = f"{subject_of(passage.title)} {each.sentence}"
        prose += (is_prose := each.kind == "prose")
        titles = {*each.links, each.subject or ""} - {"", "" if each.field else passage.title}
        fields.append(
            (
                to_json((where, passage.context, *stored)),
                words,
                is_prose and prose <= OPENING_SENTENCES,
                tuple(titles),
            )
        )
    return fields


def sentence_document(key: str, fields: SentenceFields) -> Document:
    record, words, is_opening, titles = fields
    document = _document(record)
    document.add_text("sentence_of", key)
    if is_opening:
        document.add_text(LOOK_UP, key)
    for title in titles:
        document.add_text(LOOK_UP, _ABOUT + title)
    document.add_text("words", words)
    return document


def find_pages(searcher: Searcher, query: Query, limit: int) -> list[PageRecord]:
    return [PageRecord(*record) for _, record in _records(searcher, query, limit)]


def find_page(searcher: Searcher, key: str) -> PageRecord | None:
    return next(iter(find_pages(searcher, term("key", key), 1)), None)


def find_passages(searcher: Searcher, query: Query, limit: int) -> list[tuple[float, Passage]]:
    """The best matches with their scores, best first."""
    return [(score, as_passage(record)) for score, record in _records(searcher, query, limit)]


def first_passages(searcher: Searcher, query: Query, limit: int) -> Iterator[Passage]:
    """The same, each read from the disk only when it is asked for."""
    return (as_passage(record) for _, record in _records(searcher, query, limit))


def as_passage(record: Any) -> Passage:
    (title, revision, url, position), context, text, section, links, *rest = record
    return Passage(title, revision, url, position, Statement(text, section, tuple(links), *rest), context)


def _document(record: bytes) -> Document:
    document = Document()
    document.add_bytes("record", record)
    return document


def _records(searcher: Searcher, query: Query, limit: int) -> Iterator[tuple[float, Any]]:
    hits = searcher.search(query, limit, count=False).hits if limit else []  # Tantivy panics on a limit of 0
    return ((score, from_json(searcher.doc(address)["record"][0])) for score, address in hits)
