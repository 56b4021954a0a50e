"""Sections that are already on talk pages: their marks are read, and they are resolved or redacted."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import or_, select, update

from crosscheck.errors import WikiError
from crosscheck.findings import Database
from crosscheck.findings.tables import Finding, Post, Quotation, Status
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Page
from crosscheck_bot.marks import set_mark
from crosscheck_bot.records import LIVE
from crosscheck_bot.report import posts
from crosscheck_bot.report.events import Event, Tell, skipped
from crosscheck_bot.report.markup import redact
from crosscheck_bot.report.posts import Caps
from crosscheck_bot.report.section import Section
from crosscheck_bot.report.talk import why_barred
from crosscheck_bot.state import DAY
from crosscheck_bot.wiki.editor import ConflictError, Editor, RefusedError

WATCH_SECONDS = 30 * DAY  # after a section's findings are closed
_AT_ONCE = 25


@dataclass(frozen=True, slots=True)
class Posted:
    post: Post
    findings: Sequence[Finding]

    @property
    def titles(self) -> tuple[str, str]:
        """A talk page usually moves with its article, but not always."""
        return f"Talk:{self.findings[0].page}", self.post.talk_page

    def redacted(self, text: str) -> str:
        for finding in self.findings:
            if finding.is_living or finding.status == Status.HIDDEN:
                text = redact(text, finding.token)
        return text

    def resolution(self) -> str | None:
        """None too if editors closed every finding themselves, or the section was marked once already."""
        statuses = {finding.status for finding in self.findings}
        if self.post.resolved_at or statuses.intersection(LIVE):
            return None
        if Status.HIDDEN in statuses:
            return "A revision that this report rested on is no longer public."
        return "The articles no longer disagree on this." if Status.RESOLVED in statuses else None


def read_marks(database: Database, wiki: Wiki) -> None:
    for posted, _, section in _on_the_wiki(wiki, _watched(database)):
        marks = section.marks() if section else {}
        for finding in posted.findings:
            mark = marks.get(finding.token)
            # No mark here takes one back, unless that was given in the worklist.
            if mark != finding.mark and (mark or (finding.token in marks and not finding.is_listed)):
                with database.writing() as session:
                    set_mark(session, finding, mark)


def update_sections(database: Database, wiki: Wiki, editor: Editor, caps: Caps, tell: Tell) -> None:
    due = [
        posted
        for posted in _watched(database)
        if posted.resolution() or any(each.is_living or each.claim is None for each in posted.findings)
    ]
    for posted, talk, section in _on_the_wiki(wiki, due):
        needs_redacting = posted.redacted(talk.text or "") != (talk.text or "")
        with database.reading() as session:
            has_room = posts.edits_made(session) < caps.total and posts.edits_made(session, DAY) < caps.day
        # No cap is a reason to leave libel on a page.
        if needs_redacting or (has_room and section and posted.resolution()):
            try:
                _update(database, wiki, editor, posted, talk.title, tell)
            except (ConflictError, RefusedError) as error:
                tell(skipped(talk.title, str(error)))


def _update(database: Database, wiki: Wiki, editor: Editor, posted: Posted, title: str, tell: Tell) -> None:
    editor.ready()
    pages = wiki.pages([posted.findings[0].page, title], text=True)
    talk, revision = pages[title], posted.post.revision
    if reason := why_barred(pages[posted.findings[0].page], talk, editor.account.name):
        tell(skipped(title, reason))
        return
    text = posted.redacted(talk.text or "")
    resolution = posted.resolution()
    if resolution and (section := Section.find(text, revision)):
        text = section.resolved(resolution)
    if text != (talk.text or ""):
        with database.writing() as session:
            posts.record_edit(session, revision)
        action = "resolved" if resolution else "redacted"
        summary = "Mark the bot's report as resolved" if resolution else "Remove the bot's quotations"
        try:
            editor.save(talk, text, summary)
        except WikiError as error:
            if not error.retryable:  # after an outage, nobody knows whether it was saved
                with database.writing() as session:
                    posts.forget_edit(session, revision)
            raise
        tell(
            Event(
                action, f"{action.capitalize()} the report on {title}.", {"page": title, "revision": revision}
            )
        )
    if resolution:
        with database.writing() as session:
            session.execute(update(Post).where(Post.revision == revision).values(resolved_at=time.time()))


def _watched(database: Database) -> list[Posted]:
    recently = time.time() - WATCH_SECONDS
    exposed = select(Quotation.token).where(Quotation.exposed_at > recently)
    is_current = or_(Finding.status.in_(LIVE), Finding.closed_at > recently, Finding.token.in_(exposed))
    revisions = select(Finding.revision).where(Finding.is_posted, is_current)
    query = (
        select(Post, Finding)
        .join(Finding, (Finding.page_id == Post.page_id) & (Finding.revision == Post.revision))
        .where(Finding.is_posted, Post.revision.in_(revisions))
    )
    found = defaultdict(list)
    with database.reading() as session:
        for post, finding in session.execute(query.order_by(Post.revision)):
            found[post].append(finding)
    return [Posted(post, findings) for post, findings in found.items()]


def _on_the_wiki(wiki: Wiki, watched: Sequence[Posted]) -> Iterator[tuple[Posted, Page, Section | None]]:
    """Each post with the talk page that has it. The section is None once it has been archived or removed."""
    for batch in batches(watched, _AT_ONCE):
        pages = wiki.pages((title for posted in batch for title in posted.titles), text=True)
        for posted in batch:
            places = [pages[title] for title in posted.titles]
            sections = [(talk, Section.find(talk.text or "", posted.post.revision)) for talk in places]
            yield posted, *next((each for each in sections if each[1]), sections[0])
