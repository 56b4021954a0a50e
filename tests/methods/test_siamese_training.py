"""The steps of the reader's training, as commands."""

import numpy as np
import pytest
from safetensors.numpy import load_file
from toy_world import SMALL_RECIPE, figures, models_command, write_encoder

from crosscheck_models.neural import loop
from crosscheck_models.wikicheck.export import export_reader
from crosscheck_models.wikicheck.network import Siamese
from crosscheck_models.wikicheck.pairs import read_pairs
from crosscheck_models.wikicheck.reader import probabilities


def siamese(toy, out, *more):
    flags = ("--pairs", toy.pairs, "--encoder", toy.encoder, "--out", out, *SMALL_RECIPE, "--steps", 12)
    return ("train", "siamese", *flags, *more)


def is_same(one, other, file):
    ours, theirs = load_file(one / file), load_file(other / file)
    return ours.keys() == theirs.keys() and all(np.array_equal(ours[name], theirs[name]) for name in ours)


def test_a_run_that_resumes_ends_as_one_that_never_stopped(toy, tmp_path, monkeypatch):
    models_command(*siamese(toy, tmp_path / "whole"))
    models_command(*siamese(toy, tmp_path / "other", "--seed", 1))

    def interrupted(steps, _description):
        yield from steps[:5]
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
        patch.setattr(loop, "track", interrupted)
        models_command(*siamese(toy, tmp_path / "resumed"), status=1)
    unfinished = models_command(*toy.command, "--reader", tmp_path / "resumed", status=1)
    assert "not finished" in unfinished.stderr
    assert "Resuming after step 5" in models_command(*siamese(toy, tmp_path / "resumed")).stderr
    for file in ("model.safetensors", "head.safetensors"):
        assert is_same(tmp_path / "whole", tmp_path / "resumed", file)
        assert not is_same(tmp_path / "whole", tmp_path / "other", file)


def test_training_the_head_leaves_the_encoder(toy, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    models_command(*siamese(toy, first))
    models_command(*siamese(toy, second, "--encoder", first, "--head-only"))
    assert is_same(first, second, "model.safetensors")
    assert not is_same(first, second, "head.safetensors")


def test_the_language_model_learns_from_a_text_file(toy, tmp_path):
    text = tmp_path / "wiki.tokens"
    text.write_bytes("\ufeff\r\nStorks nest on a tower.\r\n \r\nA tower has a bell.\r\n".encode() * 20)
    flags = (
        "--text",
        text,
        "--encoder",
        toy.encoder,
        "--out",
        tmp_path / "out",
        *SMALL_RECIPE,
        "--steps",
        60,
    )
    measured = figures("train", "language-model", *flags)
    assert measured["last_loss"] < 0.8 * measured["first_loss"]


@pytest.mark.parametrize(
    ("architecture", "sizes"),
    [("roberta", {"pad_token_id": 0}), ("bart", {"decoder_layers": 1, "decoder_attention_heads": 2})],
)
def test_other_architectures_export(toy, tmp_path, architecture, sizes):
    model = Siamese(str(write_encoder(tmp_path / "encoder", architecture, **sizes)))
    pairs = read_pairs(toy.pairs / "held_out.jsonl")[::4]
    exported = export_reader(model, tmp_path, pairs, threads=1)
    assert exported.answers == pytest.approx(probabilities(model, pairs), abs=0.01)


def test_mistakes_get_one_line(toy, tmp_path):
    (tmp_path / "thesis.txt").write_text("Mine.")
    for arguments, message in [
        (siamese(toy, tmp_path), "holds other files"),
        (siamese(toy, tmp_path / "out", "--encoder", tmp_path), "Cannot load the encoder"),
        (siamese(toy, tmp_path / "out", "--pairs", tmp_path), "Cannot read"),
    ]:
        (line,) = models_command(*arguments, status=1).stderr.splitlines()
        assert message in line


def test_a_texts_vector_is_the_same_in_any_company(toy):
    model = Siamese(str(toy.encoder))
    texts = [pair.evidence for pair in read_pairs(toy.pairs / "held_out.jsonl")[:40]] * 2
    assert model.embed(texts) == pytest.approx(
        np.concatenate([model.embed([each]) for each in texts]), abs=1e-5
    )
