"""Both papers' first stage: search for whole articles, and take every sentence of those found."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from crosscheck.language import ENGLISH, Language
from crosscheck.sources.base import ArticleSource, Candidates
from crosscheck.sources.own_page import case_variants
from crosscheck.statements import Article, Claim

# A long claim can hold dozens of names, and each costs a search and the reading of its articles.
MAX_QUERIES = 10


class QueryMaker(Protocol):
    def queries(self, text: str) -> list[str]:
        """What to search for, the most important first."""


def standalone(claim: Claim, page: str | None) -> str:
    """The papers' claims all name their subjects, and a sentence from an article may not."""
    return ENGLISH.with_subject(claim.sentence, page, claim.context, claim.section)


@dataclass(frozen=True)
class ArticleSearch:
    """A `Source` that keeps the first `count` articles of each query."""

    source: ArticleSource
    maker: QueryMaker
    count: int

    @property
    def language(self) -> Language:
        return self.source.language

    def candidates(self, claim: Claim) -> Candidates:
        existing = self.source.resolve([claim.page]).get(claim.page) if claim.page else None
        page = existing or claim.page
        similar = self.source.resolve(case_variants(page)) if page and not existing else None
        titles, named = self.titles(standalone(claim, page), page)
        articles = self.source.articles(titles)
        return Candidates(
            tuple(each for article in articles for each in article.passages()), page, named, similar
        )

    def titles(self, text: str, page: str | None = None) -> tuple[list[str], dict[str, str]]:
        """Every query's first hit before any second, and the article of each query that is a title."""
        queries = list(dict.fromkeys(self.maker.queries(text)))[:MAX_QUERIES]
        named = self.source.resolve(queries)
        rankings = []
        for query in queries:
            hits = dict.fromkeys([named.get(query), *self.source.search(query, self.count + 1)])
            rankings.append([title for title in hits if title and title != page])
        found = (
            ranking[place] for place in range(self.count) for ranking in rankings if place < len(ranking)
        )
        return list(dict.fromkeys(found)), named

    def prefetch(self, claims: Iterable[Claim]) -> None:
        """The papers search for one claim at a time."""

    def article(self, title: str) -> Article:
        return self.source.article(title)

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        return self.source.resolve(names)
