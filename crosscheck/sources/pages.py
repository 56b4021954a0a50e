"""The four things that the live source asks of a wiki: its setup, titles, searches and wikitext."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urljoin

from pydantic import BaseModel, Field, ValidationError

from crosscheck.sources.api import ActionApi, ApiError
from crosscheck.sources.names import follow
from crosscheck.titles import normalize_title

BATCH = 50  # titles or revisions in one request
MAX_TITLE_BYTES = 255
# No title holds these, and "|" would split one in two.
_ILLEGAL = re.compile(r"[|<>\[\]{}\ufffd]")
_LATEST: dict[str, str | int] = {"prop": "info|pageprops", "ppprop": "disambiguation", "redirects": 1}
_CONTENT = {"prop": "info|pageprops|revisions", "rvprop": "ids|content", "rvslots": "main"}

_Item = TypeVar("_Item")


class Search(NamedTuple):
    words: str
    limit: int
    in_titles: bool = False


@dataclass(frozen=True, slots=True)
class Latest:
    """An article and its current revision. With no revision, it may yet prove a redirect or no article."""

    title: str
    revision: int | None = field(compare=False)


class LookUp(NamedTuple):
    """The title that each name ends at, whether or not it exists, the articles among those, and any hits."""

    titles: dict[str, str]
    articles: dict[str, Latest]
    hits: list[Latest]


class Text(NamedTuple):
    title: str
    revision: int
    wikitext: str


@dataclass(frozen=True, slots=True)
class Site:
    first_letter: bool
    namespaces: dict[str, int]
    script_url: str
    has_cirrus: bool
    has_disambiguator: bool


class _Rename(BaseModel):
    old: str = Field(alias="from")
    to: str


class _Slot(BaseModel):
    content: str | None = None  # absent when hidden


class _Revision(BaseModel):
    revid: int
    slots: dict[str, _Slot] = {}


class _Page(BaseModel):
    title: str = ""
    ns: int | None = None
    index: int = 0
    lastrevid: int | None = None
    redirect: bool = False
    contentmodel: str = "wikitext"
    pageprops: dict[str, Any] = {}
    revisions: list[_Revision] = []


class _General(BaseModel):
    case: str = "first-letter"
    server: str = ""
    script: str = "index.php"


class _Namespace(BaseModel):
    id: int
    name: str = ""
    canonical: str = ""
    alias: str = ""


class _Query(BaseModel):
    normalized: list[_Rename] = []
    redirects: list[_Rename] = []
    pages: list[_Page] = []
    search: list[_Page] = []
    general: _General = _General()
    namespaces: dict[str, _Namespace] = {}
    namespacealiases: list[_Namespace] = []
    extensions: list[dict[str, Any]] = []


class WikiPages:
    def __init__(self, api: ActionApi) -> None:
        self._api = api

    @cached_property
    def site(self) -> Site:
        info, *_ = self._query(meta="siteinfo", siprop="general|namespaces|namespacealiases|extensions")
        script_url = urljoin(self._api.url, info.general.server + info.general.script)  # may open with //
        if not script_url.startswith(("http://", "https://")):
            raise self._api.not_understood()
        spaces = [*info.namespaces.values(), *info.namespacealiases]
        extensions = [each.get("name") for each in info.extensions]
        return Site(
            first_letter=info.general.case != "case-sensitive",
            namespaces={name: ns.id for ns in spaces for name in (ns.name, ns.canonical, ns.alias) if name},
            script_url=script_url,
            has_cirrus="CirrusSearch" in extensions,
            has_disambiguator="Disambiguator" in extensions,
        )

    def spelling(self, name: str) -> str:
        return normalize_title(name, first_letter=self.site.first_letter)

    def look_up(self, names: Iterable[str], search: Search | None = None) -> LookUp:
        """The first request carries the search too, which saves a round trip."""
        spelt = {name: self.spelling(name) for name in names}
        asked = [title for title in dict.fromkeys(spelt.values()) if _is_legal(title)]
        parts = []
        for number, batch in enumerate(_batches(asked)):
            listing = _listing(search) if search and not number else {}
            parts += self._query(titles="|".join(batch), **_LATEST, **listing)
        hits = self.search(search)[0] if search and not asked else _listed(parts)
        ends = _ends(parts)
        titles = {name: ends(title) for name, title in spelt.items()}
        return LookUp(titles, {latest.title: latest for latest in _articles(parts)}, hits)

    def search(self, first: Search, second: Search | None = None) -> tuple[list[Latest], list[Latest]]:
        """The hits of each, in the search engine's order. A request holds one generator and one list."""
        listing = _listing(second) if second else {}
        try:
            parts = self._query(generator="search", **_searching("gsr", first), **_LATEST, **listing)
        except ApiError as error:
            if error.api_code != "search-title-disabled":
                raise
            # Such an engine searches titles along with the text.
            ones, others = (
                self.search(each)[0] if each and not each.in_titles else [] for each in (first, second)
            )
            return ones, others
        return _articles(parts), _listed(parts)

    def texts(self, titles: Sequence[str]) -> dict[str, Text]:
        """The current text of the article that each title leads to, unless there is none or it is hidden."""
        found: dict[str, Text] = {}
        for batch in _batches([title for title in dict.fromkeys(titles) if _is_legal(title)]):
            parts = self._query(titles="|".join(batch), **_LATEST | _CONTENT)
            articles, ends = {each.title for each in _articles(parts)}, _ends(parts)
            texts = {
                page.title: Text(page.title, revision.revid, content)
                for part in parts
                for page in part.pages
                for revision in page.revisions
                if page.title in articles
                if (content := revision.slots.get("main", _Slot()).content) is not None
            }
            found |= {title: texts[ends(title)] for title in batch if ends(title) in texts}
        return found

    def _query(self, **parameters: str | int) -> list[_Query]:
        replies = list(self._api.query(**parameters))
        # Only a search may come back with nothing at all.
        if not any(replies) and "generator" not in parameters:
            raise self._api.not_understood()
        try:
            return [_Query.model_validate(part) for part in replies]
        except ValidationError as error:
            raise self._api.not_understood() from error


def _searching(prefix: str, search: Search) -> dict[str, str | int]:
    parameters: dict[str, str | int] = {
        "search": search.words,
        "namespace": 0,
        "limit": search.limit,
        "prop": "",  # no snippets
        "what": "title" if search.in_titles else "text",
        # CirrusSearch then needs only half of a long query's words. Stock search ignores it.
        "qdprofile": "perfield_builder_relaxed",
    }
    return {prefix + name: value for name, value in parameters.items()}


def _listing(search: Search) -> dict[str, str | int]:
    return {"list": "search", **_searching("sr", search)}


def _listed(parts: list[_Query]) -> list[Latest]:
    # A continued reply lists the next page of hits, which nobody asked for.
    return [Latest(page.title, None) for part in parts[:1] for page in part.search]


def _ends(parts: list[_Query]) -> Callable[[str], str]:
    """Gives the title that the wiki took a title to mean."""
    normalized = {each.old: each.to for part in parts for each in part.normalized}
    redirects = {each.old: each.to for part in parts for each in part.redirects}
    return lambda title: follow(normalized.get(title, title), redirects.get)


def _articles(parts: list[_Query]) -> list[Latest]:
    # A continued reply repeats its pages, and gives each property in only one of the parts.
    pages = sorted((page for part in parts for page in part.pages), key=lambda page: page.index)
    others = {
        page.title
        for page in pages
        if page.ns != 0
        or page.redirect
        or page.contentmodel != "wikitext"
        or "disambiguation" in page.pageprops
    }
    found = (
        Latest(page.title, page.lastrevid) for page in pages if page.lastrevid and page.title not in others
    )
    return list(dict.fromkeys(found))


def _is_legal(title: str) -> bool:
    return 0 < len(title.encode()) <= MAX_TITLE_BYTES and not _ILLEGAL.search(title)


def _batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))
