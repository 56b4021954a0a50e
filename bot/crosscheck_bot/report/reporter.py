"""One run of `crosscheck-bot report`."""

import time
from contextlib import suppress
from dataclasses import asdict, dataclass

from crosscheck.findings import Database
from crosscheck.wiki.client import Wiki
from crosscheck_bot import state
from crosscheck_bot.audit import audit_stale, exposures
from crosscheck_bot.marks import talk_marks
from crosscheck_bot.report import talk, upkeep
from crosscheck_bot.report.events import Event, Tell
from crosscheck_bot.report.forecast import forecast
from crosscheck_bot.report.posts import Caps
from crosscheck_bot.report.review import review_all, sort_out_duplicates
from crosscheck_bot.report.userspace import Worklist
from crosscheck_bot.report.worklist import DamagedTableError
from crosscheck_bot.state import HOUR, Key
from crosscheck_bot.wiki.account import Account
from crosscheck_bot.wiki.connection import bind
from crosscheck_bot.wiki.editor import Editor, StoppedError

AUDITS_A_RUN = 1000
LOCK_WAIT_SECONDS = 60
_NAMELESS = Account("BOT")  # a dry run needs no account


@dataclass(frozen=True, slots=True)
class Policy:
    """What the operator asked for. `settle` is in seconds."""

    post: str
    settle: float
    caps: Caps
    min_precision: float


def report(
    database: Database, wiki: Wiki, policy: Policy, account: Account | None, editor: Editor | None, tell: Tell
) -> None:
    """Without an editor nothing is written to the wiki, though findings are still closed and marks read."""
    settled_before = bind(database, wiki) - policy.settle
    with database.lock("report", wait=LOCK_WAIT_SECONDS, hold=6 * HOUR):
        worklist = Worklist(database, wiki, account or _NAMELESS, settled_before, tell)
        if account:
            talk.recover(database, wiki, account)
            with suppress(DamagedTableError):  # it is reported when the worklist is written
                worklist.read_marks()
        upkeep.read_marks(database, wiki)
        started = time.time()
        # Talk pages wait a day, but the service should not list a reverted edit for that long.
        review_all(database, wiki, settled_before + max(policy.settle - HOUR, 0))
        audit_stale(database, wiki, before=started, most=AUDITS_A_RUN)
        sort_out_duplicates(database)
        with database.reading() as session:
            for exposure in exposures(session):
                tell(Event("exposed", str(exposure), asdict(exposure)))
        poster = talk.Poster(database, wiki, account or _NAMELESS, editor, policy.caps, settled_before, tell)
        may_post = policy.post != "userspace" and _is_precise_enough(database, policy.min_precision, tell)
        if editor is None:
            worklist.preview(poster.post() if may_post else set())
            tell(forecast(database, settled_before, policy.caps))
            return
        try:
            editor.check_running()
            if policy.post == "talk":
                upkeep.update_sections(database, wiki, editor, policy.caps, tell)
            worklist.publish(editor, poster.post() if may_post else set())
        except StoppedError as error:
            tell(Event("stopped", str(error)))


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
