"""The claims that an edit adds, from the revision ids of the operator's wiki."""

from typing import Any

from pydantic import BaseModel, ValidationError

from crosscheck.statements import Claim
from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.client import Wiki
from crosscheck.wikitext import Dialect, read_changes
from crosscheck_service.errors import ServiceError
from crosscheck_service.work import WorkQueue


class _Slot(BaseModel):
    content: str | None = None  # absent when hidden
    contentmodel: str = "wikitext"


class _Revision(BaseModel):
    parentid: int = 0
    slots: dict[str, _Slot] = {}


class _Page(BaseModel):
    title: str
    revisions: list[_Revision] = []


class _Query(BaseModel):
    pages: list[_Page] = []
    badrevids: dict[str, Any] = {}


class Edits:
    """No revision is cached, so one that is hidden stops being quoted at once."""

    def __init__(self, api: ActionApi, dialect: Dialect, queue: WorkQueue) -> None:
        self._api, self._pages, self._dialect, self._queue = api, Wiki(api, dialect), dialect, queue

    def claims(self, new: int, old: int | None) -> tuple[Claim, ...]:
        """`old` is the parent of `new` if it is None, and an empty page if it is 0."""
        return self._queue.run([lambda: self._claims(new, old)])[0]

    def _claims(self, new: int, old: int | None) -> tuple[Claim, ...]:
        title, parent, after = self._revision(new)
        old = parent if old is None else old
        old_title, _, before = self._revision(old) if old else (title, 0, "")
        if old_title != title:
            message = f"Revisions {old} and {new} are of different pages. Give two revisions of one page."
            raise ServiceError(400, "different_pages", message)
        dialect = self._dialect.with_namespaces(self._pages.site.namespaces)
        return read_changes(before, after, title, dialect).claims

    def _revision(self, number: int) -> tuple[str, int, str]:
        """Its page's title, its parent and its wikitext."""
        replies = self._api.query(revids=number, prop="revisions", rvprop="ids|content", rvslots="main")
        try:
            parts = [_Query.model_validate(reply) for reply in replies]
        except ValidationError as error:
            raise self._api.not_understood() from error
        if any(part.badrevids for part in parts):
            message = f"The wiki has no revision {number}. It may have been deleted."
            raise ServiceError(404, "unknown_revision", message)
        found = [(page, each) for part in parts for page in part.pages for each in page.revisions]
        if not found:
            raise self._api.not_understood()
        page, revision = found[0]
        slot = revision.slots.get("main", _Slot())
        if slot.content is None:
            message = f"The text of revision {number} is hidden, so the edit cannot be checked."
            raise ServiceError(403, "hidden_revision", message)
        if slot.contentmodel != "wikitext":
            raise ServiceError(
                400, "not_wikitext", f"Revision {number} is not wikitext, so it has no claims."
            )
        return page.title, revision.parentid, slot.content
