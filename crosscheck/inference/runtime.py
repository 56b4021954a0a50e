"""Running one ONNX model on text."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from crosscheck.errors import ModelsError
from crosscheck.inference.manifest import Probe, check_files, read_manifest, rebuild

MAX_TOKENS = 320
# Quantization moves a logit by tenths; a wrong kernel or a damaged file moves it by several units.
PROBE_TOLERANCE = 1.0

Floats = NDArray[np.float32]
Opening = Future[onnxruntime.InferenceSession]


def open_session(model: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # errors are raised, and need not be printed too
    # Threads that spin between runs take the CPU from the next stage, and count against a container's quota.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Long enough to bridge two operators. Any longer, and checks that share the cores starve each other.
    options.add_session_config_entry("session.intra_op.spin_duration_us", "25")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def start_opening(model: Path, threads: int) -> Opening:
    """Opening a graph is the one part of loading that lets Python go on, so a spare core does it."""
    helper = ThreadPoolExecutor(1)
    opening = helper.submit(open_session, model, threads)
    helper.shutdown(wait=False)
    return opening


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares


class Model(Protocol):
    labels: list[str]

    def encode(self, first: str, second: str | None = None) -> Encoding: ...

    def logits(self, encoding: Encoding) -> Floats: ...

    def outputs(self, encoding: Encoding) -> list[Floats]: ...


class TextModel:
    """A tokenizer and a graph. Inputs run one at a time, so none can change another's score."""

    def __init__(
        self, folder: Path, role: str, labels: list[str], threads: int, opening: Opening | None = None
    ) -> None:
        self.labels = labels
        opening = opening or start_opening(folder / f"{role}.onnx", threads)
        self._tokenizer = Tokenizer.from_file(str(folder / f"{role}.tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a claim is text
        self._session = opening.result()
        self._inputs = [entry.name for entry in self._session.get_inputs()]

    def encode(self, first: str, second: str | None = None) -> Encoding:
        return self._tokenizer.encode(first, second)

    def logits(self, encoding: Encoding) -> Floats:
        """One row for the whole input, or one a token from a tagger."""
        return self.outputs(encoding)[0]

    def outputs(self, encoding: Encoding) -> list[Floats]:
        """The logits and, from the reader, a row of hidden states for each token."""
        feed = {name: np.array(getattr(encoding, name), dtype=np.int64) for name in self._inputs}
        return list(self._session.run(None, feed))

    def passes(self, probe: Probe) -> bool:
        logits, expected = self.logits(self.encode(probe.first, probe.second)), np.array(probe.logits)
        return logits.shape == expected.shape and bool(np.abs(logits - expected).mean() < PROBE_TOLERANCE)


def load_model(folder: Path, role: str, threads: int, opening: Opening | None = None) -> TextModel:
    """A file that is right on one CPU can be wrong on another, so every load runs the probes."""
    record = read_manifest(folder).models[role]
    check_files(folder, record)
    try:
        model = TextModel(folder, role, record.labels, threads, opening)
    except Exception as error:  # neither library has a narrower base class
        from importlib.metadata import version

        # The files have passed their checksums, so a library is the likelier fault.
        libraries = " and ".join(f"{name} {version(name)}" for name in ("onnxruntime", "tokenizers"))
        problem = f"The {role} cannot be loaded by {libraries}. Run `pip check`, which names wrong versions"
        raise ModelsError(
            f"{problem}; if there are none, `crosscheck-models build --models {folder}`."
        ) from error
    if not all(map(model.passes, record.probes)):
        raise rebuild(folder, f"The {role} gives wrong answers to its probes on this CPU")
    return model
