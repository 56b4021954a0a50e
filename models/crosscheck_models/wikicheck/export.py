"""Any Siamese reader as the files that a check loads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from crosscheck.methods.wikicheck.siamese import ENCODER, HEAD, TOKENIZER, OnnxNetwork
from crosscheck_models.export.graph import Graph
from crosscheck_models.export.quantize import array
from crosscheck_models.neural.export import Exported, Signature, export_module
from crosscheck_models.wikicheck.network import MAX_TOKENS, Siamese
from crosscheck_models.wikicheck.pairs import Pair
from crosscheck_models.wikicheck.reader import probabilities

_TRACED_ON = ("A short one.", "A sentence that is long enough to leave the other some padding.")


def export_reader(model: Siamese, folder: Path, pairs: Sequence[Pair], threads: int) -> Exported:
    expected = probabilities(model, pairs)
    _export_tokenizer(model, folder / TOKENIZER)
    _export_head(model, folder / HEAD)
    # The fused attention's export adds a guard against NaN on every score.
    model.encoder.model.set_attn_implementation("eager")
    ids, mask = model.tokens(_TRACED_ON)
    sizes = {0: "sentences", 1: "tokens"}
    return export_module(
        model.encoder,
        Signature(
            {"ids": ids, "mask": mask}, "vectors", {"ids": sizes, "mask": sizes, "vectors": {0: "sentences"}}
        ),
        folder / ENCODER,
        expected,
        lambda: probabilities(OnnxNetwork(folder, threads), pairs),
    )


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
