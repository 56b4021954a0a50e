"""Evidence from a live wiki, through the Action API."""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from cachetools import LRUCache

from crosscheck.claims import Claim
from crosscheck.errors import InputError, UnknownTitleError
from crosscheck.inference.stages import Tagger
from crosscheck.language.mentions import title_guesses
from crosscheck.sources.api import ActionApi
from crosscheck.sources.base import Article, Candidates
from crosscheck.sources.library import by_title
from crosscheck.sources.names import NAMED_ARTICLES, by_promise, is_plain_word, loose_name, loose_names
from crosscheck.sources.pages import Latest, Search, Text, WikiPages
from crosscheck.sources.queries import as_query, search_words
from crosscheck.sources.searching import STOCK_HITS, claim_search, search_articles
from crosscheck.sources.skimming import Unread, skim
from crosscheck.wikitext import Dialect, is_disambiguation, redirect_target
from crosscheck.wikitext.hidden import normalize
from crosscheck.wikitext.reader import Page

MAX_ARTICLES = 20
CACHE_BYTES = 64 * 2**20
# Roughly what Python needs for an article's paragraphs, and their sentences once all are read.
_BYTES_AN_ARTICLE, _BYTES_A_CHARACTER = 400, 5


class _Kept(NamedTuple):
    """A revision that turned out to be no article is remembered too."""

    revision: int
    article: Unread | None


class LiveWiki:
    """A `Source` that asks which revision is current every time, and reads each revision once."""

    def __init__(
        self, api: ActionApi, tagger: Tagger, dialect: Dialect, cache_bytes: int = CACHE_BYTES
    ) -> None:
        self._wiki = WikiPages(api)
        self._tagger = tagger
        self._given_dialect = dialect
        self._cache: LRUCache[str, _Kept] = LRUCache(cache_bytes, getsizeof=_size)
        self._cache_lock = threading.Lock()

    def candidates(self, claim: Claim) -> Candidates:
        guesses = title_guesses(claim)
        names = [*guesses, claim.page] if claim.page else guesses
        titles, existing, hits = self._wiki.look_up(names, claim_search(self._wiki, claim))
        own_title = titles[claim.page] if claim.page else None
        exact = {name: existing[titles[name]] for name in guesses if titles[name] in existing}
        titled = [name for name, page in exact.items() if page.title != own_title]
        found = search_articles(self._wiki, claim, hits, self._entities(claim, exact), own_title, titled)

        meanings = _meanings(guesses, exact, found.seen)
        promising = dict.fromkeys(
            page for name in by_promise(meanings, claim.links) for page in meanings[name]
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
        passages = skim(claim, own_title, list(articles.values()), leads_to.values())
        return Candidates(tuple(passages), own_title, leads_to)

    def article(self, title: str) -> Article:
        if unread := self._articles_called([title]).get(title):
            return unread.article()
        raise UnknownTitleError(f'The wiki has no article "{title}". Check its spelling.')

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        if self._wiki.site.has_disambiguator:
            titles, existing, _ = self._wiki.look_up(names)
            return {name: title for name, title in titles.items() if title in existing}
        # Without that extension, only its text tells a disambiguation page from an article.
        pages = {name: Latest(self._wiki.spelling(name), None) for name in names}
        read = self._read(list(pages.values()))
        return {name: article.title for name, page in pages.items() if (article := read[page])}

    def search(self, query: str, limit: int) -> list[str]:
        if not (words := as_query(search_words(query))):
            return []
        has_cirrus = self._wiki.site.has_cirrus
        hits, _ = self._wiki.search(Search(words, limit if has_cirrus else STOCK_HITS))
        titles = [hit.title for hit in hits]
        return titles if has_cirrus else by_title(titles, query)[:limit]

    def articles(self, titles: Iterable[str]) -> list[Article]:
        return [each.article() for each in self._articles_called(titles).values()]

    @cached_property
    def _dialect(self) -> Dialect:
        return self._given_dialect.with_namespaces(self._wiki.site.namespaces)

    def _entities(self, claim: Claim, titled: Collection[str]) -> list[str]:
        """The tagger is spared when titles and links account for every word with a capital."""
        known = {word for name in titled for word in search_words(name)}
        if all(word in known for word in search_words(claim.text) if word[0].isupper()):
            return [name for name in by_promise(titled, claim.links) if not name.islower()]
        return self._tagger.entities(claim.text)

    def _articles_called(self, names: Iterable[str]) -> dict[str, Unread]:
        titles, existing, _ = self._wiki.look_up(names)
        articles = {page.title: article for page, article in self._read(list(existing.values())).items()}
        return {name: article for name, title in titles.items() if (article := articles.get(title))}

    def _read(self, pages: Sequence[Latest]) -> dict[Latest, Unread | None]:
        with self._cache_lock:
            kept = {page: self._cache[page.title] for page in pages if page.title in self._cache}
        revisions = {page: page.revision for page in pages}
        doubtful = [page.title for page in kept if page.revision is None]
        # Asking which revisions are current takes a request, so that must save most of the wikitext.
        if len(doubtful) > len(pages) - len(kept):
            revisions |= {page: page.revision for page in self._wiki.look_up(doubtful).articles.values()}
        articles = {page: each.article for page, each in kept.items() if each.revision == revisions[page]}
        texts = self._wiki.texts([page.title for page in pages if page not in articles])
        articles |= {page: self._keep(texts[page.title]) for page in pages if page.title in texts}
        return {page: articles.get(page) for page in pages}

    def _keep(self, text: Text) -> Unread | None:
        with self._cache_lock:
            kept = self._cache.get(text.title)
        if kept is None or kept.revision != text.revision:
            kept = _Kept(text.revision, self._outlined(text))
            if _size(kept) <= self._cache.maxsize:
                with self._cache_lock:
                    self._cache[text.title] = kept
        return kept.article

    def _outlined(self, text: Text) -> Unread | None:
        title, revision, wikitext = text
        try:
            if redirect_target(wikitext) or is_disambiguation(wikitext):
                return None
            page = Page(normalize(wikitext), title, self._dialect)
        except InputError:
            return None  # one page past the limits on wikitext must not fail the check
        return Unread(title, revision, f"{self._wiki.site.script_url}?oldid={revision}", page)


def _meanings(guesses: list[str], exact: Mapping[str, Latest], hits: list[Latest]) -> dict[str, list[Latest]]:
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
