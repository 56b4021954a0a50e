"""A wiki's pages and revisions, as every part of Crosscheck sees them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from crosscheck.titles import follow
from crosscheck.wiki.replies import PageReply, Query, RevisionReply

ARTICLES, TALK, USER, CATEGORY = 0, 1, 2, 14
MAX_TITLE_BYTES = 255 + len("Talk:")  # a namespace does not count towards the limit
# No title holds these, and "|" would split one in two.
_ILLEGAL = re.compile(r"[|<>\[\]{}\ufffd]")
REVERT_TAGS = frozenset({"mw-undo", "mw-rollback", "mw-manual-revert"})
LIVING_CATEGORIES = ("Category:Living people", "Category:Possibly living people")
_LIVING = re.compile(r"\[\[[\s_]*category[\s_]*:[\s_]*(?:possibly[\s_]+)?living[\s_]+people[\s_]*[|\]]", re.I)


@dataclass(frozen=True, slots=True)
class Page:
    """A page as it is now. One that does not exist has id 0. `text` is None unless it was asked for."""

    id: int
    title: str
    namespace: int | None
    revision: int = 0
    is_redirect: bool = False
    is_wikitext: bool = True
    is_protected: bool = False
    categories: frozenset[str] = frozenset()  # of those that were asked about
    text: str | None = None
    saved_at: float = 0
    redirect_target: str | None = None  # as an export gives it
    is_revert: bool = False  # its latest edit; known only with the text
    is_disambiguation: bool = False  # known only where the wiki was asked, and has Disambiguator

    @property
    def is_article(self) -> bool:
        return (
            bool(self.revision) and self.namespace == ARTICLES and self.is_wikitext and not self.is_redirect
        )

    @property
    def is_living(self) -> bool:
        # The wiki's own list of categories can lag behind the text.
        return bool(self.categories) or names_living_category(self.text or "")


@dataclass(frozen=True, slots=True)
class Revision:
    """`title` is the page's present one. `text` is None unless it was asked for and is wikitext."""

    title: str
    tags: frozenset[str]
    text: str | None
    parent: int = 0
    id: int = 0
    page_id: int = 0
    saved_at: float = 0
    user: str = ""  # known only in a history


def as_revision(page: PageReply, reply: RevisionReply) -> Revision | None:
    """None if it is hidden."""
    slot = reply.slots.get("main")
    if reply.sha1hidden or (slot and slot.texthidden):
        return None
    return Revision(
        title=page.title,
        tags=frozenset(reply.tags),
        text=slot.content if slot and slot.contentmodel == "wikitext" else None,
        parent=reply.parentid,
        id=reply.revid,
        page_id=page.pageid,
        saved_at=reply.timestamp.timestamp() if reply.timestamp else 0,
        user=reply.user,
    )


def is_legal_title(title: str) -> bool:
    return 0 < len(title.encode()) <= MAX_TITLE_BYTES and not _ILLEGAL.search(title)


def names_living_category(wikitext: str) -> bool:
    return bool(_LIVING.search(wikitext))


def merged_pages(parts: Sequence[Query]) -> list[Page]:
    """A continued reply repeats its pages, and gives each property in only one of the parts."""
    pages: dict[str, Page] = {}
    for reply in (page for part in parts for page in part.pages):
        new = as_page(reply)
        old = pages.get(reply.title, new)
        base = old if old.revision else new
        pages[reply.title] = replace(
            base,
            categories=old.categories | new.categories,
            is_disambiguation=old.is_disambiguation or new.is_disambiguation,
        )
        for revision in reply.revisions:
            pages[reply.title] = replace(
                pages[reply.title],
                revision=revision.revid,
                text=revision.slots["main"].content if "main" in revision.slots else None,
                saved_at=revision.timestamp.timestamp() if revision.timestamp else 0,
                is_revert=not REVERT_TAGS.isdisjoint(revision.tags),
            )
    return list(pages.values())


def as_page(reply: PageReply) -> Page:
    return Page(
        id=reply.pageid,
        title=reply.title,
        namespace=reply.ns,
        revision=reply.lastrevid,
        is_redirect=reply.redirect,
        is_wikitext=reply.contentmodel == "wikitext",
        is_protected=any(each.type in ("edit", "create") for each in reply.protection),
        categories=frozenset(each.title for each in reply.categories),
        is_disambiguation="disambiguation" in reply.pageprops,
    )


def final_titles(parts: Sequence[Query]) -> Callable[[str], str]:
    """Gives the title that the wiki took a title to mean."""
    normalized = {each.old: each.to for part in parts for each in part.normalized}
    redirects = {each.old: each.to for part in parts for each in part.redirects}
    return lambda title: follow(normalized.get(title, title), redirects.get)
