"""Findings as they are shown."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from crosscheck.errors import InputError
from crosscheck.findings.database import Database
from crosscheck.findings.tables import Finding, Status
from crosscheck.times import iso_time
from crosscheck.titles import normalize_title, section_url

DEFAULT_LIMIT = 50
MAX_LIMIT = 500
_MAX_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class FindingsPage:
    """`next` is the `after` that gives the next page, or None on the last."""

    findings: list[dict[str, Any]]
    next: int | None


def open_findings(
    database: Database, page: str | None = None, *, limit: int = DEFAULT_LIMIT, after: int | None = None
) -> FindingsPage:
    """The open findings of one article, or of all, newest first and fit for anyone to see.

    Each is as `describe` gives it, without quotations if a living person is concerned.
    A database that the bot has never run on has none, and is not created.
    Raises `InputError` for a bad `limit` or `after`, and `DatabaseError`.
    """
    if not 1 <= limit <= MAX_LIMIT:
        raise InputError(f"The limit is {limit}. Give 1 to {MAX_LIMIT}.")
    if after is not None and not 0 <= after <= _MAX_ID:
        raise InputError("There is no such page of findings. Give the `next` of the page before.")
    if not database.exists():
        return FindingsPage([], None)
    query = select(Finding).where(Finding.status == Status.OPEN).order_by(Finding.id.desc()).limit(limit + 1)
    if after is not None:
        query = query.where(Finding.id < after)
    with database.reading() as session:
        if page:
            title = normalize_title(page, first_letter=False)
            # Only a wiki that tells "apple" from "Apple" has findings under the first spelling.
            if not session.scalar(select(Finding.id).where(Finding.page == title).limit(1)):
                title = normalize_title(page)
            query = query.where(Finding.page == title)
        rows = session.scalars(query).all()
    findings = [describe(row, quote=not row.is_living) for row in rows[:limit]]
    return FindingsPage(findings, rows[limit - 1].id if len(rows) > limit else None)


def describe(finding: Finding, *, quote: bool) -> dict[str, Any]:
    """A finding, ready for `json.dumps`.

    Without `quote`, `claim`, `text` and `section` are null and `differences` is empty.
    """
    # A heading is an editor's words too, and so is the anchor made of it.
    section = finding.evidence_section if quote else None
    differences = finding.differences if quote else []
    return {
        "id": finding.id,
        "page": finding.page,
        "claim": finding.claim if quote else None,
        "revision": finding.revision,
        "url": finding.diff_url,
        "edited_at": iso_time(finding.edited_at),
        "status": finding.status,
        "conflict_score": finding.conflict_score,
        "living": finding.is_living,
        "evidence": [
            {
                "title": finding.evidence_title,
                "section": section,
                "revision": finding.evidence_revision,
                "url": section_url(finding.evidence_url, section or ""),
                "text": finding.evidence_text if quote else None,
                "differences": [{"claim": ours, "evidence": theirs} for ours, theirs in differences],
            }
        ],
    }
