"""Reads a sweep's finding again on the live wiki, where any of its many sides may have changed."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy.orm import make_transient

from crosscheck.findings.articles import statements_of
from crosscheck.findings.audit import set_living
from crosscheck.findings.database import Database
from crosscheck.findings.disagreement import Version, find_disagreement
from crosscheck.findings.lifecycle import changing, is_followed
from crosscheck.findings.matching import fingerprint_of, is_same_value
from crosscheck.findings.people import mentioning_the_living, mentions
from crosscheck.findings.quotes import Quote
from crosscheck.findings.surroundings import surround
from crosscheck.findings.tables import Finding, Side
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Page


@dataclass(frozen=True)
class _Edited:
    page: Page
    now: Version


def bring_up_to_date(
    database: Database, wiki: Wiki, findings: Sequence[Finding], latest: Mapping[int, Page]
) -> None:
    """The findings have just been audited, which gave `latest`. Only edited articles are fetched."""
    for finding in filter(is_followed, findings):
        started = time.time()
        pages = [(side, latest.get(side.page_id or 0)) for side in finding.sides]
        stale = {page.id for side, page in pages if page and page.revision != (side.seen or side.revision)}
        if stale and not finding.disagrees:  # its sides have kept the words that their articles had then
            stale = {page.id for side, page in pages if page and page.revision != side.revision}
        edited = {
            id: read for id, page in wiki.pages_by_id(stale, text=True).items() if (read := _read(wiki, page))
        }
        if edited.keys() != stale or not (stale or finding.mark):
            continue
        with changing(database, finding) as session:
            if is_followed(finding) and all(side.page_id for side in finding.sides):
                finding.reviewed_at = started
                if edited and (sides := _follow(wiki, finding, edited)) != finding.sides:
                    # A side's position is its key.
                    finding.sides = []
                    session.flush()
                    for position, side in enumerate(sides):
                        make_transient(side)
                        side.position = position
                    finding.sides = sides
        if edited and (
            any(each.page.is_living for each in edited.values()) or mentioning_the_living(wiki, [finding])
        ):
            set_living(database, finding)


def _read(wiki: Wiki, page: Page) -> _Edited | None:
    statements = statements_of(page.text, page.title, wiki.dialect) if page.is_article else []
    return None if statements is None else _Edited(page, Version(page.title, statements))


def _follow(wiki: Wiki, finding: Finding, edited: Mapping[int, _Edited]) -> list[Side]:
    """The sides that are still in dispute, reworded as need be. If none is, all stay as they were."""
    now = {side: quote for side in finding.sides if (quote := _today(wiki, finding, side, edited))}
    groups = {side: _group(wiki, finding, side, quote.words) for side, quote in now.items()}
    disagreed, finding.disagrees = finding.disagrees, len(set(groups.values())) > 1
    for side in finding.sides:
        if not (article := edited.get(side.page_id or 0)):
            continue
        page, side.seen = article.page, article.page.revision
        if finding.disagrees != disagreed:
            finding.contested_at = max(finding.contested_at, page.saved_at)
        if finding.disagrees and side in now:
            statement = now[side].statement
            if statement.text != side.text:  # new words have to settle before the bot quotes them
                finding.worded_at = max(finding.worded_at, page.saved_at)
            side.hold(statement, [now[side].words])
            side.revision, side.url = page.revision, wiki.revision_url(page.revision)
            side.mentions = mentions(statement, article.now.statements, wiki.language)
            surround(wiki, [side], page.text or "")
    if not finding.disagrees:
        return finding.sides
    sizes = Counter(groups.values())
    for side, group in groups.items():
        side.value_group, side.is_odd = group, sizes[group] < max(sizes.values())
    first, *rest = sorted(groups, key=lambda side: not side.is_odd)
    rival = next(side for side in rest if side.value_group != first.value_group)
    finding.fingerprint = fingerprint_of((side.title, side.words[0], side.text or "") for side in groups)
    return [first, rival, *(side for side in rest if side is not rival)]


def _today(wiki: Wiki, finding: Finding, side: Side, edited: Mapping[int, _Edited]) -> Quote | None:
    """What the side's article now says of the fact. None if it says nothing, or has come round."""
    quote = _quote(wiki, side)
    if not (article := edited.get(side.page_id or 0)):
        return quote
    if same := article.now.find(side.statement):
        return Quote(side.title, same, quote.words, wiki.language)
    rival = _quote(wiki, next(each for each in finding.sides if each.value_group != side.value_group))
    unchanged = Version(rival.title, [rival.statement])
    pairs = find_disagreement([(quote, rival)], article.now, unchanged, had_ended=not finding.disagrees)
    return pairs[0][0] if pairs else None


def _quote(wiki: Wiki, side: Side) -> Quote:
    return Quote(side.title, side.statement, side.words[0], wiki.language)


def _group(wiki: Wiki, finding: Finding, side: Side, words: str) -> int:
    alike = (each for each in (side, *finding.sides) if is_same_value(each.words[0], words, wiki.language))
    new = max(each.value_group or 0 for each in finding.sides) + 1 + side.position
    return next((each.value_group or 0 for each in alike), new)
