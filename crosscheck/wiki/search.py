"""Finding articles by title and by words, in as few requests as the API allows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from crosscheck.wiki.api import ApiError
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Page, final_titles, is_legal_title, merged_pages
from crosscheck.wiki.replies import Query

_LATEST: dict[str, str | int] = {"prop": "info|pageprops", "ppprop": "disambiguation", "redirects": 1}
_CONTENT = {"prop": "info|pageprops|revisions", "rvprop": "ids|content", "rvslots": "main"}


class Search(NamedTuple):
    words: str
    limit: int
    in_titles: bool = False


@dataclass(frozen=True, slots=True)
class Hit:
    """An article and its current revision. With no revision, it may yet prove a redirect or no article."""

    title: str
    revision: int | None = field(compare=False)


class LookUp(NamedTuple):
    """The title that each name ends at, whether or not it exists, the articles among those, and any hits."""

    titles: dict[str, str]
    articles: dict[str, Hit]
    hits: list[Hit]


def look_up(wiki: Wiki, names: Iterable[str], search: Search | None = None) -> LookUp:
    """The first request carries the search too, which saves a round trip."""
    spelt = {name: wiki.spelling(name) for name in names}
    asked = [title for title in dict.fromkeys(spelt.values()) if is_legal_title(title)]
    parts = []
    for number, batch in enumerate(batches(asked)):
        listing = _listing(search) if search and not number else {}
        parts += wiki.query(titles="|".join(batch), **_LATEST, **listing)
    hits = run_searches(wiki, search)[0] if search and not asked else _listed(parts)
    final_title = final_titles(parts)
    titles = {name: final_title(title) for name, title in spelt.items()}
    return LookUp(titles, {hit.title: hit for hit in _generated(parts)}, hits)


def run_searches(wiki: Wiki, first: Search, second: Search | None = None) -> tuple[list[Hit], list[Hit]]:
    """The hits of each, in the search engine's order. A request holds one generator and one list."""
    listing = _listing(second) if second else {}
    try:
        parts = wiki.query(generator="search", **_parameters("gsr", first), **_LATEST, **listing)
    except ApiError as error:
        if error.api_code != "search-title-disabled":
            raise
        # Such an engine searches titles along with the text.
        ones, others = (
            run_searches(wiki, each)[0] if each and not each.in_titles else [] for each in (first, second)
        )
        return ones, others
    return _generated(parts), _listed(parts)


def current_articles(wiki: Wiki, titles: Sequence[str]) -> dict[str, Page]:
    """The article that each title leads to, with its text, unless there is none or it is hidden."""
    found: dict[str, Page] = {}
    for batch in batches([title for title in dict.fromkeys(titles) if is_legal_title(title)]):
        parts = wiki.query(titles="|".join(batch), **_LATEST | _CONTENT)
        articles = {page.title: page for page in _articles(parts) if page.text is not None}
        final_title = final_titles(parts)
        found |= {title: page for title in batch if (page := articles.get(final_title(title)))}
    return found


def _parameters(prefix: str, search: Search) -> dict[str, str | int]:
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
    return {"list": "search", **_parameters("sr", search)}


def _listed(parts: Sequence[Query]) -> list[Hit]:
    # A continued reply lists the next page of hits, which nobody asked for.
    return [Hit(page.title, None) for part in parts[:1] for page in part.search]


def _generated(parts: Sequence[Query]) -> list[Hit]:
    ranks = {page.title: page.index for part in reversed(parts) for page in part.pages}
    return [Hit(page.title, page.revision) for page in sorted(_articles(parts), key=lambda p: ranks[p.title])]


def _articles(parts: Sequence[Query]) -> list[Page]:
    return [page for page in merged_pages(parts) if page.is_article and not page.is_disambiguation]
