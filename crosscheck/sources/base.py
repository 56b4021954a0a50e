"""The interface that every evidence source offers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from crosscheck.language import Language
from crosscheck.statements import Article, Claim, Passage


@dataclass(frozen=True, slots=True)
class Candidates:
    """Sentences that may bear on a claim, in no order and with no search engine's score.

    `page` is the title that the claim's own page really has, after redirects. `named` maps each
    name or link of the claim that is a title or a redirect to the article it leads to. If the page
    is no article, `similar_titles` maps spellings that might be meant to their articles.
    `redirects` maps other titles of the claim's subjects to the real ones.
    """

    passages: tuple[Passage, ...]
    page: str | None
    named: Mapping[str, str]
    similar_titles: Mapping[str, str] | None = None
    redirects: Mapping[str, str] = field(default_factory=dict)


class Source(Protocol):
    """Safe to share between threads. An outage raises; it never looks like an empty answer."""

    @property
    def language(self) -> Language: ...

    def candidates(self, claim: Claim) -> Candidates:
        """Sentences from articles other than the claim's own, which need not exist."""

    def prefetch(self, claims: Iterable[Claim]) -> None:
        """These claims' candidates are about to be asked for. A live wiki saves requests by knowing."""

    def article(self, title: str) -> Article:
        """The latest revision of an article, through redirects. Raises `UnknownTitleError`."""

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        """The title of the article that each name leads to. Names that lead to none are left out."""


class ArticleSource(Source, Protocol):
    def search(self, query: str, limit: int) -> list[str]:
        """The titles of the articles that match plain words best."""

    def articles(self, titles: Iterable[str]) -> list[Article]:
        """The latest revisions, in the order asked. One that has gone since the search is left out."""
