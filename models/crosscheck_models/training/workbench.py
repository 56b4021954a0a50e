"""The checker's stages for training: run on every core, with their outputs kept on disk."""

import hashlib
import multiprocessing
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from diskcache import Cache

import crosscheck
from crosscheck.index.folder import IndexFolder
from crosscheck.inference.interfaces import Inspection, Reading, Span
from crosscheck.inference.manifest import Origin, read_manifest
from crosscheck.inference.ranker import OnnxRanker
from crosscheck.inference.reader import OnnxReader
from crosscheck.inference.runtime import load_model
from crosscheck.language import ENGLISH
from crosscheck.sources.local import LocalIndex
from crosscheck.sources.shortlist import Shortlist, prerank
from crosscheck.statements import Claim

Item = TypeVar("Item")
Output = TypeVar("Output")
Track = Callable[[Sequence[Any], str], Iterable[Any]]


class Stages:
    """One process's source, ranker and reader. An answer that is in the cache is not computed again."""

    def __init__(self, index: Path, models: Path, cache: Path) -> None:
        self.source = LocalIndex(index)
        self._models = models
        self.cache = Cache(cache, eviction_policy="none")
        self._commit = hashlib.sha256(IndexFolder(index).last_commit()).hexdigest()

    def shortlist(self, claim: Claim) -> Shortlist:
        return self._kept(self._commit, claim, lambda: prerank(claim, self.source.candidates(claim), ENGLISH))

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        return [self._kept(self.origins["reader"], pair, partial(self._read, pair)) for pair in pairs]

    def inspect(self, pair: tuple[str, str], places: Sequence[tuple[Span, Span]]) -> Inspection:
        origin = self.origins["reader"]
        inspection = self._kept(
            origin, (pair, sorted(places)), lambda: self._reader.inspect(pair, sorted(places))
        )
        self._kept(origin, pair, lambda: inspection.reading)
        return inspection._replace(states=inspection.states[[*map(sorted(places).index, places)]])

    def rank(self, claim: str, passages: Sequence[str]) -> list[float]:
        origin = self.origins["ranker"]
        return [self._kept(origin, (claim, text), partial(self._rank, claim, text)) for text in passages]

    @cached_property
    def origins(self) -> dict[str, Origin]:
        return {role: record.origin for role, record in read_manifest(self._models).models.items()}

    def key(self, job: str, item: object) -> bytes:
        return hashlib.sha256(repr((self._commit, self.origins, _code(), job, item)).encode()).digest()

    def _read(self, pair: tuple[str, str]) -> Reading:
        return self._reader.read([pair])[0]

    def _rank(self, claim: str, text: str) -> float:
        return self._ranker.rank(claim, [text])[0]

    @cached_property
    def _reader(self) -> OnnxReader:
        return OnnxReader(load_model(self._models, "reader", threads=1))

    @cached_property
    def _ranker(self) -> OnnxRanker:
        return OnnxRanker(load_model(self._models, "ranker", threads=1))

    def _kept(self, stage: object, question: object, answer: Callable[[], Output]) -> Output:
        key = hashlib.sha256(repr((stage, question)).encode()).digest()
        found: Output | None = self.cache.get(key)
        if found is None:
            found = self.cache[key] = answer()
        return found


_stages = cache(Stages)


@dataclass(frozen=True)
class Workbench:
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
        """`job` for each item. An output is kept until the index, the models or the code change."""
        stages = self.stages
        keys = [stages.key(job.__name__, item) for item in items]
        missing = {key: item for key, item in zip(keys, items, strict=True) if key not in stages.cache}
        run = partial(_run, job, (self.index, self.models, self.cache))
        # A forked child would inherit the locks of Tantivy's and CatBoost's threads.
        with ProcessPoolExecutor(self.processes, multiprocessing.get_context("spawn")) as pool:
            outputs = (pool.map if self.processes > 1 else map)(run, missing.values())
            try:
                for key, output in zip(self.track([*missing], description), outputs, strict=True):
                    stages.cache[key] = output
            finally:
                pool.shutdown(cancel_futures=True)
        return [stages.cache[key] for key in keys]


@cache
def _code() -> str:
    """A digest of the code and tables that a job's output depends on."""
    core, training = Path(crosscheck.__file__).parent, Path(__file__).parent
    folders = [core / name for name in ("aggregation", "conflict", "language", "methods", "sources", "data")]
    paths = sorted(path for folder in (*folders, training) for path in folder.glob("*.*"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _run(job: Callable[[Stages, Item], Output], paths: tuple[Path, Path, Path], item: Item) -> Output:
    return job(_stages(*paths), item)
