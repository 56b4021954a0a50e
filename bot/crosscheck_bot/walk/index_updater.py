"""Keeps a local index as the wiki has it."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from crosscheck.errors import WikiError
from crosscheck.index.entries import update_index
from crosscheck.index.folder import IndexFolder
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import ARTICLES, Page

log = logging.getLogger(__name__)


class IndexUpdater:
    """Fetches each changed title as it is now, which covers edits, moves and deletions in any order."""

    def __init__(self, path: Path, wiki: Wiki, on_progress: Callable[[], None]) -> None:
        IndexFolder(path).first_letter()  # raises if there is no index
        self._path, self._wiki, self._on_progress = path, wiki, on_progress

    def refresh(self, titles: set[str]) -> None:
        update_index(
            self._path, self._current(sorted(titles)), self._wiki.site.script_url, self._wiki.dialect
        )

    def _current(self, titles: Sequence[str]) -> Iterator[Page]:
        for batch in batches(titles):
            for title, page in self._fetch(batch).items():
                yield page if page and page.id else Page(0, title, ARTICLES, saved_at=time.time())
            self._on_progress()

    def _fetch(self, titles: Sequence[str]) -> dict[str, Page | None]:
        """None for a page that the wiki cannot serve, which must not hold up the walk for ever."""
        try:
            return dict(self._wiki.pages(titles, text=True))
        except WikiError as error:
            if (other := self._wiki.any_article()) and [other] != list(titles):
                self._wiki.page(other)  # raises in an outage
            if len(titles) == 1:
                log.warning("%s is left out of the index until its next edit: %s", titles[0], error)
                return {titles[0]: None}
        half = len(titles) // 2
        return self._fetch(titles[:half]) | self._fetch(titles[half:])
