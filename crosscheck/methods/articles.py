"""Both papers' first stage: search for whole articles, and take every sentence of those found."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from crosscheck.claims import Claim
from crosscheck.language.subject import with_subject
from crosscheck.sources.base import Article, Candidates
from crosscheck.sources.library import Library

# A long claim can hold dozens of names, and each costs a search and the reading of its articles.
MAX_QUERIES = 10


class QueryMaker(Protocol):
    def queries(self, text: str) -> list[str]:
        """What to search for, the most important first."""


def standalone(claim: Claim, page: str | None) -> str:
    """The papers' claims all name their subjects, and a sentence from an article may not."""
    return with_subject(claim.text, page, claim.context, claim.section)


@dataclass(frozen=True)
class ArticleSearch:
    """A `Source` that keeps the first `count` articles of each query."""

    library: Library
    maker: QueryMaker
    count: int

    def candidates(self, claim: Claim) -> Candidates:
        page = self.library.resolve([claim.page]).get(claim.page, claim.page) if claim.page else None
        titles, named = self.titles(standalone(claim, page), page)
        articles = self.library.articles(titles)
        return Candidates(tuple(each for article in articles for each in article.passages()), page, named)

    def titles(self, text: str, page: str | None = None) -> tuple[list[str], dict[str, str]]:
        """Every query's first hit before any second, and the article of each query that is a title."""
        queries = list(dict.fromkeys(self.maker.queries(text)))[:MAX_QUERIES]
        named = self.library.resolve(queries)
        rankings = []
        for query in queries:
            hits = dict.fromkeys([named.get(query), *self.library.search(query, self.count + 1)])
            rankings.append([title for title in hits if title and title != page])
        found = (
            ranking[place] for place in range(self.count) for ranking in rankings if place < len(ranking)
        )
        return list(dict.fromkeys(found)), named

    def article(self, title: str) -> Article:
        return self.library.article(title)

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        return self.library.resolve(names)
