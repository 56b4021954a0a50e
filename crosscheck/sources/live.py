"""Evidence from a live wiki, through the Action API."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from crosscheck.errors import InputError, UnknownTitleError
from crosscheck.inference.interfaces import Tagger
from crosscheck.sources.articles import by_title
from crosscheck.sources.base import Candidates
from crosscheck.sources.live_search import (
    STOCK_HITS,
    Found,
    RecentSearches,
    Searching,
    claim_search,
    search_together,
)
from crosscheck.sources.mentions import NAMED_ARTICLES, by_promise, is_plain_word, title_guesses
from crosscheck.sources.own_page import case_variants
from crosscheck.sources.paragraphs import OutlinedArticle, best_passages
from crosscheck.sources.queries import as_query, search_words
from crosscheck.statements import Article, Claim
from crosscheck.titles import loose_name, loose_names
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Page
from crosscheck.wiki.search import Hit, LookUp, Search, current_articles, look_up, run_searches
from crosscheck.wikitext import is_disambiguation, redirect_target
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.reader import Outline

MAX_ARTICLES = 20
# A claim's links and names come first. The rest are runs of plain words, of which few are titles.
MAX_GUESSES_IF_SPARING = 20
# More claims would share few more requests, and their articles are all in memory at once.
CLAIMS_TOGETHER = 20
MAX_PREFETCHED, PREFETCHED_SECONDS = 60, 60
CACHE_BYTES = 64 * 2**20
# Roughly what Python needs for an article's paragraphs, and their sentences once all are read.
_BYTES_AN_ARTICLE, _BYTES_A_CHARACTER = 400, 5


class _Kept(NamedTuple):
    """A revision that turned out to be no article is remembered too."""

    revision: int
    article: OutlinedArticle | None


class LiveWiki:
    """A `Source` that asks which revision is current every time, and reads each revision once.

    The searches that follow a claim's own are not made again within `search_seconds`. While it
    `is_pressed`, a claim gets fewer of them.
    """

    def __init__(
        self,
        wiki: Wiki,
        tagger: Tagger,
        cache_bytes: int = CACHE_BYTES,
        search_seconds: float = 0,
        is_pressed: Callable[[], bool] = lambda: False,
    ) -> None:
        self.wiki, self.language = wiki, wiki.language
        self._tagger, self._recent = tagger, RecentSearches(search_seconds)
        self._is_pressed = is_pressed
        self._cache: LRUCache[str, _Kept] = LRUCache(cache_bytes, getsizeof=_size)
        self._prefetched: TTLCache[Claim, Candidates] = TTLCache(MAX_PREFETCHED, PREFETCHED_SECONDS)
        self._cache_lock = threading.Lock()

    def candidates(self, claim: Claim) -> Candidates:
        with self._cache_lock:
            ready = self._prefetched.pop(claim, None)
        return ready or self._gather([claim])[0]

    def prefetch(self, claims: Iterable[Claim]) -> None:
        with self._cache_lock:
            wanted = [claim for claim in dict.fromkeys(claims) if claim not in self._prefetched]
        for some in batches(wanted[:MAX_PREFETCHED], CLAIMS_TOGETHER):
            found = self._gather(some)
            with self._cache_lock:
                self._prefetched.update(zip(some, found, strict=True))

    def article(self, title: str) -> Article:
        if unread := self._articles_called([title]).get(title):
            return unread.article()
        raise UnknownTitleError(f'The wiki has no article "{title}". Check its spelling.')

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        if "Disambiguator" in self.wiki.site.extensions:
            titles, existing, _ = look_up(self.wiki, names)
            return {name: title for name, title in titles.items() if title in existing}
        # Without that extension, only its text tells a disambiguation page from an article.
        pages = {name: Hit(self.wiki.spelling(name), None) for name in names}
        read = self._read(list(pages.values()))
        return {name: article.title for name, page in pages.items() if (article := read[page])}

    def search(self, query: str, limit: int) -> list[str]:
        if not (words := as_query(search_words(query, self.language))):
            return []
        has_cirrus = self.wiki.site.has_cirrus
        (hits,) = run_searches(self.wiki, [Search(words, limit if has_cirrus else STOCK_HITS)]).values()
        titles = [hit.title for hit in hits]
        return titles if has_cirrus else by_title(titles, query, self.language)[:limit]

    def articles(self, titles: Iterable[str]) -> list[Article]:
        return [each.article() for each in self._articles_called(titles).values()]

    def _gather(self, claims: Sequence[Claim]) -> list[Candidates]:
        """The claims share their requests: for titles, then for searches, then for wikitext."""
        sparingly = self._is_pressed()
        guesses = [
            title_guesses(each, self.language)[: MAX_GUESSES_IF_SPARING if sparingly else None]
            for each in claims
        ]
        names = [*chain(*guesses), *filter(None, (claim.page for claim in claims))]
        known = look_up(self.wiki, names, filter(None, (claim_search(self.wiki, each) for each in claims)))
        inquiries = [self._inquiry(*each, known, sparingly) for each in zip(claims, guesses, strict=True)]
        search_together(self.wiki, [each.searching for each in inquiries], self._recent)
        # A hit that has its revision comes last, and so stands for the same page without one.
        pages = sorted(chain(*(each.to_read for each in inquiries)), key=lambda page: bool(page.revision))
        read = self._read([*{page.title: page for page in pages}.values()])
        return [self._candidates(each, read, known) for each in inquiries]

    def _inquiry(self, claim: Claim, guesses: list[str], known: LookUp, sparingly: bool) -> "_Inquiry":
        titles, existing, hits = known
        own_title = titles[claim.page] if claim.page else None
        exact = {name: existing[titles[name]] for name in guesses if titles[name] in existing}
        titled = [name for name, page in exact.items() if page.title != own_title]
        first = hits[search] if (search := claim_search(self.wiki, claim)) else []
        searching = Searching(
            self.wiki, claim, first, self._entities(claim, exact), own_title, titled, sparingly=sparingly
        )
        return _Inquiry(claim, own_title, guesses, exact, searching)

    def _candidates(
        self, inquiry: "_Inquiry", everything: Mapping[Hit, OutlinedArticle | None], known: LookUp
    ) -> Candidates:
        own_title, read = inquiry.own_title, {page: everything[page] for page in inquiry.to_read}
        # A hit may prove to be a redirect, even one to the claim's own page.
        ends = {page: article and article.title for page, article in read.items()}
        articles = [*{e.title: e for e in read.values() if e and e.title != own_title}.values()]
        remaining = {
            name: [title for page in pages if (title := ends.get(page, page.title))]
            for name, pages in inquiry.meanings.items()
        }
        leads_to = {name: titles[0] for name, titles in remaining.items() if titles}
        passages = best_passages(inquiry.claim, own_title, articles, leads_to.values(), self.language)
        similar = self._similar_titles(own_title) if own_title and own_title not in known.articles else None
        return Candidates(tuple(passages), own_title, leads_to, similar)

    def _similar_titles(self, title: str) -> dict[str, str]:
        words = as_query(search_words(title, self.language))
        titles, existing, hits = look_up(
            self.wiki, case_variants(title), [Search(words, STOCK_HITS)] if words else []
        )
        respelt = {name: final for name, final in titles.items() if final in existing}
        return {hit.title: hit.title for hit in chain(*hits.values())} | respelt

    def _entities(self, claim: Claim, titled: Collection[str]) -> list[str]:
        """The tagger is spared when titles and links account for every word with a capital."""
        known = {word for name in titled for word in search_words(name, self.language)}
        if all(word in known for word in search_words(claim.sentence, self.language) if word[0].isupper()):
            return [name for name in by_promise(titled, claim.links) if not name.islower()]
        return self._tagger.entities(claim.sentence)

    def _articles_called(self, names: Iterable[str]) -> dict[str, OutlinedArticle]:
        titles, existing, _ = look_up(self.wiki, names)
        articles = {page.title: article for page, article in self._read(list(existing.values())).items()}
        return {name: article for name, title in titles.items() if (article := articles.get(title))}

    def _read(self, pages: Sequence[Hit]) -> dict[Hit, OutlinedArticle | None]:
        with self._cache_lock:
            kept = {page: self._cache[page.title] for page in pages if page.title in self._cache}
        revisions = {page: page.revision for page in pages}
        doubtful = [page.title for page in kept if page.revision is None]
        # Asking which revisions are current takes a request, so that must save most of the wikitext.
        if len(doubtful) > len(pages) - len(kept):
            revisions |= {page: page.revision for page in look_up(self.wiki, doubtful).articles.values()}
        articles = {page: each.article for page, each in kept.items() if each.revision == revisions[page]}
        texts = current_articles(self.wiki, [page.title for page in pages if page not in articles])
        articles |= {page: self._keep(texts[page.title]) for page in pages if page.title in texts}
        return {page: articles.get(page) for page in pages}

    def _keep(self, text: Page) -> OutlinedArticle | None:
        with self._cache_lock:
            kept = self._cache.get(text.title)
        if kept is None or kept.revision != text.revision:
            kept = _Kept(text.revision, self._outlined(text))
            if _size(kept) <= self._cache.maxsize:
                with self._cache_lock:
                    self._cache[text.title] = kept
        return kept.article

    def _outlined(self, text: Page) -> OutlinedArticle | None:
        title, revision, wikitext = text.title, text.revision, text.text or ""
        try:
            if redirect_target(wikitext) or is_disambiguation(wikitext):
                return None
            page = Outline(normalize(wikitext), title, self.wiki.dialect)
        except InputError:
            return None  # one page past the limits on wikitext must not fail the check
        return OutlinedArticle(title, revision, self.wiki.revision_url(revision), page)


@dataclass(frozen=True)
class _Inquiry:
    """What is known of one claim so far. `exact` has the article of each guess that is a title."""

    claim: Claim
    own_title: str | None
    guesses: list[str]
    exact: Mapping[str, Hit]
    searching: Searching

    @cached_property
    def found(self) -> Found:
        return self.searching.found()

    @cached_property
    def meanings(self) -> dict[str, list[Hit]]:
        """For each name, the article of that very name, then the best hit that is a namesake."""
        namesakes = defaultdict(list)
        for hit in self.found.seen:
            for name in loose_names(hit.title):
                namesakes[name].append(hit)
        meanings = {}
        for name in self.guesses:
            own = [self.exact[name]] if name in self.exact else []
            others = (
                [] if is_plain_word(name) else [hit for hit in namesakes[loose_name(name)] if hit not in own]
            )
            if own or others:
                meanings[name] = own + others[:1]
        return meanings

    @cached_property
    def to_read(self) -> list[Hit]:
        names = by_promise(self.meanings, (self.claim.subject or "", *self.claim.links))
        promising = dict.fromkeys(page for name in names for page in self.meanings[name])
        named = [page for page in promising if page.title != self.own_title][:NAMED_ARTICLES]
        return list(dict.fromkeys([*named, *self.found.best]))[:MAX_ARTICLES]


def _size(kept: _Kept) -> int:
    return _BYTES_AN_ARTICLE + _BYTES_A_CHARACTER * (kept.article.length if kept.article else 0)
