"""The one client for a MediaWiki. Nothing that it reads needs an account."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import quote, urljoin

from pydantic import BaseModel, ValidationError

from crosscheck.language import Language, language_for
from crosscheck.times import iso_time
from crosscheck.titles import normalize_title
from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.pages import (
    ARTICLES,
    LIVING_CATEGORIES,
    TALK,
    Page,
    Revision,
    as_page,
    as_revision,
    final_titles,
    is_legal_title,
    merged_pages,
)
from crosscheck.wiki.replies import ChangesReply, General, PageReply, Query
from crosscheck.wikitext import Dialect

BATCH = 50  # titles or ids in one request
_LATEST_TEXT = {"rvprop": "ids|timestamp|tags|content", "rvslots": "main"}

_Item = TypeVar("_Item")
_Reply = TypeVar("_Reply", bound=BaseModel)


def batches(items: Sequence[_Item], size: int = BATCH) -> Iterator[Sequence[_Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


@dataclass(frozen=True, slots=True)
class Site:
    lang: str
    first_letter: bool
    namespaces: dict[str, int]
    script_url: str
    extensions: frozenset[str]

    @property
    def has_cirrus(self) -> bool:
        return "CirrusSearch" in self.extensions


@dataclass(frozen=True, slots=True)
class Repository:
    """A wiki's Wikibase repository. `site` is the wiki's id there. `page_pattern` has $1 for an item's id."""

    api_url: str
    page_pattern: str
    site: str


class Wiki:
    def __init__(self, api: ActionApi, dialect: Dialect) -> None:
        self.api = api
        self._given_dialect = dialect

    @cached_property
    def site(self) -> Site:
        info, *_ = self.query(meta="siteinfo", siprop="general|namespaces|namespacealiases|extensions")
        general = info.general or General()
        script_url = urljoin(self.api.url, general.server + general.script)  # may open with //
        if not script_url.startswith(("http://", "https://")):
            raise self.api.not_understood()
        spaces = [*info.namespaces.values(), *info.namespacealiases]
        extensions = {each.name for each in info.extensions}
        language_for(general.lang)  # refuses a wiki whose numbers and dates would be misread
        return Site(
            lang=general.lang,
            first_letter=general.case != "case-sensitive",
            namespaces={name: ns.id for ns in spaces for name in (ns.name, ns.canonical, ns.alias) if name},
            script_url=script_url,
            extensions=frozenset(extensions),
        )

    @cached_property
    def repository(self) -> Repository | None:
        if "WikibaseClient" not in self.site.extensions:
            return None
        info = self.query(meta="wikibase", wbprop="url|siteid")[0].wikibase
        base = urljoin(self.api.url, info.repo.url.base).rstrip("/") if info else ""  # may open with //
        if not info or not base.startswith(("http://", "https://")):
            raise self.api.not_understood()
        paths = info.repo.url
        return Repository(f"{base}{paths.scriptpath}/api.php", base + paths.articlepath, info.siteid)

    @property
    def language(self) -> Language:
        return self._given_dialect.language

    def spelling(self, name: str) -> str:
        return normalize_title(name, first_letter=self.site.first_letter)

    @cached_property
    def dialect(self) -> Dialect:
        return self._given_dialect.with_namespaces(self.site.namespaces)

    def identity(self) -> tuple[str, float]:
        """The wiki's id, and the time on its clock."""
        for part in self.query(meta="siteinfo", siprop="general"):
            if part.general and part.general.wikiid and part.general.time:
                return part.general.wikiid, part.general.time.timestamp()
        raise self.api.not_understood()

    def revision_url(self, revision: int) -> str:
        return f"{self.site.script_url}?oldid={revision}"

    def page_url(self, title: str) -> str:
        return f"{self.site.script_url}?title={quote(title.replace(' ', '_'), safe=':/')}"

    def diff_url(self, revision: int, parent: int) -> str:
        return f"{self.site.script_url}?diff={revision}" + (f"&oldid={parent}" if parent else "")

    def changes(self, start: float, continuation: Mapping[str, str]) -> ChangesReply:
        """One reply's worth of recent changes, oldest first."""
        # Every namespace, since a move into the articles is logged under the one that it left.
        parameters = {
            "action": "query",
            "list": "recentchanges",
            "rcdir": "newer",
            "rcstart": iso_time(start),
            "rctype": "edit|new|log",
            "rcprop": "ids|title|timestamp|flags|tags|sha1|loginfo",
            "rclimit": 500,
            "curtimestamp": 1,
        }
        return self._validated(ChangesReply, self.api.request(parameters | dict(continuation)))

    def pages(
        self,
        titles: Iterable[str],
        *,
        text: bool = False,
        redirects: bool = False,
        categories: Sequence[str] = LIVING_CATEGORIES,
    ) -> dict[str, Page]:
        """The page for each title as it was given. A title that no page could have gets id 0 too."""
        found = {title: as_page(PageReply(title=title)) for title in titles}
        for batch in batches([title for title in found if is_legal_title(title)]):
            options: dict[str, str | int] = {"redirects": 1} if redirects else {}
            parts = self._page_query(text, categories, titles="|".join(batch), **options)
            pages = {page.title: page for page in merged_pages(parts)}
            final_title = final_titles(parts)
            for title in batch:
                final = final_title(title)
                found[title] = pages.get(final) or as_page(PageReply(title=final))
        return found

    def page(self, title: str) -> Page:
        return self.pages([title], text=True)[title]

    def pages_by_id(self, ids: Iterable[int], *, text: bool = False) -> dict[int, Page]:
        """Ids follow a page through moves. Deleted pages are left out."""
        found: dict[int, Page] = {}
        for batch in batches(sorted(set(ids))):
            parts = self._page_query(text, LIVING_CATEGORIES, pageids="|".join(map(str, batch)))
            found |= {page.id: page for page in merged_pages(parts) if page.revision}
        return found

    def revisions(self, ids: Iterable[int], *, text: bool = False) -> dict[int, Revision]:
        """Those that anyone may read. Hidden and deleted ones are left out."""
        found = {}
        for batch in batches(sorted(set(ids))):
            properties = "ids|timestamp|tags|sha1" + "|content" * text
            parts = self.query(
                revids="|".join(map(str, batch)), prop="revisions", rvprop=properties, rvslots="main"
            )
            answered = {revid for part in parts for revid in part.badrevids}
            for page in (page for part in parts for page in part.pages):
                for each in page.revisions:
                    answered.add(each.revid)
                    if revision := as_revision(page, each):
                        found[each.revid] = revision
            # Findings are purged on the strength of this answer, so silence must not count as one.
            if not answered.issuperset(batch):
                raise self.api.not_understood()
        return found

    def history(self, page_id: int, since: int) -> list[Revision]:
        """A page's last revisions after `since` that anyone may read, oldest first: one reply's worth."""
        parameters = {
            "action": "query",
            "pageids": page_id,
            "prop": "revisions",
            "rvprop": "ids|timestamp|user|sha1|content",
            "rvslots": "main",
            "rvlimit": BATCH,
        }
        reply = self.api.request(parameters | ({"rvendid": since} if since else {}))
        pages = self._validated(Query, reply.get("query")).pages
        revisions = (as_revision(page, each) for page in pages for each in reversed(page.revisions))
        return [each for each in revisions if each and each.id != since]

    def revision_after(self, title: str, revision: int) -> int | None:
        wanted = {"titles": title, "prop": "revisions", "rvdir": "newer", "rvstartid": revision, "rvlimit": 2}
        pages = self._validated(Query, self.api.request({"action": "query", **wanted}).get("query")).pages
        return next((each.revid for page in pages for each in page.revisions if each.revid != revision), None)

    def links(self, title: str) -> set[str] | None:
        """The articles and talk pages that a page links to, or None if there is no such page."""
        parts = self.query(titles=title, redirects=1, prop="links", plnamespace="0|1", pllimit="max")
        pages = [page for part in parts for page in part.pages if page.pageid]
        return {link.title for page in pages for link in page.links} if pages else None

    def redirects_to(self, titles: Iterable[str]) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for batch in batches(sorted(titles)):
            parts = self.query(titles="|".join(batch), prop="redirects", rdnamespace=ARTICLES, rdlimit="max")
            for page in (page for part in parts for page in part.pages):
                found.setdefault(page.title, set()).update(each.title for each in page.redirects)
        return found

    def summaries(self, user: str, since: float) -> list[str]:
        """Of the user's edits to talk pages."""
        parts = self.query(
            list="usercontribs",
            ucuser=user,
            ucnamespace=TALK,
            ucend=iso_time(since),
            ucprop="comment",
            uclimit="max",
        )
        return [each.comment for part in parts for each in part.usercontribs]

    def any_article(self) -> str | None:
        reply = self.api.request(
            {"action": "query", "generator": "allpages", "gaplimit": 1, "gapfilterredir": "nonredirects"}
        )
        return next((page.title for page in self._validated(Query, reply.get("query", {})).pages), None)

    def _page_query(self, text: bool, categories: Sequence[str], **which: str | int) -> list[Query]:
        return self.query(
            prop="info|categories" + "|revisions" * text,
            inprop="protection",
            clcategories="|".join(categories),
            cllimit="max",
            **(_LATEST_TEXT if text else {}),
            **which,
        )

    def query(self, **parameters: str | int) -> list[Query]:
        """Each part of the reply to one query."""
        replies = list(self.api.query(**parameters))
        # Only a search may come back with nothing at all.
        if not any(replies) and "generator" not in parameters:
            raise self.api.not_understood()
        return [self._validated(Query, part) for part in replies]

    def _validated(self, model: type[_Reply], reply: Any) -> _Reply:
        try:
            return model.model_validate(reply)
        except ValidationError as error:
            raise self.api.not_understood() from error
