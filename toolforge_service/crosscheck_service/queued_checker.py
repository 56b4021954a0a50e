"""The checker, behind a cache and the queue."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import cast

from cachetools import TTLCache

from crosscheck.checker import Checker
from crosscheck.inference.interfaces import Reading
from crosscheck.results import Result
from crosscheck.sources.base import ArticleSource
from crosscheck.sources.named_article import named_article
from crosscheck.statements import Article, Claim
from crosscheck.wikitext import Dialect
from crosscheck_service.limits import CACHED_RESULTS
from crosscheck_service.metrics import CACHE_HITS, STAGE_SECONDS
from crosscheck_service.work_queue import WorkQueue


class QueuedChecker:
    """`edition` gives a value that changes with the evidence, where that can be known."""

    def __init__(
        self,
        checker: Checker,
        queue: WorkQueue,
        cache_seconds: float,
        edition: Callable[[], Hashable] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._checker, self._queue, self._edition = checker, queue, edition
        self._cache: TTLCache[Hashable, Result] = TTLCache(CACHED_RESULTS, cache_seconds, clock)
        self._lock = threading.Lock()

    @property
    def dialect(self) -> Dialect:
        return self._checker.dialect

    def check(self, claims: Sequence[Claim]) -> list[Result]:
        """One result a claim. What is cached is answered even while the queue is full."""
        edition = hash(self._edition())
        with self._lock:
            known = {claim: result for claim in claims if (result := self._cache.get((edition, claim)))}
        wanted = [claim for claim in dict.fromkeys(claims) if claim not in known]
        fresh = self._queue.run([partial(self._check, edition, claim) for claim in wanted])
        CACHE_HITS.inc(len(known))
        known.update(zip(wanted, fresh, strict=True))
        return [known[claim] for claim in claims]

    def article(self, page: str) -> Article:
        return self._queue.run_one(partial(named_article, self._checker.source, page))

    def search(self, word: str, limit: int) -> list[Article]:
        source = cast(ArticleSource, self._checker.source)
        return self._queue.run_one(lambda: source.articles(source.search(word, limit)))

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        return self._checker.source.resolve(names)

    def read(self, evidence: str, claim: str) -> Reading:
        """What one given sentence says of a claim."""
        return self._queue.run_one(lambda: self._checker.reader.read([(evidence, claim)])[0])

    def is_stuck(self) -> bool:
        return self._queue.is_stuck()

    def _check(self, edition: int, claim: Claim) -> Result:
        result = self._checker.check(claim)
        for stage, seconds in result.timings.items():
            STAGE_SECONDS.labels(stage).observe(seconds)
        # Kept here, so that a retry after a timeout goes on from where the first try stopped.
        with self._lock:
            self._cache[edition, claim] = result
        return result
