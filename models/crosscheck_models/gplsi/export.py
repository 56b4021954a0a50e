"""The trained networks as ONNX, compared with torch on claims that they never saw."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch

from crosscheck.inference.runtime import Floats
from crosscheck.methods.gplsi.esim import INPUTS, RANKER, READER, EsimRanker, EsimReader
from crosscheck.methods.gplsi.vectors import WordVectors
from crosscheck_models.gplsi.examples import Example
from crosscheck_models.gplsi.network import Ensemble, Reader
from crosscheck_models.gplsi.training import by_sentence, tensors
from crosscheck_models.neural.export import Exported, Signature, export_module

_TRACED_ON = (
    ("A claim.", "A short one."),
    ("Another claim.", "A sentence that leaves the other some padding."),
)


def export_ranker(model: Ensemble, folder: Path, examples: Sequence[Example], threads: int) -> Exported:
    vectors = WordVectors(folder)

    def answer() -> Floats:
        ranker = EsimRanker(folder / RANKER, vectors, threads)
        return np.array([ranker.rank(each.claim, each.sentences) for each in examples], dtype=np.float32)

    expected = _in_torch(lambda: by_sentence(model, vectors, examples))
    return export_module(model, _signature(vectors, {0: "pairs"}), folder / RANKER, expected, answer)


def export_reader(model: Reader, folder: Path, examples: Sequence[Example], threads: int) -> Exported:
    vectors = WordVectors(folder)

    def answer() -> Floats:
        reader = EsimReader(folder / READER, vectors, threads)
        return np.array([reader.read_together(e.claim, e.sentences) for e in examples], dtype=np.float32)

    expected = _in_torch(lambda: model.pooled(by_sentence(model.weighted, vectors, examples)))
    return export_module(model, _signature(vectors, {}), folder / READER, expected, answer)


@torch.inference_mode()
def _in_torch(run: Callable[[], torch.Tensor]) -> Floats:
    return run().cpu().numpy()


def _signature(vectors: WordVectors, output: Mapping[int, str]) -> Signature:
    examples = dict(zip(INPUTS, tensors(vectors, _TRACED_ON), strict=True))
    sizes = {
        name: dict(enumerate(("pairs", f"{name}_words")[: each.ndim])) for name, each in examples.items()
    }
    return Signature(examples, "output", {**sizes, "output": output})
