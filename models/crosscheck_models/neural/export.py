"""A torch module as quantized ONNX. It is traced, so no architecture needs code of its own."""

import copy
import logging
import shutil
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from crosscheck.errors import ModelsError
from crosscheck.inference.runtime import Floats
from crosscheck_models.export.convert import MIN_AGREEMENT

OPSET = 17


class Exported(NamedTuple):
    """`answers` are the file's own, for the inputs that it was compared on."""

    recipe: str
    agreement: float
    answers: Floats


class Signature(NamedTuple):
    """An example of each input, and for each input and the `output` the names of the sizes that vary."""

    examples: Mapping[str, torch.Tensor]
    output: str
    sizes: Mapping[str, Mapping[int, str]]


class _Levelled(nn.Module):
    """The runtime gives a whole batch one scale. This gives each token its own, whatever its neighbours."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight, layer.bias

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        peaks = rows.abs().amax(dim=-1, keepdim=True) + 1e-9
        product = (rows / peaks) @ self.weight.T * peaks
        return product if self.bias is None else product + self.bias


def export_module(
    module: nn.Module, signature: Signature, path: Path, expected: Floats, answer: Callable[[], Floats]
) -> Exported:
    """Quantized, unless too few rows of `answer`, which runs the file, then peak where `expected` does."""
    with TemporaryDirectory() as scratch:
        traced = Path(scratch) / path.name
        _trace(module, signature, traced)
        for recipe, write in (("int8", _quantize), ("fp32", shutil.copyfile)):
            write(traced, path)
            found = answer()
            if (
                agreement := float((found.argmax(axis=1) == expected.argmax(axis=1)).mean())
            ) >= MIN_AGREEMENT:
                return Exported(recipe, agreement, found)
    raise ModelsError(
        f"The exported {path.stem} agrees with torch on only {agreement:.0%}, so it is not kept."
    )


def _trace(module: nn.Module, signature: Signature, path: Path) -> None:
    module = copy.deepcopy(module).cpu().eval()
    for parent in list(module.modules()):
        for name, layer in parent.named_children():
            if isinstance(layer, nn.Linear):
                setattr(parent, name, _Levelled(layer))
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                module,
                tuple(each.cpu() for each in signature.examples.values()),
                path,
                input_names=[*signature.examples],
                output_names=[signature.output],
                dynamic_axes=signature.sizes,
                opset_version=OPSET,
                dynamo=False,
            )
    except Exception as error:  # whatever the module's own code raises while it is traced
        raise ModelsError(f"This {path.stem} cannot be exported ({str(error)[:200]}).") from error


def _quantize(traced: Path, path: Path) -> None:
    logging.disable(logging.WARNING)  # it advises a preprocessing step that gains nothing here
    try:
        # Without the reduced range, x86 CPUs that lack VNNI overflow.
        quantize_dynamic(
            _with_own_weights(onnx.load(traced)),
            path,
            ["MatMul", "LSTM"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    finally:
        logging.disable(logging.NOTSET)


def _with_own_weights(model: onnx.ModelProto) -> onnx.ModelProto:
    """The quantizer breaks an LSTM that shares its weights with another."""
    graph = model.graph
    weights = {each.name: each for each in graph.initializer}
    weights |= {
        n.output[0]: weights[n.input[0]]
        for n in graph.node
        if n.op_type == "Identity" and n.input[0] in weights
    }
    for node in (each for each in graph.node if each.op_type == "LSTM"):
        for place in (1, 2):
            own = graph.initializer.add()
            own.CopyFrom(weights[node.input[place]])
            own.name = node.input[place] = f"{node.name}.{place}"
    return model
