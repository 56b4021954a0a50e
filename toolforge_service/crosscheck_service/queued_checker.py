"""The checker, behind a cache and the queue."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from cachetools import TTLCache

from crosscheck.checker import Checker
from crosscheck.inference.interfaces import Reading
from crosscheck.results import Result
from crosscheck.sources.base import ArticleSource
from crosscheck.sources.named_article import named_article
from crosscheck.statements import Article, Claim
from crosscheck.wiki.client import batches
from crosscheck.wikitext import Dialect
from crosscheck_service.limits import CACHED_RESULTS, CLAIMS_A_PREFETCH
from crosscheck_service.metrics import CACHE_HITS, STAGE_SECONDS
from crosscheck_service.revisions import Revisions
from crosscheck_service.work_queue import WorkQueue


class QueuedChecker:
    """`edition` gives a value that changes with the evidence, where that can be known.

    `at_once` is how many of one request's claims are checked side by side.
    """

    def __init__(
        self,
        checker: Checker,
        queue: WorkQueue,
        cache_seconds: float,
        edition: Callable[[], Hashable] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
        at_once: int = 1,
    ) -> None:
        self._at_once = at_once
        self._checker, self._queue, self._edition = checker, queue, edition
        self._cache: TTLCache[Hashable, Result] = TTLCache(CACHED_RESULTS, cache_seconds, clock)
        self._lock = threading.Lock()
        self.revisions = Revisions()

    @property
    def dialect(self) -> Dialect:
        return self._checker.dialect

    def check(self, claims: Sequence[Claim], revision: Article | None = None) -> list[Result]:
        """One result a claim. With no `revision`, what is cached is answered even if the queue is full."""
        edition = hash(self._edition())
        with self._lock:
            known = {claim: result for claim in claims if (result := self._cache.get((edition, claim)))}
        wanted = [claim for claim in dict.fromkeys(claims) if revision or claim not in known]
        unknown = [claim for claim in wanted if claim not in known]
        together = {some[0]: some for some in batches(unknown, CLAIMS_A_PREFETCH) if some[1:]}

        def job(claim: Claim) -> Result:
            if claim in together:
                self._checker.prefetch(together[claim])
            return self._result(edition, claim, known.get(claim), revision)

        fresh = self._queue.run([partial(job, claim) for claim in wanted], self._at_once)
        CACHE_HITS.inc(len(known))
        known.update(zip(wanted, fresh, strict=True))
        return [known[claim] for claim in claims]

    def article(self, page: str) -> Article:
        return self._queue.run_one(partial(named_article, self._checker.source, page))

    def revision(
        self, wikitext: str, title: str, revision: int = 0, url: str = ""
    ) -> tuple[str, Article] | tuple[None, None]:
        return self._queue.run_one(lambda: self.revisions.read(wikitext, title, revision, url, self.dialect))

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

    def _result(self, edition: int, claim: Claim, known: Result | None, revision: Article | None) -> Result:
        """`within` is never cached: it quotes a revision that may be unsaved, or hidden a moment later."""
        result = known or self._check(edition, claim)
        if revision is None:
            return result
        with STAGE_SECONDS.labels("within").time():
            return replace(result, within=self._checker.within(claim, revision))

    def _check(self, edition: int, claim: Claim) -> Result:
        result = self._checker.check(claim)
        for stage, seconds in result.timings.items():
            STAGE_SECONDS.labels(stage).observe(seconds)
        # Kept here, so that a retry after a timeout goes on from where the first try stopped.
        with self._lock:
            self._cache[edition, claim] = result
        return result
