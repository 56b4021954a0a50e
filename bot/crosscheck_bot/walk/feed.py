"""Recent changes into rows. A batch of rows and the cursor are stored in one transaction."""

import time
from collections import Counter
from collections.abc import Callable, Sequence

from sqlalchemy import select

from crosscheck.errors import SettingsError
from crosscheck.findings import Database
from crosscheck.findings.audit import make_due
from crosscheck.findings.tables import Edit, EditStatus
from crosscheck.times import iso_time
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import ARTICLES, REVERT_TAGS
from crosscheck.wiki.replies import Change, LogParameters
from crosscheck_bot import state
from crosscheck_bot.state import HOUR, MINUTE, Key
from crosscheck_bot.walk.queue import REVERT, REVERTED
from crosscheck_bot.walk.scope import Scope

# A row is inserted after its edit is saved, so it can turn up behind the cursor.
# Each pass starts a little way back, and now and then a pass starts a long way back.
OVERLAP_SECONDS = MINUTE
SWEEP_SECONDS = HOUR
SECONDS_BETWEEN_SWEEPS = 30  # for each request that the last one took
REDIRECT_TAGS = frozenset({"mw-new-redirect", "mw-changed-redirect-target"})
REVERTED_TAG = "mw-reverted"
_LOGS = ("move", "delete", "import", "merge", "contentmodel")
_LOG_ENTRY = "log"


def skip_for_tags(tags: frozenset[str], *, checks_reverts: bool = False) -> str | None:
    if tags & REVERT_TAGS and (REVERTED_TAG in tags or not checks_reverts):
        return REVERT
    if tags & REDIRECT_TAGS:
        return "redirect"
    return REVERTED if REVERTED_TAG in tags else None


def start_walk(database: Database, since: float | None, now: float) -> None:
    """Sets where the walk begins, unless it has begun."""
    with database.writing() as session:
        if state.text(session, Key.CURSOR) is not None:
            return
        if since is not None and since > now + HOUR:
            raise SettingsError(f"--since is in the future: the wiki's time is {iso_time(now)}.")
        for key in (Key.START, Key.CURSOR):
            state.put_once(session, key, now if since is None else max(since, 1))


class Feed:
    """`on_changed` is given the titles of changed articles before their rows are stored.

    Changes younger than `delay` seconds are left for the next pass.
    """

    def __init__(
        self,
        database: Database,
        wiki: Wiki,
        scope: Scope,
        on_changed: Callable[[set[str]], None] | None = None,
        delay: float = 0,
    ) -> None:
        self._database, self._wiki, self._scope = database, wiki, scope
        self._on_changed, self._delay = on_changed, delay
        self._start = 0.0
        self._continuation: dict[str, str] = {}
        self._is_sweep = False
        self._next_sweep = 0.0

    def read(self) -> bool:
        """Stores one reply's changes, and tells whether they were the last."""
        if not self._continuation:
            self._begin_pass()
        reply = self._wiki.changes(self._start, self._continuation)
        horizon = reply.curtimestamp.timestamp() - self._delay
        # A database's clock may run ahead of the API's, and --once must not leave such a row behind.
        changes = [
            each
            for each in reply.query.recentchanges
            if not self._delay or each.timestamp.timestamp() <= horizon
        ]
        is_last = not reply.continuation or len(changes) < len(reply.query.recentchanges)
        latest = min(max((each.timestamp.timestamp() for each in changes), default=0), horizon)
        with self._database.lock("feed", wait=10 * MINUTE, hold=HOUR):
            self._store(self._unseen(changes), latest, horizon if is_last else latest)
        self._continuation = {} if is_last else reply.continuation
        if self._is_sweep:
            self._next_sweep = max(self._next_sweep, time.monotonic()) + SECONDS_BETWEEN_SWEEPS
        return is_last

    def _begin_pass(self) -> None:
        self._is_sweep = time.monotonic() >= self._next_sweep
        with self._database.reading() as session:
            start, cursor = (state.moment(session, key) or 0 for key in (Key.START, Key.CURSOR))
        self._start = max(start, cursor - (SWEEP_SECONDS if self._is_sweep else OVERLAP_SECONDS))

    def _unseen(self, changes: Sequence[Change]) -> list[Change]:
        wanted = {change.rcid: change for change in changes if _articles(change)}
        with self._database.reading() as session:
            seen = set(session.scalars(select(Edit.id).where(Edit.id.in_(wanted))))
        return [change for rcid, change in wanted.items() if rcid not in seen]

    def _store(self, changes: Sequence[Change], latest: float, read_up_to: float) -> None:
        titles = {title for change in changes for title in _articles(change)}
        if titles and self._on_changed:
            self._on_changed(titles)
        inside = self._scope.among(each.title for each in changes if _why_skipped(each) in (None, REVERT))
        rows = [_row(change, change.title in inside) for change in changes]
        edits = [row for row in rows if row.reason != _LOG_ENTRY]
        with self._database.writing() as session:
            session.add_all(rows)
            skipped = Counter(
                f"edits.skipped.{row.reason}" for row in edits if row.status == EditStatus.SKIPPED
            )
            state.count(session, {"edits.seen": len(edits), **skipped})
            make_due(session, titles)
            if edits:
                state.put_once(session, Key.FIRST_EDIT, edits[0].edited_at)
            for key, value in ((Key.CURSOR, latest), (Key.READ_UP_TO, read_up_to)):
                state.put(session, key, max(value, state.moment(session, key) or 0))


def _articles(change: Change) -> list[str]:
    """The titles in the article namespace whose pages the change touched."""
    if change.type == "log" and change.logtype not in _LOGS:
        return []
    titles = [change.title] if change.ns == ARTICLES and change.title else []
    target = change.logparams
    if isinstance(target, LogParameters) and target.target_ns == ARTICLES and target.target_title:
        titles.append(target.target_title)
    return titles


def _why_skipped(change: Change) -> str | None:
    if change.type == "log":
        return _LOG_ENTRY
    if change.bot:
        return "bot"
    return "hidden" if change.sha1hidden else skip_for_tags(frozenset(change.tags))


def _row(change: Change, is_in_scope: bool) -> Edit:
    reason = _why_skipped(change) or (None if is_in_scope else "out_of_scope")
    # Whether a revert needs a check is known only once the edits before it have had theirs.
    waits = not reason or (reason == REVERT and is_in_scope)
    return Edit(
        id=change.rcid,
        page=_articles(change)[0],
        page_id=change.pageid,
        revision=change.revid,
        parent=change.old_revid,
        edited_at=change.timestamp.timestamp(),
        status=EditStatus.WAITING if waits else EditStatus.SKIPPED,
        reason=reason,
    )
