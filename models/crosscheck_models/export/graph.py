"""A small builder of ONNX graphs."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

OPSET = 20
IR_VERSION = 9
RUNTIME_DOMAIN = "com.microsoft"
SMALL = 2**20  # bytes


class Graph:
    """Each call adds a node and returns the name of its output. An argument that is no name is a constant."""

    def __init__(self) -> None:
        self._inputs: list[onnx.ValueInfoProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def tokens(self, name: str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, ["tokens"]))
        return name

    def features(self, name: str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, ["rows", "features"]))
        return name

    def __call__(self, operator: str, *arguments: Any, **attributes: Any) -> str:
        inputs = [value if isinstance(value, str) else self._constant(value) for value in arguments]
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        array = np.asarray(value)
        if array.dtype.kind == "f":
            array = array.astype(np.float32)
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def save(self, logits: str, path: Path, states: str | None = None) -> None:
        """Large weights go in a file of their own, which the runtime maps and does not have to copy."""
        outputs = [helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["rows", "labels"])]
        nodes = [*self._nodes, helper.make_node("Identity", [logits], ["logits"])]
        if states:
            outputs.append(helper.make_tensor_value_info("states", TensorProto.FLOAT, ["tokens", "width"]))
            nodes.append(helper.make_node("Identity", [states], ["states"]))
        model = helper.make_model(
            helper.make_graph(nodes, path.stem, self._inputs, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(RUNTIME_DOMAIN, 1)],
            ir_version=IR_VERSION,
        )
        if model.ByteSize() < SMALL:
            onnx.save_model(model, path)
            return
        weights = path.with_suffix(".weights")
        onnx.save_model(model, path, save_as_external_data=True, location=weights.name, size_threshold=2**16)
        weights.chmod(path.stat().st_mode)  # onnx makes it private to its owner
