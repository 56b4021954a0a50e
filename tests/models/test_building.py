"""`crosscheck-models build`: its guards, and its exporter on small random models."""

import numpy as np
import pytest
import torch
import transformers
from click.testing import CliRunner

from crosscheck.errors import ModelsError
from crosscheck.inference.runtime import open_session
from crosscheck_models.cli import main
from crosscheck_models.export import build
from crosscheck_models.export.convert import require_agreement
from crosscheck_models.export.encoders import export
from crosscheck_models.export.quantize import calibrating
from crosscheck_models.folder import replacing


@pytest.fixture
def old(tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "reader.onnx").write_text("old")
    return tmp_path / "models"


def test_an_up_to_date_folder_is_left_alone(models):
    before = {path: path.stat().st_mtime_ns for path in models.iterdir()}
    result = CliRunner().invoke(main, ["build"], catch_exceptions=False)
    assert (result.exit_code, result.stdout.count("agrees with fp32")) == (0, 3)
    assert {path: path.stat().st_mtime_ns for path in models.iterdir()} == before


def test_an_interrupted_build_leaves_the_old_folder_whole(old, monkeypatch):
    def interrupted(published, pairs, folder, threads, track):
        assert len(set(pairs)) >= 200
        (folder / "reader.onnx").write_text("half")
        raise KeyboardInterrupt

    monkeypatch.setattr(build, "convert", interrupted)
    assert CliRunner().invoke(main, ["build", "--models", str(old)]).exit_code == 1
    assert {path.name: path.read_text() for path in old.iterdir()} == {"reader.onnx": "old"}


def test_a_folder_with_other_files_is_not_replaced(old):
    (old / "thesis.tex").write_text("mine")
    with pytest.raises(ModelsError, match=r"thesis\.tex"), replacing(old):
        pass
    assert (old / "thesis.tex").read_text() == "mine"


def test_two_builds_do_not_share_a_folder(old):
    with replacing(old), pytest.raises(ModelsError, match="Another process"), replacing(old):
        pass


def test_a_reader_under_97_percent_fails_the_build():
    expected = np.eye(3, dtype=np.float32)[[0] * 200]
    assert require_agreement("reader", expected, np.eye(3)[[0] * 194 + [1] * 6]) == 0.97
    with pytest.raises(ModelsError, match=r"96\.5%"):
        require_agreement("reader", expected, np.eye(3)[[0] * 193 + [1] * 7])


SIZE = {
    "vocab_size": 50,
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_labels": 3,
    "initializer_range": 0.1,
}
DEBERTA = {
    "relative_attention": True,
    "position_buckets": 256,
    "norm_rel_ebd": "layer_norm",
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
    "position_biased_input": False,
    "pooler_hidden_size": 64,
}


@pytest.mark.parametrize(
    "make",
    [
        lambda: transformers.BertForSequenceClassification(transformers.BertConfig(**SIZE)),
        lambda: transformers.BertForTokenClassification(transformers.BertConfig(**SIZE)),
        lambda: transformers.DebertaV2ForSequenceClassification(
            transformers.DebertaV2Config(**SIZE, **DEBERTA)
        ),
    ],
    ids=["ranker", "tagger", "reader"],
)
def test_an_exported_model_answers_as_the_original_does(make, tmp_path):
    torch.manual_seed(0)
    model = make().eval()
    inputs = [torch.randint(1, 50, (1, length)) for length in (40, 60, 3, 30, 300)]
    with torch.inference_mode():
        with calibrating(model) as calibration:
            for ids in inputs[:2]:
                model(ids)
        export(model, calibration, tmp_path / "model.onnx", with_states=True)
        session = open_session(tmp_path / "model.onnx", 1)
        for ids in inputs[2:]:
            feed = {"ids": ids[0].numpy(), "type_ids": np.zeros(ids.shape[1], dtype=np.int64)}
            found, states = session.run(
                None, {entry.name: feed[entry.name] for entry in session.get_inputs()}
            )
            assert found == pytest.approx(model(ids).logits.flatten(end_dim=-2).numpy(), abs=0.15)
            first_layer = model(ids, output_hidden_states=True).hidden_states[1][0]
            assert states == pytest.approx(first_layer.repeat(1, 2).numpy(), abs=0.3)
