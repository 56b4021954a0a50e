"""Query enhancement and its taggers, and the search for whole articles."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosscheck import Claim, CrosscheckError, Settings
from crosscheck.methods.articles import ArticleSearch
from crosscheck.methods.extras import FlairTagger, SpacyTagger
from crosscheck.methods.papers import wikicheck_search
from crosscheck.methods.wikicheck.queries import EnhancedQueries

CLAIM = "Tomas Lindqvar visited Paris in 1901."
# Made by scripts/install-method-extras.
FLAIR_PYTHON = Path(sys.prefix) / "flair/bin/python"


@pytest.mark.parametrize(
    ("name", "queries", "added"),
    [
        ("none", "separate", []),
        ("onnx", "separate", ["Tomas Lindqvar", "Paris"]),
        ("onnx", "merged", ["Tomas Lindqvar Paris"]),
        ("spacy", "separate", ["Tomas Lindqvar", "Paris"]),
    ],
)
def test_query_enhancement(checker, tagger, name, queries, added):
    chosen = Settings(method="wikicheck", tagger=name, queries=queries)
    assert wikicheck_search(chosen, checker.source, lambda: tagger).maker.queries(CLAIM) == [CLAIM, *added]


def test_every_sentence_of_each_querys_articles_is_a_candidate(checker, tagger):
    search = ArticleSearch(checker.source, EnhancedQueries(tagger, merged=False), 1)
    found = search.candidates(Claim("Tomas Lindqvar swam in Lake Ister."))
    articles = [checker.source.article(title) for title in ("Tomas Lindqvar", "Lake Ister")]
    assert set(found.passages) == {each for article in articles for each in article.passages()}


@settings(max_examples=25)
@given(st.text(max_size=20), st.integers(1, 30))
def test_a_short_list_of_hits_is_the_start_of_a_long_one(checker, noise, limit):
    every = checker.source.search(f"Tellby river {noise}", 50)
    assert len(every) == len(set(every)) > 5
    assert checker.source.search(f"Tellby river {noise}", limit) == every[:limit]


def test_flair_with_a_tagger_trained_here(tmp_path):
    program = Path(__file__).with_name("train_tiny_flair.py")
    done = subprocess.run([FLAIR_PYTHON, program, tmp_path, CLAIM], capture_output=True, text=True)
    assert done.stdout.splitlines() == [str([CLAIM, "Tomas Lindqvar", "Paris"]), "models_unusable"], (
        done.stderr
    )


@pytest.mark.parametrize(("load", "module"), [(SpacyTagger, "spacy"), (FlairTagger, "flair")])
def test_a_missing_extra_says_how_to_get_it(monkeypatch, load, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(CrosscheckError, match=rf"pip install '\.\[{module}\]'"):
        load("any")


def test_a_missing_spacy_model_says_how_to_get_it():
    with pytest.raises(CrosscheckError, match="python -m spacy download en_core_web_none"):
        SpacyTagger("en_core_web_none")


@pytest.mark.parametrize(
    "wrong", [{"tagger": "nltk"}, {"queries": "both"}, {"articles": 0}, {"sentences": 6}]
)
def test_wrong_settings_are_refused(wrong):
    with pytest.raises(CrosscheckError, match=next(iter(wrong))):
        Settings(**wrong)
