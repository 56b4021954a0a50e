"""BERT and DeBERTa-v3 as ONNX graphs over one unpadded sequence.

A traced export projects all 512 of DeBERTa's relative positions in every layer of every call, which
costs as much as reading the pair. Here they are projected once. With no batch there is no padding to
pay for, and no way for one pair to change another's score.
"""

import math
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from crosscheck.inference.runtime import MAX_TOKENS
from crosscheck_models.export.graph import Graph
from crosscheck_models.export.quantize import Calibration, array, quantized_linear, quantized_lookup


class _Encoder(ABC):
    """The layers that the two architectures share."""

    def __init__(self, model: Any, calibration: Calibration) -> None:
        self.graph = Graph()
        self.model = model
        self.calibration = calibration
        self.heads: int = model.config.num_attention_heads
        self.width: int = model.config.hidden_size // self.heads
        self.ids = self.graph.tokens("ids")
        self.length = self.graph("Shape", self.ids)
        self.after_layers: list[str] = []

    @abstractmethod
    def logits(self) -> str: ...

    @abstractmethod
    def projections(self, attention: Any) -> tuple[Any, Any, Any]: ...

    @abstractmethod
    def scores(self, attention: Any, query: str, key: str) -> str: ...

    def layers(self, hidden: str, *, first_token_only: bool) -> str:
        g = self.graph
        layers = self.model.base_model.encoder.layer
        for layer in layers:
            attended = self.attend(layer.attention.self, hidden)
            if first_token_only and layer is layers[-1]:
                hidden, attended = g("Gather", hidden, [0]), g("Gather", attended, [0])
            hidden = self.add_and_norm(layer.attention.output, attended, hidden)
            inner = g("Gelu", self.linear(hidden, layer.intermediate.dense))
            hidden = self.add_and_norm(layer.output, inner, hidden)
            self.after_layers.append(hidden)
        return hidden

    def states(self) -> str:
        """Each token two thirds of the way up, and before the last layer, which keeps only the first."""
        middle = self.after_layers[2 * len(self.after_layers) // 3 - 1]
        return self.graph("Concat", middle, self.after_layers[-2], axis=1)

    def attend(self, attention: Any, hidden: str) -> str:
        g = self.graph
        joined = g("Reshape", self.linear(hidden, *self.projections(attention)), [0, 3, self.heads, -1])
        by_head = g("Transpose", joined, perm=[1, 2, 0, 3])
        query, key, value = (g("Gather", by_head, part) for part in range(3))
        attended = g("MatMul", g("Softmax", self.scores(attention, query, key), axis=-1), value)
        return g("Reshape", g("Transpose", attended, perm=[1, 0, 2]), [0, -1])

    def linear(self, rows: str, *layers: Any) -> str:
        return quantized_linear(self.graph, rows, self.calibration[layers[0]], *layers)

    def exact_linear(self, rows: str, layer: Any) -> str:
        return self.graph("Gemm", rows, array(layer.weight).T, array(layer.bias))

    def add_and_norm(self, block: Any, rows: str, residual: str) -> str:
        return self.norm(self.graph("Add", self.linear(rows, block.dense), residual), block.LayerNorm)

    def norm(self, rows: str, layer: Any) -> str:
        return self.graph(
            "LayerNormalization", rows, array(layer.weight), array(layer.bias), epsilon=layer.eps
        )

    def flip(self, matrices: str) -> str:
        return self.graph("Transpose", matrices, perm=[0, 2, 1])


class _Bert(_Encoder):
    def logits(self) -> str:
        g, bert = self.graph, self.model.base_model
        words = quantized_lookup(g, self.ids, bert.embeddings.word_embeddings)
        places = g("Slice", array(bert.embeddings.position_embeddings.weight), [0], self.length)
        sides = g("Gather", array(bert.embeddings.token_type_embeddings.weight), g.tokens("type_ids"))
        hidden = self.norm(g("Sum", words, places, sides), bert.embeddings.LayerNorm)
        hidden = self.layers(hidden, first_token_only=bert.pooler is not None)
        if bert.pooler is not None:
            hidden = g("Tanh", self.exact_linear(hidden, bert.pooler.dense))
        return self.exact_linear(hidden, self.model.classifier)

    def projections(self, attention: Any) -> tuple[Any, Any, Any]:
        return attention.query, attention.key, attention.value

    def scores(self, attention: Any, query: str, key: str) -> str:
        return self.graph("Mul", self.graph("MatMul", query, self.flip(key)), 1 / math.sqrt(self.width))


class _Deberta(_Encoder):
    def __init__(self, model: Any, calibration: Calibration) -> None:
        super().__init__(model, calibration)
        g, encoder = self.graph, model.base_model.encoder
        distances = torch.arange(MAX_TOKENS)[:, None] - torch.arange(MAX_TOKENS)
        buckets = make_log_bucket_position(
            distances, encoder.position_buckets, encoder.max_relative_positions
        )
        table = buckets.long().numpy() + encoder.position_buckets
        first, last = table.min(), table.max()
        self.positions = encoder.get_rel_embedding()[first : last + 1]

        # Only the positions that this sequence is long enough to use take part.
        square = g("Concat", self.length, self.length, axis=0)
        rows = g("Cast", g("Slice", (table - first).astype(np.int16), [0, 0], square), to=7)
        self.start = g("Reshape", g("ReduceMin", rows), [1])
        self.stop = g("Add", g("Reshape", g("ReduceMax", rows), [1]), 1)
        self.by_query = g("Expand", g("Sub", rows, self.start), g("Concat", [self.heads], square, axis=0))
        self.by_key = self.flip(self.by_query)

    def logits(self) -> str:
        embeddings = self.model.base_model.embeddings
        words = quantized_lookup(self.graph, self.ids, embeddings.word_embeddings)
        hidden = self.layers(self.norm(words, embeddings.LayerNorm), first_token_only=True)
        pooled = self.graph("Gelu", self.exact_linear(hidden, self.model.pooler.dense))
        return self.exact_linear(pooled, self.model.classifier)

    def projections(self, attention: Any) -> tuple[Any, Any, Any]:
        return attention.query_proj, attention.key_proj, attention.value_proj

    def scores(self, attention: Any, query: str, key: str) -> str:
        g = self.graph
        content = g("MatMul", query, self.flip(key))
        to_position = self.against_positions(query, attention.key_proj, self.by_query)
        from_position = self.flip(self.against_positions(key, attention.query_proj, self.by_key))
        return g(
            "Mul", g("Add", g("Add", content, to_position), from_position), 1 / math.sqrt(3 * self.width)
        )

    def against_positions(self, vectors: str, projection: Any, choice: str) -> str:
        g = self.graph
        projected = array(projection(self.positions)).T.reshape(self.heads, self.width, -1)
        used = g("Slice", projected, self.start, self.stop, [2])
        return g("GatherElements", g("MatMul", vectors, used), choice, axis=2)


_ARCHITECTURES: dict[str, type[_Bert | _Deberta]] = {"bert": _Bert, "deberta-v2": _Deberta}


def export(model: Any, calibration: Calibration, path: Path, *, with_states: bool = False) -> None:
    encoder = _ARCHITECTURES[model.config.model_type](model, calibration)
    encoder.graph.save(encoder.logits(), path, encoder.states() if with_states else None)
