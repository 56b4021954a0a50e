"""The claims that an edit adds, on the operator's wiki."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from crosscheck.statements import Claim
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Revision
from crosscheck.wikitext import read_changes
from crosscheck_service.diff_urls import DiffUrl, host_of, read_diff_url
from crosscheck_service.errors import ServiceError
from crosscheck_service.work_queue import WorkQueue


@dataclass(frozen=True)
class Edit:
    title: str
    old: int
    new: int
    url: str
    claims: tuple[Claim, ...]
    wikitext: str
    revision_url: str


@dataclass(frozen=True)
class Edits:
    """No revision is cached, so one that is hidden stops being quoted at once."""

    wiki: Wiki
    queue: WorkQueue

    def by_id(self, new: int, old: int | None) -> Edit:
        """`old` is the parent of `new` if it is None, and an empty page if it is 0."""
        return self.queue.run_one(lambda: self._edit(new, old))

    def at(self, url: str) -> Edit:
        named = read_diff_url(url)
        return self.queue.run_one(lambda: self._edit(*self._ids(named)))

    def _ids(self, named: DiffUrl) -> tuple[int, int | None]:
        hosts = [host_of(urlsplit(url).netloc) for url in (self.wiki.site.script_url, self.wiki.api.url)]
        if named.host not in hosts:  # where the same ids are other revisions
            raise ServiceError(
                400, "other_wiki", f"This service reads only {hosts[0]}. Give a diff from there."
            )
        if isinstance(named.diff, int):
            return named.diff, named.oldid
        if named.diff == "prev" and named.oldid:
            return named.oldid, None
        title = self._revision(named.oldid).title if named.oldid else named.title.replace("|", "#")
        if named.diff == "next" and named.oldid:
            new = self.wiki.revision_after(title, named.oldid)
        else:
            new = self.wiki.pages([title])[title].revision
        if not new:
            raise ServiceError(404, "unknown_revision", "The wiki has no such revision of that page.")
        return new, named.oldid

    def _edit(self, new: int, old: int | None) -> Edit:
        after = self._revision(new)
        old = after.parent if old is None else old
        before = self._revision(old) if old else None
        if before and before.title != after.title:
            message = f"Revisions {old} and {new} are of different pages. Give two revisions of one page."
            raise ServiceError(400, "different_pages", message)
        old_text = before.text if before else None
        changes = read_changes(old_text or "", after.text or "", after.title, self.wiki.dialect)
        url, revision_url = self.wiki.diff_url(new, old), self.wiki.revision_url(new)
        return Edit(after.title, old, new, url, changes.claims, after.text or "", revision_url)

    def _revision(self, number: int) -> Revision:
        revision = self.wiki.revisions([number], text=True).get(number)
        if revision is None and any(part.badrevids for part in self.wiki.query(revids=number)):
            message = f"The wiki has no revision {number}. It may have been deleted."
            raise ServiceError(404, "unknown_revision", message)
        if revision is None:
            message = f"The text of revision {number} is hidden, so the edit cannot be checked."
            raise ServiceError(403, "hidden_revision", message)
        if revision.text is None:
            raise ServiceError(
                400, "not_wikitext", f"Revision {number} is not wikitext, so it has no claims."
            )
        return revision
