"""The record of talk page edits, and the caps on them.

An edit is recorded before it is saved. A crash in between can waste a place under a cap, but cannot
overrun one, leave a quotation unwatched, or let a section be posted twice.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Select, delete, func, select, update
from sqlalchemy.orm import Session

from crosscheck.findings.scope import Scope
from crosscheck.findings.tables import Finding, Post, Quotation, TalkEdit
from crosscheck_bot.state import DAY

PAGE_CAP_SECONDS = 30 * DAY


@dataclass(frozen=True, slots=True)
class Caps:
    """`page` counts sections in 30 days. The others count every edit to a talk page, as a trial does."""

    page: int = 3
    day: int = 20
    total: int = 50


def edits_made(session: Session, within: float | None = None) -> int:
    since = 0 if within is None else time.time() - within
    return session.scalar(select(func.count()).where(TalkEdit.saved_at > since)) or 0


def cap_reached(session: Session, caps: Caps, planned: int = 0) -> str | None:
    if edits_made(session) + planned >= caps.total:
        return "total"
    return "daily" if edits_made(session, DAY) + planned >= caps.day else None


def findings_of(revisions: Iterable[int]) -> Select[Finding]:
    """Those in the sections for these edits, in the order that a section gives them."""
    query = select(Finding).where(Finding.is_posted, Finding.revision.in_(revisions))
    return query.order_by(Finding.conflict_score.desc(), Finding.id)


def sections_on(session: Session, page_id: int | None) -> int:
    recent = Post.posted_at > time.time() - PAGE_CAP_SECONDS
    return session.scalar(select(func.count()).where(Post.page_id == page_id, recent)) or 0


def record_edit(session: Session, revision: int) -> None:
    session.add(TalkEdit(revision=revision, saved_at=time.time()))


def forget_edit(session: Session, revision: int) -> None:
    """The last one recorded for the post, which the wiki did not take."""
    last = session.scalar(select(func.max(TalkEdit.id)).where(TalkEdit.revision == revision))
    session.execute(delete(TalkEdit).where(TalkEdit.id == last))


def record_quotations(session: Session, findings: Iterable[Finding], place: str) -> None:
    for finding in findings:
        for revision in {side.revision for side in finding.sides if side.kind != Scope.WIKIDATA}:
            if not session.get(Quotation, (finding.token, revision, place)):
                session.add(
                    Quotation(token=finding.token, revision=revision, place=place, quoted_at=time.time())
                )


def begin(session: Session, findings: Sequence[Finding], talk_page: str) -> Post:
    post = Post(
        revision=findings[0].revision,
        page_id=findings[0].claim.page_id,
        talk_page=talk_page,
        posted_at=time.time(),
        is_confirmed=False,
    )
    session.add(post)
    record_edit(session, post.revision)
    record_quotations(session, findings, talk_page)
    session.execute(
        update(Finding).where(Finding.id.in_(each.id for each in findings)).values(is_posted=True)
    )
    return post


def confirm(session: Session, post: Post, url: str | None) -> None:
    """`url` is where the section is now."""
    session.execute(update(Post).where(Post.revision == post.revision).values(is_confirmed=True))
    its_own = (Finding.revision == post.revision, Finding.is_posted)
    session.execute(update(Finding).where(*its_own).values(talk_url=url))


def abandon(session: Session, post: Post, *, for_good: bool) -> None:
    """The section was not saved. `for_good` keeps the post's row, so that it is not tried again."""
    tokens = session.scalars(select(Finding.token).where(Finding.revision == post.revision)).all()
    session.execute(delete(Quotation).where(Quotation.token.in_(tokens), Quotation.place == post.talk_page))
    session.execute(update(Finding).where(Finding.revision == post.revision).values(is_posted=False))
    forget_edit(session, post.revision)
    if for_good:
        confirm(session, post, None)
    else:
        session.execute(delete(Post).where(Post.revision == post.revision))
