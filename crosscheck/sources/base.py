"""The interface that every evidence source offers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from crosscheck.claims import Claim, Sentence


@dataclass(frozen=True, slots=True)
class Passage:
    """One sentence of one revision of an article.

    `position` counts the article's sentences from 0, less any paragraphs that the source did not read.
    """

    title: str
    revision: int
    revision_url: str
    position: int
    sentence: Sentence
    context: str


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    revision: int
    revision_url: str
    sentences: tuple[Sentence, ...]

    def passages(self) -> Iterator[Passage]:
        before = Sentence("")
        for position, sentence in enumerate(self.sentences):
            runs_on = (before.section, before.kind) == (sentence.section, "prose")
            context = before.text if runs_on else ""
            yield Passage(self.title, self.revision, self.revision_url, position, sentence, context)
            before = sentence


@dataclass(frozen=True, slots=True)
class Candidates:
    """Sentences that may bear on a claim, in no order and with no search engine's score.

    `page` is the title that the claim's own page really has, after redirects. `named` maps each
    name or link of the claim that is a title or a redirect to the article it leads to.
    """

    passages: tuple[Passage, ...]
    page: str | None
    named: Mapping[str, str]


class Source(Protocol):
    """Safe to share between threads. An outage raises; it never looks like an empty answer."""

    def candidates(self, claim: Claim) -> Candidates:
        """Sentences from articles other than the claim's own, which need not exist."""

    def article(self, title: str) -> Article:
        """The latest revision of an article, through redirects. Raises `UnknownTitleError`."""

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        """The title of the article that each name leads to. Names that lead to none are left out."""
