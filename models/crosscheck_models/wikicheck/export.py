"""Any Siamese reader as ONNX. The encoder is traced, so no architecture needs code of its own."""

import copy
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import nn

from crosscheck.errors import ModelsError
from crosscheck.inference.runtime import Floats
from crosscheck.methods.wikicheck.siamese import ENCODER, HEAD, TOKENIZER, OnnxNetwork
from crosscheck_models.export.convert import MIN_AGREEMENT
from crosscheck_models.export.graph import Graph
from crosscheck_models.export.quantize import array
from crosscheck_models.wikicheck.network import MAX_TOKENS, Siamese
from crosscheck_models.wikicheck.pairs import Pair
from crosscheck_models.wikicheck.reader import probabilities

OPSET = 17
_TRACED_ON = ("A short one.", "A sentence that is long enough to leave the other some padding.")


class Exported(NamedTuple):
    """`probabilities` are the file's own, for the pairs that it was compared on."""

    recipe: str
    agreement: float
    probabilities: Floats


class _Levelled(nn.Module):
    """The runtime gives a whole batch one scale. This gives each token its own, whatever its neighbours."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight, layer.bias

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        peaks = rows.abs().amax(dim=-1, keepdim=True) + 1e-9
        product = (rows / peaks) @ self.weight.T * peaks
        return product if self.bias is None else product + self.bias


def export_reader(model: Siamese, folder: Path, pairs: Sequence[Pair], threads: int) -> Exported:
    """Quantized, unless that changes too many labels, as it does with some encoders."""
    expected = probabilities(model, pairs).argmax(axis=1)
    _export_tokenizer(model, folder / TOKENIZER)
    _export_head(model, folder / HEAD)
    with TemporaryDirectory() as scratch:
        traced = Path(scratch) / ENCODER
        _trace(model, traced)
        for recipe, write in (("int8", _quantize), ("fp32", _copy)):
            write(traced, folder / ENCODER)
            found = probabilities(OnnxNetwork(folder, threads), pairs)
            if (agreement := float((found.argmax(axis=1) == expected).mean())) >= MIN_AGREEMENT:
                return Exported(recipe, agreement, found)
    raise ModelsError(f"The exported reader agrees with torch on only {agreement:.0%}. Name another encoder.")


def _export_tokenizer(model: Siamese, path: Path) -> None:
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    tokenizer.save(str(path), pretty=False)


def _export_head(model: Siamese, path: Path) -> None:
    node = Graph()
    inner, inner_bias, outer, outer_bias = (array(each.cpu()) for each in model.head.parameters())
    hidden = node("Relu", node("Gemm", node.features("features"), np.ascontiguousarray(inner.T), inner_bias))
    node.save(node("Gemm", hidden, np.ascontiguousarray(outer.T), outer_bias), path)


def _trace(model: Siamese, path: Path) -> None:
    encoder = copy.deepcopy(model.encoder).cpu().eval()
    # The fused attention's export adds a guard against NaN on every score.
    encoder.model.set_attn_implementation("eager")
    for parent in list(encoder.modules()):
        for name, layer in parent.named_children():
            if isinstance(layer, nn.Linear):
                setattr(parent, name, _Levelled(layer))
    sizes = {0: "sentences", 1: "tokens"}
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                encoder,
                tuple(each.cpu() for each in model.tokens(_TRACED_ON)),
                path,
                input_names=["ids", "mask"],
                output_names=["vectors"],
                dynamic_axes={"ids": sizes, "mask": sizes, "vectors": {0: "sentences"}},
                opset_version=OPSET,
                dynamo=False,
            )
    except Exception as error:  # whatever the encoder's own code raises while it is traced
        raise ModelsError(f"This encoder cannot be exported ({str(error)[:200]}). Name another.") from error


def _quantize(traced: Path, path: Path) -> None:
    logging.disable(logging.WARNING)  # it advises a preprocessing step that gains nothing here
    try:
        # Without the reduced range, x86 CPUs that lack VNNI overflow.
        quantize_dynamic(
            traced, path, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
    finally:
        logging.disable(logging.NOTSET)


def _copy(traced: Path, path: Path) -> None:
    path.write_bytes(traced.read_bytes())
