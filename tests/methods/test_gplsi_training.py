"""`crosscheck-models train gplsi` at toy size, and the networks that it installs."""

import json
import shutil
import subprocess
import sys
from itertools import islice
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from toy_world import COLOURS, SPACY_MODEL, UNSEEN, claims, figures, models_command, sentences

from crosscheck import Claim, CrosscheckError, Settings, Verdict, build_checker
from crosscheck.methods.gplsi.vectors import WordVectors
from crosscheck_models.gplsi.examples import Examples
from crosscheck_models.gplsi.network import Ranker
from crosscheck_models.gplsi.training import tensors
from crosscheck_models.gplsi.vectors import from_file, write_vectors
from crosscheck_models.neural import loop
from crosscheck_models.neural.datasets import read_labelled

WORDS = (*COLOURS, "tower", "is", "painted", "looks", ".")


def vector_lines(seed):
    chance = np.random.default_rng(seed)
    return [f"{word} {' '.join(f'{each:.3f}' for each in chance.normal(size=12))}" for word in WORDS]


def command(toy, root, *more):
    return (
        *("train", "gplsi", "--data", toy.data, "--index", toy.index, "--spacy-model", SPACY_MODEL),
        *("--vectors", root.parent / "glove.txt", "--vectors", root.parent / "fasttext.vec"),
        *("--rankers", 2, "--ranker-units", 12, "--ranker-steps", 40, "--batch-size", 12),
        *("--reader-units", 12, 12, 32, 16, 16, "--reader-steps", 400, "--learning-rate", 0.01),
        *("--sound", 2, "--threads", 1, "--models", root / "models", "--cache", root / "cache", *more),
    )


def settings_for(toy, models):
    return Settings(method="gplsi", spacy_model=SPACY_MODEL, models=models, index=toy.index, threads=1)


@pytest.fixture(scope="module")
def trained(toy, tmp_path_factory, gplsi):
    root = tmp_path_factory.mktemp("gplsi") / "first"
    (root.parent / "glove.txt").write_text("\n".join(vector_lines(0)))
    (root.parent / "fasttext.vec").write_text("\n".join([f"{len(WORDS)} 12", *vector_lines(1)]))
    with pytest.MonkeyPatch.context() as patch:
        # Loading spaCy's model takes longer than the training.
        patch.setattr("crosscheck.methods.papers.SpacyModel", lambda *_, **__: gplsi.method.selector.model)
        yield SimpleNamespace(root=root, models=root / "models", figures=figures(*command(toy, root)))


def test_the_losses_fall_and_the_export_agrees(trained):
    for network in ("ranker", "reader"):
        assert trained.figures[f"{network}_last_loss"] < 0.5 * trained.figures[f"{network}_first_loss"]
        assert trained.figures[f"{network}_exported_agreement"] >= 0.97
        assert trained.figures[f"{network}_held_out_accuracy"] >= 0.8
    record = json.loads((trained.models / "gplsi/method.json").read_text())["networks"]
    assert record["recipes"] == {"ranker": "int8", "reader": "int8"}
    assert record["vectors"] == "glove.txt and fasttext.vec"


def test_the_networks_check_unseen_claims_with_no_other_model(toy, trained, caplog):
    checker = build_checker(settings_for(toy, trained.models))
    results = [(tower, row, checker.check(row["claim"])) for tower in UNSEEN[:4] for row in claims(tower)]
    assert np.mean([result.verdict == row["label"] for _, row, result in results]) >= 0.75
    for tower, _, result in results:
        assert {each.text for each in result.evidence} == set(sentences(tower))
    assert UNSEEN[0] not in {each.title for each in checker.check(Claim("It is red.", UNSEEN[0])).evidence}
    assert not caplog.text


def test_the_networks_run_without_torch(trained):
    program = (
        "import sys, pathlib; from crosscheck.methods.gplsi import folder;"
        "path = pathlib.Path(sys.argv[1]); folder.load_networks(path, folder.read_record(path).networks, 1);"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program, trained.models / "gplsi"], check=True)


def test_a_run_that_was_stopped_resumes_and_ends_the_same(toy, trained, monkeypatch):
    def short(name):
        return command(toy, trained.root.with_name(name), "--ranker-steps", 4, "--reader-steps", 8)

    def interrupted(steps, _description):
        yield from steps[:5]
        if len(steps) > 5:
            raise KeyboardInterrupt

    whole = figures(*short("whole"))
    with monkeypatch.context() as patch:
        patch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
        patch.setattr(loop, "track", interrupted)
        models_command(*short("resumed"), status=1)
    resumed = models_command(*short("resumed"), "--json")
    assert "Resuming after step 5" in resumed.stderr
    assert resumed.stderr.count("Training on") == 1
    assert json.loads(resumed.stdout) == whole


def test_setting_the_alarm_again_keeps_the_networks(toy, trained, tmp_path):
    models = shutil.copytree(trained.models, tmp_path / "models")
    flags = ("--index", toy.index, "--models", models, "--cache", tmp_path, "--spacy-model", SPACY_MODEL)
    assert "its ESIM networks" in models_command("train", "gplsi", *flags, "--sound", 3).stderr
    assert build_checker(settings_for(toy, models)).method.calibration.sentences == 3
    assert (models / "gplsi/reader.onnx").read_bytes() == (trained.models / "gplsi/reader.onnx").read_bytes()
    assert "--data" in models_command("train", "gplsi", *flags, "--rankers", 5, status=2).stderr


@pytest.mark.parametrize("file", ["reader.onnx", "vectors.npy"])
def test_a_damaged_file_says_how_to_mend_it(toy, trained, tmp_path, file):
    models = shutil.copytree(trained.models, tmp_path / "models")
    (models / "gplsi" / file).write_bytes(b"damaged")
    with pytest.raises(CrosscheckError, match="train gplsi"):
        build_checker(settings_for(toy, models))


def test_a_vector_file_reads_the_same_however_it_was_saved(tmp_path):
    lines = vector_lines(0)
    (tmp_path / "clean").write_text("\n".join(lines))
    odd = ["\ufeff8 12", *(f"{line.title()} " for line in lines), "", f"two {lines[0]}", vector_lines(1)[0]]
    (tmp_path / "odd").write_bytes("\r\n".join(odd).encode())
    clean, found = (from_file(tmp_path / name) for name in ("clean", "odd"))
    assert clean.keys() == found.keys() == set(WORDS)
    assert all(np.array_equal(clean[word], found[word]) for word in WORDS)
    for text, message in [
        ("", "no word vectors"),
        (f"{lines[0]}\nblue 1 2", "line 2"),
        ("a b c d", "line 1"),
    ]:
        (tmp_path / "bad").write_text(text)
        with pytest.raises(CrosscheckError, match=message):
            from_file(tmp_path / "bad")


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    (folder / "file").write_text("\n".join(vector_lines(0)))
    write_vectors([from_file(folder / "file")], folder)
    return WordVectors(folder)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.text(max_size=30), st.text(max_size=200)), min_size=2, max_size=4))
def test_padding_changes_no_score(vectors, pairs):
    torch.manual_seed(0)
    ranker = Ranker(vectors.width, 4)
    alone = [ranker(*tensors(vectors, [pair])).item() for pair in pairs]
    assert ranker(*tensors(vectors, pairs)).tolist() == pytest.approx(alone, abs=1e-4)


def test_the_reader_meets_each_label_alike_and_its_evidence_among_five(toy):
    rows = read_labelled([toy.data / "train.jsonl"], None)
    evidence = {row.claim: set(row.evidence) for row in rows}
    met = list(islice(Examples(rows).for_reader(Random(0)), 60))
    assert [each.label for each in met] == list(Verdict) * 20
    assert all(len(each.sentences) == 5 and evidence[each.claim] <= set(each.sentences) for each in met)
