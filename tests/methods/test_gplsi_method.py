"""Noun phrases, triplets, and the method that they make up."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from toy_world import models_command

from crosscheck import Claim, Settings, Verdict, build_checker
from crosscheck.methods.gplsi.folder import SHIPPED
from crosscheck.methods.gplsi.triplets import Phrase, Triplet, likeness, triplets
from crosscheck.methods.papers import calibrated_flags
from crosscheck.statements import Article, Statement


def parsed(gplsi, text):
    return triplets(gplsi.method.selector.model.parse([text])[0])


def test_noun_phrases_are_the_queries(gplsi):
    queries = gplsi.source.maker.queries("The Kessa Bridge crosses a wide river near it.")
    assert set(queries) == {"The Kessa Bridge", "wide river"}


def test_each_object_of_each_verb_makes_a_triplet(gplsi):
    found = parsed(gplsi, "Mary is a poet and a painter, and was born in Paris.")
    assert {tuple(part.text for part in triplet) for triplet in found} == {
        ("mary", "be", "poet"),
        ("mary", "be", "painter"),
        ("mary", "bear", "paris"),
    }


def test_negation_carries_no_penalty(gplsi):
    claim = parsed(gplsi, "The company sells cars.")
    negated, similar, other = (
        likeness(claim, parsed(gplsi, text))
        for text in ("The company does not sell cars.", "The firm sells trucks.", "The poet eats soup.")
    )
    assert negated == (1, 1)
    assert negated > similar > other


def test_the_least_similarity_decides_and_the_mean_breaks_ties():
    def at(*cosines):
        return [Triplet(*(Phrase(str(each), np.array([each, (1 - each**2) ** 0.5])) for each in cosines))]

    even, uneven, lopsided = (
        likeness(at(1, 1, 1), at(*each)) for each in [(0.5,) * 3, (0.5, 0.9, 0.9), (0.4, 1, 1)]
    )
    assert uneven > even > lopsided


def test_the_rankers_place_and_the_triplets_are_added_among_the_best_three_n(gplsi):
    texts = [
        "Storks nest on roofs.",
        "Mary was born in Paris.",
        "Rain fell on Tuesday.",
        "Mary was born in Lyon.",
        "Engines burn coal.",
        "Taxes rose sharply.",
        "Mary was born in Rome.",
    ]
    ranked = list(Article("Notes", 1, "", tuple(map(Statement, texts))).passages())

    def chosen(**settings):
        selector = replace(gplsi.method.selector, count=2, **settings)
        return [
            texts.index(each.statement.text) for each in selector.select("Mary was born in Rome.", ranked)
        ]

    # The claim itself is seventh, and so not among the six.
    assert chosen()[0] == 1
    assert 6 not in chosen()
    assert set(chosen(widening=1)) == {0, 1}


@pytest.mark.parametrize(("year", "verdict"), [(1931, Verdict.SUPPORTS), (1913, Verdict.REFUTES)])
def test_a_verdict_comes_with_its_sentence(gplsi, year, verdict):
    result = gplsi.check(Claim(f"It opened in {year}.", page="Kessa Bridge"))
    assert result.verdict is result.evidence[0].label is verdict
    assert "1931" in result.evidence[0].text
    assert "Kessa Bridge" not in {each.title for each in result.evidence}


def test_the_shipped_thresholds_are_for_the_default_settings():
    calibration = json.loads((SHIPPED / "method.json").read_text())["calibration"]
    assert calibration["flags"] == calibrated_flags(Settings(method="gplsi"))
    assert "0.005" in calibration["thresholds"]


def test_a_users_own_calibration_comes_first(toy, models, gplsi, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("crosscheck.methods.papers.SpacyModel", lambda *_, **__: gplsi.method.selector.model)
    for module in ("crosscheck.assembly", "crosscheck_models.gplsi.folder"):
        monkeypatch.setattr(
            f"{module}.load_ranker_and_reader", lambda _: (gplsi.method.networks.ranker, gplsi.reader)
        )
    shutil.copy(models / "manifest.json", tmp_path)
    flags = ("--index", toy.index, "--models", tmp_path, "--cache", tmp_path / "cache", "--sentences", 1)
    assert "too few sentences at 2%" in models_command("train", "gplsi", *flags, "--sound", 2).stderr
    checker = build_checker(Settings(method="gplsi", models=tmp_path, index=toy.index, sentences=1))
    assert checker.method.calibration.sentences == 2
    (warning,) = caplog.messages
    assert "using Crosscheck's own ranker and reader" in warning
