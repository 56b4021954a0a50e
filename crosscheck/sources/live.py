"""Evidence from a live wiki, through the Action API."""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from crosscheck.errors import InputError, UnknownTitleError
from crosscheck.inference.interfaces import Tagger
from crosscheck.sources.articles import by_title
from crosscheck.sources.base import Candidates
from crosscheck.sources.live_search import STOCK_HITS, claim_search, search_articles
from crosscheck.sources.mentions import NAMED_ARTICLES, by_promise, is_plain_word, title_guesses
from crosscheck.sources.own_page import case_variants
from crosscheck.sources.paragraphs import OutlinedArticle, best_passages
from crosscheck.sources.queries import as_query, search_words
from crosscheck.statements import Article, Claim
from crosscheck.titles import loose_name, loose_names
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Page
from crosscheck.wiki.search import Hit, Search, current_articles, look_up, run_searches
from crosscheck.wikitext import is_disambiguation, redirect_target
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.reader import Outline

MAX_ARTICLES = 20
CACHE_BYTES = 64 * 2**20
# Roughly what Python needs for an article's paragraphs, and their sentences once all are read.
_BYTES_AN_ARTICLE, _BYTES_A_CHARACTER = 400, 5


class _Kept(NamedTuple):
    """A revision that turned out to be no article is remembered too."""

    revision: int
    article: OutlinedArticle | None


class LiveWiki:
    """A `Source` that asks which revision is current every time, and reads each revision once."""

    def __init__(self, wiki: Wiki, tagger: Tagger, cache_bytes: int = CACHE_BYTES) -> None:
        self.wiki, self.language = wiki, wiki.language
        self._tagger = tagger
        self._cache: LRUCache[str, _Kept] = LRUCache(cache_bytes, getsizeof=_size)
        self._cache_lock = threading.Lock()

    def candidates(self, claim: Claim) -> Candidates:
        guesses = title_guesses(claim, self.language)
        names = [*guesses, claim.page] if claim.page else guesses
        titles, existing, hits = look_up(self.wiki, names, claim_search(self.wiki, claim))
        own_title = titles[claim.page] if claim.page else None
        exact = {name: existing[titles[name]] for name in guesses if titles[name] in existing}
        titled = [name for name, page in exact.items() if page.title != own_title]
        found = search_articles(self.wiki, claim, hits, self._entities(claim, exact), own_title, titled)

        meanings = _meanings(guesses, exact, found.seen)
        promising = dict.fromkeys(
            page
            for name in by_promise(meanings, (claim.subject or "", *claim.links))
            for page in meanings[name]
        )
        named = [page for page in promising if page.title != own_title][:NAMED_ARTICLES]
        read = self._read(list(dict.fromkeys([*named, *found.best]))[:MAX_ARTICLES])
        # A hit may prove to be a redirect, even one to the claim's own page.
        ends = {page: article and article.title for page, article in read.items()}
        articles = {each.title: each for each in read.values() if each and each.title != own_title}
        remaining = {
            name: [title for page in pages if (title := ends.get(page, page.title))]
            for name, pages in meanings.items()
        }
        leads_to = {name: titles[0] for name, titles in remaining.items() if titles}
        passages = best_passages(claim, own_title, list(articles.values()), leads_to.values(), self.language)
        similar = self._similar_titles(own_title) if own_title and own_title not in existing else None
        return Candidates(tuple(passages), own_title, leads_to, similar)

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
        hits, _ = run_searches(self.wiki, Search(words, limit if has_cirrus else STOCK_HITS))
        titles = [hit.title for hit in hits]
        return titles if has_cirrus else by_title(titles, query, self.language)[:limit]

    def articles(self, titles: Iterable[str]) -> list[Article]:
        return [each.article() for each in self._articles_called(titles).values()]

    def _similar_titles(self, title: str) -> dict[str, str]:
        words = as_query(search_words(title, self.language))
        titles, existing, hits = look_up(
            self.wiki, case_variants(title), Search(words, STOCK_HITS) if words else None
        )
        respelt = {name: final for name, final in titles.items() if final in existing}
        return {hit.title: hit.title for hit in hits} | respelt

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


def _meanings(guesses: list[str], exact: Mapping[str, Hit], hits: list[Hit]) -> dict[str, list[Hit]]:
    """For each name, the article of that very name, then the best hit that is a namesake."""
    namesakes = defaultdict(list)
    for hit in hits:
        for name in loose_names(hit.title):
            namesakes[name].append(hit)
    meanings = {}
    for name in guesses:
        own = [exact[name]] if name in exact else []
        others = [] if is_plain_word(name) else [hit for hit in namesakes[loose_name(name)] if hit not in own]
        if own or others:
            meanings[name] = own + others[:1]
    return meanings


def _size(kept: _Kept) -> int:
    return _BYTES_AN_ARTICLE + _BYTES_A_CHARACTER * (kept.article.length if kept.article else 0)
