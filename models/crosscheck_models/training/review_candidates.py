"""Pairs of close sentences from two articles, for a reviewer to label as rows of reviews.tsv."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from crosscheck.sources.local import LocalIndex
from crosscheck.sources.shortlist import prerank
from crosscheck.wikitext import page_claims
from crosscheck_models.training.datasets import fingerprint_of

# Below this share of its words two sentences seldom state one fact. A copy of a sentence teaches nothing.
MIN_COVERAGE = 0.5
SENTENCES_A_PAGE = 10


class Candidate(NamedTuple):
    """The first four are the columns of reviews.tsv that a reviewer does not fill in."""

    page: str
    sentence: str
    evidence_page: str
    evidence: str
    sentence_text: str
    evidence_text: str


def candidates(index: LocalIndex, seed: int) -> Iterator[Candidate]:
    chance, titles = Random(seed), index.titles()
    for title in chance.sample(titles, len(titles)):
        claims = [
            each for each in page_claims(index.article(title).statements, title) if each.kind == "prose"
        ]
        for claim in chance.sample(claims, min(len(claims), SENTENCES_A_PAGE)):
            for match in prerank(claim, index.candidates(claim), index.language).closest[:1]:
                other = match.passage.statement.text
                if match.coverage >= MIN_COVERAGE and other != claim.text:
                    fingerprints = fingerprint_of(claim.text), fingerprint_of(other)
                    yield Candidate(
                        title, fingerprints[0], match.passage.title, fingerprints[1], claim.text, other
                    )
