"""Keeps libel out: purges the text of hidden revisions, and notices articles about living people."""

import logging
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, or_, select, update
from sqlalchemy.orm import Session

from crosscheck.findings import Database
from crosscheck.findings.tables import Finding, Quotation, Status
from crosscheck.times import iso_time
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Page
from crosscheck_bot import records
from crosscheck_bot.state import DAY

log = logging.getLogger(__name__)

NOTICE_SECONDS = 30 * DAY
HIDDEN, LIVING = "hidden", "living"
_REASONS = {
    HIDDEN: "a revision that it quotes has been hidden or deleted",
    LIVING: "it has turned out to concern a living person",
}
_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class Exposure:
    """A quotation that the bot can take off the page `place`, but not out of its history."""

    place: str
    page: str
    revision: int
    reason: str
    quoted_at: str

    def __str__(self) -> str:
        return (
            f"Since {self.quoted_at}, {self.place} has had a report on revision {self.revision} of "
            f"{self.page}, and {_REASONS[self.reason]}. Ask an administrator about hiding the quotation."
        )


def audit_stale(database: Database, wiki: Wiki, *, before: float, most: int) -> None:
    """Audits the findings that have waited longest for it, closed ones too."""
    with database.reading() as session:
        query = select(Finding).where(Finding.status != Status.HIDDEN, Finding.audited_at < before)
        findings = session.scalars(query.order_by(Finding.audited_at).limit(most)).all()
    for batch in batches(findings, _AT_ONCE):
        audit(database, wiki, batch)


def make_due(session: Session, titles: Iterable[str]) -> None:
    """Puts the findings on these articles first in line."""
    for batch in batches(sorted(titles), _AT_ONCE):
        concerned = or_(Finding.page.in_(batch), Finding.evidence_title.in_(batch))
        session.execute(update(Finding).where(concerned).values(audited_at=0))


def audit(database: Database, wiki: Wiki, findings: Sequence[Finding]) -> dict[int, Page]:
    """Brings the findings' titles up to date too. Returns their articles, by id."""
    started = time.time()
    quoted: dict[str, set[int]] = {finding.token: set() for finding in findings}
    with database.reading() as session:
        for quotation in session.scalars(select(Quotation).where(Quotation.token.in_(quoted))):
            quoted[quotation.token].add(quotation.revision)
    sources = {finding.token: _sources(finding) | quoted[finding.token] for finding in findings}
    visible = wiki.revisions(revision for each in sources.values() for revision in each).keys()
    pages = wiki.pages_by_id(id for each in findings for id in (each.page_id, each.evidence_page_id) if id)
    with database.writing() as session:
        for finding in findings:
            if sources[finding.token] <= visible:
                _refresh(session, finding, pages, started)
            else:
                purge(session, finding)
    if any(finding.status == Status.HIDDEN for finding in findings):
        database.scrub()
    return pages


def purge(session: Session, finding: Finding) -> None:
    blank = dict.fromkeys(("claim", "evidence_text", "evidence_section"))
    records.close(session, finding, Status.HIDDEN, differences=[], **blank)
    _expose(session, finding, HIDDEN)


def set_living(session: Session, finding: Finding) -> None:
    """For good: taking the category off is a common act of vandalism."""
    if not finding.is_living:
        records.change(session, finding, is_living=True)
        _expose(session, finding, LIVING)


def exposures(session: Session, *conditions: ColumnElement[bool]) -> list[Exposure]:
    """The quotations that the operator should know of."""
    where = (Quotation.place, Finding.page, Finding.revision, Quotation.reason)
    query = (
        select(*where, func.min(Quotation.quoted_at))
        .join(Finding, Finding.token == Quotation.token)
        .where(Quotation.exposed_at > time.time() - NOTICE_SECONDS, *conditions)
        .group_by(*where)
        .order_by(*where)
    )
    return [
        Exposure(place, page, revision, str(reason), iso_time(quoted_at))
        for place, page, revision, reason, quoted_at in session.execute(query)
    ]


def _sources(finding: Finding) -> set[int]:
    """A revision that only a local index has is not the wiki's to hide."""
    evidence = [finding.evidence_revision] if finding.evidence_page_id else []
    return {finding.revision, finding.claim_revision, *evidence}


def _refresh(session: Session, finding: Finding, pages: dict[int, Page], now: float) -> None:
    page, other = pages.get(finding.page_id), pages.get(finding.evidence_page_id or 0)
    records.change(
        session,
        finding,
        audited_at=now,
        page=page.title if page and page.is_article else finding.page,
        evidence_title=other.title if other and other.is_article else finding.evidence_title,
    )
    if any(each and each.is_living for each in (page, other)):
        set_living(session, finding)


def _expose(session: Session, finding: Finding, reason: str) -> None:
    its_own = Quotation.token == finding.token
    session.execute(update(Quotation).where(its_own).values(exposed_at=time.time(), reason=reason))
    for exposure in exposures(session, its_own):
        log.warning("%s", exposure)
