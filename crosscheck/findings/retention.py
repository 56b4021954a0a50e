"""Keeps the findings from growing with the wiki's history."""

import time

from sqlalchemy import func, select

from crosscheck.findings.database import Database
from crosscheck.findings.lifecycle import LIVE, changing
from crosscheck.findings.tables import Finding, Origin

# How long a finding stays open without a talk page section, and how long it is kept after that.
FINDING_SECONDS = 30 * 86400


def expire(database: Database) -> None:
    is_old = func.coalesce(Finding.reopened_at, Finding.found_at) < time.time() - FINDING_SECONDS
    query = select(Finding).where(Finding.origin == Origin.EDIT, Finding.status.in_(LIVE), ~Finding.is_posted)
    with database.reading() as session:
        old = session.scalars(query.where(is_old)).all()
    for finding in old:
        with changing(database, finding):
            finding.is_expired = True


def delete_closed(database: Database) -> None:
    """What was published or marked is kept: it must not be posted again, and its quotations are watched."""
    is_unknown = (Finding.is_watched, ~Finding.is_posted, ~Finding.is_listed, Finding.mark.is_(None))
    query = select(Finding).where(*is_unknown, Finding.closed_at < time.time() - FINDING_SECONDS)
    with database.writing() as session:
        for finding in session.scalars(query).all():
            session.delete(finding)
