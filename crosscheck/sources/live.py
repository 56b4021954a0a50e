"""Evidence from a live wiki, through the Action API."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from cachetools import LRUCache

from crosscheck.claims import Claim
from crosscheck.errors import InputError, UnknownTitleError
from crosscheck.inference.stages import Tagger
from crosscheck.language.mentions import title_guesses
from crosscheck.sources.api import ActionApi
from crosscheck.sources.base import Article, Candidates
from crosscheck.sources.library import by_title
from crosscheck.sources.names import NAMED_ARTICLES, by_promise, is_plain_word, loose_name, loose_names
from crosscheck.sources.pages import Latest, WikiPages
from crosscheck.sources.queries import as_query, search_words
from crosscheck.sources.searching import STOCK_HITS, search_articles
from crosscheck.wikitext import Dialect, is_disambiguation, read_sentences, redirect_target

MAX_ARTICLES = 20
CACHE_BYTES = 64 * 2**20
_BYTES_AN_OBJECT = 200  # roughly what Python adds to a sentence's text


class LiveWiki:
    """A `Source` that asks which revision is current every time, and fetches each revision once."""

    def __init__(
        self, api: ActionApi, tagger: Tagger, dialect: Dialect, cache_bytes: int = CACHE_BYTES
    ) -> None:
        self._wiki = WikiPages(api)
        self._tagger = tagger
        self._given_dialect = dialect
        # A revision that turned out to be no article is remembered as None.
        self._cache: LRUCache[Latest, Article | None] = LRUCache(cache_bytes, getsizeof=_size)
        self._cache_lock = threading.Lock()

    def candidates(self, claim: Claim) -> Candidates:
        guesses = title_guesses(claim)
        titles, existing = self._wiki.look_up([*guesses, claim.page] if claim.page else guesses)
        own_title = titles[claim.page] if claim.page else None
        exact = {name: existing[titles[name]] for name in guesses if titles[name] in existing}
        found = search_articles(self._wiki, claim, self._tagger.entities(claim.text), own_title, exact)

        meanings = _meanings(guesses, exact, found.seen)
        promising = dict.fromkeys(
            page for name in by_promise(meanings, claim.links) for page in meanings[name]
        )
        named = [page for page in promising if page.title != own_title][:NAMED_ARTICLES]
        articles = self._read(list(dict.fromkeys([*named, *found.best]))[:MAX_ARTICLES])
        rejected = {page for page, article in articles.items() if article is None}
        remaining = {
            name: [page for page in pages if page not in rejected] for name, pages in meanings.items()
        }
        return Candidates(
            passages=tuple(each for article in articles.values() if article for each in article.passages()),
            page=own_title,
            named={name: pages[0].title for name, pages in remaining.items() if pages},
        )

    def article(self, title: str) -> Article:
        if article := self._articles_called([title]).get(title):
            return article
        raise UnknownTitleError(f'The wiki has no article "{title}". Check its spelling.')

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        return {name: article.title for name, article in self._articles_called(names).items()}

    def search(self, query: str, limit: int) -> list[str]:
        if not (words := as_query(search_words(query))):
            return []
        if self._wiki.site.has_cirrus:
            return [hit.title for hit in self._wiki.search(words, limit)]
        return by_title((hit.title for hit in self._wiki.search(words, STOCK_HITS)), query)[:limit]

    def articles(self, titles: Iterable[str]) -> list[Article]:
        return list(self._articles_called(titles).values())

    @cached_property
    def _dialect(self) -> Dialect:
        return self._given_dialect.with_namespaces(self._wiki.site.namespaces)

    def _articles_called(self, names: Iterable[str]) -> dict[str, Article]:
        # Without the Disambiguator extension, only its text tells a disambiguation page from an article.
        titles, existing = self._wiki.look_up(names)
        articles = {page.title: article for page, article in self._read(list(existing.values())).items()}
        return {name: article for name, title in titles.items() if (article := articles.get(title))}

    def _read(self, pages: Sequence[Latest]) -> dict[Latest, Article | None]:
        with self._cache_lock:
            articles = {page: self._cache[page] for page in pages if page in self._cache}
        wanted = {page.revision: page for page in pages if page not in articles}
        for revision, wikitext in self._wiki.wikitexts(list(wanted)):
            if page := wanted.get(revision):
                article = articles[page] = self._parsed(page, wikitext)
                if _size(article) <= self._cache.maxsize:
                    with self._cache_lock:
                        self._cache[page] = article
        return {page: articles.get(page) for page in pages}

    def _parsed(self, page: Latest, wikitext: str) -> Article | None:
        try:
            if redirect_target(wikitext) or is_disambiguation(wikitext):
                return None
            sentences = tuple(read_sentences(wikitext, page.title, self._dialect))
        except InputError:
            return None  # one page past the limits on wikitext must not fail the check
        return Article(
            page.title, page.revision, f"{self._wiki.site.script_url}?oldid={page.revision}", sentences
        )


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


def _size(article: Article | None) -> int:
    sentences = article.sentences if article else ()
    return _BYTES_AN_OBJECT + sum(
        len(each.text) + _BYTES_AN_OBJECT * (1 + len(each.links)) for each in sentences
    )
