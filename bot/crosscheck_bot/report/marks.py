"""Editors' marks. Each is a change to one finding's status, in a revision that is not the bot's.

They are read from pages' histories, which say who changed a status and in what order.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from sqlalchemy import select

from crosscheck.findings.lifecycle import set_mark
from crosscheck.findings.tables import Finding, MarksRead
from crosscheck.wiki.client import batches
from crosscheck.wiki.pages import Page
from crosscheck_bot.report.context import Context
from crosscheck_bot.report.section import statuses_in
from crosscheck_bot.report.statuses import MARKS, OPEN

# The statuses that a page gives each token, the one that counts last.
Reader = Callable[[str], Mapping[str, Sequence[str]]]


def read_linked_marks(context: Context, findings: Iterable[Finding]) -> None:
    """Those made through a report's links, on a page for each finding."""
    titles = {context.account.marks_page(each.token): each.token for each in findings}
    pages = context.wiki.pages(titles)
    for page in unread(context, pages.values()):
        token = page.title.rpartition("/")[2]
        read_marks(context, page, partial(_linked, token))


def _linked(token: str, text: str) -> dict[str, list[str]]:
    # So that undoing the only mark takes it back.
    return {token: [OPEN, *(word for word in statuses_in(text) if word in MARKS)]}


def unread(context: Context, pages: Iterable[Page]) -> list[Page]:
    found = []
    for batch in batches(list({page.id: page for page in pages if page.id}.values())):
        query = select(MarksRead).where(MarksRead.page_id.in_([page.id for page in batch]))
        with context.database.reading() as session:
            read = {row.page_id: row.revision for row in session.scalars(query)}
        found += [page for page in batch if read.get(page.id) != page.revision]
    return found


def read_marks(context: Context, page: Page, reader: Reader) -> None:
    """Reading a revision twice, as after a kill, changes nothing."""
    with context.database.reading() as session:
        since = session.scalar(select(MarksRead.revision).where(MarksRead.page_id == page.id)) or 0
    if not page.id or since == page.revision:
        return
    last = context.wiki.revisions([since], text=True).get(since) if since else None
    # A revision that has been deleted is no place to count from.
    history = context.wiki.history(page.id, since if last else 0)
    before, previous = reader(last.text or "") if last else {}, since if last else 0
    for revision in history:
        now = reader(revision.text or "")
        # After a gap in the history, what the bot saved may hold an editor's change.
        if revision.id > since and (revision.user != context.account.name or revision.parent != previous):
            for token, words in now.items():
                if words[-1] in MARKS and list(words) != list(before.get(token, [OPEN])):
                    mark = MARKS[words[-1]]
                    set_mark(context.database, token, mark, at=revision.saved_at, revision=revision.id)
        before, previous = now, revision.id
    note_as_read(context, page.id, max(previous, page.revision))


def note_as_read(context: Context, page_id: int, revision: int) -> None:
    with context.database.writing() as session:
        session.merge(MarksRead(page_id=page_id, revision=revision))
