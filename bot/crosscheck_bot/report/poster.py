"""New sections on articles' talk pages."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from crosscheck.findings.duplicates import Known
from crosscheck.findings.review import review
from crosscheck.findings.tables import Finding, Post, Status
from crosscheck.wiki.pages import TALK, Page
from crosscheck_bot.report import marks, posts, section
from crosscheck_bot.report.context import Context
from crosscheck_bot.report.events import Event, skipped
from crosscheck_bot.report.exclusion import excludes
from crosscheck_bot.state import HOUR
from crosscheck_bot.wiki.editor import ConflictError, Editor, RefusedError

MAX_FINDINGS_A_SECTION = 5
ATTEMPTS = 2


def why_barred(article: Page, talk: Page, bot: str) -> str | None:
    """Why the bot may not write on this talk page, even if the wiki would let it."""
    if excludes(article.text, bot) or excludes(talk.text, bot):
        return "it or its article has opted out with {{bots}} or {{nobots}}"
    if talk.is_protected:
        return "it is protected"
    if talk.namespace != TALK or talk.is_redirect or not talk.is_wikitext:
        return "it is a redirect, or no ordinary talk page"
    return None


def section_url(context: Context, talk_page: str, revision: int) -> str:
    return f"{context.wiki.page_url(talk_page)}#{section.anchor(revision)}"


def recover(context: Context) -> None:
    """Finds out whether the sections that an earlier attempt began were saved."""
    with context.database.reading() as session:
        unconfirmed = session.scalars(select(Post).where(~Post.is_confirmed)).all()
    for post in unconfirmed:
        # The page alone cannot tell, since the section may have been archived. The hour allows for clocks.
        is_there = section.mentions(context.wiki.page(post.talk_page).text or "", post.revision)
        summaries = context.wiki.summaries(context.account.name, post.posted_at - HOUR)
        url = section_url(context, post.talk_page, post.revision)
        with context.database.writing() as session:
            if is_there or any(each.endswith(section.summary_end(post.revision)) for each in summaries):
                posts.confirm(session, post, url)
            else:
                posts.abandon(session, post, for_good=False)


class Poster:
    """Posts the strongest findings first. Without an editor, it only tells what it would post."""

    def __init__(self, context: Context, editor: Editor | None) -> None:
        self._context, self._editor = context, editor
        self._database, self._wiki, self._tell = context.database, context.wiki, context.tell
        self._previewed: list[int | None] = []  # page ids

    def post(self) -> set[str]:
        """Returns the tokens of findings that get a section, now or later, and so need no other place."""
        with self._database.reading() as session:
            known = Known(session.scalars(select(Finding).where(Finding.is_posted)), self._wiki.language)
        edits = self._candidates(known)
        bound: set[str] = set()
        for number, findings in enumerate(edits):
            with self._database.reading() as session:
                cap = posts.cap_reached(session, self._context.caps, len(self._previewed))
            if cap:
                message = f"No more sections for now: the {cap} cap is reached."
                self._tell(Event("capped", message, {"cap": cap}))
                waiting = edits[number:] if cap == "daily" else []
                return bound | {finding.token for each in waiting for finding in each}
            for finding in self._section(findings, known):
                known.add(finding)
                bound.add(finding.token)
        return bound

    def _candidates(self, known: Known) -> list[list[Finding]]:
        """One list an edit. A finding that came from no edit never goes to a talk page."""
        is_unposted = Finding.revision.is_not(None) & Finding.revision.not_in(select(Post.revision))
        query = select(Finding).where(Finding.status == Status.OPEN, Finding.is_strong, is_unposted)
        edits = defaultdict(list)
        with self._database.reading() as session:
            for finding in session.scalars(query.order_by(Finding.conflict_score.desc(), Finding.id)):
                if self._is_fit(finding, known):
                    edits[finding.revision].append(finding)
        return [findings[:MAX_FINDINGS_A_SECTION] for findings in edits.values()]

    def _is_fit(self, finding: Finding, known: Known) -> bool:
        return self._context.cutoffs.is_ready(finding) and not (finding.is_living or known.covers(finding))

    def _section(self, findings: Sequence[Finding], known: Known) -> Sequence[Finding]:
        """Returns the findings that the section took, or will take at the next run."""
        article = findings[0].claim
        with self._database.reading() as session:
            sections = posts.sections_on(session, article.page_id) + self._previewed.count(article.page_id)
        if sections >= self._context.caps.page:
            self._tell(skipped(f"Talk:{article.title}", "its cap is reached"))
            return []
        if not (talk := self._open_talk_page(article.title)):
            return []
        if self._editor:
            return self._publish(self._editor, findings, known)
        self._previewed.append(article.page_id)
        text = section.render(findings, talk.title, self._context.writer)
        message = f"Would add to {talk.title}:\n\n{text}\n"
        self._tell(Event("would_post", message, _details(talk, findings, text)))
        return findings

    def _publish(self, editor: Editor, findings: Sequence[Finding], known: Known) -> Sequence[Finding]:
        for _ in range(ATTEMPTS):
            self._context.ready(editor)
            # A run can last minutes, in which a revision may be hidden or a page opt out.
            review(self._database, self._wiki, findings)
            findings = [finding for finding in findings if self._is_fit(finding, known)]
            if not findings or not (talk := self._open_talk_page(findings[0].claim.title)):
                return []
            try:
                self._save(editor, talk, findings)
            except RefusedError as error:
                self._tell(skipped(talk.title, str(error)))
                return []
            except ConflictError:
                recover(self._context)
                with self._database.reading() as session:
                    if not session.get(Post, findings[0].revision):
                        continue
            break
        return findings

    def _open_talk_page(self, title: str) -> Page | None:
        titles = (title, f"Talk:{title}")
        article, talk = map(self._wiki.pages(titles, text=True).__getitem__, titles)
        if reason := why_barred(article, talk, self._context.account.name):
            self._tell(skipped(talk.title, reason))
            return None
        return talk

    def _save(self, editor: Editor, talk: Page, findings: Sequence[Finding]) -> None:
        text, revision = section.render(findings, talk.title, self._context.writer), findings[0].revision or 0
        url = section_url(self._context, talk.title, revision)
        if talk.id and not section.statuses(talk.text or ""):  # spares reading its past for marks
            marks.note_as_read(self._context, talk.id, talk.revision)
        with self._database.writing() as session:
            post = posts.begin(session, findings, talk.title)
            if section.mentions(talk.text or "", revision):  # posted from a database since lost
                posts.forget_edit(session, revision)
                posts.confirm(session, post, url)
                return
        try:
            editor.save(talk, section.append(talk.text or "", text), section.summary(revision))
        except RefusedError:
            with self._database.writing() as session:
                posts.abandon(session, post, for_good=True)
            raise
        with self._database.writing() as session:
            posts.confirm(session, post, url)
        message = f"Posted on {talk.title} about revision {revision}."
        self._tell(Event("posted", message, _details(talk, findings, text)))


def _details(talk: Page, findings: Sequence[Finding], text: str) -> dict[str, object]:
    return {"page": talk.title, "revision": findings[0].revision, "text": text}
