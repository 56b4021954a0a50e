"""Reads both articles of each finding again, and closes what no longer stands."""

import logging
from collections.abc import Sequence
from typing import Any

from sqlalchemy import or_, select

from crosscheck.findings import Database
from crosscheck.findings.tables import Finding, Status
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Page
from crosscheck_bot import records
from crosscheck_bot.audit import audit, purge, set_living
from crosscheck_bot.records import LIVE
from crosscheck_bot.report.duplicates import Known, precedence
from crosscheck_bot.standing import Rewrite, still_standing

log = logging.getLogger(__name__)

_AT_ONCE = 50


def review_all(database: Database, wiki: Wiki, edited_before: float) -> None:
    """A younger edit is left alone: in an edit war, a finding would be closed at the first revert."""
    with database.reading() as session:
        is_due = or_(Finding.edited_at <= edited_before, Finding.is_posted, Finding.is_listed)
        query = select(Finding).where(Finding.status.in_(LIVE), is_due).order_by(Finding.page_id)
        findings = session.scalars(query).all()
    for batch in batches(findings, _AT_ONCE):
        review(database, wiki, batch)


def review(database: Database, wiki: Wiki, findings: Sequence[Finding]) -> None:
    """Updates the given objects along with their rows."""
    latest = audit(database, wiki, findings)
    changed = [each for each in findings if each.status in LIVE and not _is_as_seen(each, latest)]
    articles = _Articles(wiki, changed)
    for finding in changed:
        page, other = articles.now.get(finding.page_id), articles.now.get(finding.evidence_page_id or 0)
        values = _reread(finding, page, other, articles) if page and other else None
        with database.writing() as session:
            if not (page and other):
                purge(session, finding)
            elif values is None:
                records.close(session, finding, Status.RESOLVED)
            else:
                records.change(session, finding, **values)
            if any(each and each.is_living for each in (page, other)):
                set_living(session, finding)
        if finding.status not in LIVE:
            reason = "it no longer stands" if page and other else "one of its articles is not on the wiki"
            log.info("Closed the finding on revision %d of %s: %s.", finding.revision, finding.page, reason)


def sort_out_duplicates(database: Database) -> None:
    """Leaves one finding open for each disagreement, and none for one that was called a false alarm."""
    with database.reading() as session:
        live = session.scalars(select(Finding).where(Finding.status.in_(LIVE))).all()
        known = Known(session.scalars(select(Finding).where(Finding.mark == Status.FALSE_ALARM)))
    for finding in sorted(live, key=precedence):
        status = Status.DUPLICATE if not finding.is_posted and known.covers(finding) else Status.OPEN
        if status == Status.OPEN:
            known.add(finding)
        if status != finding.status:
            with database.writing() as session:
                records.change(session, finding, status=status)


def _is_as_seen(finding: Finding, latest: dict[int, Page]) -> bool:
    return all(
        (page := latest.get(page_id or 0)) and page.is_article and page.revision == seen[0]
        for page_id, seen in _seen(finding)
    )


def _seen(finding: Finding) -> list[tuple[int | None, list[int]]]:
    """Each article's id, and the revisions known to hold its sentence, latest first."""
    return [
        (finding.page_id, [*filter(None, (finding.page_seen, finding.claim_revision))]),
        (finding.evidence_page_id, [*filter(None, (finding.evidence_seen, finding.evidence_revision)), 0]),
    ]


class _Articles:
    """The present text of some findings' articles, and their earlier text where it is needed."""

    def __init__(self, wiki: Wiki, findings: Sequence[Finding]) -> None:
        self.wiki = wiki
        self.now = wiki.pages_by_id((id for each in findings for id, _ in _seen(each) if id), text=True)
        self._sentences = {id: wiki.statements(page.text, page.title) for id, page in self.now.items()}

    def rewrite(self, page: Page, seen: list[int], text: str | None) -> Rewrite:
        after = self._sentences[page.id]
        if any(sentence.text == text for sentence in after):
            return Rewrite(after, after)
        earlier = self.wiki.revisions(filter(None, seen), text=True)
        before = next((earlier[revision].text for revision in seen if revision in earlier), None)
        return Rewrite(None if before is None else self.wiki.statements(before, page.title), after)


def _reread(finding: Finding, page: Page, other: Page, articles: _Articles) -> dict[str, Any] | None:
    """The columns to change, or None if the finding no longer stands."""
    if not (page.is_article and other.is_article):
        return None
    was = records.disagreement(finding)
    (_, page_seen), (_, other_seen) = _seen(finding)
    theirs = articles.rewrite(other, other_seen, was.evidence)
    now = still_standing(was, articles.rewrite(page, page_seen, was.claim), theirs)
    if now is None:
        return None
    values = records.wording(now, page.id, other.id) | {
        "page_seen": page.revision,
        "evidence_seen": other.revision,
    }
    # New words have to settle like any other edit before they are quoted.
    worded_at = finding.worded_at
    if now.claim != was.claim:
        values["claim_revision"], worded_at = page.revision, max(worded_at, page.saved_at)
    if now.evidence != was.evidence:
        values["evidence_revision"], worded_at = other.revision, max(worded_at, other.saved_at)
        values["evidence_url"] = articles.wiki.revision_url(other.revision)
        values["evidence_section"] = theirs.section_of(now.evidence)
    return values | {"worded_at": worded_at}
