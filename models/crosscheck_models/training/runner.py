"""The checker's stages for training: run on every core, with their outputs kept on disk."""

import hashlib
import multiprocessing
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from diskcache import Cache
from tokenizers import Encoding

from crosscheck.compare.mismatches import Mismatch, find_mismatches
from crosscheck.index.folder import IndexFolder
from crosscheck.inference.lazy import LazyModel
from crosscheck.inference.manifest import Origin, read_manifest
from crosscheck.inference.ranker import OnnxRanker
from crosscheck.inference.reader import OnnxReader
from crosscheck.inference.runtime import Floats, Model
from crosscheck.sources.base import Candidates
from crosscheck.sources.local import LocalIndex
from crosscheck.sources.own_page import other_articles
from crosscheck.sources.shortlist import Shortlist, prerank
from crosscheck.statements import Claim
from crosscheck.wikitext import worded
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA
from crosscheck_models.cache import code_digest

MIN_SHARED_JOBS = 60
Item = TypeVar("Item")
Output = TypeVar("Output")
Track = Callable[[Sequence[Any], str], Iterable[Any]]


class Stages:
    """One process's source, ranker and reader. An answer that is in the cache is not computed again."""

    def __init__(self, index: Path, models: Path, cache: Path) -> None:
        self.source = LocalIndex(index)
        self.cache = Cache(cache, eviction_policy="none")
        self.origins = {role: record.origin for role, record in read_manifest(models).models.items()}
        self._models, self._commit = models, hashlib.sha256(IndexFolder(index).last_commit()).hexdigest()

    def compared(self, claim: Claim, hidden: object = None) -> tuple[Shortlist, list[Mismatch]]:
        """`hidden` is the title and the position of a statement that is no evidence."""

        def compare() -> tuple[Shortlist, list[Mismatch]]:
            ready = worded(claim, ENGLISH_WIKIPEDIA)
            found, _ = other_articles(self.source, ready)
            shown = tuple(each for each in found.passages if (each.title, each.position) != hidden)
            shortlist = prerank(ready, replace(found, passages=shown), self.source.language)
            return shortlist, find_mismatches(shortlist)

        return _kept(self.cache, self.key("compare", (claim, hidden)), compare)

    def found(self, claim: Claim) -> Candidates:
        """Of a sentence, which needs no wording."""
        return _kept(self.cache, self.key("find", claim), lambda: other_articles(self.source, claim)[0])

    @cached_property
    def reader(self) -> OnnxReader:
        return OnnxReader(self._model("reader"))

    @cached_property
    def ranker(self) -> OnnxRanker:
        return OnnxRanker(self._model("ranker"))

    def key(self, job: str, item: object) -> bytes:
        """Changes with the index, the models and the code."""
        return _digest(self._commit, self.origins, code_digest(), job, item)

    def _model(self, role: str) -> Model:
        return _CachedModel(
            _shared_model(self._models, role, self.origins[role]), self.origins[role], self.cache
        )


@cache
def _shared_model(folder: Path, role: str, _origin: Origin) -> Model:
    """One copy serves every index."""
    return LazyModel(folder, role, threads=1)


class _CachedModel:
    """Its answers depend on the model and the tokens alone, and so outlive any change to the code."""

    def __init__(self, model: Model, origin: Origin, cache: Cache) -> None:
        self._model, self._origin, self._cache, self.labels = model, origin, cache, model.labels

    def encode(self, first: str, second: str | None = None) -> Encoding:
        return self._model.encode(first, second)

    def logits(self, encoding: Encoding) -> Floats:
        return _kept(self._cache, _digest(self._origin, encoding.ids), partial(self._model.logits, encoding))

    def outputs(self, encoding: Encoding) -> list[Floats]:
        def run() -> np.ndarray[Any, Any]:
            logits, states = self._model.outputs(encoding)
            self._cache[_digest(self._origin, encoding.ids)] = logits
            return states.astype(np.float16)

        states = _kept(self._cache, _digest(self._origin, encoding.ids, "states"), run)
        return [self.logits(encoding), states.astype(np.float32)]


def _digest(*parts: object) -> bytes:
    return hashlib.sha256(repr(parts).encode()).digest()


def _kept(kept: Cache, key: bytes, answer: Callable[[], Output]) -> Output:
    found: Output | None = kept.get(key)
    if found is None:
        found = kept[key] = answer()
    return found


_stages = cache(Stages)


@dataclass(frozen=True)
class Runner:
    index: Path
    models: Path
    cache: Path
    processes: int
    track: Track

    @property
    def stages(self) -> Stages:
        return _stages(self.index, self.models, self.cache)

    def map(
        self, job: Callable[[Stages, Item], Output], items: Sequence[Item], description: str
    ) -> list[Output]:
        """`job` for each item."""
        stages = self.stages
        keys = [stages.key(job.__name__, item) for item in items]
        missing = {key: item for key, item in zip(keys, items, strict=True) if key not in stages.cache}
        run = partial(_run, job, (self.index, self.models, self.cache))
        # Starting a process takes longer than a few jobs.
        is_shared = self.processes > 1 and len(missing) >= MIN_SHARED_JOBS
        # A forked child would inherit the locks of Tantivy's and CatBoost's threads.
        with ProcessPoolExecutor(self.processes, multiprocessing.get_context("spawn")) as pool:
            outputs = (pool.map if is_shared else map)(run, missing.values())
            try:
                for key, output in zip(self.track([*missing], description), outputs, strict=True):
                    stages.cache[key] = output
            finally:
                pool.shutdown(cancel_futures=True)
        return [stages.cache[key] for key in keys]


def _run(job: Callable[[Stages, Item], Output], paths: tuple[Path, Path, Path], item: Item) -> Output:
    return job(_stages(*paths), item)
