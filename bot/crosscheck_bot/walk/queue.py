"""The edits that wait for a check. A process leases one, and only the lease's holder can finish it."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from crosscheck.findings import Database, DatabaseError
from crosscheck.findings.tables import Edit, EditStatus, Finding
from crosscheck_bot import state
from crosscheck_bot.state import DAY, MINUTE, Key

MAX_ATTEMPTS = 5
FIRST_RETRY_SECONDS = 1
LEASE_SECONDS = 15
RENEW_SECONDS = 3
# A check that has made no progress for this long loses its lease, and fails the health check.
STALL_SECONDS = 15 * MINUTE
UNFINISHED = (EditStatus.WAITING, EditStatus.CHECKING)
REVERT, REVERTED = "revert", "reverted"
# Counted back from the cursor, not the clock: a row is what keeps the overlap from being checked again.
FINISHED_SECONDS = 2 * DAY
FAILED_SECONDS = 30 * DAY
_ROWS_AT_ONCE = 900


@dataclass(slots=True)
class Outcome:
    status: EditStatus = EditStatus.CHECKED
    reason: str | None = None
    findings: list[Finding] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self) -> Edit | None:
        """The oldest edit that is due. The attempt is counted now, in case it kills the process."""
        while edit := self._next_due():
            lease = secrets.token_hex(8)
            with self._database.writing() as session:
                taken = _update(
                    session,
                    edit,
                    Edit.due_at <= time.time(),
                    status=EditStatus.CHECKING,
                    lease=lease,
                    due_at=time.time() + LEASE_SECONDS,
                    attempts=Edit.attempts + 1,
                )
            if taken:
                edit.lease, edit.attempts = lease, edit.attempts + 1
                if edit.attempts <= MAX_ATTEMPTS:
                    return edit
                self.finish(edit, Outcome(EditStatus.FAILED, "Every process that checked it died or hung."))
        return None

    def upcoming(self, after: int, most: int) -> Sequence[Edit]:
        """The untried edits that follow the one with this id, less the reverts. None is leased."""
        is_untried = Edit.status == EditStatus.WAITING, Edit.attempts == 0, Edit.reason.is_(None)
        query = select(Edit).where(*is_untried, Edit.id > after).order_by(Edit.id).limit(most)
        with self._database.reading() as session:
            return session.scalars(query).all()

    @contextmanager
    def holding(self, edit: Edit) -> Iterator[Callable[[], None]]:
        """Renews the lease for as long as the function that it gives is called now and then."""
        done, progressed_at = threading.Event(), time.monotonic()

        def progress() -> None:
            nonlocal progressed_at
            progressed_at = time.monotonic()

        def renew() -> None:
            while not done.wait(RENEW_SECONDS):
                if time.monotonic() - progressed_at < STALL_SECONDS:
                    with suppress(DatabaseError), self._database.writing() as session:
                        _update(session, edit, due_at=time.time() + LEASE_SECONDS)

        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield progress
        finally:
            done.set()
            thread.join()

    def finish(self, edit: Edit, outcome: Outcome) -> bool:
        """Stores status, findings and counts together. False if another process has taken the edit over."""
        with self._database.writing() as session:
            if not _update(session, edit, status=outcome.status, reason=outcome.reason, lease=None):
                return False
            # One revision can have two rows in recent changes, after a restore.
            findings = {finding.token: finding for finding in outcome.findings}
            known = set(session.scalars(select(Finding.token).where(Finding.token.in_(findings))))
            new = [finding for token, finding in findings.items() if token not in known]
            session.add_all(new)
            detail = f".{outcome.reason}" if outcome.status == EditStatus.SKIPPED else ""
            state.count(session, {f"edits.{outcome.status}{detail}": 1, "alarms": len(new), **outcome.counts})
        return True

    def retry(self, edit: Edit, reason: str) -> None:
        """After a failure that is the edit's own: it is tried again later, and in the end set aside."""
        if edit.attempts >= MAX_ATTEMPTS:
            self.finish(edit, Outcome(EditStatus.FAILED, reason))
            return
        with self._database.writing() as session:
            due_at = time.time() + FIRST_RETRY_SECONDS * 2 ** (edit.attempts - 1)
            _update(session, edit, status=EditStatus.WAITING, reason=reason, lease=None, due_at=due_at)

    def give_back(self, edit: Edit) -> None:
        """After an outage or a shutdown, which is no attempt."""
        with self._database.writing() as session:
            _update(
                session, edit, status=EditStatus.WAITING, lease=None, due_at=0, attempts=edit.attempts - 1
            )

    def due(self, most: int) -> int:
        """How many edits could be taken now, counting no further than `most`."""
        query = select(Edit.id).where(Edit.status.in_(UNFINISHED), Edit.due_at <= time.time()).limit(most)
        with self._database.reading() as session:
            return len(session.scalars(query).all())

    def unfinished(self) -> int:
        with self._database.reading() as session:
            return session.scalar(select(func.count()).where(Edit.status.in_(UNFINISHED))) or 0

    def restores_unchecked(self, revert: Edit) -> bool:
        """Whether it undoes a revert, on a page with an edit that was reverted before it could be checked."""
        earlier = select(Edit).where(Edit.page_id == revert.page_id, Edit.id < revert.id)
        with self._database.reading() as session:
            undoes = session.scalar(
                earlier.where(Edit.revision == revert.parent, Edit.reason == REVERT).limit(1)
            )
            return bool(undoes and session.scalar(earlier.where(Edit.reason == REVERTED).limit(1)))

    def prune(self) -> None:
        """In short transactions, so that workers are not kept waiting."""
        with self._database.reading() as session:
            cursor = state.moment(session, Key.CURSOR) or 0
        for statuses, kept in (
            ((EditStatus.CHECKED, EditStatus.SKIPPED), FINISHED_SECONDS),
            ((EditStatus.FAILED,), FAILED_SECONDS),
        ):
            query = select(Edit.id).where(Edit.edited_at < cursor - kept, Edit.status.in_(statuses))
            while True:
                with self._database.writing() as session:
                    if not (ids := session.scalars(query.limit(_ROWS_AT_ONCE)).all()):
                        break
                    session.execute(delete(Edit).where(Edit.id.in_(ids)))

    def _next_due(self) -> Edit | None:
        with self._database.reading() as session:
            # One status at a time, so that the index gives the order however long the queue is.
            for status in (EditStatus.CHECKING, EditStatus.WAITING):
                query = select(Edit).where(Edit.status == status, Edit.due_at <= time.time())
                if edit := session.scalar(query.order_by(Edit.id).limit(1)):
                    return edit
        return None


def _update(session: Session, edit: Edit, *conditions: Any, **values: Any) -> bool:
    """Changes the row only if nobody else has since `edit` was read."""
    unchanged = (Edit.lease == edit.lease, Edit.attempts == edit.attempts, Edit.status.in_(UNFINISHED))
    statement = update(Edit).where(Edit.id == edit.id, *unchanged, *conditions).values(values)
    return bool(session.connection().execute(statement).rowcount)
