"""Finding articles by title and by words, in as few requests as the API allows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from crosscheck.wiki.api import ApiError
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Page, final_titles, is_legal_title, merged_pages
from crosscheck.wiki.replies import Query

# More would often take Wikimedia over a second, after which a robot has to rest.
TEXTS_A_REQUEST = 30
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
    """The title that each name ends at, whether or not it exists; the articles among those; and all hits."""

    titles: dict[str, str]
    articles: dict[str, Hit]
    hits: dict[Search, list[Hit]]


def look_up(wiki: Wiki, names: Iterable[str], searches: Iterable[Search] = ()) -> LookUp:
    """Each request for titles carries a search too, which saves a round trip."""
    spelt = {name: wiki.spelling(name) for name in names}
    asked = [title for title in dict.fromkeys(spelt.values()) if is_legal_title(title)]
    parts: list[Query] = []
    hits, left = {}, iter(dict.fromkeys(searches))
    for batch in batches(asked):
        search = next(left, None)
        parts += (own := wiki.query(titles="|".join(batch), **_LATEST, **_listing(search)))
        if search:
            hits[search] = _listed(own)
    final_title = final_titles(parts)
    titles = {name: final_title(title) for name, title in spelt.items()}
    return LookUp(titles, {hit.title: hit for hit in _generated(parts)}, hits | run_searches(wiki, left))


def run_searches(wiki: Wiki, searches: Iterable[Search]) -> dict[Search, list[Hit]]:
    """The hits of each, in the search engine's order. A request holds one generator and one list."""
    hits: dict[Search, list[Hit]] = {}
    for pair in batches([*dict.fromkeys(searches)], 2):
        second = pair[1] if pair[1:] else None
        try:
            parts = wiki.query(
                generator="search", **_parameters("gsr", pair[0]), **_LATEST, **_listing(second)
            )
            hits.update(zip(pair, (_generated(parts), _listed(parts)), strict=False))
        except ApiError as error:
            if error.api_code != "search-title-disabled" or not any(each.in_titles for each in pair):
                raise
            # Such an engine searches titles along with the text.
            hits |= {each: [] for each in pair} | run_searches(wiki, (e for e in pair if not e.in_titles))
    return hits


def current_articles(wiki: Wiki, titles: Sequence[str]) -> dict[str, Page]:
    """The article that each title leads to, with its text, unless there is none or it is hidden."""
    found: dict[str, Page] = {}
    for batch in batches(
        [title for title in dict.fromkeys(titles) if is_legal_title(title)], TEXTS_A_REQUEST
    ):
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


def _listing(search: Search | None) -> dict[str, str | int]:
    return {"list": "search", **_parameters("sr", search)} if search else {}


def _listed(parts: Sequence[Query]) -> list[Hit]:
    # A continued reply lists the next page of hits, which nobody asked for.
    return [Hit(page.title, None) for part in parts[:1] for page in part.search]


def _generated(parts: Sequence[Query]) -> list[Hit]:
    ranks = {page.title: page.index for part in reversed(parts) for page in part.pages}
    return [Hit(page.title, page.revision) for page in sorted(_articles(parts), key=lambda p: ranks[p.title])]


def _articles(parts: Sequence[Query]) -> list[Page]:
    return [page for page in merged_pages(parts) if page.is_article and not page.is_disambiguation]
