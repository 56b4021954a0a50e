"""Keeps libel out: purges the text of hidden revisions, and notices living people."""

import logging
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, or_, select, update
from sqlalchemy.orm import Session

from crosscheck.findings.articles import statements_of
from crosscheck.findings.database import Database
from crosscheck.findings.lifecycle import changing
from crosscheck.findings.people import mentioning_the_living, mentions
from crosscheck.findings.quotes import digest, locate
from crosscheck.findings.scope import Scope
from crosscheck.findings.tables import Finding, Quotation, Side
from crosscheck.statements import Statement
from crosscheck.times import iso_time
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Page, Revision

log = logging.getLogger(__name__)

NOTICE_SECONDS = 30 * 86400
HIDDEN, LIVING = "hidden", "living"
_REASONS = {
    HIDDEN: "a revision that it quotes has been hidden or deleted",
    LIVING: "it has turned out to concern a living person",
}
_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class Exposure:
    """A quotation that the bot can take off the page `place`, but not out of its history."""

    place: str
    page: str
    revision: int
    reason: str
    quoted_at: str

    def __str__(self) -> str:
        return (
            f"Since {self.quoted_at}, {self.place} has had a report on revision {self.revision} of "
            f"{self.page}, and {_REASONS[self.reason]}. Ask an administrator about hiding the quotation."
        )


def audit_stale(database: Database, wiki: Wiki, *, before: float, most: int) -> None:
    """Audits the findings that have waited longest for it, closed ones too."""
    can_change = or_(~Finding.is_hidden, Finding.sides.any(Side.digest.is_not(None)))
    with database.reading() as session:
        query = select(Finding).where(Finding.is_watched, can_change, Finding.audited_at < before)
        findings = session.scalars(query.order_by(Finding.audited_at).limit(most)).all()
    for batch in batches(findings, _AT_ONCE):
        audit(database, wiki, batch)


def make_due(session: Session, titles: Iterable[str]) -> None:
    """Puts the findings on these articles first in line, for an audit and for a review."""
    for batch in batches(sorted(titles), _AT_ONCE):
        # Asked apart, since MariaDB would run the subquery of an update once for every row.
        if ids := session.scalars(select(Side.finding_id).where(Side.title.in_(batch))).all():
            session.execute(update(Finding).where(Finding.id.in_(ids)).values(audited_at=0, reviewed_at=0))


def audit(database: Database, wiki: Wiki, findings: Sequence[Finding]) -> dict[int, Page]:
    """Brings the findings' titles up to date too. Returns their articles, by id."""
    started = time.time()
    sources = {finding.token: _sources(finding) for finding in findings}
    with database.reading() as session:
        for quotation in session.scalars(select(Quotation).where(Quotation.token.in_(sources))):
            sources[quotation.token].add(quotation.revision)
    visible = wiki.revisions(revision for each in sources.values() for revision in each)
    for finding in findings:
        is_public = sources[finding.token] <= visible.keys()
        if not (is_public or finding.is_hidden):
            purge(database, finding)
        elif is_public and finding.is_hidden and all(side.digest for side in _of_articles(finding)):
            _restore(database, wiki, finding)
    public = [finding for finding in findings if not finding.is_hidden]
    pages = wiki.pages_by_id(each.page_id for each in visible.values())
    living = mentioning_the_living(wiki, (finding for finding in public if not finding.is_living))
    for finding in public:
        # A revision's page, since a restored or merged page may have another id.
        own = [(side, pages.get(visible[side.revision].page_id)) for side in _on_the_wiki(finding, visible)]
        if moved := [(side, page) for side, page in own if page and _has_moved(side, page)]:
            with changing(database, finding):
                for side, page in moved:
                    side.page_id, side.title = page.id, page.title
        if finding.token in living or any(page and page.is_living for _, page in own):
            set_living(database, finding)
    with database.writing() as session:
        session.execute(update(Finding).where(Finding.token.in_(sources)).values(audited_at=started))
    return pages


def purge(database: Database, finding: Finding) -> None:
    with changing(database, finding) as session:
        if finding.is_hidden:
            return
        finding.is_hidden = True
        for side in _of_articles(finding):
            sentence = side.statement.sentence
            if side.page_id:
                # Counted from the end, since a field's wording opens with a title that may change.
                spans = (locate(words, sentence) or (0, 0) for words in side.words)
                side.digest, side.spans = (
                    digest(side.text),
                    [[n - len(sentence) for n in each] for each in spans],
                )
            side.text = side.wording = side.section = side.field = side.subject = None
            side.words, side.mentions = [], []
        _expose(session, finding, HIDDEN)
    database.scrub()


def set_living(database: Database, finding: Finding) -> None:
    """For good: taking the category off is a common act of vandalism."""
    if not finding.is_living:
        with changing(database, finding) as session:
            finding.is_living = True
            _expose(session, finding, LIVING)


def exposures(session: Session, *conditions: ColumnElement[bool]) -> list[Exposure]:
    """The quotations that the operator should know of."""
    where = (Quotation.place, Side.title, Finding.revision, Side.revision, Quotation.reason)
    query = (
        select(*where, func.min(Quotation.quoted_at))
        .join(Finding, Finding.token == Quotation.token)
        .join(Side, (Side.finding_id == Finding.id) & (Side.position == 0))
        .where(Quotation.exposed_at > time.time() - NOTICE_SECONDS, *conditions)
        .group_by(*where)
        .order_by(*where)
    )
    return [
        Exposure(place, page, edit or revision, str(reason), iso_time(quoted_at))
        for place, page, edit, revision, reason, quoted_at in session.execute(query)
    ]


def _sources(finding: Finding) -> set[int]:
    """A revision that only a local index has is not the wiki's to hide."""
    return {*filter(None, [finding.revision]), *(side.revision for side in finding.sides if side.page_id)}


def _of_articles(finding: Finding) -> list[Side]:
    """Wikidata's side holds only a figure, and its revision is not the wiki's."""
    return [side for side in finding.sides if side.kind != Scope.WIKIDATA]


def _on_the_wiki(finding: Finding, visible: Mapping[int, Revision]) -> list[Side]:
    return [side for side in finding.sides if side.page_id and side.revision in visible]


def _has_moved(side: Side, page: Page) -> bool:
    return page.is_article and (side.page_id, side.title) != (page.id, page.title)


def _restore(database: Database, wiki: Wiki, finding: Finding) -> None:
    """Reads the purged statements from their revisions again, now that those are public."""
    sides = _of_articles(finding)
    revisions = wiki.revisions((side.revision for side in sides), text=True)
    if not all(side.revision in revisions for side in sides):
        return
    articles = {
        id: statements_of(each.text, each.title, wiki.dialect) or [] for id, each in revisions.items()
    }
    found = [_purged_from(side, articles[side.revision]) for side in sides]
    with changing(database, finding) as session:
        if not finding.is_hidden:
            return
        for side, statement in zip(_of_articles(finding), found, strict=True):
            if statement and all(found):
                sentence, end = statement.sentence, len(statement.sentence)
                side.hold(statement, (sentence[end + first : end + stop] for first, stop in side.spans or ()))
                side.mentions, side.seen = mentions(statement, articles[side.revision], wiki.language), 0
            side.digest = side.spans = None
        if all(found):
            finding.is_hidden, finding.reviewed_at = False, 0
            if not finding.is_living:
                its_own = Quotation.token == finding.token
                session.execute(update(Quotation).where(its_own).values(exposed_at=None, reason=None))


def _purged_from(side: Side, article: Sequence[Statement]) -> Statement | None:
    return next((each for each in article if side.digest in (digest(each.text), digest(each.sentence))), None)


def _expose(session: Session, finding: Finding, reason: str) -> None:
    its_own = Quotation.token == finding.token
    session.execute(update(Quotation).where(its_own).values(exposed_at=time.time(), reason=reason))
    for exposure in exposures(session, its_own):
        log.warning("%s", exposure)
