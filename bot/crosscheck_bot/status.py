"""How the bot is doing, from the database alone."""

import time
from dataclasses import asdict
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from crosscheck.findings.audit import Exposure, exposures
from crosscheck.findings.precision import all_marks, talk_marks
from crosscheck.findings.tables import Edit, EditStatus, Finding, Status
from crosscheck.times import iso_time
from crosscheck_bot import state
from crosscheck_bot.health import why_unhealthy
from crosscheck_bot.report.posts import edits_made
from crosscheck_bot.state import DAY, HOUR, MINUTE, Key
from crosscheck_bot.walk.queue import UNFINISHED

SET_ASIDE_SHOWN = 10


def checked_up_to(session: Session) -> float | None:
    """The time of the oldest change that is unchecked or unread."""
    oldest = (
        select(Edit.edited_at).where(Edit.status == each).order_by(Edit.id).limit(1) for each in UNFINISHED
    )
    moments = [state.moment(session, Key.READ_UP_TO), *map(session.scalar, oldest)]
    return min((moment for moment in moments if moment is not None), default=None)


def read_status(session: Session) -> dict[str, Any]:
    counts, marks, up_to = state.counts(session), all_marks(session), checked_up_to(session)
    by_status = select(Finding.status, func.count()).where(Finding.is_watched).group_by(Finding.status)
    findings = dict(session.execute(by_status).all())
    failed = (
        select(Edit).where(Edit.status == EditStatus.FAILED).order_by(Edit.id.desc()).limit(SET_ASIDE_SHOWN)
    )
    skipped = {name.rpartition(".")[2]: n for name, n in counts.items() if name.startswith("edits.skipped.")}
    cursor = state.moment(session, Key.CURSOR)
    return {
        "healthy": why_unhealthy(session) is None,
        "cursor": None if cursor is None else iso_time(cursor),
        "lag_seconds": None if up_to is None else max(0, round(time.time() - up_to)),
        "queue": session.scalar(select(func.count()).where(Edit.status.in_(UNFINISHED))),
        "edits": {name: counts.get(f"edits.{name}", 0) for name in ("seen", "checked", "failed")}
        | {"skipped": skipped},
        "claims": {
            "checked": counts.get("claims.checked", 0),
            "skipped_for_lag": counts.get("claims.skipped.lag", 0),
            "skipped_for_size": counts.get("claims.skipped.size", 0),
            "alarms": counts.get("alarms", 0),
        },
        "findings": {status.value: findings.get(status, 0) for status in Status},
        "marks": asdict(marks),
        "precision": marks.precision,
        "talk": {
            "edits_today": edits_made(session, DAY),
            "edits": edits_made(session),
            "precision": talk_marks(session).precision,
            "paused": state.text(session, Key.TALK_PAUSED) == "1",
        },
        "set_aside": [
            {"page": edit.page, "revision": edit.revision, "reason": edit.reason}
            for edit in session.scalars(failed)
        ],
        "exposed": [asdict(exposure) for exposure in exposures(session)],
    }


def status_lines(status: dict[str, Any]) -> list[str]:
    edits, talk, marks = status["edits"], status["talk"], status["marks"]
    totals = {name: edits[name] for name in ("seen", "checked", "failed")}
    lines = {
        "Walker": "working" if status["healthy"] else "stalled or stopped",
        "Lag": duration(status["lag_seconds"]),
        "Queue": f"{status['queue']:,}",
        "Edits": _listed(totals | {"skipped": sum(edits["skipped"].values())}),
        "Skipped": _listed(edits["skipped"]),
        "Claims": _listed(status["claims"]),
        "Findings": _listed(status["findings"]),
        "Precision": f"{status['precision']:.0%} ({_listed(marks)})"
        if any(marks.values())
        else "no marks yet",
        "Talk edits": f"{talk['edits_today']:,} in the last day, {talk['edits']:,} in all"
        + "; paused for low precision" * talk["paused"],
    }
    return [
        *(f"{name + ':':<12}{value}" for name, value in lines.items()),
        *(
            "Set aside:  revision {revision} of {page}: {reason}".format(**each)
            for each in status["set_aside"]
        ),
        *(f"Warning:    {Exposure(**each)}" for each in status["exposed"]),
    ]


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in counts.items() if n) or "none"


def duration(seconds: int | None) -> str:
    if seconds is None:
        return "unknown"
    if seconds < 2 * MINUTE:
        return f"{seconds} s"
    return f"{seconds / MINUTE:.0f} min" if seconds < 2 * HOUR else f"{seconds / HOUR:,.0f} h"
