"""CatBoost's trees as a small ONNX graph.

CatBoost's own export spells out every node, and is some fifteen times as large. Its trees ask one question
a level, so a leaf's number is just the answers read as binary digits.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from catboost import CatBoost
from numpy.typing import NDArray
from onnx import TensorProto

from crosscheck.errors import ModelsError
from crosscheck.scoring.trees import Trees
from crosscheck_models.export.graph import Graph

TOLERANCE = 1e-3  # in logits


def export_trees(model: CatBoost, path: Path, sample: NDArray[np.float32]) -> None:
    """Fails unless the file gives CatBoost's own answers for `sample`."""
    _graph(_dump(model), path)
    names = model.feature_names_
    ours = Trees(path, names).logits([dict(zip(names, row, strict=True)) for row in sample])
    theirs = model.predict(sample, prediction_type="RawFormulaVal").reshape(ours.shape)
    if (gap := np.abs(ours - theirs).max()) > TOLERANCE:
        raise ModelsError(f"{path.name} differs from CatBoost by {gap:.3g}. Try another release of catboost.")


def export_linear(weights: NDArray[np.float32], bias: float, path: Path) -> None:
    node = Graph()
    node.save(node("Gemm", node.features("features"), weights[:, None], [bias]), path)


def _dump(model: CatBoost) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        model.save_model(f"{folder}/model.json", format="json")
        dump: dict[str, Any] = json.loads(Path(folder, "model.json").read_bytes())
    return dump


def _graph(dump: dict[str, Any], path: Path) -> None:
    trees, (scale, bias) = dump["oblivious_trees"], dump["scale_and_bias"]
    depth = max(len(tree["splits"] or ()) for tree in trees)
    columns = np.zeros((len(trees), depth), dtype=np.int32)
    borders = np.full((len(trees), depth), np.inf)  # a shallow tree answers no at the levels that it lacks
    leaves = np.zeros((len(trees), 2**depth, len(bias)))
    for number, tree in enumerate(trees):
        for level, split in enumerate(tree["splits"] or ()):
            columns[number, level], borders[number, level] = split["float_feature_index"], split["border"]
        values = np.reshape(tree["leaf_values"], (-1, len(bias)))
        leaves[number, : len(values)] = scale * values

    node = Graph()
    answers = node("Greater", node("Gather", node.features("features"), columns, axis=1), borders)
    leaf = node("MatMul", node("Cast", answers, to=TensorProto.FLOAT), 2.0 ** np.arange(depth))
    place = node("Add", node("Cast", leaf, to=TensorProto.INT64), np.arange(len(trees)) * 2**depth)
    votes = node("Gather", leaves.reshape(-1, len(bias)), place)
    node.save(node("Add", node("ReduceSum", votes, [1], keepdims=0), np.array(bias, dtype=float)), path)
