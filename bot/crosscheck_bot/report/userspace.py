"""Keeps the worklist in the bot's own user space."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import or_, select

from crosscheck.findings import Database
from crosscheck.findings.tables import Finding, Status
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Page
from crosscheck_bot import records
from crosscheck_bot.audit import audit
from crosscheck_bot.marks import set_mark
from crosscheck_bot.records import LIVE
from crosscheck_bot.report import posts
from crosscheck_bot.report.events import Event, Tell, skipped
from crosscheck_bot.report.exclusion import excludes
from crosscheck_bot.report.markup import OPEN, read_mark
from crosscheck_bot.report.worklist import Row, Table
from crosscheck_bot.wiki.account import Account
from crosscheck_bot.wiki.editor import ConflictError, Editor

# Some 150 kB of ordinary sentences, which a browser can still edit.
MAX_ROWS = 200
MAX_ARCHIVED_ROWS = 1000
# A sentence that is all markup grows fivefold when it is made inert, and a page holds 2 MB.
MAX_QUOTED_BYTES = 6000
ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class _Plan:
    rows: list[Row]
    closed: list[Row]
    listed: list[Finding]
    quoted: list[Finding]


class Worklist:
    def __init__(
        self, database: Database, wiki: Wiki, account: Account, settled_before: float, tell: Tell
    ) -> None:
        self._database, self._wiki, self._account = database, wiki, account
        self._settled_before, self._tell = settled_before, tell
        self.title = account.page("Worklist")

    def read_marks(self) -> tuple[Page, Table]:
        page = self._wiki.page(self.title)
        table = Table.worklist(self.title, page.text or "", self._account)
        marks = {row.token: mark for row in table.rows() if (mark := read_mark(row.status))}
        with self._database.writing() as session:
            for finding in session.scalars(select(Finding).where(Finding.token.in_(marks))).all():
                set_mark(session, finding, marks[finding.token])
        return page, table

    def preview(self, elsewhere: set[str]) -> None:
        if rows := self._plan([], elsewhere).rows:
            text = "".join(map(str, rows))
            details = {"page": self.title, "rows": len(rows), "text": text}
            self._tell(Event("would_list", f"Would list on {self.title}:\n\n{text}", details))

    def publish(self, editor: Editor, elsewhere: set[str]) -> None:
        """`elsewhere` are the tokens of findings that go to a talk page instead."""
        for attempt in range(1, ATTEMPTS + 1):
            try:
                return self._publish(editor, elsewhere)
            except ConflictError:
                if attempt == ATTEMPTS:
                    raise
        return None

    def _publish(self, editor: Editor, elsewhere: set[str]) -> None:
        page, table = self.read_marks()
        plan = self._plan(table.rows(), elsewhere)
        if _by_token(plan.rows) == _by_token(table.rows()):
            return
        if excludes(page.text, self._account.name) or page.is_redirect:
            self._tell(skipped(self.title, "it is a redirect, or has opted out with {{bots}} or {{nobots}}"))
            return
        # The archive first: after a crash in between, the rows are in both places rather than neither.
        archive = self._archive(editor, plan.closed, table.archive) if plan.closed else table.archive
        editor.ready()
        audit(self._database, self._wiki, plan.quoted)
        latest, _ = self.read_marks()
        closed, plan = plan.closed, self._plan(table.rows(), elsewhere)
        if latest.revision != page.revision or _by_token(plan.closed) != _by_token(closed):
            raise ConflictError(f"{self.title} keeps changing. The next run will try again.")
        with self._database.writing() as session:
            posts.record_quotations(session, plan.quoted, self.title)
            for finding in plan.listed:
                records.change(session, finding, is_listed=True)
        text = str(replace(table.with_rows(plan.rows), archive=archive))
        editor.save(page, text, f"Update the worklist: {len(plan.rows)} open, {len(closed)} archived")
        details = {"page": self.title, "rows": len(plan.rows), "archived": len(closed)}
        self._tell(
            Event("listed", f"Updated {self.title}: {len(plan.rows)} open, {len(closed)} archived.", details)
        )

    def _plan(self, present: Sequence[Row], elsewhere: set[str]) -> _Plan:
        rows = _by_token(present)
        is_new = (
            (Finding.status == Status.OPEN) & ~Finding.is_posted & (Finding.worded_at <= self._settled_before)
        )
        query = select(Finding).where(or_(is_new, Finding.token.in_(rows)))
        with self._database.reading() as session:
            strongest = session.scalars(query.order_by(Finding.conflict_score.desc(), Finding.id)).all()
        findings = {
            each.token: each for each in strongest if each.token in rows or each.token not in elsewhere
        }
        closed = [
            _closed(row, findings.get(token))
            for token, row in rows.items()
            if token not in findings or findings[token].status not in LIVE
        ]
        # A row that an editor has written in keeps its place. The strongest take the rest.
        touched = {token for token, row in rows.items() if row.is_touched}
        wanted = [
            each
            for each in findings.values()
            if each.status == Status.OPEN or (each.status in LIVE and each.token in touched)
        ]
        chosen = {
            each.token for each in sorted(wanted, key=lambda each: each.token not in touched)[:MAX_ROWS]
        }
        listed = [each for each in wanted if each.token in chosen]
        quoted = [each for each in listed if self._may_quote(each)]
        fresh = (Row.of(each, quote=each in quoted) for each in listed)
        return _Plan(
            [replace(rows.get(row.token, row), cells=row.cells) for row in fresh], closed, listed, quoted
        )

    def _may_quote(self, finding: Finding) -> bool:
        # What is quoted already does not have to settle again if --settle is raised.
        is_settled = finding.worded_at <= max(self._settled_before, finding.found_at)
        fits = len(str(Row.of(finding, quote=True)).encode()) <= MAX_QUOTED_BYTES
        return is_settled and fits and not finding.is_living

    def _archive(self, editor: Editor, rows: Sequence[Row], number: int) -> int:
        """Returns the number of the archive that is now being filled."""
        editor.ready()
        while True:
            title = f"{self.title}/Archive {number}"
            page = self._wiki.page(title)
            table = Table.archive_of(self.title, title, page.text or "")
            held = set(table.tokens())
            rows = [row for row in rows if row.token not in held]
            if not rows:
                return number
            if len(held) < MAX_ARCHIVED_ROWS and not excludes(page.text, self._account.name):
                text = str(replace(table.with_rows(rows, keep=True), archive=number))
                editor.save(page, text, "Archive closed rows of the worklist")
                return number
            number += 1


def _by_token(rows: Sequence[Row]) -> dict[str, Row]:
    return {row.token: row for row in rows}


def _closed(row: Row, finding: Finding | None) -> Row:
    status = finding.status.replace("_", " ") if finding else Status.EXPIRED.value
    return replace(row.archived(), status=status if row.status == OPEN else row.status)
