"""The reviewed pairs that the aggregation learns from."""

import csv
import json
import re
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from crosscheck.index.build import index_dumps
from crosscheck.sources.local import LocalIndex
from crosscheck.sources.sample import SAMPLE_DUMP
from crosscheck.wikitext import Dialect
from crosscheck_models.cli import main
from crosscheck_models.training.datasets import fingerprint_of
from crosscheck_models.training.labelled import CHANGES
from crosscheck_models.training.reviewed import (
    REAL,
    REVIEWS,
    Review,
    real_disagreements,
    reviewed_rows,
    reviews_by_page,
)

NO_DATA = SimpleNamespace(edits=[], found=[])


@pytest.fixture(scope="module")
def sentences(checker):
    """One of Orvane and one of Brenna Dam, which share a year."""
    articles = map(checker.source.article, ("Orvane", "Brenna Dam"))
    return [next(each.text for each in article.statements if "1958" in each.text) for article in articles]


@pytest.fixture
def reviews(sentences, tmp_path):
    pair = "Orvane", fingerprint_of(sentences[0]), "Brenna Dam", fingerprint_of(sentences[1])
    rows = [
        Review._fields,
        ("Atlantis", *pair[1:], "lookalike", "", ""),
        ("Orvane", "0" * 10, *pair[2:], "lookalike", "", ""),
        (*pair, "reworded", "1958", "the late 1950s"),
        (*pair, "year", "1958", "1985"),
        (*pair, REAL, "", ""),
    ]
    (tmp_path / "reviews.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    return tmp_path / "reviews.tsv"


def test_labels_become_rows_with_the_words_of_the_index(checker, reviews, sentences):
    (page,) = reviews_by_page(checker.source.titles(), NO_DATA, reviews)
    rows = [row for row, _ in reviewed_rows(checker, page)]
    assert [(row.kind, row.conflict, row.claim) for row in rows] == [
        ("agrees", False, sentences[0]),
        ("reworded", False, sentences[0].replace("1958", "the late 1950s")),
        ("year", True, sentences[0].replace("1958", "1985")),
    ]
    assert {quoted.text for row in rows for quoted in row.evidence} == {sentences[1]}
    assert rows[1].replaces == sentences[0]


@pytest.mark.parametrize("shared", ["page", "claim", "evidence"])
def test_nothing_is_learnt_from_a_scored_rows_page_or_sentences(checker, reviews, sentences, shared):
    row = {"page": "Elsewhere", "claim": "Other words.", "evidence": []}
    row[shared] = {"page": "Orvane", "claim": sentences[1], "evidence": [SimpleNamespace(text=sentences[0])]}[
        shared
    ]
    data = SimpleNamespace(edits=[], found=[SimpleNamespace(**row)])
    pages = reviews_by_page(checker.source.titles(), data, reviews)
    assert [review for page in pages for review in page if review.old] == []


def test_a_real_disagreement_is_scored_as_it_stands(checker, reviews, sentences):
    (row,) = real_disagreements(checker, reviews)
    assert (row.claim, row.replaces, row.conflict, row.evidence[0].text) == (
        sentences[0],
        None,
        True,
        sentences[1],
    )


def test_the_shipped_labels_are_well_formed_and_grouped():
    with REVIEWS.open(encoding="utf-8", newline="") as lines:
        reviews = [Review(**row) for row in csv.DictReader(lines, dialect="excel-tab")]
    assert reviews == sorted(set(reviews))
    assert all(re.fullmatch("[0-9a-f]{20}", each.sentence + each.evidence) for each in reviews)
    assert {each.kind for each in reviews if each.old} == {*CHANGES, "reworded"}
    assert {each.kind for each in reviews if not each.old} == {"lookalike", REAL}


def test_a_candidate_pair_becomes_a_row_once_it_is_labelled(tmp_path):
    index_dumps([SAMPLE_DUMP], tmp_path / "index", Dialect())
    printed = CliRunner().invoke(
        main, ["review-candidates", "--index", str(tmp_path / "index"), "--count", "3"]
    )
    pairs = [json.loads(line) for line in printed.stdout.splitlines()]
    assert len(pairs) == 3
    stages = SimpleNamespace(source=LocalIndex(tmp_path / "index"))
    for pair in pairs:
        review = Review(*(pair[name] for name in Review._fields[:4]), REAL, "", "")
        ((row, _),) = reviewed_rows(stages, [review])
        assert (row.claim, row.evidence[0].text) == (pair["sentence_text"], pair["evidence_text"])
        assert pair["page"] != pair["evidence_page"]
