"""A model that is loaded only if a claim needs it, which most ordinary sentences do not."""

import threading
from pathlib import Path

from tokenizers import Encoding

from crosscheck.inference.manifest import check_files, read_manifest
from crosscheck.inference.runtime import Floats, TextModel, load_model, start_opening


class LazyModel:
    """A missing or damaged file is an error at once. The probes run before the first answer."""

    def __init__(self, folder: Path, role: str, threads: int) -> None:
        record = read_manifest(folder).models[role]
        check_files(folder, record)
        self.labels = record.labels
        self._folder, self._role, self._threads = folder, role, threads
        self._model: TextModel | None = None
        self._lock = threading.Lock()
        self._opening = start_opening(folder / f"{role}.onnx", threads) if threads > 1 else None

    def encode(self, first: str, second: str | None = None) -> Encoding:
        return self._loaded().encode(first, second)

    def logits(self, encoding: Encoding) -> Floats:
        return self._loaded().logits(encoding)

    def outputs(self, encoding: Encoding) -> list[Floats]:
        return self._loaded().outputs(encoding)

    def _loaded(self) -> TextModel:
        with self._lock:
            self._model = self._model or load_model(self._folder, self._role, self._threads, self._opening)
            return self._model
