"""Reads the articles of findings again: a disagreement may have changed, ended or returned."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import or_, select, update

from crosscheck.findings.alarms import hold_evidence
from crosscheck.findings.articles import statements_of
from crosscheck.findings.audit import audit, purge, set_living
from crosscheck.findings.database import Database
from crosscheck.findings.disagreement import Pair, Version, find_disagreement
from crosscheck.findings.lifecycle import LIVE, changing, is_followed
from crosscheck.findings.people import mentioning_the_living, mentions
from crosscheck.findings.quotes import fingerprint, quote_pairs
from crosscheck.findings.rereading import bring_up_to_date
from crosscheck.findings.scope import Scope, rival_of, scope_of, supporting_side
from crosscheck.findings.tables import Finding, Origin, Side
from crosscheck.findings.wikidata import WikidataReader
from crosscheck.results import Evidence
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
    watched = select(Finding).where(Finding.is_watched)
    others = watched.where(~is_due).order_by(Finding.reviewed_at).limit(OTHERS_A_RUN)
    with database.reading() as session:
        return [*session.scalars(watched.where(is_due)), *session.scalars(others)]


def within_before(database: Database, title: str, revision: int) -> list[Finding]:
    """The live findings in which an earlier edit set the article against itself."""
    query = select(Finding).join(Finding.sides).where(Side.position > 0, Side.title == title)
    with database.reading() as session:
        found = session.scalars(query.where(Finding.status.in_(LIVE), Finding.revision < revision))
        return [each for each in found if each.claim.title == title]


def review(database: Database, wiki: Wiki, findings: Sequence[Finding]) -> None:
    """Updates the given objects along with their rows."""
    wikidata = WikidataReader(wiki)
    for batch in batches(sorted(findings, key=lambda each: each.claim.title), _AT_ONCE):
        started = time.time()
        latest = audit(database, wiki, batch)
        bring_up_to_date(database, wiki, [each for each in batch if each.origin == Origin.SWEEP], latest)
        followed = (each for each in batch if each.origin != Origin.SWEEP and is_followed(each))
        changed = [each for each in followed if not _is_as_seen(each, latest)]
        page_ids = {each: _page_ids(each) for each in changed}
        pages = wiki.pages_by_id((id for ids in page_ids.values() for id in ids if id), text=True)
        articles = {id: article for id, page in pages.items() if (article := _read(wiki, page))}
        for finding, ids in page_ids.items():
            if not all(id in pages for id in ids):
                purge(database, finding)
                log.info(
                    "Closed a finding on %s: one of its articles is not on the wiki.", finding.claim.title
                )
            elif not all(id in articles for id in ids):
                continue
            elif scope_of(finding) == Scope.WIKIDATA:
                _ask_wikidata_again(database, wiki, finding, articles[ids[0]], wikidata)
            else:
                _read_again(database, wiki, finding, [articles[id] for id in ids])
        with database.writing() as session:
            its_own = Finding.id.in_([finding.id for finding in batch])
            session.execute(update(Finding).where(its_own).values(reviewed_at=started))


def _page_ids(finding: Finding) -> list[int]:
    """Of the two sides that decide whether it stands. An article that only an index has is 0."""
    return [side.page_id or 0 for side in finding.sides[:2] if side.kind != Scope.WIKIDATA]


def _is_as_seen(finding: Finding, latest: dict[int, Page]) -> bool:
    """Never with Wikidata, whose changes only asking can tell."""
    return all(
        (page := latest.get(side.page_id or 0)) and page.revision == side.seen for side in finding.sides[:2]
    )


@dataclass(frozen=True)
class _Article:
    page: Page
    now: Version

    def since(self, wiki: Wiki, side: Side, *, had_ended: bool) -> tuple[Statement, Version]:
        """The side's statement as the wiki has or had it, and the article with its earlier text if need be.

        A finding of format 0001 has only a sentence, and learns here whether that is a field's wording.
        """
        if had_ended and side.seen:  # it needs no earlier text, since only the fact itself can bring it back
            return side.statement, self.now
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
    sides = finding.sides[:2]
    (claim, ours), (evidence, theirs) = (
        article.since(wiki, side, had_ended=not finding.disagrees)
        for side, article in zip(sides, articles, strict=True)
    )
    was = [
        (replace(one, statement=claim), replace(other, statement=evidence))
        for one, other in quote_pairs(finding, wiki.language)
    ]
    pairs = find_disagreement(was, ours, theirs, had_ended=not finding.disagrees)
    _store(database, wiki, finding, articles, was, pairs)


def _ask_wikidata_again(
    database: Database, wiki: Wiki, finding: Finding, article: _Article, wikidata: WikidataReader
) -> None:
    claim, version = article.since(wiki, finding.claim, had_ended=not finding.disagrees)
    ours, theirs = quote_pairs(finding, wiki.language)[0]
    was = replace(ours, statement=claim), theirs
    pairs, evidence = wikidata.disagreement(
        was, finding.evidence.url, version, had_ended=not finding.disagrees
    )
    _store(database, wiki, finding, [article], [was], pairs, evidence)


def _store(
    database: Database,
    wiki: Wiki,
    finding: Finding,
    articles: Sequence[_Article],
    was: Sequence[Pair],
    pairs: Sequence[Pair],
    wikidata: Evidence | None = None,
) -> None:
    """`pairs` is the disagreement now. `articles` has one for each side that is an article's."""
    differences = [pair for pair in pairs or was if pair[0].words or pair[1].words]
    with changing(database, finding):
        if not is_followed(finding):
            return  # another process has purged it meanwhile
        has_turned = finding.disagrees != bool(pairs)
        for n, (side, article) in enumerate(zip(finding.sides, articles, strict=False)):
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
        if wikidata:
            hold_evidence(finding.evidence, wikidata)
        _check_support(finding, articles[0].now, was, pairs)
        finding.disagrees, finding.fingerprint = bool(pairs), fingerprint(finding.sides[:2])
    if any(each.page.is_living for each in articles) or (pairs and mentioning_the_living(wiki, [finding])):
        set_living(database, finding)
    if has_turned:
        title, status = finding.claim.title, finding.status
        log.info("The finding on %s and %s is now %s.", title, rival_of(finding), status)


def _check_support(finding: Finding, article: Version, was: Sequence[Pair], now: Sequence[Pair]) -> None:
    """A supporting side follows no rewording, and goes once it or the claim's value has changed."""
    support = supporting_side(finding)
    if support and now and not (now[0][0].has_value_of(was[0][0]) and article.find(support.statement)):
        finding.sides.remove(support)
