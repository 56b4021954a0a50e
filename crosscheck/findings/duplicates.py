"""When two findings are one disagreement."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import select

from crosscheck.findings.database import Database
from crosscheck.findings.lifecycle import LIVE, changing
from crosscheck.findings.quotes import quote_pairs
from crosscheck.findings.scope import Scope, scope_of
from crosscheck.findings.tables import Finding, Status
from crosscheck.language import Language


class Known:
    """Findings, by the article that they were found in."""

    def __init__(self, findings: Iterable[Finding], language: Language) -> None:
        self._language = language
        self._by_page: defaultdict[int | None, list[Finding]] = defaultdict(list)
        for finding in findings:
            self.add(finding)

    def add(self, finding: Finding) -> None:
        self._by_page[finding.claim.page_id].append(finding)

    def covers(self, finding: Finding) -> bool:
        near = (other for side in finding.sides for other in self._by_page[side.page_id])
        return any(self._repeats(finding, other) for other in near if other.token != finding.token)

    def _repeats(self, finding: Finding, earlier: Finding) -> bool:
        """Whether a report of `earlier` already sets these two values against each other.

        The article that `earlier` was found in must be on one side. The other side may be any article:
        a wrong year disagrees with every page that has the right one, and is still one mistake.
        """
        if earlier.is_hidden:
            return finding.fingerprint == earlier.fingerprint
        return any(
            side.page_id == earlier.claim.page_id and one.has_value_of(claim) and other.has_value_of(evidence)
            for ours, theirs in quote_pairs(finding, self._language)
            for claim, evidence in quote_pairs(earlier, self._language)
            for side, one, other in ((finding.claim, ours, theirs), (finding.evidence, theirs, ours))
        )


def sort_out_duplicates(database: Database, language: Language) -> None:
    """Leaves one finding open for each disagreement, and none for one that was called a false alarm."""
    with database.reading() as session:
        watched = select(Finding).where(Finding.is_watched)
        live = session.scalars(watched.where(Finding.status.in_(LIVE))).all()
        known = Known(session.scalars(watched.where(Finding.mark == Status.FALSE_ALARM)), language)
    for finding in sorted(live, key=_precedence):
        is_duplicate = not finding.is_posted and known.covers(finding)
        if not is_duplicate:
            known.add(finding)
        if is_duplicate != finding.is_duplicate:
            with changing(database, finding):
                finding.is_duplicate = is_duplicate


def _precedence(finding: Finding) -> tuple[float, ...]:
    """Sorts first the finding that should speak for a disagreement: at best, on the edit that caused it."""
    return (
        not finding.is_posted,
        not finding.is_strong,
        not finding.is_changed_fact,
        not finding.is_listed,
        scope_of(finding) == Scope.WITHIN,  # a finding against another page shows the article's own side too
        finding.claim.revision != finding.revision,
        -(finding.revision or 0),
        -finding.conflict_score,
    )
