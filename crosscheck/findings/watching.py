"""Ties a sweep's findings, which know only an export, to the live wiki."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from sqlalchemy import func, select

from crosscheck.findings.audit import audit, purge
from crosscheck.findings.database import Database
from crosscheck.findings.lifecycle import changing
from crosscheck.findings.rereading import bring_up_to_date
from crosscheck.findings.tables import Finding, Origin, Side, Status
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Page

_AT_ONCE = 50


def is_of(wiki: Wiki, finding: Finding) -> bool:
    """On any other wiki its revisions' ids mean other pages, and an audit would purge it."""
    return urlsplit(finding.claim.url).netloc == urlsplit(wiki.site.script_url).netloc


def confirm(database: Database, wiki: Wiki, findings: Sequence[Finding]) -> dict[int, Page]:
    """Audits findings of any origin, which must be of this wiki. Returns their articles, by id."""
    if not findings:
        return {}
    swept = [each for each in findings if each.origin == Origin.SWEEP and not each.is_hidden]
    untied = [each for each in swept if not all(side.page_id for side in each.sides)]
    sides = [side for each in untied for side in each.sides]
    revisions = wiki.revisions(side.revision for side in sides)
    # A hidden revision names no page, but may be restored.
    pages = wiki.pages(side.title for side in sides if side.revision not in revisions)
    ids = {(side.title, side.revision): pages[side.title].id for side in sides if side.title in pages}
    ids |= {(s.title, s.revision): revisions[s.revision].page_id for s in sides if s.revision in revisions}
    for finding in untied:
        is_deleted = not all(ids[side.title, side.revision] for side in finding.sides)
        with changing(database, finding):
            for side in finding.sides:
                side.page_id = ids.get((side.title, side.revision)) or None
        if is_deleted:
            purge(database, finding)
    return audit(database, wiki, findings)


def watch_sweep(database: Database, wiki: Wiki, *, most: int) -> None:
    """Hands the bot the surest open findings of sweeps, until it follows `most` of them."""
    is_open = (Finding.origin == Origin.SWEEP, Finding.status == Status.OPEN)
    host = f"%//{urlsplit(wiki.site.script_url).netloc}/%"
    is_here = Finding.sides.any((Side.position == 0) & Side.url.like(host))
    waiting = select(Finding).where(*is_open, ~Finding.is_watched, Finding.mark.is_(None), is_here)
    with database.reading() as session:
        room = most - (session.scalar(select(func.count()).where(*is_open, Finding.is_watched)) or 0)
        surest = waiting.order_by(Finding.conflict_score.desc(), Finding.id).limit(max(room, 0))
        findings = [each for each in session.scalars(surest) if is_of(wiki, each)]
    for batch in batches(findings, _AT_ONCE):
        pages = confirm(database, wiki, batch)
        bring_up_to_date(database, wiki, batch, pages)
        for finding in batch:
            with changing(database, finding):
                # A sweep may have renewed its sides meanwhile.
                is_tied = all(side.page_id for side in finding.sides)
                finding.is_watched = is_tied and finding.status == Status.OPEN
