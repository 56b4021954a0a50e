"""`crosscheck-models train wikicheck` at toy size, and the method that it installs."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from support.service import Service
from toy_world import TOWERS, UNSEEN, claims, models_command, sentences

from crosscheck import Claim, CrosscheckError, Settings, Verdict, build_checker
from crosscheck.errors import WikiUnavailableError
from crosscheck.methods.wikicheck.siamese import OnnxNetwork, SiameseReader
from crosscheck.statements import Article
from crosscheck_models.folder import replacing

TOWER = UNSEEN[0]
RIGHT, WRONG = (
    next(row["claim"] for row in claims(TOWER) if row["label"] == label) for label in list(Verdict)[:2]
)


@pytest.fixture
def copied(toy, tmp_path):
    return shutil.copytree(toy.models, tmp_path / "models")


def test_the_chain_learns(toy, wikicheck):
    assert toy.figures["last_loss"] < toy.figures["first_loss"] / 2
    assert toy.figures["exported_held_out_accuracy"] > 0.8  # chance is a third
    assert json.loads((toy.models / "wikicheck/method.json").read_text())["recipe"] == "int8"
    results = [(tower, row, wikicheck.check(row["claim"])) for tower in UNSEEN for row in claims(tower)]
    assert sum(result.verdict == row["label"] for _, row, result in results) > 0.8 * len(results)
    shown = [
        result.evidence[0].text == sentences(tower)[1] for tower, row, result in results if row["evidence"]
    ]
    assert sum(shown) > 0.8 * len(shown)


def test_a_second_run_trains_nothing_again_and_installs_the_same(toy, tmp_path):
    result = models_command(*toy.command, "--models", tmp_path)
    assert "Training on" not in result.stderr
    assert "Sampling" not in result.stderr
    assert (tmp_path / "wikicheck/method.json").read_text() == (
        toy.models / "wikicheck/method.json"
    ).read_text()


def test_an_alarm_needs_a_measured_rate_and_kind(wikicheck):
    # 50 sentences say nothing of one in 200.
    assert wikicheck.alarm_threshold(0.02) < 1 < wikicheck.alarm_threshold(0.005)
    eager = replace(wikicheck, false_alarm_rate=0.02)
    assert [eager.check(claim).alarm for claim in (WRONG, RIGHT, Claim(WRONG, kind="list"))] == [
        True,
        False,
        False,
    ]


def test_other_settings_than_the_calibrated_raise_no_alarm_and_say_so(toy, caplog):
    settings = Settings(method="wikicheck", tagger="none", models=toy.models, index=toy.index, articles=1)
    result = build_checker(replace(settings, false_alarm_rate=0.02)).check(WRONG)
    assert (result.verdict, result.alarm) == (Verdict.REFUTES, False)
    assert "--tagger none --queries separate --articles 3" in caplog.text


def test_the_claims_own_page_is_no_evidence(wikicheck):
    titles = {each.title for each in wikicheck.check(Claim(WRONG, page=TOWER.replace(" ", "_"))).evidence}
    assert titles
    assert TOWER not in titles


def test_nothing_found_is_not_enough_info_and_an_outage_is_an_error(wikicheck):
    result = wikicheck.check("Quokkas graze.")
    assert (result.verdict, result.evidence) == (Verdict.NOT_ENOUGH_INFO, ())

    class Down:
        def resolve(self, names):
            raise WikiUnavailableError("Down.")

    with pytest.raises(WikiUnavailableError):
        replace(wikicheck, source=replace(wikicheck.source, source=Down())).check(WRONG)


def test_a_revision_is_embedded_once(toy, wikicheck):
    embedded = []

    class Counting(OnnxNetwork):
        def embed(self, texts):
            embedded.extend(texts)
            return super().embed(texts)

    reader, old = SiameseReader(Counting(toy.models / "wikicheck", 1)), wikicheck.source.article(TOWER)
    new = Article(old.title, old.revision + 1, "", old.statements[:2])
    first, second, _ = (reader.read_articles(WRONG, [*each.passages()]) for each in (old, old, new))
    assert [text for text in embedded if text != WRONG] == sentences(TOWER) + sentences(TOWER)[:2]
    assert (first == second).all()
    assert first[1, :3] == pytest.approx(reader.read([(sentences(TOWER)[1], WRONG)])[0], abs=0.05)


def test_the_service_takes_the_method_from_its_variable(toy):
    variables = {"METHOD": "wikicheck", "TAGGER": "none", "MODELS": toy.models, "INDEX": toy.index}
    environment = os.environ | {f"CROSSCHECK_{name}": str(value) for name, value in variables.items()}
    with Service(environment=environment) as service:
        assert service.get("/v1/check", claim=WRONG).json()["verdict"] == "REFUTES"
        reading = service.post("/get-nli-prediction/", claim=RIGHT, hypothesis=sentences(TOWER)[1])
        assert reading.json()["label"] == "SUPPORTS"


def test_the_command_needs_no_training_library(toy):
    program = """
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "catboost", "onnx", "spacy", "flair"]))
from crosscheck.cli import main
main()
"""
    flags = ["--method", "wikicheck", "--tagger", "none", "--models", toy.models, "--index", toy.index]
    done = subprocess.run(
        [sys.executable, "-c", program, "check", WRONG, *flags], capture_output=True, text=True
    )
    assert f"is painted {TOWERS[TOWER]}" in done.stdout, done.stderr


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("method.json", None, "has not been trained.* Run `crosscheck-models train wikicheck`"),
        ("method.json", lambda old: old[:50], "is damaged"),
        ("method.json", lambda old: old.replace(b'"format_version": 1', b'"format_version": 2'), "format 2"),
        (
            "method.json",
            lambda old: old.replace(b'"probabilities": [', b'"probabilities": [1, 1, 1], "_": ['),
            "probes",
        ),
        ("encoder.onnx", lambda old: old[:-1], "encoder.onnx is missing or damaged"),
    ],
)
def test_an_unusable_folder_is_explained(toy, copied, file, change, message):
    path = copied / "wikicheck" / file
    if change:
        path.write_bytes(change(path.read_bytes()))
    else:
        path.unlink()
    with pytest.raises(CrosscheckError, match=message):
        build_checker(Settings(method="wikicheck", tagger="none", models=copied, index=toy.index))


def test_replacing_the_models_keeps_what_was_trained(copied):
    """`build --force` and `install` both replace the folder this way."""
    own = {path.name: path.read_bytes() for path in (copied / "wikicheck").iterdir()}
    with replacing(copied) as new:
        (new / "manifest.json").write_text("built")
    with replacing(copied) as new:
        shutil.copytree(copied / "wikicheck", new / "wikicheck")
    assert [path.name for path in copied.iterdir()] == ["wikicheck"]
    copied.rename(copied.with_name(".models.old"))  # as a process leaves it that is killed while swapping
    for packed in ("first pack's", "second pack's"):
        with replacing(copied) as new:
            (new / "wikicheck").mkdir()
            (new / "wikicheck/method.json").write_text(packed)
    assert (copied / "wikicheck/method.json").read_text() == "second pack's"
    assert (copied / "wikicheck.2/method.json").read_text() == "first pack's"
    assert {path.name: path.read_bytes() for path in (copied / "wikicheck.1").iterdir()} == own


def test_training_says_what_data_it_needs(toy, tmp_path):
    assert "fever_train.jsonl.gz" in models_command("train", "wikicheck", status=2).stderr
    shutil.copy(toy.data / "train.jsonl", tmp_path)
    assert "articles.xml.bz2" in models_command("train", "wikicheck", "--data", tmp_path, status=1).stderr
