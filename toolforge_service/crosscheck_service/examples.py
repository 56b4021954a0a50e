"""Examples for the page, taken from the wiki that is served and tried before they are offered."""

import math
import re
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import chain, islice
from typing import NamedTuple

from crosscheck.results import Verdict
from crosscheck.statements import Article, Claim
from crosscheck.titles import subject_of
from crosscheck.wikitext import page_claims
from crosscheck_service.queued_checker import QueuedChecker

# Articles with these words tend to state facts that others repeat.
SEARCHES = ("capital", "opened", "founded", "war", "born", "released")
ARTICLES = 12
TRIES = 20
MAX_LENGTH = 160
KEPT_SECONDS = 6 * 3600
RETRY_SECONDS = 60
_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")


class Example(NamedTuple):
    """What goes into the page's two fields, and a remark on it."""

    text: str
    page: str
    remark: str


class Examples:
    """They are looked for when the page is first opened, so a service that only programs use never does."""

    def __init__(self, checker: QueuedChecker) -> None:
        self._checker = checker
        self._pool, self._lock = ThreadPoolExecutor(1, thread_name_prefix="examples"), threading.Lock()
        self._found: Future[list[Example]] = Future()
        self._since = -math.inf

    def within(self, seconds: float) -> list[Example] | None:
        """None if they are not known by then."""
        with self._lock:
            has_failed = self._found.done() and (self._found.exception() or not self._found.result())
            if time.monotonic() - self._since > (RETRY_SECONDS if has_failed else KEPT_SECONDS):
                self._found, self._since = self._pool.submit(self._find), time.monotonic()
            found = self._found
        return found.result() if wait([found], seconds).done and not found.exception() else None

    def _find(self) -> list[Example]:
        articles: dict[str, Article] = {}
        for word in SEARCHES:
            if len(articles) < ARTICLES:
                articles |= {each.title: each for each in self._checker.search(word, ARTICLES // 4)}
        # The shorter a sentence, the likelier that another article says as much.
        claims = sorted(chain(*map(_short_claims, articles.values())), key=lambda each: len(each.text))
        examples = []
        changed = (Claim(text) for each in claims if (text := _with_other_year(each.text)) != each.text)
        if wrong := self._first(changed, Verdict.REFUTES):
            examples.append(Example(wrong.text, "", "with a year changed"))
        if right := self._first(claims, Verdict.SUPPORTS):
            title = right.page or ""
            examples += [Example(right.text, title, f"from {title}"), Example("", title, "the whole article")]
        elif wrong := self._first(changed, Verdict.REFUTES):
            examples.append(Example(wrong.text, "", "with a year changed"))
        return examples

    def _first(self, claims: Iterable[Claim], verdict: Verdict) -> Claim | None:
        tried = islice(claims, TRIES)
        return next((each for each in tried if self._checker.check([each])[0].verdict is verdict), None)


def _short_claims(article: Article) -> list[Claim]:
    """Sentences that open with their subject, and so can stand alone."""
    openings = tuple(f"{before}{subject_of(article.title)} " for before in ("", "The "))
    return [
        Claim(each.text, article.title)
        for each in page_claims(article.statements, article.title)
        if each.kind == "prose" and len(each.text) <= MAX_LENGTH and each.text.startswith(openings)
    ]


def _with_other_year(text: str) -> str:
    """One of several years is left alone, or the sentence might contradict itself."""
    changed, years = _YEAR.subn(lambda year: str(int(year[0]) - 18), text)
    return changed if years == 1 else text
