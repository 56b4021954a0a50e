"""Evidence from a local Tantivy index."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice, takewhile
from pathlib import Path

from tantivy import Query, Searcher

from crosscheck.errors import UnknownTitleError
from crosscheck.index.folder import IndexFolder
from crosscheck.index.queries import affordable, any_word, word_weights
from crosscheck.index.schema import (
    LOOK_UP,
    SCHEMA,
    PageRecord,
    about,
    find_page,
    find_pages,
    find_passages,
    first_passages,
    redirects_to,
    term,
)
from crosscheck.index.subjects import SubjectIndex
from crosscheck.language import ENGLISH, Language
from crosscheck.sources.articles import search_index
from crosscheck.sources.base import Candidates
from crosscheck.sources.mentions import NAMED_ARTICLES, by_promise, is_plain_word, title_guesses
from crosscheck.sources.own_page import SIMILAR_TITLES, case_variants
from crosscheck.statements import Article, Claim, Passage
from crosscheck.titles import follow, loose_name, normalize_title

log = logging.getLogger(__name__)

BEST_OVERALL = 50
BEST_IN_NAMED = 8
LEAD_SENTENCES = 20
LEAD_WINDOW = 60  # an infobox's rows come before the lead's prose
MAX_BY_WORDS = 120
# The claim's subject, its page and its first links each bring the best statements about them.
SUBJECTS = 6
ABOUT_FIRST, ABOUT_OTHERS = 20, 8
MAX_PASSAGES = MAX_BY_WORDS + ABOUT_FIRST + (SUBJECTS - 1) * ABOUT_OTHERS
MAX_REDIRECTS = 30
# How many of "Mercury (planet)", "Mercury (element)" and so on compete for the name "Mercury".
NAMESAKES = 8


class LocalIndex:
    """A `Source` that answers each call from the latest commit."""

    def __init__(self, path: Path, language: Language = ENGLISH) -> None:
        self.language = language
        self._folder = IndexFolder(path)
        self._latest = self._open()
        if not self._folder.manifest().has_tables:
            log.warning("The index has no tables. To add them, run: crosscheck index DUMP --index %s", path)

    def candidates(self, claim: Claim) -> Candidates:
        with self._snapshot() as snapshot:
            return snapshot.candidates(claim)

    def prefetch(self, claims: Iterable[Claim]) -> None:
        """An index gains nothing by it."""

    def article(self, title: str) -> Article:
        with self._snapshot() as snapshot:
            page = snapshot.article_page(title)
            if page is None:
                raise UnknownTitleError(
                    f'The index has no article "{title}". Check its spelling, or index a dump that has it.'
                )
            passages = sorted(snapshot.all_passages("sentence_of", page.key), key=lambda each: each.position)
        return Article(
            page.title, page.revision, page.revision_url, tuple(each.statement for each in passages)
        )

    def resolve(self, names: Iterable[str]) -> dict[str, str]:
        with self._snapshot() as snapshot:
            return {name: page.title for name in names if (page := snapshot.article_page(name))}

    def search(self, query: str, limit: int) -> list[str]:
        with self._snapshot() as snapshot:
            return snapshot.search(query, limit)

    def articles(self, titles: Iterable[str]) -> list[Article]:
        return [self.article(title) for title in self.resolve(titles).values()]

    def passages_about(self, title: str) -> list[Passage]:
        """What a sweep joins for one subject, which need have no article."""
        with self.by_subject() as index:
            return index.subject(index.final(title)[0]).passages()

    @contextmanager
    def by_subject(self) -> Iterator[SubjectIndex]:
        """The latest commit, for as long as the block lasts."""
        with self._snapshot() as snapshot:
            yield SubjectIndex(snapshot.searcher, snapshot.commit, first_letter=snapshot.first_letter)

    def titles(self) -> list[str]:
        """The title of every article, sorted."""
        with self._snapshot() as snapshot:
            searcher = snapshot.searcher
            pages = find_pages(searcher, term("kind", "article"), searcher.doc_freq("kind", "article"))
        return sorted(page.title for page in pages)

    def size(self) -> int:
        """How many statements and pages it holds."""
        with self._snapshot() as snapshot:
            return snapshot.searcher.num_docs

    def _open(self) -> "_Snapshot":
        first_letter = self._folder.first_letter()
        commit = self._folder.last_commit()
        return _Snapshot(self._folder.open().searcher(), commit, first_letter, self.language)

    @contextmanager
    def _snapshot(self) -> Iterator["_Snapshot"]:
        # Tantivy's own watcher polls twice a second, so it would miss a commit made just now.
        snapshot = self._latest
        if snapshot.commit != self._folder.last_commit():
            snapshot = self._latest = self._open()
        try:
            yield snapshot
        except ValueError as error:  # Tantivy's word for a damaged file
            raise self._folder.unreadable(error) from error


class _Snapshot:
    """The index as of one commit."""

    def __init__(self, searcher: Searcher, commit: bytes, first_letter: bool, language: Language) -> None:
        self._language = language
        self.searcher, self.commit = searcher, commit
        self.first_letter = first_letter

    def candidates(self, claim: Claim) -> Candidates:
        own_key = self._final_key(claim.page) if claim.page else None
        own_page = find_page(self.searcher, own_key) if own_key else None
        weights = word_weights(claim, own_key, self._language)
        words, anywhere = any_word(weights), affordable(self.searcher, weights)
        elsewhere = anywhere.and_must_not_match(term("sentence_of", own_key)) if own_key else anywhere
        passages = [passage for _, passage in find_passages(self.searcher, elsewhere, BEST_OVERALL)]

        meanings = {
            name: pages
            for name in title_guesses(claim, self._language)
            if (pages := self._meanings(name, words))
        }
        promising = dict.fromkeys(
            page
            for name in by_promise(meanings, (claim.subject or "", *claim.links))
            for page in meanings[name]
        )
        named = [page for page in promising if page.key != own_key][:NAMED_ARTICLES]
        for page in named:
            passages += [passage for _, passage in self._best_in(page, words, BEST_IN_NAMED)]
            passages += self.all_passages(LOOK_UP, page.key)
        # A short claim leaves room, and shares few words with its evidence, which is mostly in a lead.
        # With a misspelt name, the best hit's article is the best guess at its subject.
        subjects = [page.key for page in named[:1]] + [self._key(best.title) for best in passages[:1]]
        for key in dict.fromkeys(subjects):
            passages += self._lead(key)
        own_title = own_page.title if own_page else own_key
        titles = (claim.subject, own_title, *claim.links)
        about_whom = dict.fromkeys(
            meanings[each][0].title if each in meanings else each for each in titles if each
        )
        spellings = {title: self._spellings(title) for title in islice(about_whom, SUBJECTS)}
        by_words = islice(dict.fromkeys(passages), MAX_BY_WORDS)
        return Candidates(
            passages=tuple(dict.fromkeys([*by_words, *self._about(spellings, words, own_key)])),
            redirects={name: title for title, names in spellings.items() for name in names},
            page=own_title,
            named={name: pages[0].title for name, pages in meanings.items()},
            similar_titles=self._similar_titles(own_key)
            if own_key and not self.article_page(own_key)
            else None,
        )

    def search(self, query: str, limit: int) -> list[str]:
        return search_index(self.searcher, query, limit, self._language, first_letter=self.first_letter)

    def article_page(self, name: str) -> PageRecord | None:
        page = find_page(self.searcher, self._final_key(name))
        return page if page and page.kind == "article" else None

    def all_passages(self, field: str, key: str) -> list[Passage]:
        count = self.searcher.doc_freq(field, key)
        return [passage for _, passage in find_passages(self.searcher, term(field, key), count)]

    def _spellings(self, title: str) -> list[str]:
        return [
            title,
            *(page.title for page in find_pages(self.searcher, redirects_to(title), MAX_REDIRECTS)),
        ]

    def _about(
        self, spellings: Mapping[str, list[str]], words: Query, own_key: str | None
    ) -> Iterator[Passage]:
        for place, names in enumerate(spellings.values()):
            if query := about(self.searcher, names):
                query = query.and_must_match(words).and_must_not_match(term("sentence_of", own_key or ""))
                found = find_passages(self.searcher, query, ABOUT_OTHERS if place else ABOUT_FIRST)
                yield from (passage for _, passage in found)

    def _similar_titles(self, key: str) -> dict[str, str]:
        names = [term("loose_name", loose_name(each)) for each in (key, *case_variants(key))]
        queries = [*names, Query.fuzzy_term_query(SCHEMA, "key", key, distance=1)]
        pages = (page for query in queries for page in find_pages(self.searcher, query, SIMILAR_TITLES))
        return {page.title: article.title for page in pages if (article := self.article_page(page.key))}

    def _lead(self, key: str) -> list[Passage]:
        # Tantivy lists equal scores in the order of indexing, which spares reading the whole article.
        start = first_passages(self.searcher, _within(key), LEAD_WINDOW)
        lead = takewhile(lambda each: not each.statement.section, start)
        return [*islice((each for each in lead if each.statement.kind == "prose"), LEAD_SENTENCES)]

    def _key(self, name: str) -> str:
        return normalize_title(name, first_letter=self.first_letter)

    def _final_key(self, name: str) -> str:
        return follow(
            self._key(name), lambda key: page.target if (page := find_page(self.searcher, key)) else None
        )

    def _meanings(self, name: str, words: Query) -> list[PageRecord]:
        """The article of that very name, then the namesake that has most to do with the claim."""
        loose = loose_name(self._key(name))
        if not self.searcher.doc_freq("loose_name", loose):
            return []
        exact = self.article_page(name)
        namesakes = [] if is_plain_word(name) else self._namesakes(loose, exact)
        if len(namesakes) > 1:
            namesakes = [
                max(namesakes, key=lambda page: [score for score, _ in self._best_in(page, words, 1)])
            ]
        return [exact, *namesakes] if exact else namesakes

    def _namesakes(self, loose: str, exact: PageRecord | None) -> list[PageRecord]:
        pages = find_pages(self.searcher, term("loose_name", loose), NAMESAKES)
        articles = dict.fromkeys(self.article_page(page.key) for page in pages)
        return [page for page in articles if page and page != exact]

    def _best_in(self, page: PageRecord, words: Query, limit: int) -> list[tuple[float, Passage]]:
        return find_passages(self.searcher, _within(page.key).and_must_match(words), limit)


def _within(key: str) -> Query:
    return Query.const_score_query(term("sentence_of", key), 0)
