"""From an alarm to a finding."""

import time
from collections.abc import Sequence

from crosscheck.findings.articles import statements_of
from crosscheck.findings.disagreement import Version, find_disagreement
from crosscheck.findings.people import mentioning_the_living, mentions
from crosscheck.findings.quotes import digest, fingerprint, quote_pairs
from crosscheck.findings.tables import Finding, Side
from crosscheck.results import Evidence, Result
from crosscheck.statements import Statement
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Page, Revision, names_living_category


def finding_for(
    wiki: Wiki, claim: Statement, alarm: Result, revision: Revision, article: Sequence[Statement]
) -> Finding | None:
    """`article` is `revision` as statements. None if the wiki no longer has the evidence."""
    evidence, now = alarm.evidence[0], time.time()
    pages = wiki.pages([revision.title, evidence.title], text=True, redirects=True)
    page, other = pages[revision.title], pages[evidence.title]
    if other.id == revision.page_id:
        return None  # a local index had the article under its former title
    ours = Side(position=0, title=revision.title, page_id=revision.page_id, revision=revision.id)
    ours.url = wiki.revision_url(revision.id)
    ours.hold(claim, (each.claim for each in evidence.differences))
    ours.mentions = mentions(claim, article, wiki.language)
    finding = Finding(
        token=digest(revision.id, claim.sentence),
        sides=[ours, _side_of(evidence)],
        conflict_score=alarm.conflict_score,
        # A walk that is catching up can meet evidence that is younger than the claim.
        worded_at=max(revision.saved_at, other.saved_at),
        found_at=now,
        audited_at=now,
    )
    if other.is_article and not _take_from_wiki(wiki, finding, other):
        return None
    finding.fingerprint = fingerprint(finding.sides)
    finding.is_living = (
        not other.is_article  # nobody can tell whom an article is about once it has left the wiki
        or page.is_living
        or other.is_living
        or names_living_category(revision.text or "")
        or bool(mentioning_the_living(wiki, [finding]))
    )
    return finding


def _side_of(evidence: Evidence) -> Side:
    side = Side(position=1, title=evidence.title, revision=evidence.revision, mentions=[])
    side.url = evidence.url.partition("#")[0]
    statement = Statement(
        evidence.text,
        evidence.section,
        kind=evidence.kind,
        subject=evidence.subject,
        field=evidence.field,
        cited=evidence.cited,
    )
    side.hold(statement, (each.evidence for each in evidence.differences))
    return side


def _take_from_wiki(wiki: Wiki, finding: Finding, other: Page) -> bool:
    """A local index may be behind the wiki, whose revision is the one to quote and link."""
    ours, theirs = finding.sides
    now, statement = (
        Version(other.title, statements_of(other.text, other.title, wiki.dialect) or []),
        theirs.statement,
    )
    if other.revision != theirs.revision or now.find(statement):
        was = quote_pairs(finding, wiki.language)
        if not (pairs := find_disagreement(was, Version(ours.title, [ours.statement]), now)):
            return False
        differences = [pair for pair in pairs if pair[0].words or pair[1].words]
        statement, ours.words = pairs[0][1].statement, [pair[0].words for pair in differences]
        theirs.hold(statement, (pair[1].words for pair in differences))
    theirs.title, theirs.page_id, theirs.revision = other.title, other.id, other.revision
    theirs.url = wiki.revision_url(other.revision)
    theirs.mentions = mentions(statement, now.statements, wiki.language)
    return True
