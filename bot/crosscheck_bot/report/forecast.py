"""How much the bot would post, judged by what it has found."""

from sqlalchemy import func, or_, select

from crosscheck.findings import Database
from crosscheck.findings.retention import FINDING_SECONDS
from crosscheck.findings.tables import Finding, Status
from crosscheck_bot import state
from crosscheck_bot.report.events import Event
from crosscheck_bot.report.posts import Caps
from crosscheck_bot.state import DAY, HOUR, MINUTE, Key
from crosscheck_bot.status import checked_up_to, duration


def forecast(database: Database, settled_before: float, caps: Caps) -> Event:
    with database.reading() as session:
        first, end = state.moment(session, Key.FIRST_EDIT), min(checked_up_to(session) or 0, settled_before)
        if first is None or end < first:
            message = "No edit has been walked and has settled yet, so there is no telling the posts a day."
            return Event("forecast", message, {"posts_a_day": None, "findings_a_day": None, "hours": 0})
        start = max(first, end - FINDING_SECONDS)
        stood = or_(Finding.status == Status.OPEN, Finding.is_posted, Finding.is_listed)
        counted = select(func.count()).where(stood, Finding.edited_at.between(start, end))
        findings = session.scalar(counted) or 0
        for_talk = counted.where(Finding.is_strong, ~Finding.is_living)
        sections = session.scalar(for_talk.with_only_columns(func.count(Finding.revision.distinct()))) or 0
    span = max(end - start, MINUTE)
    posts_a_day, findings_a_day = (round(count * DAY / span, 1) for count in (sections, findings))
    message = (
        f"Expect about {posts_a_day:,g} talk page posts a day before the cap of {caps.day:,}, "
        f"out of {findings_a_day:,g} findings a day. "
        f"That is from {findings:,} in {duration(round(span))} of edits."
    )
    if span < DAY:
        message += " Walk a whole day for a sound figure."
    details = {"posts_a_day": posts_a_day, "findings_a_day": findings_a_day, "hours": round(span / HOUR, 2)}
    return Event("forecast", message, details)
