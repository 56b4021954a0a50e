"""The real quantized models, and what stops a wrong one from loading."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from crosscheck.errors import ModelsError
from crosscheck.inference.cpus import usable_cpus, usable_memory
from crosscheck.inference.lazy import LazyModel
from crosscheck.inference.manifest import MANIFEST, ROLES, read_manifest
from crosscheck.inference.ranker import OnnxRanker
from crosscheck.inference.runtime import load_model

EVIDENCE = "The Kessa Bridge opened in 1931."


@pytest.fixture
def copy(models, tmp_path):
    """A models folder whose manifest can be changed, and whose files can be replaced."""
    for path in models.iterdir():
        if path.name.startswith("ranker."):
            (tmp_path / path.name).write_bytes(path.read_bytes())
    (tmp_path / MANIFEST).write_bytes((models / MANIFEST).read_bytes())
    return tmp_path


def edit_manifest(folder, change):
    fields = json.loads((folder / MANIFEST).read_bytes())
    change(fields)
    (folder / MANIFEST).write_text(json.dumps(fields))


def refusal(folder):
    with pytest.raises(ModelsError, match="Run `crosscheck-models build") as caught:
        load_model(folder, "ranker", 1)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_the_reader_tells_the_three_labels_apart(checker):
    claims = ["The bridge opened in 1931.", "The Kessa Bridge opened in 1913.", "Voss played the cello."]
    agrees, differs, unrelated = checker.reader.read([(EVIDENCE, claim) for claim in claims])
    assert min(agrees.supports, differs.refutes, unrelated.neutral) > 0.8


def test_the_rest_of_a_batch_changes_no_score(checker):
    pair, long = (EVIDENCE, "The bridge is old."), ("A river flows. " * 200, "A river flows.")
    assert checker.reader.read([long, pair])[1] == checker.reader.read([pair])[0]
    assert (
        checker.method.ranker.rank(pair[1], [long[0], pair[0]])[1]
        == checker.method.ranker.rank(pair[1], [pair[0]])[0]
    )


def test_an_inspection_has_the_reading_and_a_state_for_each_place(checker):
    pair = (EVIDENCE, "The Kessa Bridge opened in 1913.")
    years, names, beyond = ((27, 31), (27, 31)), ((4, 9), (4, 9)), ((900, 901), (900, 900))
    reading, states, _ = checker.reader.read_with_states(pair, [years, names, beyond])
    assert [reading] == checker.reader.read([pair])
    assert len({row.tobytes() for row in states}) == 3
    assert np.isfinite(states).all()
    assert (checker.reader.read_with_states(pair, [names]).states == states[1]).all()


def test_the_ranker_prefers_the_related_sentence(checker):
    related, other = checker.method.ranker.rank(
        "The Kessa Bridge opened in 1913.", [EVIDENCE, "Elk eat moss."]
    )
    assert related > other + 5


def test_the_tagger_finds_whole_names(tagger):
    text = "Abraham Lincoln left Springfield for the White House."
    assert tagger.entities(text) == ["Abraham Lincoln", "Springfield", "White House"]


def test_the_manifest_says_where_each_model_came_from(models):
    records = read_manifest(models).models
    for role in ROLES:
        assert len(records[role].revision) == 40
        assert all([records[role].source, records[role].licence, records[role].recipe, records[role].files])
    assert records["reader"].compared_on >= 200
    assert records["reader"].agreement >= 0.97


def test_a_missing_folder_says_how_to_build_it(tmp_path):
    assert "There are no models" in refusal(tmp_path / "none")


def test_another_format_says_how_to_rebuild(copy):
    edit_manifest(copy, lambda fields: fields.update(format_version=0))
    assert "format 0" in refusal(copy)


def test_a_changed_file_is_refused(copy):
    (copy / "ranker.onnx").write_bytes((copy / "ranker.onnx").read_bytes()[:-1])
    assert "checksum" in refusal(copy)


def test_a_model_that_fails_its_probes_is_refused(copy):
    load_model(copy, "ranker", 1)
    edit_manifest(copy, lambda fields: fields["models"]["ranker"]["probes"][0].update(logits=[[40.0]]))
    assert "on this CPU" in refusal(copy)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_lazy_model_is_probed_before_its_first_answer(copy, threads):
    pair = "The bridge is old.", [EVIDENCE]
    expected = OnnxRanker(load_model(copy, "ranker", 1)).rank(*pair)
    assert OnnxRanker(LazyModel(copy, "ranker", threads)).rank(*pair) == expected
    edit_manifest(copy, lambda fields: fields["models"]["ranker"]["probes"][0].update(logits=[[40.0]]))
    wrong = OnnxRanker(LazyModel(copy, "ranker", threads))
    for _ in range(2):
        with pytest.raises(ModelsError, match="on this CPU"):
            wrong.rank(*pair)
    with pytest.raises(ModelsError, match="is missing"):
        LazyModel(copy, "reader", threads)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000"}, 64),
        ({"cpu.max": "250000 100000"}, 2),
        ({"cpu.max": "50000 100000"}, 1),
        ({"pod/cpu.max": "300000 100000", "pod/job/cpu.max": "max 100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "400000", "cpu/cpu.cfs_period_us": "100000"}, 4),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
    ],
)
def test_threads_follow_the_containers_limit(tmp_path, monkeypatch, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _process: set(range(64)))
    for name, text in {"membership": "0::/pod/job", **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert usable_cpus(tmp_path, tmp_path / "membership") == expected


def test_memory_follows_the_containers_limit(tmp_path):
    (tmp_path / "pod" / "job").mkdir(parents=True)
    (tmp_path / "membership").write_text("0::/pod/job\n")
    (tmp_path / "pod" / "job" / "memory.max").write_text("max\n")
    assert usable_memory(tmp_path, tmp_path / "membership") > 2**20
    (tmp_path / "pod" / "memory.max").write_text(f"{2**20}\n")
    assert usable_memory(tmp_path, tmp_path / "membership") == 2**20


def test_a_check_imports_no_training_library_and_turns_telemetry_off_first():
    program = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))

sys.addaudithook(watch)
import crosscheck
crosscheck.build_checker().check("Elk eat moss.")
print(sorted({"torch", "transformers", "catboost", "onnx"} & sys.modules.keys()))
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert done.stdout.split() == ["1", "[]"], done.stderr
