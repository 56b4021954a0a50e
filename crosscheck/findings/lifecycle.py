"""A finding's life. Talk pages, the worklist and the service all show the status that is decided here.

Five things are known of a finding, and each can change back. The first that applies gives the status:

    is_hidden      a revision that it quotes is hidden or deleted    hidden
    mark           an editor called it a false alarm                 false_alarm
    not disagrees  the articles agreed when they were last read      resolved, or fixed if marked so
    is_expired     it waited too long without a talk page section    expired
    is_duplicate   another finding has the same disagreement         duplicate
    none of these                                                    open
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from crosscheck.findings.database import Database
from crosscheck.findings.tables import Finding, Status

# The statuses of a disagreement that has not been seen to end.
LIVE = (Status.OPEN, Status.DUPLICATE)
MARKS = (Status.FIXED, Status.FALSE_ALARM, Status.OPEN)
QUIET_SECONDS = 3600


def status_of(finding: Finding) -> Status:
    if finding.is_hidden:
        return Status.HIDDEN
    if finding.mark == Status.FALSE_ALARM:
        return Status.FALSE_ALARM
    if not finding.disagrees:
        return Status.FIXED if finding.mark == Status.FIXED else Status.RESOLVED
    if finding.is_expired:
        return Status.EXPIRED
    return Status.DUPLICATE if finding.is_duplicate else Status.OPEN


def is_followed(finding: Finding) -> bool:
    """Whether later edits can change it. A false alarm keeps the values that were dismissed."""
    return finding.status in (*LIVE, Status.RESOLVED, Status.FIXED)


@contextmanager
def changing(database: Database, finding: Finding) -> Iterator[Session]:
    """One transaction, in which the finding is up to date and locked. Its status follows the changes."""
    with database.writing() as session:
        session.add(finding)
        session.refresh(finding, with_for_update=True)
        yield session
        update_status(finding)


def update_status(finding: Finding) -> None:
    """Ends a change to a finding that is locked."""
    if (status := status_of(finding)) != finding.status:
        if status in LIVE and finding.status not in LIVE:
            finding.reopened_at = time.time()
        finding.status, finding.closed_at = status, None if status in LIVE else time.time()


def set_mark(database: Database, token: str, mark: Status, *, at: float, revision: int = 0) -> None:
    """The latest mark wins, in whatever order marks are read. `Status.OPEN` takes one back."""
    with database.reading() as session:
        finding = session.scalar(select(Finding).where(Finding.token == token))
    if finding is None:
        return
    with changing(database, finding):
        apply_mark(finding, mark, at=at, revision=revision)


def apply_mark(finding: Finding, mark: Status, *, at: float, revision: int = 0) -> None:
    if (at, revision) > (finding.marked_at or 0, finding.mark_revision):
        finding.mark = None if mark == Status.OPEN else mark
        finding.marked_at, finding.mark_revision = at, revision
        finding.is_expired &= mark == Status.FALSE_ALARM
        finding.reviewed_at = 0


@dataclass(frozen=True, slots=True)
class Cutoffs:
    """What is old enough to publish, on the wiki's clock. The status itself changes at once."""

    settled_before: float
    quiet_before: float

    @classmethod
    def at(cls, now: float, settle_seconds: float) -> "Cutoffs":
        return cls(now - settle_seconds, now - min(settle_seconds, QUIET_SECONDS))

    def is_quiet(self, finding: Finding) -> bool:
        """Until it is, a report stays as it stands, or it would change with each turn of an edit war."""
        return not is_followed(finding) or finding.contested_at <= self.quiet_before

    def is_ready(self, finding: Finding) -> bool:
        """For a first report."""
        is_settled = finding.worded_at <= self.settled_before
        return finding.status == Status.OPEN and is_settled and self.is_quiet(finding)

    def may_quote(self, finding: Finding) -> bool:
        """A closed finding's words may no longer stand, and new words may be a vandal's."""
        # What is quoted already does not have to settle again if the time to settle is raised.
        is_settled = finding.worded_at <= max(self.settled_before, finding.found_at)
        return finding.status in LIVE and is_settled and not finding.is_living
