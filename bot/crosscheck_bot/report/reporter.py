"""One run of `crosscheck-bot report`."""

import time
from contextlib import suppress
from dataclasses import asdict, dataclass

from crosscheck.findings import Database
from crosscheck.findings.audit import audit_stale, exposures
from crosscheck.findings.duplicates import sort_out_duplicates
from crosscheck.findings.lifecycle import Cutoffs
from crosscheck.findings.precision import talk_marks
from crosscheck.findings.review import due_for_review, review
from crosscheck.findings.tables import Finding
from crosscheck.findings.watching import watch_sweep
from crosscheck.wiki.client import Wiki
from crosscheck_bot import state
from crosscheck_bot.report import marks, section_updater
from crosscheck_bot.report.context import Context
from crosscheck_bot.report.events import Event, Tell
from crosscheck_bot.report.forecast import forecast
from crosscheck_bot.report.poster import Poster, recover
from crosscheck_bot.report.posts import Caps
from crosscheck_bot.report.table import DamagedTableError
from crosscheck_bot.report.worklist import Worklist
from crosscheck_bot.state import HOUR, Key
from crosscheck_bot.wiki.account import Account
from crosscheck_bot.wiki.connection import bind
from crosscheck_bot.wiki.editor import Editor, StoppedError

AUDITS_A_RUN = 1000
LOCK_WAIT_SECONDS = 60
_NAMELESS = Account("BOT")  # a dry run needs no account


@dataclass(frozen=True, slots=True)
class Policy:
    """What the operator asked for. `settle` is in seconds, and `from_sweep` a number of findings."""

    post: str
    settle: float
    caps: Caps
    min_precision: float
    from_sweep: int = 0


def report(
    database: Database, wiki: Wiki, policy: Policy, account: Account | None, editor: Editor | None, tell: Tell
) -> None:
    """Without an editor nothing is written to the wiki, though findings are still reviewed."""
    with database.lock("report", wait=LOCK_WAIT_SECONDS, hold=6 * HOUR):
        cutoffs = Cutoffs.at(bind(database, wiki), policy.settle)
        context = Context(database, wiki, account or _NAMELESS, cutoffs, policy.caps, tell)
        worklist = Worklist(context)
        if account:  # or the bot's own edits could not be told from editors'
            recover(context)
            _read_marks(context, worklist)
        watch_sweep(database, wiki, most=policy.from_sweep)
        findings = _review(context)
        poster = Poster(context, editor)
        may_post = policy.post != "userspace" and _is_precise_enough(database, policy.min_precision, tell)
        if editor is None:
            worklist.preview(poster.post() if may_post else set())
            tell(forecast(database, cutoffs.settled_before, policy.caps))
            return
        try:
            editor.check_running()
            if any(each.is_posted or each.is_listed for each in findings):
                context.keep_form(editor)
            section_updater.update_sections(
                context, editor if policy.post == "talk" else None, _edits(findings)
            )
            worklist.publish(editor, poster.post() if may_post else set())
        except StoppedError as error:
            tell(Event("stopped", str(error)))


def _read_marks(context: Context, worklist: Worklist) -> None:
    published = [each for each in due_for_review(context.database) if each.is_posted or each.is_listed]
    marks.read_linked_marks(context, published)
    section_updater.read_marks(context, _edits(published))
    with suppress(DamagedTableError):  # it is reported when the worklist is written
        worklist.read_marks()


def _review(context: Context) -> list[Finding]:
    database, wiki, started = context.database, context.wiki, time.time()
    findings = due_for_review(database)
    review(database, wiki, findings)
    audit_stale(database, wiki, before=started, most=AUDITS_A_RUN)
    sort_out_duplicates(database, wiki.language)
    with database.reading() as session:
        for exposure in exposures(session):
            context.tell(Event("exposed", str(exposure), asdict(exposure)))
    return findings


def _edits(findings: list[Finding]) -> set[int]:
    """Those that have a section."""
    return {each.revision for each in findings if each.is_posted and each.revision}


def _is_precise_enough(database: Database, floor: float, tell: Tell) -> bool:
    with database.writing() as session:
        tally = talk_marks(session)
        state.put(session, Key.TALK_PAUSED, int(tally.is_below(floor)))
    if tally.is_below(floor):
        message = (
            f"Talk pages are paused: editors confirmed {tally.fixed} of the last {tally.marks} reports "
            f"that they marked, which is under {floor:.0%}. Findings go to the worklist."
        )
        tell(Event("paused", message, {"precision": tally.precision}))
    return not tally.is_below(floor)
