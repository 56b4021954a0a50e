"""Reads the articles of findings again: a disagreement may have changed, ended or returned."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import or_, select, update

from crosscheck.findings.articles import statements_of
from crosscheck.findings.audit import audit, purge, set_living
from crosscheck.findings.database import Database
from crosscheck.findings.disagreement import Version, find_disagreement
from crosscheck.findings.lifecycle import LIVE, changing, is_followed
from crosscheck.findings.people import mentioning_the_living, mentions
from crosscheck.findings.quotes import fingerprint, quote_pairs
from crosscheck.findings.tables import Finding, Side
from crosscheck.statements import Statement
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Page

log = logging.getLogger(__name__)

WATCH_SECONDS = 30 * 86400  # after a published finding is closed
OTHERS_A_RUN = 200
_AT_ONCE = 50


def due_for_review(database: Database) -> list[Finding]:
    """What is live or lately closed, what `audit.make_due` has named, and in turn all the rest."""
    is_published = or_(Finding.is_posted, Finding.is_listed)
    is_recent = is_published & (Finding.closed_at > time.time() - WATCH_SECONDS)
    is_due = or_(Finding.status.in_(LIVE), is_recent, Finding.reviewed_at == 0)
    others = select(Finding).where(~is_due).order_by(Finding.reviewed_at).limit(OTHERS_A_RUN)
    with database.reading() as session:
        return [*session.scalars(select(Finding).where(is_due)), *session.scalars(others)]


def review(database: Database, wiki: Wiki, findings: Sequence[Finding]) -> None:
    """Updates the given objects along with their rows."""
    for batch in batches(sorted(findings, key=lambda each: each.claim.title), _AT_ONCE):
        started = time.time()
        latest = audit(database, wiki, batch)
        changed = [each for each in batch if is_followed(each) and not _is_as_seen(each, latest)]
        pages = wiki.pages_by_id((s.page_id for each in changed for s in each.sides if s.page_id), text=True)
        articles = {id: article for id, page in pages.items() if (article := _read(wiki, page))}
        for finding in changed:
            if all(side.page_id in articles for side in finding.sides):
                _read_again(database, wiki, finding, [articles[side.page_id or 0] for side in finding.sides])
            elif not all(side.page_id in pages for side in finding.sides):
                purge(database, finding)
                log.info(
                    "Closed a finding on %s: one of its articles is not on the wiki.", finding.claim.title
                )
        with database.writing() as session:
            ids = [finding.id for finding in batch]
            session.execute(update(Finding).where(Finding.id.in_(ids)).values(reviewed_at=started))


def _is_as_seen(finding: Finding, latest: dict[int, Page]) -> bool:
    return all(
        (page := latest.get(side.page_id or 0)) and page.revision == side.seen for side in finding.sides
    )


@dataclass(frozen=True)
class _Article:
    page: Page
    now: Version

    def since(self, wiki: Wiki, side: Side) -> tuple[Statement, Version]:
        """The side's statement as the wiki has or had it, and the article with its earlier text if need be.

        A finding of format 0001 has only a sentence, and learns here whether that is a field's wording.
        """
        if same := self.now.find(side.statement):
            return same, self.now
        if self.page.revision == side.revision:  # so it is the reading of wikitext that has changed
            return side.statement, replace(self.now, statements=[*self.now.statements, side.statement])
        revisions = wiki.revisions(filter(None, (side.seen, side.revision)), text=True)
        for id in (side.seen, side.revision):
            text = revisions[id].text if id in revisions else None
            before = statements_of(text, self.page.title, wiki.dialect) or []
            if old := Version(self.page.title, before).find(side.statement):
                return old, replace(self.now, before=before)
        return side.statement, self.now


def _read(wiki: Wiki, page: Page) -> _Article | None:
    statements = statements_of(page.text, page.title, wiki.dialect) if page.is_article else []
    return None if statements is None else _Article(page, Version(page.title, statements))


def _read_again(database: Database, wiki: Wiki, finding: Finding, articles: Sequence[_Article]) -> None:
    (claim, ours), (evidence, theirs) = (
        # What has ended needs no earlier text, since only the fact itself can bring it back.
        article.since(wiki, side) if finding.disagrees or not side.seen else (side.statement, article.now)
        for side, article in zip(finding.sides[:2], articles, strict=False)
    )
    was = [
        (replace(one, statement=claim), replace(other, statement=evidence))
        for one, other in quote_pairs(finding, wiki.language)
    ]
    pairs = find_disagreement(was, ours, theirs, had_ended=not finding.disagrees)
    differences = [pair for pair in pairs or was if pair[0].words or pair[1].words]
    with changing(database, finding):
        if not is_followed(finding):
            return  # another process has purged it meanwhile
        has_turned = finding.disagrees != bool(pairs)
        for n, (side, article) in enumerate(zip(finding.sides[:2], articles, strict=False)):
            page, statement = article.page, (pairs or was)[0][n].statement
            is_reworded = statement.text != was[0][n].statement.text
            is_edited = page.revision != (side.seen or side.revision)
            if is_edited and (has_turned or is_reworded or page.is_revert):
                finding.contested_at = max(finding.contested_at, page.saved_at)
            if is_reworded:  # new words have to settle like any other edit before they are quoted
                finding.worded_at = max(finding.worded_at, page.saved_at)
            if pairs:
                side.mentions = mentions(statement, article.now.statements, wiki.language)
            if is_reworded or side.cited not in (None, statement.cited):
                side.revision, side.url = page.revision, wiki.revision_url(page.revision)
            side.hold(statement, (pair[n].words for pair in differences))
            side.seen = page.revision
        finding.disagrees, finding.fingerprint = bool(pairs), fingerprint(finding.sides)
    if any(each.page.is_living for each in articles) or (pairs and mentioning_the_living(wiki, [finding])):
        set_living(database, finding)
    if has_turned:
        log.info(
            "The finding on %s and %s is now %s.", finding.claim.title, finding.evidence.title, finding.status
        )
