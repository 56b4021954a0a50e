"""Training rows from pairs of corpus sentences that a language model reviewed.

For each pair it said whether the two state one fact, and if so planted errors and harmless rewordings in the
first. The file holds only those labels. The sentences come from the index, and one that it lacks is left out.
"""

import csv
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from random import Random
from typing import NamedTuple

from crosscheck.statements import Claim
from crosscheck.wikitext import page_claims
from crosscheck_models.training.cases import Case, labelled_case
from crosscheck_models.training.datasets import Data, EditRow, Quotation, fingerprint_of
from crosscheck_models.training.labelled import CHANGES
from crosscheck_models.training.runner import Stages

REVIEWS = Path(__file__).parent / "data" / "reviews.tsv"
# The shares of errors that overwrite the right words, and of agreeing sentences that overwrite an error.
# Errors that overwrite nothing are the harder ones, so there are more of them.
OVERWRITING = 0.3
CORRECTING = 0.3
# The kind of a pair that disagrees as it stands. These are only ever scored.
REAL = "disagrees"


class Review(NamedTuple):
    """`sentence` and `evidence` are fingerprints. `kind` is as in edits.jsonl, and turns `old` into `new`."""

    page: str
    sentence: str
    evidence_page: str
    evidence: str
    kind: str
    old: str
    new: str


def reviews_by_page(titles: Collection[str], data: Data, path: Path = REVIEWS) -> list[tuple[Review, ...]]:
    """Those within `titles` that share no page or sentence with a row that will be scored."""
    scored = [*data.edits, *data.found]
    texts = [row.claim for row in scored] + [quoted.text for row in scored for quoted in row.evidence]
    pages, sentences = {row.page for row in scored}, set(map(fingerprint_of, texts))
    usable = [
        review
        for review in _reviews(titles, path)
        if review.kind != REAL and review.page not in pages
        if sentences.isdisjoint((review.sentence, review.evidence))
    ]
    return [tuple(own) for _, own in groupby(usable, attrgetter("page"))]


def real_disagreements(stages: Stages, path: Path = REVIEWS) -> list[EditRow]:
    reviews = [each for each in _reviews(set(stages.source.titles()), path) if each.kind == REAL]
    return [row for each in reviews for row, _ in reviewed_rows(stages, [each])]


def _reviews(titles: Collection[str], path: Path) -> list[Review]:
    with path.open(encoding="utf-8", newline="") as lines:
        reviews = (Review(**row) for row in csv.DictReader(lines, dialect="excel-tab"))
        return [each for each in reviews if each.page in titles and each.evidence_page in titles]


def reviewed_cases(stages: Stages, reviews: Sequence[Review]) -> list[Case]:
    return [labelled_case(stages, asked) for asked in reviewed_rows(stages, reviews)]


def reviewed_rows(stages: Stages, reviews: Sequence[Review]) -> Iterator[tuple[EditRow, str]]:
    """One page's rows, each with the sentence that it was made from."""
    page = reviews[0].page
    claims = {
        fingerprint_of(each.text): each for each in page_claims(stages.source.article(page).statements, page)
    }
    for sentence, own in groupby(reviews, attrgetter("sentence")):
        if sentence in claims:
            yield from _rows(stages, claims[sentence], list(own))


def _rows(stages: Stages, claim: Claim, reviews: Sequence[Review]) -> Iterator[tuple[EditRow, str]]:
    chance, (first, *_) = Random(claim.text), reviews
    changed = [(each.kind, claim.text.replace(each.old, each.new)) for each in reviews if each.old]
    evidence = [
        Quotation(title=first.evidence_page, text=each.text)
        for each in (
            stages.source.article(first.evidence_page).statements if first.kind != "lookalike" else ()
        )
        if fingerprint_of(each.text) == first.evidence
    ]

    def row(kind: str, text: str, replaces: str | None) -> tuple[EditRow, str]:
        fields = {"claim": text, "page": claim.page, "context": claim.context, "replaces": replaces}
        label = "CONFLICT" if kind in (*CHANGES, REAL) else "OK"
        labels = {"id": first.sentence, "kind": kind, "label": label, "evidence": evidence}
        return EditRow.model_validate(fields | labels), claim.text

    errors = [text for kind, text in changed if kind in CHANGES]
    corrected = chance.choice(errors) if errors and chance.random() < CORRECTING else None
    yield row("agrees" if changed else first.kind, claim.text, corrected)
    for kind, text in changed:
        yield row(kind, text, claim.text if kind not in CHANGES or chance.random() < OVERWRITING else None)
