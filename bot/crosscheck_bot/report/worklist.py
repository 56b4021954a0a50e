"""Keeps the worklist and its archives, in the bot's own user space.

Each edit is planned afresh from the pages and the findings, so a run may be killed between any two. A row
that moves is written to its new page before it leaves the old one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count

from sqlalchemy import case, or_, select, update

from crosscheck.findings.review import review
from crosscheck.findings.tables import Finding, Status
from crosscheck.wiki.pages import Page
from crosscheck_bot.report import marks, posts
from crosscheck_bot.report.context import Context
from crosscheck_bot.report.events import Event, skipped
from crosscheck_bot.report.exclusion import excludes
from crosscheck_bot.report.statuses import ON_TALK_PAGE, OPEN, WORDS, read_status, status_word
from crosscheck_bot.report.table import DamagedTableError, Row, Table, archive_title
from crosscheck_bot.wiki.editor import ConflictError, Editor

# Some 250 kB with ordinary sentences, which a browser can still edit.
MAX_ROWS = 200
MAX_ARCHIVED_ROWS = 1000
# A sentence that is all markup grows fivefold when it is made inert, and a page holds 2 MB.
MAX_ROW_BYTES = 6000
MAX_EDITS = 12


@dataclass(frozen=True, slots=True)
class _Edit:
    """`findings` are those that it rests on."""

    page: Page
    table: Table
    findings: Sequence[Finding]
    archived: int = 0


class Worklist:
    def __init__(self, context: Context) -> None:
        self._context, self._database, self._account = context, context.database, context.account
        self._is_quiet = context.cutoffs.is_quiet
        self.title = context.account.page("Worklist")

    def read_marks(self) -> tuple[Page, Table]:
        """Those typed in the worklist or in an archive."""
        context, page = self._context, self._context.wiki.page(self.title)
        table = Table.worklist(page.text or "", self._account)
        marks.read_marks(context, page, partial(_statuses, partial(Table.worklist, account=self._account)))
        # One more, since a run may have begun a new archive and then been killed.
        numbers = {archive_title(self._account, n): n for n in range(1, table.archive + 2)}
        for archive in marks.unread(context, context.wiki.pages(numbers).values()):
            parse = partial(Table.archive_of, account=self._account, number=numbers[archive.title])
            self._archive(numbers[archive.title])
            marks.read_marks(context, archive, partial(_statuses, parse))
        return page, table

    def preview(self, elsewhere: set[str]) -> None:
        findings = self._findings({}, elsewhere)
        if rows := [self._open_row(Row(each.token), each) for each in self._chosen(findings.values(), {})]:
            text = "".join(map(str, rows))
            details = {"page": self.title, "rows": len(rows), "text": text}
            self._context.tell(Event("would_list", f"Would list on {self.title}:\n\n{text}", details))

    def publish(self, editor: Editor, elsewhere: set[str]) -> None:
        """`elsewhere` are the tokens of findings that go to a talk page instead."""
        for _ in range(MAX_EDITS):
            if not (edit := self._next_edit(*self.read_marks(), elsewhere)):
                return
            self._context.ready(editor)
            # During the wait, an editor may have marked a row or put an article right.
            page, table = self.read_marks()
            tokens = [each.token for each in edit.findings]
            is_stale = or_(Finding.token.in_(tokens), Finding.is_listed & (Finding.reviewed_at == 0))
            with self._database.reading() as session:
                stale = session.scalars(select(Finding).where(is_stale)).all()
            review(self._database, self._context.wiki, stale)
            if edit := self._next_edit(page, table, elsewhere):
                try:
                    self._save(editor, edit)
                except ConflictError:
                    continue
        self._context.tell(skipped(self.title, "it keeps changing, so the next run will go on"))

    def _save(self, editor: Editor, edit: _Edit) -> None:
        if edit.page.title != self.title:
            editor.save(edit.page, str(edit.table), "Update the closed rows of the worklist")
            return
        rows = {row.token: row for row in edit.table.rows}
        quoted = [each for each in edit.findings if (row := rows.get(each.token)) and row != row.redacted()]
        with self._database.writing() as session:
            posts.record_quotations(session, quoted, self.title)
            session.execute(update(Finding).where(Finding.token.in_(rows)).values(is_listed=True))
        counts = f"{len(rows)} open, {edit.archived} archived"
        editor.save(edit.page, str(edit.table), f"Update the worklist: {counts}")
        details = {"page": self.title, "rows": len(rows), "archived": edit.archived}
        self._context.tell(Event("listed", f"Updated {self.title}: {counts}.", details))

    def _next_edit(self, page: Page, table: Table, elsewhere: set[str]) -> _Edit | None:
        present = {row.token: row for row in table.rows}
        findings = self._findings(present, elsewhere)
        chosen = self._chosen(findings.values(), present)
        staying = {each.token for each in chosen}
        leaving = [row for token, row in present.items() if token not in staying]
        closed = [row for row in leaving if _is_worth_keeping(row, findings.get(row.token))]
        rows = [self._open_row(present.get(each.token) or self._archived_row(each), each) for each in chosen]
        is_changed = table.is_outdated or {row.token: row for row in rows} != present
        if is_changed and (excludes(page.text, self._account.name) or page.is_redirect):
            self._context.tell(
                skipped(self.title, "it is a redirect, or has opted out with {{bots}} or {{nobots}}")
            )
            return None
        edit, number = self._add_to_archives(closed, findings, table.archive)
        if edit or not is_changed:
            return edit or self._correct_an_archive(findings.values(), set(present))
        involved = [*chosen, *(findings[row.token] for row in closed if row.token in findings)]
        return _Edit(page, replace(table, rows=rows, archive=number), involved, len(closed))

    def _findings(self, present: Mapping[str, Row], elsewhere: set[str]) -> dict[str, Finding]:
        """Those with a row here, those that could get one, and those whose archived row is out of date."""
        word = case(
            (Finding.talk_url.is_not(None), ON_TALK_PAGE),
            else_=case(WORDS, value=Finding.status, else_=Finding.status),
        )
        may_be_stale = Finding.archived_as != word
        is_open = Finding.is_watched & (Finding.status == Status.OPEN)
        query = select(Finding).where(or_(is_open, Finding.token.in_(present), may_be_stale))
        with self._database.reading() as session:
            strongest = session.scalars(query.order_by(Finding.conflict_score.desc(), Finding.id)).all()
        return {
            each.token: each
            for each in strongest
            if each.token in present or each.archive or each.token not in elsewhere
        }

    def _chosen(self, findings: Iterable[Finding], present: Mapping[str, Row]) -> list[Finding]:
        """A row that an editor has had a hand in keeps its place. The strongest take the rest."""

        def is_wanted(finding: Finding) -> bool:
            if not self._is_quiet(finding) and not finding.talk_url:
                return finding.token in present
            # A report that was archived as closed cannot be reopened where it was.
            has_section = finding.talk_url or (finding.is_posted and not finding.reopened_at)
            is_known = finding.token in present or finding.archive
            is_open = finding.status == Status.OPEN and not has_section
            return is_open and bool(is_known or self._context.cutoffs.is_ready(finding))

        def is_touched(finding: Finding) -> bool:
            return bool(finding.archive or (finding.token in present and present[finding.token].is_touched))

        wanted = list(filter(is_wanted, findings))
        chosen = set(sorted(wanted, key=lambda each: not is_touched(each))[:MAX_ROWS])
        return [each for each in wanted if each in chosen]

    def _open_row(self, row: Row, finding: Finding) -> Row:
        if not self._is_quiet(finding):
            return row.redacted() if finding.is_living else row
        row, writer = row.with_status(OPEN), self._context.writer
        whole = row.showing(finding, writer, may_quote=True)
        return (
            whole
            if len(whole.cell.encode()) <= MAX_ROW_BYTES
            else row.showing(finding, writer, may_quote=False)
        )

    def _closed_row(self, row: Row, finding: Finding | None) -> Row:
        """Without quotations, so that an archive never needs redacting."""
        if finding is None:
            return row.redacted().with_status(Status.EXPIRED)
        return row.showing(finding, self._context.writer, may_quote=False).with_status(_word(finding))

    def _archived_row(self, finding: Finding) -> Row:
        """So that a row which comes back brings its notes."""
        rows = self._archive(finding.archive)[1].rows if finding.archive else []
        return next((row for row in rows if row.token == finding.token), Row(finding.token))

    def _add_to_archives(
        self, closed: Sequence[Row], findings: Mapping[str, Finding], number: int
    ) -> tuple[_Edit | None, int]:
        """The next edit that the closed rows need, and the number of the archive that is being filled."""
        rows = {row.token: self._closed_row(row, findings.get(row.token)) for row in closed}
        involved = [findings[token] for token in rows if token in findings]
        earlier = sorted({each.archive for each in involved if each.archive and each.archive < number})
        for each in chain(earlier, count(number)):
            if not rows:
                break
            page, table = self._archive(each)
            held = [rows.pop(row.token, row) for row in table.rows]
            if not self._may_edit(page):
                continue
            if each >= number and len(held) < MAX_ARCHIVED_ROWS:
                held, rows = [*held, *rows.values()], {}
            number = max(number, each)
            if held != table.rows:
                return _Edit(page, replace(table, rows=held), involved), number
        return None, number

    def _correct_an_archive(self, findings: Iterable[Finding], listed: set[str]) -> _Edit | None:
        """Takes out the rows that are back in the worklist, and gives the others their true status."""
        stale = {
            each.token: each
            for each in findings
            if each.archive
            and self._is_quiet(each)
            and (each.token in listed or each.archived_as != _word(each))
        }
        for number in sorted({each.archive or 0 for each in stale.values()}):
            page, table = self._archive(number)
            rows = [
                self._closed_row(row, stale[row.token]) if row.token in stale else row
                for row in table.rows
                if not (row.token in stale and row.token in listed)
            ]
            if rows != table.rows and self._may_edit(page):
                return _Edit(page, replace(table, rows=rows), list(stale.values()))
        return None

    def _may_edit(self, archive: Page) -> bool:
        return not (excludes(archive.text, self._account.name) or archive.is_protected or archive.is_redirect)

    def _archive(self, number: int) -> tuple[Page, Table]:
        """Notes in the database what it holds, so that an archive is read only when it must be."""
        page = self._context.wiki.page(archive_title(self._account, number))
        table = Table.archive_of(page.text or "", self._account, number)
        shown = {row.token: read_status(row.status) or OPEN for row in table.rows}
        with self._database.writing() as session:
            session.execute(
                update(Finding).where(Finding.archive == number).values(archive=None, archived_as=None)
            )
            for word in set(shown.values()):
                tokens = [token for token in shown if shown[token] == word]
                session.execute(
                    update(Finding).where(Finding.token.in_(tokens)).values(archive=number, archived_as=word)
                )
        return page, table


def _word(finding: Finding) -> str:
    return ON_TALK_PAGE if finding.talk_url else status_word(finding)


def _is_worth_keeping(row: Row, finding: Finding | None) -> bool:
    """A row that gives way to another row or to a section is dropped, unless an editor wrote in it."""
    is_live = finding is not None and finding.status in (Status.OPEN, Status.DUPLICATE)
    return row.is_touched or not is_live


def _statuses(parse: Callable[[str], Table], text: str) -> dict[str, list[str]]:
    try:
        return parse(text).statuses()
    except DamagedTableError:
        return {}  # an earlier revision, since mended
