"""Whom a claim and a statement are about, as far as links, redirects and titles tell."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from crosscheck.sources.base import Candidates
from crosscheck.statements import Claim, Passage


class Relation(NamedTuple):
    """How a statement of another article stands to a claim."""

    same_subject: bool
    we_link_subject: bool
    we_name_subject: bool
    they_link_subject: bool
    we_link_page: bool
    they_link_page: bool
    shared_links: int

    @property
    def is_direct(self) -> bool:
        """Is the one about something that the other speaks of?"""
        return self.same_subject or self.we_link_subject or self.we_name_subject or self.they_link_subject


@dataclass(frozen=True)
class ClaimSubjects:
    """Every title is the one that redirects lead to, where the source knows that."""

    subject: str | None
    links: frozenset[str]
    names: frozenset[str]
    is_marked_up: bool
    candidates: Candidates

    @classmethod
    def of(cls, claim: Claim, subject: str | None, candidates: Candidates) -> "ClaimSubjects":
        named = candidates.named
        return cls(
            subject and named.get(subject, subject),
            frozenset(named.get(link, link) for link in claim.links),
            frozenset(title for name, title in named.items() if not name.islower()),
            bool(claim.links or claim.field or claim.subject not in (None, claim.page)),
            candidates,
        )

    def relation(self, passage: Passage) -> Relation | None:
        """None if neither side has more than plain words, so that links say nothing either way."""
        statement, page = passage.statement, self.candidates.page
        is_marked_up = statement.links or statement.field or statement.cited or self.is_marked_up
        if statement.cited is None or not is_marked_up:  # an index of format 1 knows no subjects
            return None
        (subject,), links = self._final([statement.subject or passage.title]), self._final(statement.links)
        return Relation(
            same_subject=subject == self.subject,
            we_link_subject=subject in self.links,
            we_name_subject=subject in self.names,
            they_link_subject=self.subject in links,
            we_link_page=passage.title == self.subject or passage.title in self.links,
            they_link_page=page == subject or page in links,
            shared_links=len(links & self.links),
        )

    def _final(self, titles: Iterable[str]) -> set[str]:
        return {
            self.candidates.redirects.get(title) or self.candidates.named.get(title, title)
            for title in titles
        }
