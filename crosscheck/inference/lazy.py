"""A model that is loaded only if a claim needs it, which most ordinary sentences do not."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tokenizers import Encoding

from crosscheck.inference.manifest import check_files, read_manifest
from crosscheck.inference.runtime import Floats, Opening, TextModel, load_model, open_session


class LazyModel:
    """A missing or damaged file is an error at once. The probes run before the first answer."""

    def __init__(self, folder: Path, role: str, threads: int) -> None:
        record = read_manifest(folder).models[role]
        check_files(folder, record)
        self.labels = record.labels
        self._folder, self._role, self._threads = folder, role, threads
        self._model: TextModel | None = None
        self._lock = threading.Lock()
        self._opening: Opening | None = None
        if threads > 1:
            # Opening a graph is the one part of loading that lets Python go on, so a spare core does it.
            helper = ThreadPoolExecutor(1)
            self._opening = helper.submit(open_session, folder / f"{role}.onnx", threads)
            helper.shutdown(wait=False)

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
