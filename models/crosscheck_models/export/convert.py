"""Downloads one published model, quantizes it, and compares the result with the original."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from huggingface_hub import snapshot_download

from crosscheck.errors import ModelsError
from crosscheck.inference.manifest import FileRecord, ModelRecord, Probe
from crosscheck.inference.runtime import MAX_TOKENS, Floats, TextModel
from crosscheck_models.export.catalogue import Published
from crosscheck_models.export.encoders import export
from crosscheck_models.export.quantize import array, calibrating
from crosscheck_models.export.sample_pairs import Pair

MIN_AGREEMENT = 0.97
CALIBRATION_PAIRS = 24
COMPARED_PAIRS = {"reader": 240, "ranker": 100, "tagger": 40}
PROBES = 3
RANK_TOLERANCE = 0.5  # in logits, which span about 22

Input = tuple[str, str | None]
Track = Callable[[Sequence[Input], str], Iterable[Input]]


def convert(
    published: Published, pairs: Sequence[Pair], folder: Path, threads: int, track: Track
) -> ModelRecord:
    role = published.role
    torch.set_num_threads(threads)
    tokenizer, model = _download(published)
    inputs = [_input(role, pair) for pair in pairs[: CALIBRATION_PAIRS + COMPARED_PAIRS[role]]]
    calibration_inputs, compared = inputs[:CALIBRATION_PAIRS], inputs[CALIBRATION_PAIRS:]

    def original(first: str, second: str | None) -> Floats:
        encoded = tokenizer(first, second, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        return array(model(**encoded).logits.flatten(end_dim=-2))

    with torch.inference_mode():
        with calibrating(model) as calibration:
            for entry in track(calibration_inputs, f"Calibrating the {role}"):
                original(*entry)
        export(model, calibration, folder / f"{role}.onnx", with_states=role == "reader")
        expected = [original(*entry) for entry in track(compared, f"Running the fp32 {role}")]

    tokenizer.backend_tokenizer.save(str(folder / f"{role}.tokenizer.json"), pretty=False)
    labels = [label for _, label in sorted(model.config.id2label.items())]
    quantized = TextModel(folder, role, labels, threads)
    found = [
        quantized.logits(quantized.encode(*entry)) for entry in track(compared, f"Running the int8 {role}")
    ]
    return ModelRecord(
        **published.origin.model_dump(),
        licence=published.licence,
        labels=labels,
        files={path.name: FileRecord.of(path) for path in sorted(folder.glob(f"{role}.*"))},
        probes=_probes(compared, expected),
        agreement=require_agreement(role, np.concatenate(expected), np.concatenate(found)),
        compared_on=len(compared),
    )


def require_agreement(role: str, expected: Floats, found: Floats) -> float:
    """The share of rows with the same label, or for a single output nearly the same score."""
    if expected.shape[1] == 1:
        agreement = float((np.abs(expected - found) < RANK_TOLERANCE).mean())
    else:
        agreement = float((expected.argmax(axis=1) == found.argmax(axis=1)).mean())
    if agreement < MIN_AGREEMENT:
        raise ModelsError(
            f"The quantized {role} agrees with fp32 on {agreement:.1%} of the test inputs, under the"
            f" {MIN_AGREEMENT:.0%} required, so nothing was installed. Report this with your CPU's name."
        )
    return agreement


def _download(published: Published) -> tuple[Any, Any]:
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        files = snapshot_download(
            published.source,
            revision=published.revision,
            allow_patterns=["*.json", "vocab.txt", "model.safetensors"],
            ignore_patterns="*/*",
        )
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        raise ModelsError(f"Cannot download {published.source}. Check the connection: {error}") from error
    loader = (
        transformers.AutoModelForTokenClassification
        if published.role == "tagger"
        else transformers.AutoModelForSequenceClassification
    )
    return transformers.AutoTokenizer.from_pretrained(files), loader.from_pretrained(
        files, dtype=torch.float32
    )


def _input(role: str, pair: Pair) -> Input:
    evidence, claim = pair
    inputs: dict[str, Input] = {"reader": pair, "ranker": (claim, evidence), "tagger": (claim, None)}
    return inputs[role]


def _probes(inputs: Sequence[Input], expected: Sequence[Floats]) -> list[Probe]:
    """Short inputs, which keep loading quick, with answers as unlike as can be."""
    short = sorted(zip(inputs, expected, strict=True), key=lambda row: len(str(row[0])))[: len(inputs) // 4]
    short.sort(key=lambda row: float(row[1][0, -1]))
    chosen = (short[place] for place in np.linspace(0, len(short) - 1, PROBES, dtype=int))
    return [Probe(first=first, second=second, logits=logits.tolist()) for (first, second), logits in chosen]
