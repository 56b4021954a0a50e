"""What the review page reads and changes, in the database and on the wiki. Nothing here knows of HTTP."""

import logging
import time
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from cachetools import TTLCache

from crosscheck.errors import UnknownTitleError, WikiError
from crosscheck.findings import Database
from crosscheck.findings.categories import ask_for_categories, categories_of
from crosscheck.findings.decisions import standing_decision
from crosscheck.findings.history import Entry, entry_of
from crosscheck.findings.queue import PAGE_SIZE, Filters, Queue, Stage, find
from crosscheck.findings.rereading import bring_up_to_date
from crosscheck.findings.review import review
from crosscheck.findings.surroundings import fetch_surroundings
from crosscheck.findings.tables import Decision, Finding
from crosscheck.findings.watching import confirm, is_of
from crosscheck.wiki.client import Wiki

log = logging.getLogger("gunicorn.error")

# As often as the bot asks, for the findings in the list. The one in view is asked about each time.
AUDIT_SECONDS = 6 * 3600
CACHED_ENTRIES, ENTRY_SECONDS = 5000, 24 * 3600


@dataclass
class Listing:
    """A page of the queue, and the finding in view. `start` and `position` count from 0."""

    counts: Counter[Stage] = field(default_factory=Counter)
    start: int = 0
    rows: list[Finding] = field(default_factory=list)
    current: Finding | None = None
    stage: Stage = Stage.OPEN
    position: int | None = None
    previous: str | None = None
    next: str | None = None
    decision: Decision | None = None
    categories: list[str] = field(default_factory=list)
    is_live: bool = False
    is_wiki_down: bool = False
    lacks_categories: bool = False

    def may_quote(self, finding: Finding, *, living: bool = False) -> bool:
        is_unconfirmed = self.is_wiki_down and finding.audited_at < time.time() - AUDIT_SECONDS
        return not (finding.is_hidden or is_unconfirmed) and (living or not finding.is_living)


class Store:
    def __init__(self, database: Database, wiki: Wiki | None) -> None:
        self.database, self.wiki = database, wiki
        self._entries: TTLCache[Hashable, Entry | None] = TTLCache(CACHED_ENTRIES, ENTRY_SECONDS)

    def finding(self, token: str) -> Finding:
        if self.database.exists():
            with self.database.reading() as session:
                if found := find(session, token):
                    return found
        raise UnknownTitleError("There is no such finding. It may have been deleted after it closed.")

    def listing(self, filters: Filters, user: str | None, token: str | None, page: int) -> Listing:
        """Without a `token`, the first finding of the `page` is in view."""
        if not (token or self.database.exists()):
            return Listing()
        current = self.finding(token) if token else None
        listing = None
        try:
            is_partial = bool(self.wiki and filters.category and ask_for_categories(self.database, self.wiki))
            if self.wiki:
                current = current or self._listing(filters, user, None, page).current
            if is_live := bool(current and self._refresh(current)):
                current = current and self.finding(current.token)  # it may have closed, or come back
            listing = self._listing(filters, user, current, page)
            listing.is_live, listing.lacks_categories = is_live, is_partial
            self._audit(listing.rows)
        except WikiError as error:
            log.error("%s: %s", error.code, error)
            listing = listing or self._listing(filters, user, current, page)
            listing.is_wiki_down = True
        return listing

    def staged(self, token: str, user: str) -> tuple[Finding, Stage]:
        finding = self.finding(token)
        with self.database.reading() as session:
            return finding, Queue(session, Filters(), user).stage_of(finding)

    def read_again(self, finding: Finding) -> None:
        """If the wiki is down, a later reading will tell."""
        try:
            self._refresh(finding)
        except WikiError as error:
            log.error("%s: %s", error.code, error)

    def entry(self, finding: Finding, position: int) -> tuple[Entry | None, str | None]:
        """With the address of its diff."""
        side = finding.sides[position] if position < len(finding.sides) else None
        if not (self.wiki and side and side.page_id and side.text and is_of(self.wiki, finding)):
            raise UnknownTitleError("That side has no history to search.")
        # One thread runs all searches, so the cache needs no lock.
        key = side.revision, hash((side.text, *side.words))
        if (entry := self._entries.get(key)) is None and key not in self._entries:
            entry = self._entries[key] = entry_of(self.wiki, side)
        return entry, self.wiki.diff_url(entry.revision, entry.parent) if entry else None

    def _listing(self, filters: Filters, user: str | None, current: Finding | None, page: int) -> Listing:
        with self.database.reading() as session:
            queue = Queue(session, filters, user)
            listing = Listing(queue.counts())
            last = max(listing.counts[filters.stage] - 1, 0)
            position = queue.position(current) if current else min(page, last // PAGE_SIZE) * PAGE_SIZE
            listing.start = min(position, last) // PAGE_SIZE * PAGE_SIZE
            first = max(listing.start - 1, 0)  # one more at either end, for the neighbours
            near = dict(enumerate(queue.findings(first, PAGE_SIZE + 2), first))
            if not (current := current or near.get(position)):
                return listing
            is_listed = position in near and near[position].id == current.id
            if is_listed:
                near[position], listing.position = current, position
            listing.rows = [each for n, each in near.items() if 0 <= n - listing.start < PAGE_SIZE]
            previous, following = near.get(position - 1), near.get(position + is_listed)
            listing.previous = previous.token if previous else None
            listing.next = following.token if following else None
            listing.current, listing.stage = current, queue.stage_of(current)
            listing.decision = standing_decision(session, current)
        listing.categories = categories_of(self.database, (side.title for side in current.sides))
        return listing

    def _refresh(self, finding: Finding) -> bool:
        """Gives whether it is of the live wiki."""
        if not ((wiki := self.wiki) and is_of(wiki, finding)):
            return False
        if finding.is_watched:
            review(self.database, wiki, [finding])
        else:
            bring_up_to_date(self.database, wiki, [finding], confirm(self.database, wiki, [finding]))
        fetch_surroundings(self.database, wiki, finding)
        return True

    def _audit(self, rows: Sequence[Finding]) -> None:
        if wiki := self.wiki:
            due = (each for each in rows if each.audited_at < time.time() - AUDIT_SECONDS)
            confirm(self.database, wiki, [each for each in due if is_of(wiki, each)])
