"""Items from the repository that a live wiki names."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from cachetools import TTLCache

from crosscheck.errors import WikiError
from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.client import BATCH, Repository, Wiki
from crosscheck.wiki.pages import is_legal_title
from crosscheck.wikidata.items import MALFORMED, WIKIDATA_PAGES, Item, linked_title, read_item
from crosscheck.wikidata.source import Wikidata

CACHE_SECONDS = 600
CACHED_STATEMENTS = 30_000  # some 20 MB


def live_wikidata(wiki: Wiki) -> Wikidata:
    """It has a cache of its own. On a wiki that names no repository it finds nothing, and asks nothing."""
    return Wikidata(LiveItems(wiki), wiki.language)


class LiveItems:
    """`Items`, of which it also remembers that a title has none."""

    def __init__(self, wiki: Wiki, clock: Callable[[], float] = time.monotonic) -> None:
        self._wiki = wiki
        self._cache: TTLCache[str, Item | None] = TTLCache(CACHED_STATEMENTS, CACHE_SECONDS, clock, _size)
        self._cache_lock, self._request_lock = threading.Lock(), threading.Lock()

    def get(self, title: str, others: Iterator[str], *, fresh: bool = False) -> Item | None:
        repository = self._wiki.repository
        if repository is None or not is_legal_title(title := self._wiki.spelling(title)):
            return None
        if not fresh and (kept := self._kept(title)):
            return kept[0]
        with self._request_lock:
            if not fresh and (kept := self._kept(title)):  # another thread has just asked for it
                return kept[0]
            titles = [title]
            for other in map(self._wiki.spelling, others):
                if other not in titles and is_legal_title(other) and not self._kept(other):
                    titles.append(other)
                if len(titles) == BATCH:
                    break
            found = self._fetch(repository, titles)
            with self._cache_lock:
                self._cache.update({each: found.get(each) for each in titles})
        return found.get(title)

    def page_pattern(self) -> str:
        return self._wiki.repository.page_pattern if self._wiki.repository else WIKIDATA_PAGES

    def _kept(self, title: str) -> tuple[Item | None] | None:
        with self._cache_lock:
            try:
                return (self._cache[title],)
            except KeyError:
                return None

    @cached_property
    def _api(self) -> ActionApi:
        assert self._wiki.repository
        return self._wiki.api.for_repository(self._wiki.repository.api_url)

    def _fetch(self, repository: Repository, titles: Sequence[str]) -> dict[str, Item]:
        code = self._wiki.language.code
        reply = self._request(
            sites=repository.site,
            sitefilter=repository.site,
            titles="|".join(titles),
            props="info|sitelinks|descriptions|claims",
            languages=code,
        )
        # A country's item is some megabytes, and a reply ends at 12 with no way to continue.
        if "truncated" in str(reply.get("warnings", "")) and len(titles) > 1:
            halves = (titles[: len(titles) // 2], titles[len(titles) // 2 :])
            return dict(chain.from_iterable(self._fetch(repository, each).items() for each in halves))
        try:
            entities = (reply["entities"] or {}).values()
            linked = ((linked_title(each, [repository.site]), each) for each in entities)
            return {title: read_item(each, code) for title, each in linked if title}
        except MALFORMED as error:
            raise _explained(self._api.not_understood()) from error

    def _request(self, **parameters: str) -> dict[str, Any]:
        try:
            return self._api.request({"action": "wbgetentities", **parameters})
        except WikiError as error:
            raise _explained(error) from error.__cause__


def _explained(error: WikiError) -> WikiError:
    """The client's own advice is about --wiki."""
    problem = str(error.args[0]).rpartition(". ")[0]
    kind = type(error) if error.retryable else WikiError
    return kind(f"Wikidata cannot be read. {problem}. Try again later, or check without it: --no-wikidata.")


def _size(item: Item | None) -> int:
    return min(1 + sum(map(len, item.statements.values())), CACHED_STATEMENTS // BATCH) if item else 1
