"""Whole revisions as statements, for comparing an article with itself."""

import hashlib
import json
import threading

from cachetools import TTLCache

from crosscheck.errors import InputError
from crosscheck.statements import Article
from crosscheck.wikitext import Dialect, read_sentences
from crosscheck_service.errors import ServiceError
from crosscheck_service.limits import KEPT_STATEMENTS, KEPT_WIKITEXT_SECONDS


class Revisions:
    """An article takes many requests to check, so its wikitext is read once and then named by a digest."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: TTLCache[str, Article] = TTLCache(KEPT_STATEMENTS, KEPT_WIKITEXT_SECONDS, getsizeof=_size)

    def read(
        self, wikitext: str, title: str, revision: int, url: str, dialect: Dialect
    ) -> tuple[str, Article] | tuple[None, None]:
        """Its id and its statements. A page past the limits on wikitext has none, and fails no check."""
        name = hashlib.sha256(json.dumps([title, revision, wikitext]).encode()).hexdigest()
        with self._lock:
            article = self._kept.get(name)
        if article is None:
            try:
                statements = read_sentences(wikitext, title or None, dialect)
            except InputError:
                return None, None
            article = Article(title, revision, url, tuple(statements))
        with self._lock:
            self._kept[name] = article
        return name, article

    def named(self, name: str) -> Article:
        with self._lock:
            article = self._kept.get(name)
        if article is None:
            message = 'The service does not have that wikitext now. Send "wikitext" again.'
            raise ServiceError(404, "unknown_wikitext", message)
        return article


def _size(article: Article) -> int:
    return min(len(article.statements) + 1, KEPT_STATEMENTS)
