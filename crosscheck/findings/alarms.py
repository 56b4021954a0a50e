"""From an alarm to a finding."""

import time
from collections.abc import Sequence

from crosscheck.findings.articles import statements_of
from crosscheck.findings.disagreement import Version, find_disagreement
from crosscheck.findings.people import mentioning_the_living, mentions
from crosscheck.findings.quotes import digest, fingerprint, quote_pairs
from crosscheck.findings.scope import Scope, scope_of
from crosscheck.findings.tables import Finding, Side
from crosscheck.language import Language
from crosscheck.results import Evidence
from crosscheck.statements import Statement
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Page, Revision, names_living_category


def finding_for(
    wiki: Wiki,
    claim: Statement,
    evidence: Evidence,
    score: float,
    revision: Revision,
    article: Sequence[Statement],
) -> Finding | None:
    """`article` is `revision` as statements. None if the wiki no longer has the evidence."""
    ours = Side(position=0, title=revision.title, page_id=revision.page_id, revision=revision.id)
    ours.url, now = wiki.revision_url(revision.id), time.time()
    ours.hold(claim, (each.claim for each in evidence.differences))
    ours.mentions = mentions(claim, article, wiki.language)
    theirs = Side(position=1, mentions=[])
    hold_evidence(theirs, evidence)
    finding = Finding(sides=[ours, theirs], conflict_score=score, found_at=now, audited_at=now)
    scope = scope_of(finding)
    finding.token = digest(revision.id, claim.sentence, *[scope] * (scope != Scope.ARTICLES))
    other_title = evidence.title if scope == Scope.ARTICLES else revision.title
    pages = wiki.pages([revision.title, other_title], text=True, redirects=True)
    page, other = pages[revision.title], pages[other_title]
    finding.worded_at = revision.saved_at
    if scope == Scope.WITHIN:
        theirs.hold(Version(revision.title, article).find(theirs.statement) or theirs.statement, theirs.words)
        theirs.page_id, theirs.mentions = revision.page_id, mentions(theirs.statement, article, wiki.language)
        is_edited = page.id == revision.page_id and page.revision > revision.id
        if is_edited and _has_ended(wiki, finding, article, page):
            return None
    elif scope == Scope.ARTICLES:
        if other.id == revision.page_id:
            return None  # a local index had the article under its former title
        if other.is_article and not _take_from_wiki(wiki, finding, other):
            return None
        # A walk that is catching up can meet evidence that is younger than the claim.
        finding.worded_at = max(revision.saved_at, other.saved_at)
    finding.fingerprint = fingerprint(finding.sides)
    finding.is_living = (
        not other.is_article  # nobody can tell whom an article is about once it has left the wiki
        or page.is_living
        or other.is_living
        or names_living_category(revision.text or "")
        or bool(mentioning_the_living(wiki, [finding]))
    )
    return finding


def merge(finding: Finding, within: Finding, language: Language) -> bool:
    """Makes the other side of `within` the finding's supporting side, if the same value is in dispute."""
    (ours, theirs), (same, own) = (quote_pairs(each, language)[0] for each in (finding, within))
    if not (ours.has_value_of(same) and theirs.has_value_of(own)):
        return False
    side = within.sides.pop()
    side.position, side.words = 2, side.words[:1]
    finding.sides.append(side)
    finding.is_living |= within.is_living
    return True


def hold_evidence(side: Side, evidence: Evidence) -> None:
    side.title, side.revision = evidence.title, evidence.revision
    # Wikidata's anchor names the statement. An article's is a heading, which is stored with the text.
    side.url = evidence.url if evidence.kind == Scope.WIKIDATA else evidence.url.partition("#")[0]
    statement = Statement(
        evidence.text,
        evidence.section,
        kind=evidence.kind,
        subject=evidence.subject,
        field=evidence.field,
        cited=evidence.cited,
    )
    side.hold(statement, (each.evidence for each in evidence.differences))


def _has_ended(wiki: Wiki, finding: Finding, article: Sequence[Statement], page: Page) -> bool:
    """An author may have changed the other mentions in the next edits."""
    if (statements := statements_of(page.text, page.title, wiki.dialect)) is None:
        return False
    now = Version(page.title, statements, article)
    return not find_disagreement(quote_pairs(finding, wiki.language), now, now)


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
