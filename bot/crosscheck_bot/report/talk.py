"""New sections on articles' talk pages."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from crosscheck.findings import Database
from crosscheck.findings.tables import Finding, Post, Status
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import TALK, Page
from crosscheck_bot.report import posts, section
from crosscheck_bot.report.duplicates import Known
from crosscheck_bot.report.events import Event, Tell, skipped
from crosscheck_bot.report.exclusion import excludes
from crosscheck_bot.report.posts import Caps
from crosscheck_bot.report.review import review
from crosscheck_bot.state import DAY, HOUR
from crosscheck_bot.wiki.account import Account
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


def recover(database: Database, wiki: Wiki, account: Account) -> None:
    """Finds out whether the sections that an earlier attempt began were saved."""
    with database.reading() as session:
        unconfirmed = session.scalars(select(Post).where(~Post.is_confirmed)).all()
    for post in unconfirmed:
        # The page alone cannot tell, since the section may have been archived. The hour allows for clocks.
        is_there = section.mentions(wiki.page(post.talk_page).text or "", post.revision)
        summaries = wiki.summaries(account.name, post.posted_at - HOUR)
        with database.writing() as session:
            if is_there or section.summary(post.revision) in summaries:
                posts.confirm(session, post)
            else:
                posts.abandon(session, post, for_good=False)


class Poster:
    """Posts the strongest findings first. Without an editor, it only tells what it would post."""

    def __init__(
        self,
        database: Database,
        wiki: Wiki,
        account: Account,
        editor: Editor | None,
        caps: Caps,
        settled_before: float,
        tell: Tell,
    ) -> None:
        self._database, self._wiki, self._account, self._editor = database, wiki, account, editor
        self._caps, self._settled_before, self._tell = caps, settled_before, tell
        self._previewed: list[int] = []  # page ids

    def post(self) -> set[str]:
        """Returns the tokens of findings that get a section, now or later, and so need no other place."""
        with self._database.reading() as session:
            known = Known(session.scalars(select(Finding).where(Finding.is_posted)))
        edits = self._candidates(known)
        bound: set[str] = set()
        for number, findings in enumerate(edits):
            if cap := self._cap_reached():
                self._tell(
                    Event("capped", f"No more sections for now: the {cap} cap is reached.", {"cap": cap})
                )
                waiting = edits[number:] if cap == "daily" else []
                return bound | {finding.token for each in waiting for finding in each}
            for finding in self._section(findings, known):
                known.add(finding)
                bound.add(finding.token)
        return bound

    def _candidates(self, known: Known) -> list[list[Finding]]:
        """One list an edit."""
        query = select(Finding).where(
            Finding.status == Status.OPEN, Finding.is_strong, Finding.revision.not_in(select(Post.revision))
        )
        edits = defaultdict(list)
        with self._database.reading() as session:
            for finding in session.scalars(query.order_by(Finding.conflict_score.desc(), Finding.revision)):
                if self._is_fit(finding, known):
                    edits[finding.revision].append(finding)
        return [findings[:MAX_FINDINGS_A_SECTION] for findings in edits.values()]

    def _is_fit(self, finding: Finding, known: Known) -> bool:
        is_settled = finding.worded_at <= self._settled_before
        return (
            finding.status == Status.OPEN and is_settled and not (finding.is_living or known.covers(finding))
        )

    def _cap_reached(self) -> str | None:
        with self._database.reading() as session:
            if posts.edits_made(session) + len(self._previewed) >= self._caps.total:
                return "total"
            return (
                "daily" if posts.edits_made(session, DAY) + len(self._previewed) >= self._caps.day else None
            )

    def _section(self, findings: Sequence[Finding], known: Known) -> Sequence[Finding]:
        """Returns the findings that the section took, or will take at the next run."""
        page_id = findings[0].page_id
        with self._database.reading() as session:
            is_full = posts.sections_on(session, page_id) + self._previewed.count(page_id) >= self._caps.page
        if is_full:
            self._tell(skipped(f"Talk:{findings[0].page}", "its cap is reached"))
            return []
        talk = self._open_talk_page(findings[0])
        if talk and not self._editor:
            self._previewed.append(page_id)
            text = section.render(findings, self._account)
            self._tell(
                Event("would_post", f"Would add to {talk.title}:\n\n{text}\n", _details(talk, findings, text))
            )
        elif talk and self._editor:
            return self._publish(self._editor, findings, known)
        return findings if talk else []

    def _publish(self, editor: Editor, findings: Sequence[Finding], known: Known) -> Sequence[Finding]:
        for _ in range(ATTEMPTS):
            editor.ready()
            # A run can last minutes, in which a revision may be hidden or a page opt out.
            review(self._database, self._wiki, findings)
            findings = [finding for finding in findings if self._is_fit(finding, known)]
            if not findings or not (talk := self._open_talk_page(findings[0])):
                return []
            try:
                self._save(editor, talk, findings)
            except RefusedError as error:
                self._tell(skipped(talk.title, str(error)))
                return []
            except ConflictError:
                recover(self._database, self._wiki, self._account)
                with self._database.reading() as session:
                    if not session.get(Post, findings[0].revision):
                        continue
            break
        return findings

    def _open_talk_page(self, finding: Finding) -> Page | None:
        titles = (finding.page, f"Talk:{finding.page}")
        article, talk = map(self._wiki.pages(titles, text=True).__getitem__, titles)
        if reason := why_barred(article, talk, self._account.name):
            self._tell(skipped(talk.title, reason))
            return None
        return talk

    def _save(self, editor: Editor, talk: Page, findings: Sequence[Finding]) -> None:
        text = section.render(findings, self._account)
        with self._database.writing() as session:
            post = posts.begin(session, findings, talk.title)
            if section.mentions(talk.text or "", post.revision):  # posted from a database since lost
                posts.forget_edit(session, post.revision)
                posts.confirm(session, post)
                return
        try:
            editor.save(talk, section.append(talk.text or "", text), section.summary(post.revision))
        except RefusedError:
            with self._database.writing() as session:
                posts.abandon(session, post, for_good=True)
            raise
        with self._database.writing() as session:
            posts.confirm(session, post)
        message = f"Posted on {talk.title} about revision {post.revision}."
        self._tell(Event("posted", message, _details(talk, findings, text)))


def _details(talk: Page, findings: Sequence[Finding], text: str) -> dict[str, object]:
    return {"page": talk.title, "revision": findings[0].revision, "text": text}
