"""The baseline, the peer and the limit."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
import transformers
from huggingface_hub import snapshot_download
from onnx import TensorProto, helper, numpy_helper

from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.manifest import read_manifest
from crosscheck.inference.reader import OnnxReader
from crosscheck.inference.runtime import MAX_TOKENS, load_model, open_session
from measuring.bench import Bench, Measure, models_folder, share
from measuring.report import Figure

BERT = "google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594"
BASELINE_SENTENCES = 100
BATCH = 16
LIMIT_SHAPE = 512, 768, 3072  # many tokens through the reader's widest layer


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


class Fp32:
    """A published model in PyTorch, on every core."""

    def __init__(self, loader: Any, source: str, revision: str) -> None:
        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        torch.set_num_threads(usable_cpus())
        wanted = ["*.json", "vocab.txt", "model.safetensors"]
        files = snapshot_download(source, revision=revision, allow_patterns=wanted, ignore_patterns="*/*")
        self._encode = partial(
            transformers.AutoTokenizer.from_pretrained(files), truncation=True, max_length=MAX_TOKENS
        )
        self.model = loader.from_pretrained(files, dtype=torch.float32)
        self.run(["The first call is slower than the rest."], 1)

    def lengths(self, inputs: Sequence[Any]) -> list[int]:
        return [len(ids) for ids in self._encode(list(inputs))["input_ids"]]

    def run(self, inputs: Sequence[Any], batch: int) -> None:
        """Sentences or pairs of them, in batches of like length."""
        ordered = [each for _, each in sorted(zip(self.lengths(inputs), inputs, strict=True))]
        with torch.inference_mode():
            for start in range(0, len(ordered), batch):
                self.model(**self._encode(ordered[start : start + batch], padding=True, return_tensors="pt"))


def baseline(bench: Bench) -> Callable[[], float]:
    """The ordinary rows of edits.jsonl are sentences drawn at random from the corpus."""
    bert = Fp32(transformers.AutoModel, *BERT)
    sentences = [row["claim"] for row in bench.ordinary[:BASELINE_SENTENCES]]
    return lambda: seconds(lambda: bert.run(sentences, BATCH))


def reader(bench: Bench, count: int) -> Measure:
    record = read_manifest(models_folder()).models["reader"]
    peer = Fp32(transformers.AutoModelForSequenceClassification, record.source, record.revision)
    ours, limit = bench.checker.reader, _limit(bench, usable_cpus())
    single, single_limit = OnnxReader(load_model(models_folder(), "reader", 1)), _limit(bench, 1)
    rows = [row for row in bench.fever if row["evidence"]]

    def measure(turn: int, _baseline: float) -> Iterator[Figure]:
        pairs = [
            ("{title}: {text}".format(**row["evidence"][0][0]), row["claim"])
            for row in share(rows, turn, count)
        ]
        alone = seconds(lambda: peer.run(pairs, 1))
        quantized = seconds(lambda: ours.read(pairs))
        batched = seconds(lambda: peer.run(pairs, BATCH))
        lengths, rate = peer.lengths(pairs), limit()
        operations = sum(_operations(peer.model.config, length) for length in lengths)
        share_alone = operations / seconds(lambda: single.read(pairs)) / single_limit()
        yield Figure("The reader, against the peer a pair at a time", alone / quantized, "×")
        yield Figure(f"The reader, against the peer in batches of {BATCH}", batched / quantized, "×")
        yield Figure("Reader: a pair", 1000 * quantized / count, "ms")
        yield Figure("Reader: tokens in a pair", sum(lengths) / count, "")
        yield Figure("Peer: a pair, alone", 1000 * alone / count, "ms")
        yield Figure("Peer: a pair, in a batch", 1000 * batched / count, "ms")
        yield Figure("Limit: int8 matrix multiplication", rate / 1e9, "GOP/s")
        yield Figure("Limit: the share that the reader reaches", 100 * operations / quantized / rate, "%")
        yield Figure("Limit: that share with one thread, as in a batch", 100 * share_alone, "%")

    return measure


def _operations(config: Any, tokens: int) -> int:
    """In the reader's int8 products. After its attention, the last layer keeps only the first token."""
    width, layers = config.hidden_size, config.num_hidden_layers
    before, after = 3 * width**2, width**2 + 2 * width * config.intermediate_size
    return 2 * (before * layers * tokens + after * ((layers - 1) * tokens + 1))


def _limit(bench: Bench, threads: int) -> Callable[[], float]:
    """Operations a second in one large product, at the best of many tries."""
    rows, inner, columns = LIMIT_SHAPE
    chance = np.random.default_rng(0)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["rows", "weights"], ["product"])],
        "limit",
        [helper.make_tensor_value_info("rows", TensorProto.UINT8, [rows, inner])],
        [helper.make_tensor_value_info("product", TensorProto.INT32, [rows, columns])],
        [numpy_helper.from_array(chance.integers(-63, 64, (inner, columns), dtype=np.int8), "weights")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    (path := bench.work / "limit.onnx").write_bytes(model.SerializeToString())
    feed = {"rows": chance.integers(0, 256, (rows, inner), dtype=np.uint8)}
    multiply = partial(open_session(path, threads).run, None, feed)
    return lambda: 2 * rows * inner * columns / min(seconds(multiply) for _ in range(30))
