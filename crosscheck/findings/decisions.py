"""What reviewers decide. A decision is a mark like those made on the wiki, with a name and a reason."""

import time
from enum import StrEnum

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from crosscheck.errors import InputError
from crosscheck.findings.database import Database
from crosscheck.findings.lifecycle import apply_mark, changing
from crosscheck.findings.tables import Decision, Finding, Skip, Status


class Reason(StrEnum):
    """Why a finding is no conflict."""

    OTHER_SUBJECT = "other_subject"
    OTHER_TIME = "other_time"
    SOURCES_DIFFER = "sources_differ"
    MISREAD = "misread"


class OvertakenError(InputError):
    """The finding is no longer as the reviewer saw it."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "overtaken")


def decide(
    database: Database,
    finding: Finding,
    user: str,
    mark: Status,
    reason: Reason | None = None,
    *,
    marked_at: float | None,
) -> None:
    """`Status.OPEN` takes a mark back. `marked_at` is the finding's as the reviewer saw it."""
    if (mark == Status.FALSE_ALARM) != (reason is not None):
        raise InputError("“Not a conflict” needs a reason, and nothing else takes one.")
    with changing(database, finding) as session:
        if finding.is_hidden:
            raise OvertakenError("This finding has been withdrawn meanwhile.")
        if finding.marked_at != marked_at:
            last = standing_decision(session, finding)
            if not last or last.user != user:
                raise OvertakenError("Someone has decided on this finding meanwhile, so nothing was changed.")
            if (last.mark, last.reason) == (mark, reason):
                return  # a button was pressed twice
        # The mark before may have been made on the wiki's clock.
        at = round(max(time.time(), (finding.marked_at or 0) + 0.002), 3)
        apply_mark(finding, mark, at=at)
        session.add(Decision(finding_id=finding.id, user=user, mark=mark, reason=reason, decided_at=at))
        session.execute(delete(Skip).where(Skip.user == user, Skip.finding_id == finding.id))


def set_skipped(database: Database, finding: Finding, user: str, *, is_skipped: bool) -> None:
    with changing(database, finding) as session:
        session.execute(delete(Skip).where(Skip.user == user, Skip.finding_id == finding.id))
        if is_skipped:
            session.add(Skip(user=user, finding_id=finding.id))


def standing_decision(session: Session, finding: Finding) -> Decision | None:
    """None if the latest mark was made on the wiki, or there has been none."""
    its_own = select(Decision).where(Decision.finding_id == finding.id)
    last = session.scalar(its_own.order_by(Decision.id.desc()).limit(1))
    return last if last and last.decided_at == finding.marked_at else None
