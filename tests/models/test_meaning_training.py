"""`crosscheck-models train meaning`, at toy size on the sample wiki."""

import json
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.special import logit
from support.exports import export, page

from crosscheck import Settings, build_checker
from crosscheck.index.build import index_dumps
from crosscheck.scoring.aggregation import read_record
from crosscheck.scoring.subjects import rescaled
from crosscheck.wikitext import Dialect
from crosscheck_models.cli import main
from crosscheck_models.evaluation.evaluate import checked_pairs
from crosscheck_models.evaluation.results import Unseen
from crosscheck_models.meaning.rewrites import false_versions
from crosscheck_models.meaning.train import calibrate
from crosscheck_models.training import trees
from crosscheck_models.training.datasets import Data
from crosscheck_models.training.runner import Runner

MILLS = [f"{name} Mill" for name in ("Kelmara", "Dorwick", "Varford", "Osktuna", "Brenwick", "Halmara")]


def test_the_stage_is_added_and_its_own_rows_are_cross_validated(tmp_path, models, monkeypatch):
    for name in ("meaning-conflict", "meaning-verdict"):
        monkeypatch.setitem(trees.PARAMETERS, name, trees.PARAMETERS[name] | {"iterations": 60})
    pairs = [
        {"set": "fm2", "title": mill, "evidence": "It shut in 1983.", "claim": claim, "label": label}
        for mill in MILLS
        for claim, label in (
            (f"{mill} closed in 1993.", "REFUTES"),
            (f"{mill} closed in 1983.", "SUPPORTS"),
            (f"{mill} was still grinding corn in 1990.", "NOT ENOUGH INFO"),
        )
    ]
    (tmp_path / "pairs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in pairs))
    for name in ("edits.jsonl", "fever.jsonl"):
        (tmp_path / name).write_text("")
    (tmp_path / "wiki.xml").write_bytes(export([page("Corrin", "Corrin is a town. It was founded in 1640.")]))
    index, out, cache = tmp_path / "index", tmp_path / "trained", tmp_path / "cache"
    index_dumps([tmp_path / "wiki.xml"], index, Dialect())
    options = ["--data", tmp_path, "--index", index, "--cache", cache, "--out", out, "--threads", 1, "--json"]
    result = CliRunner().invoke(main, ["train", "meaning", *map(str, options)], catch_exceptions=False)
    counted = {
        (row["set"], row["false"]): row["claims"] for row in map(json.loads, result.stdout.splitlines())
    }
    assert (counted["fm2", True], counted["fm2", False], counted["untouched", False]) == (6, 12, 2)

    record = read_record(out)
    assert (len(record.meaning.trained_on.split()), record.subjects is None) == (18, False)
    runner, data = Runner(index, models, cache / "stages", 1, lambda items, _: items), Data(tmp_path)
    unseen = Unseen(runner, data, None, out, tmp_path / "folds", 1)
    assert out not in unseen.by_meaning(data.pairs)
    settled = [
        (row, result) for row, result in checked_pairs(unseen, data.pairs, None) if "closed" in row.claim
    ]
    assert [result.verdict for _, result in settled] == [row.label for row, _ in settled]

    (out / "meaning-verdict.onnx").write_bytes(b"")
    with pytest.raises(Exception, match=r"meaning-verdict\.onnx is missing or damaged"):
        build_checker(Settings(models=models, aggregation=out))


def test_the_stage_spends_only_its_share_of_each_rate():
    sound, thresholds = np.linspace(0, 1000, 20_000), {0.001: 0.95, 0.005: 0.8, 0.02: 0.4}
    logits = np.array(rescaled(sound.tolist(), calibrate(sound, 0.25, thresholds)))
    alarms = [np.sum(logits >= logit(least)) for least in thresholds.values()]
    assert alarms == pytest.approx([5, 25, 100], abs=1)


def test_a_sentence_is_made_false_in_each_way_that_its_evidence_would_show():
    text = "In the north, Voss was succeeded by Harrow in 1931."
    versions = false_versions(text, text, [], Random(0))
    assert {"In the south, Voss was succeeded by Harrow in 1931."} < {
        each for seed in range(8) for each in false_versions(text, text, [], Random(seed))
    }
    assert "In the north, Harrow was succeeded by Voss in 1931." in versions
    assert sum("1931" not in each for each in versions) == sum(" was n" in each for each in versions) == 1
    assert false_versions(text, "Quokkas graze.", [], Random(0)) == []
