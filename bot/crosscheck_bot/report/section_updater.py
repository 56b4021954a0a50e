"""Sections that are already on talk pages: their marks are read, and they are kept true."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import select, update

from crosscheck.errors import WikiError
from crosscheck.findings.lifecycle import LIVE
from crosscheck.findings.review import review
from crosscheck.findings.tables import Finding, Post, Status
from crosscheck.wiki.client import batches
from crosscheck.wiki.pages import Page
from crosscheck_bot.report import marks, posts, section
from crosscheck_bot.report.context import Context
from crosscheck_bot.report.events import Event, skipped
from crosscheck_bot.report.poster import section_url, why_barred
from crosscheck_bot.report.section import Section
from crosscheck_bot.report.statuses import status_word
from crosscheck_bot.wiki.editor import ConflictError, Editor, RefusedError

_AT_ONCE = 25
_SUMMARIES = {
    "redacted": "Remove the bot's quotations",
    "reopened": "Reopen the bot's report",
    "resolved": "Mark the bot's report as resolved",
    "updated": "Bring the bot's report up to date",
}


@dataclass(frozen=True, slots=True)
class _Posted:
    """`section` is None once it has been archived or removed."""

    post: Post
    findings: Sequence[Finding]
    talk: Page
    section: Section | None

    @property
    def statuses(self) -> str:
        return " ".join(finding.status for finding in self.findings)


def read_marks(context: Context, revisions: Iterable[int]) -> None:
    """On the talk pages that have the sections for these edits."""
    for posted in _find(context, revisions):
        marks.read_marks(context, posted.talk, section.statuses)


def update_sections(context: Context, editor: Editor | None, revisions: Iterable[int]) -> None:
    """Without an editor, it only notes where each section is."""
    for posted in _find(context, revisions):
        revision = posted.post.revision
        url = section_url(context, posted.talk.title, revision) if posted.section else None
        if any(finding.talk_url != url for finding in posted.findings):
            with context.database.writing() as session:
                posts.confirm(session, posted.post, url)
        if editor and _change(context, posted):
            try:
                _update(context, editor, posted)
            except (ConflictError, RefusedError) as error:
                context.tell(skipped(posted.talk.title, str(error)))


def _change(context: Context, posted: _Posted) -> tuple[str, str] | None:
    """What is to be done now, and the page's text afterwards.

    No cap is a reason to leave libel on a page, or to let a disagreement stand as closed.
    """
    old, found, findings = posted.talk.text or "", posted.section, posted.findings
    needs_redacting = (redacted := section.redacted(old, findings)) != old
    if not found:
        return ("redacted", redacted) if needs_redacting else None
    text = section.redacted(found.updated(findings, posted.post.talk_page, context.writer), findings)
    if needs_redacting:
        return "redacted", text
    if text == old:
        _note_shown(context, posted)
    if text == old or not all(map(context.cutoffs.is_quiet, findings)):
        return None
    wrong = [each for each in findings if found.shows(each) not in (status_word(each), "")]
    if any(each.status in LIVE for each in wrong):
        return "reopened", text
    if found.is_format_1 and not wrong and not any(each.status in LIVE for each in findings):
        return None  # closed, and said so
    if wrong and posted.post.shown == posted.statuses and all(map(found.is_as_when_open, wrong)):
        return None  # an editor has reverted the closing, and the bot does not edit-war
    with context.database.reading() as session:
        if posts.cap_reached(session, context.caps):
            return None
    is_over = all(each.status in (Status.RESOLVED, Status.FIXED) for each in findings)
    return "resolved" if is_over else "updated", text


def _update(context: Context, editor: Editor, stale: _Posted) -> None:
    database, revision, title = context.database, stale.post.revision, stale.findings[0].claim.title
    if reason := why_barred(context.wiki.page(title), stale.talk, context.account.name):
        context.tell(skipped(stale.talk.title, reason))
        return
    context.ready(editor)
    # During the wait, an editor may have marked the report or put an article right.
    [posted] = _find(context, [revision])
    marks.read_marks(context, posted.talk, section.statuses)
    with database.reading() as session:
        findings = session.scalars(posts.findings_of([revision])).all()
    review(database, context.wiki, findings)
    posted = _Posted(posted.post, findings, posted.talk, posted.section)
    if why_barred(context.wiki.page(title), posted.talk, context.account.name):
        return
    if not (change := _change(context, posted)):
        return
    action, text = change
    with database.writing() as session:
        posts.record_edit(session, revision)
        if posted.section:
            posts.record_quotations(session, filter(context.cutoffs.may_quote, findings), posted.talk.title)
    try:
        editor.save(posted.talk, text, _SUMMARIES[action])
    except WikiError as error:
        if not error.retryable:  # after an outage, nobody knows whether it was saved
            with database.writing() as session:
                posts.forget_edit(session, revision)
        raise
    _note_shown(context, posted)
    message = f"{action.capitalize()} the report on {posted.talk.title}."
    context.tell(Event(action, message, {"page": posted.talk.title, "revision": revision}))


def _note_shown(context: Context, posted: _Posted) -> None:
    if posted.post.shown != posted.statuses:
        with context.database.writing() as session:
            session.execute(
                update(Post).where(Post.revision == posted.post.revision).values(shown=posted.statuses)
            )


def _find(context: Context, revisions: Iterable[int]) -> Iterator[_Posted]:
    for batch in batches(sorted(set(revisions)), _AT_ONCE):
        findings = defaultdict(list)
        with context.database.reading() as session:
            found = session.scalars(select(Post).where(Post.revision.in_(batch), Post.is_confirmed)).all()
            for finding in session.scalars(posts.findings_of(batch)):
                findings[finding.revision].append(finding)
        # A talk page usually moves with its article, but not always.
        places = {post: (f"Talk:{findings[post.revision][0].claim.title}", post.talk_page) for post in found}
        pages = context.wiki.pages((t for each in places.values() for t in each), text=True, redirects=True)
        for post, titles in places.items():
            tokens = [finding.token for finding in findings[post.revision]]
            talks = [pages[title] for title in titles]
            sections = [(talk, Section.find(talk.text or "", post.revision, tokens)) for talk in talks]
            talk, own = next((each for each in sections if each[1]), sections[0])
            yield _Posted(post, findings[post.revision], talk, own)
