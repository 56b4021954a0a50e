"""Ranking whole articles, as the papers' methods need them."""

from collections.abc import Iterable

from tantivy import Occur, Query, Searcher

from crosscheck.index.schema import ANALYZER, find_passages, term
from crosscheck.language import Language
from crosscheck.sources.queries import search_words
from crosscheck.titles import normalize_title, subject_of

SENTENCES_A_ROUND = 40
# What it adds to an article's best sentence that the query has all of its title, as a wiki's search does.
TITLE_BONUS = 0.5


def search_index(
    searcher: Searcher, query: str, limit: int, language: Language, *, first_letter: bool
) -> list[str]:
    """The index holds sentences, and one article may have all the best. So each round bars those found."""
    terms = _terms(query, language)
    wanted = Query.boolean_query([(Occur.Should, term("words", each)) for each in sorted(terms)])
    found: list[str] = []
    while len(found) < limit:
        barred = [term("sentence_of", normalize_title(each, first_letter=first_letter)) for each in found]
        rest = Query.boolean_query([(Occur.Must, wanted), *((Occur.MustNot, each) for each in barred)])
        best: dict[str, float] = {}
        for score, passage in find_passages(searcher, rest, SENTENCES_A_ROUND):
            if passage.title not in best and passage.title not in found:
                best[passage.title] = score * (
                    1 + TITLE_BONUS * _title_share(passage.title, terms, language) ** 2
                )
        if not best:
            break
        found += sorted(best, key=lambda title: -best[title])
    return found[:limit]


def by_title(titles: Iterable[str], query: str, language: Language) -> list[str]:
    """For a search that does not rank: first those whose words are all in the query."""
    terms = _terms(query, language)
    return sorted(titles, key=lambda title: -_title_share(title, terms, language))


def _terms(text: str, language: Language) -> set[str]:
    return set(ANALYZER.analyze(" ".join(search_words(text, language))))


def _title_share(title: str, terms: set[str], language: Language) -> float:
    own = _terms(subject_of(title), language)
    return len(own & terms) / max(len(own), 1)
