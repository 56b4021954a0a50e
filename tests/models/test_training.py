"""`crosscheck-models train aggregation` and `evaluate`, at toy size on the sample wiki."""

import bz2
import json
import re
import shutil
from copy import copy
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from catboost import CatBoost
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from support import exports

import crosscheck
from crosscheck import Claim, Settings, build_checker
from crosscheck.checker import Checker
from crosscheck.errors import ModelsError
from crosscheck.index.build import index_dumps
from crosscheck.language import ENGLISH
from crosscheck.scoring.aggregation import PARTS, PROPERTIES, SHIPPED
from crosscheck.sources.local import LocalIndex
from crosscheck.sources.sample import SAMPLE_DUMP
from crosscheck.wikitext import Dialect
from crosscheck_models import cache
from crosscheck_models.cli import main
from crosscheck_models.export import trees
from crosscheck_models.subjects.features import Earlier, describe
from crosscheck_models.subjects.rows import Row
from crosscheck_models.training.calibration import conflict_scores, may_alarm, thresholds
from crosscheck_models.training.datasets import CORPUS, Data
from crosscheck_models.training.labelled import sound_twin
from crosscheck_models.training.linear import fit
from crosscheck_models.training.runner import Runner
from crosscheck_models.training.scores import CascadeFiles, PartFile
from crosscheck_models.training.sound_rows import Draw, sound_edits
from crosscheck_models.training.trees import Table
from crosscheck_models.training.wrong_values import alter

# A sentence of the page, and the article that has the same year.
SHARED = [
    ("Orvane", "The Brenna Dam was completed in 1958.", "Brenna Dam"),
    ("Corrin", "The Corrin Ironworks was founded in 1836.", "Corrin Ironworks"),
    ("Dunmere", "Tomas Lindqvar was born in Dunmere in 1861.", "Tomas Lindqvar"),
    ("Lake Ister", "Nils Arrend mapped Lake Ister in 1828.", "Nils Arrend"),
    ("Tellby", "The University of Tellby was founded in 1687.", "University of Tellby"),
    ("Mount Halvern", "Halvern National Park was created in 1962.", "Halvern National Park"),
    ("Ada R. Voss", "Voss won the Solvane Prize in 1936.", "Solvane Prize"),
    ("Petra Okland", "Okland set the national record at Ferry Park in 1994.", "Tellby Rovers"),
]


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def write_rows(path, rows):
    path.write_text("".join(json.dumps({"id": str(n), **row}) + "\n" for n, row in enumerate(rows)))


@pytest.fixture(scope="module")
def data(tmp_path_factory, checker):
    folder, edits, fever = tmp_path_factory.mktemp("data"), [], []
    for page, claim, other in SHARED:
        year = re.search(r"\d{4}", claim)[0]
        text = next(each.text for each in checker.source.article(other).statements if year in each.text)
        evidence, wrong = [{"title": other, "text": text}], claim.replace(year, str(int(year) + 7))
        elsewhere = f"Varnholt Pier was built near {other} in 1777."
        edits += [
            {"page": page, "claim": wrong, "label": "CONFLICT", "kind": "year", "evidence": evidence},
            {"page": page, "claim": claim, "label": "OK", "kind": "agrees", "evidence": evidence},
            {"page": page, "claim": elsewhere, "label": "OK", "kind": "lookalike", "evidence": []},
            {
                "page": page,
                "claim": f"Quokkas avoid {page}.",
                "label": "OK",
                "kind": "ordinary",
                "evidence": [],
            },
        ]
        fever.append({"claim": claim, "label": "SUPPORTS", "evidence": [evidence]})
    write_rows(folder / "edits.jsonl", edits)
    write_rows(folder / "fever.jsonl", fever)
    pair = {"set": "toy", "claim": SHARED[0][1], "evidence": SHARED[0][1], "label": "SUPPORTS"}
    write_rows(folder / "pairs.jsonl", [pair])
    (folder / CORPUS).write_bytes(bz2.compress(SAMPLE_DUMP.read_bytes()))
    return folder


@pytest.fixture(scope="module")
def options(data, tmp_path_factory):
    return ["--data", data, "--cache", tmp_path_factory.mktemp("cache"), "--scale", 20, "--json"]


@pytest.fixture(scope="module")
def trained(options, tmp_path_factory):
    out = tmp_path_factory.mktemp("trained") / "aggregation"
    result = run("train", "aggregation", *options, "--out", out, "--alarms", out.with_name("alarms.jsonl"))
    assert result.exit_code == 0, result.stderr
    counted = json.loads(result.stdout)
    alarms = [json.loads(line) for line in out.with_name("alarms.jsonl").read_text().splitlines()]
    assert counted["claims"] > counted["alarms"] == len(alarms) > 0
    assert all(each["alarm"] for each in alarms)
    return out


def test_trained_trees_tell_a_new_conflict_from_agreement(trained, models):
    checker = build_checker(Settings(models=models, aggregation=trained))
    wrong, right = (checker.check(f"The Kessa Bridge opened in {year}.") for year in (1913, 1931))
    assert wrong.conflict_score > max(0.5, right.conflict_score)
    assert wrong.conflict_score != build_checker(Settings(models=models)).check(wrong.claim).conflict_score


def test_checking_training_and_calibration_give_the_same_scores(checker, models, tmp_path):
    pages = [
        exports.page("Aurelia", "The steamer Aurelia carried salt from Dunmere to Iran each spring."),
        exports.page("Iran", "Iran is a country."),
        exports.page("Persia", "#REDIRECT [[Iran]]"),
    ]
    (tmp_path / "more.xml").write_bytes(exports.export(pages))
    index_dumps([SAMPLE_DUMP, tmp_path / "more.xml"], tmp_path / "index", Dialect())
    claims = [
        *(
            Claim(f"The steamer Aurelia carried salt from Dunmere to {name} each spring.")
            for name in ("Persia", "Peru")
        ),
        *(Claim(f"It opened in {year}.", page="Kessa Bridge") for year in (1913, 1931)),
    ]
    runner = Runner(tmp_path / "index", models, tmp_path / "cache", 1, lambda items, _: items)
    aggregation = copy(checker.method.aggregation)
    aggregation.meaning = None
    ours = Checker(LocalIndex(tmp_path / "index"), replace(checker.method, aggregation=aggregation))

    earlier, last = Earlier(SHIPPED, SHIPPED / PROPERTIES, ()), aggregation.cascade.subjects
    described = describe(runner.stages, (Row("untouched", claims[2], "Kessa Bridge"), earlier))
    logits = last.logits([dict(zip(described.names, row, strict=True)) for row in described.features])
    assert expit(max(*logits, described.otherwise)) == pytest.approx(
        ours.check(claims[2]).conflict_score, abs=1e-6
    )

    aggregation.cascade, record = replace(aggregation.cascade, subjects=None), aggregation.record
    checked = [ours.check(claim).conflict_score for claim in claims]
    screen, reading, swap = (
        PartFile.of(SHIPPED / f"{name}.onnx", record.parts[name].features) for name in PARTS[:3]
    )
    files = CascadeFiles(screen, record.read_gate, reading, record.swap_gate, swap)
    assert conflict_scores(runner, files, claims).tolist() == pytest.approx(checked, abs=1e-9)
    assert checked[0] < 0.1 < 0.5 < min(checked[1:3])


def test_any_change_to_the_code_gives_training_new_keys(tmp_path, monkeypatch):
    core = shutil.copytree(Path(crosscheck.__file__).parent, tmp_path / "crosscheck")
    monkeypatch.setattr(crosscheck, "__file__", str(core / "__init__.py"))
    digests = {cache.code_digest.__wrapped__()}
    changed = [next((core / folder).rglob("*.py")) for folder in ("sources", "compare", "wikitext", "index")]
    for path in changed:
        path.write_text(path.read_text() + "# changed\n")
        digests.add(cache.code_digest.__wrapped__())
    assert len(digests) == len(changed) + 1


def test_rows_that_were_trained_on_are_cross_validated(trained, options, tmp_path):
    result = run("evaluate", *options, "--aggregation", trained, "--out", tmp_path)
    assert "40 rows were cross-validated" in result.stderr
    figures = {(row["set"], row["name"]): row for row in map(json.loads, result.stdout.splitlines())}
    assert all(0 <= row["low"] <= row["value"] <= row["high"] <= 1 for row in figures.values())
    results = [json.loads(line) for line in (tmp_path / "edits.results.jsonl").read_text().splitlines()]
    assert figures["edits", "recall"]["value"] == np.mean([row["alarm"] for row in results[::4]])
    assert figures["edits", "own_page_as_evidence"]["value"] == 0
    assert {("pairs: toy", "label_accuracy"), ("edits at 0.5%", "precision_if_1_percent_conflict")} < {
        *figures
    }
    assert (tmp_path / "recall.png").read_bytes().startswith(b"\x89PNG")


def test_a_bad_row_is_named(tmp_path):
    (tmp_path / "edits.jsonl").write_text('\n{"claim": "A."}\n')
    result = run("evaluate", "--data", tmp_path)
    assert result.exit_code == 1
    assert 'edits.jsonl, line 2: "page"' in result.stderr


def test_a_set_reads_the_same_as_windows_saves_it(data, tmp_path):
    for name in ("edits.jsonl", "fever.jsonl"):
        (tmp_path / name).write_text((data / name).read_text() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert Data(tmp_path).labelled == Data(data).labelled


@pytest.fixture(params=["Logloss", "MultiClass"])
def grown(request):
    features = np.random.default_rng(0).normal(size=(300, 5)).astype(np.float32)
    labels = (features[:, 0] > 0).astype(int) + (request.param == "MultiClass") * (features[:, 3] > 1)
    quiet = {"logging_level": "Silent", "allow_writing_files": False}
    return CatBoost({"loss_function": request.param, "iterations": 20, **quiet}).fit(
        features, labels
    ), features


def test_exported_trees_answer_as_catboost_does(grown, tmp_path):
    model, features = grown
    trees.export_trees(model, tmp_path / "trees.onnx", features[:10])
    rows = [dict(zip(model.feature_names_, row, strict=True)) for row in features]
    found = trees.Trees(tmp_path / "trees.onnx", model.feature_names_).logits(rows)
    assert found.ravel() == pytest.approx(model.predict(features, "RawFormulaVal").ravel(), abs=1e-4)


def test_an_export_that_differs_is_refused(grown, tmp_path, monkeypatch):
    dump = trees._dump(grown[0])
    dump["oblivious_trees"].pop()
    monkeypatch.setattr(trees, "_dump", lambda _model: dump)
    with pytest.raises(ModelsError, match="differs from CatBoost"):
        trees.export_trees(grown[0], tmp_path / "trees.onnx", grown[1])


def test_the_exported_regression_answers_as_it_was_fitted(tmp_path):
    features = np.random.default_rng(0).normal(5, 3, size=(300, 5)).astype(np.float32)
    table = Table(["screen", "fit"], features, (features[:, 0] > 5).astype(int), np.ones(300), np.ones(300))
    (model,) = fit(table, folds=0)
    trees.export_linear(model.weights, model.bias, tmp_path / "reading.onnx")
    rows = [{"screen": row[0], "fit": row[1]} for row in features]
    found = trees.Trees(tmp_path / "reading.onnx", table.names).logits(rows, features[:, 2:]).ravel()
    assert found == pytest.approx(model.logits(features), abs=1e-4)
    assert np.mean((found > 0) == table.labels) > 0.95


def test_a_conflict_knows_the_sentence_that_it_was_made_from(data):
    edits = Data(data).edits
    assert [sound_twin(row, edits) for row in edits[:4]] == [SHARED[0][1], None, None, None]


def test_some_sentences_to_calibrate_on_are_posed_as_corrections(checker):
    titles = checker.source.titles()
    claims = [claim for title in titles for claim in sound_edits(checker, Draw(title, 1, enrich=False))]
    assert [claim.text for claim in claims] == [
        each.text for title in titles for each in checker.claims(title)
    ]
    assert 0.08 < np.mean([claim.replaces is not None for claim in claims]) < 0.2


def test_each_threshold_leaves_a_margin():
    scores = np.linspace(0, 1, 10_000)
    flagged = {rate: int((scores >= least).sum()) for rate, least in thresholds(scores).items()}
    assert flagged == {0.001: 6, 0.005: 30, 0.02: 120}


@pytest.mark.parametrize(("alarms", "claims", "allowed"), [(4, 800, True), (5, 800, False), (0, 100, False)])
def test_a_kind_must_be_measured_and_quiet(alarms, claims, allowed):
    assert may_alarm(alarms, claims) is allowed


@given(st.integers(), st.sampled_from(["in 1931", "on 4 May 1931", "by 87 people", "over 412 km"]))
def test_a_planted_value_is_the_only_change(seed, words):
    statement = ENGLISH.parse(f"it was crossed {words} at last")
    wrong = alter(statement, statement.slots[0], [], Random(seed))
    assert wrong is None or (wrong != statement.text and re.fullmatch("it was crossed .+ at last", wrong))
