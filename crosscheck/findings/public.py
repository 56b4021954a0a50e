"""Findings as they are shown."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, select

from crosscheck.errors import InputError
from crosscheck.findings.database import Database
from crosscheck.findings.scope import Scope, scope_of
from crosscheck.findings.tables import Finding, Side, Status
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
    database: Database,
    page: str | None = None,
    *,
    limit: int = DEFAULT_LIMIT,
    after: int | None = None,
    resolve: Callable[[Iterable[str]], Mapping[str, str]] | None = None,
) -> FindingsPage:
    """The open findings of one article, or of all, newest first and fit for anyone to see.

    Each is as `describe` gives it, without quotations if a living person is concerned. `resolve` is a
    source's, and leads from a redirect to its article. A database that the bot has never run on has no
    findings, and is not created. Raises `InputError` for a bad `limit` or `after`, and `DatabaseError`.
    """
    if not 1 <= limit <= MAX_LIMIT:
        raise InputError(f"The limit is {limit}. Give 1 to {MAX_LIMIT}.")
    if after is not None and not 0 <= after <= _MAX_ID:
        raise InputError("There is no such page of findings. Give the `next` of the page before.")
    if not database.exists():
        return FindingsPage([], None)
    is_open = Finding.status == Status.OPEN
    query = select(Finding).where(Finding.is_watched, is_open).order_by(Finding.id.desc()).limit(limit + 1)
    if after is not None:
        query = query.where(Finding.id < after)
    if page:
        # Only a wiki that tells "apple" from "Apple" has findings under the first spelling.
        title = normalize_title(page, first_letter=False)
        if not _has_findings(database, title):
            title = normalize_title(page)
        if resolve and not _has_findings(database, title, is_open):
            title = resolve([page]).get(page, title)
        query = query.join(Finding.sides).where(Side.position == 0, Side.title == title)
    with database.reading() as session:
        rows = session.scalars(query).all()
    findings = [describe(row, quote=not row.is_living) for row in rows[:limit]]
    return FindingsPage(findings, rows[limit - 1].id if len(rows) > limit else None)


def _has_findings(database: Database, title: str, *conditions: ColumnElement[bool]) -> bool:
    query = select(Finding.id).join(Finding.sides).where(Side.position == 0, Side.title == title, *conditions)
    with database.reading() as session:
        return session.scalar(query.where(Finding.is_watched).limit(1)) is not None


def describe(finding: Finding, *, quote: bool) -> dict[str, Any]:
    """A finding, ready for `json.dumps`. Without `quote`, whatever an editor wrote is null or empty."""
    claim = finding.claim
    others = [(scope_of(finding, side), _evidence(side, claim, quote)) for side in finding.sides[1:]]
    return {
        "id": finding.id,
        "page": claim.title,
        "claim": claim.text if quote else None,
        **_origin(claim, quote),
        "revision": finding.revision or claim.revision,
        "url": finding.diff_url or claim.url,
        "talk_url": finding.talk_url,
        "edited_at": iso_time(finding.found_at if finding.edited_at is None else finding.edited_at),
        "status": finding.status,
        "conflict_score": finding.conflict_score,
        "living": finding.is_living,
        "evidence": [side for scope, side in others if scope != Scope.WITHIN],
        "within": [side for scope, side in others if scope == Scope.WITHIN],
    }


def _evidence(side: Side, claim: Side, quote: bool) -> dict[str, Any]:
    # A heading is an editor's words too, and so is the anchor made of it.
    section = side.section if quote else None
    differences = zip(claim.words, side.words, strict=False) if quote else ()
    return {
        "title": side.title,
        "section": section,
        "revision": side.revision,
        "url": section_url(side.url, section or ""),
        "text": side.text if quote else None,
        **_origin(side, quote),
        "differences": [{"claim": ours, "evidence": theirs} for ours, theirs in differences],
    }


def _origin(side: Side, quote: bool) -> dict[str, Any]:
    field, subject = (side.field, side.subject) if quote else (None, None)
    return {"kind": side.kind, "field": field, "subject": subject, "cited": side.cited}
