"""From one edit to its findings."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from crosscheck.checker import Checker
from crosscheck.errors import InputError
from crosscheck.findings import Database
from crosscheck.findings.alarms import finding_for, merge
from crosscheck.findings.articles import statements_of
from crosscheck.findings.review import review, within_before
from crosscheck.findings.tables import Edit, EditStatus, Finding
from crosscheck.results import Evidence
from crosscheck.sources.live import MAX_PREFETCHED
from crosscheck.statements import Article, Claim
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Revision
from crosscheck.wikitext import read_sentences
from crosscheck_bot.walk.edit_claims import EditClaims, claims_of, is_served, revisions_of
from crosscheck_bot.walk.queue import Outcome

# At the default 0.5%, English Wikipedia's talk pages would get hundreds of false alarms a day.
TALK_FALSE_ALARM_RATE = 0.001
CLAIMS_A_PREFETCH = 10
# The live source keeps the candidates of two groups of edits, and of one more prefetch.
MAX_PREPARED = (MAX_PREFETCHED - CLAIMS_A_PREFETCH) // 2


@dataclass(frozen=True, slots=True)
class Limits:
    """The claims and seconds that an edit may take. Past `lag` seconds, only changed facts are checked."""

    claims: int
    seconds: float
    lag: float | None = None


class EditChecker:
    def __init__(self, checker: Checker, wiki: Wiki, database: Database, limits: Limits) -> None:
        self._checker, self._wiki, self._database, self._limits = checker, wiki, database, limits
        self._strict = replace(checker, false_alarm_rate=TALK_FALSE_ALARM_RATE)

    def check(
        self, edit: Edit, on_progress: Callable[[], None], read: EditClaims | str | None = None
    ) -> Outcome:
        """`read` is what `prepare` gave for it."""
        read = read or claims_of(self._wiki, edit, revisions_of(self._wiki, [edit]))
        if isinstance(read, str):
            return Outcome(EditStatus.SKIPPED, read)
        outcome = self._check_claims(edit, read, on_progress)
        for finding in outcome.findings:
            finding.is_living |= read.was_living  # the edit may have taken the category off
        return outcome

    def prepare(self, edits: Sequence[Edit]) -> dict[int, EditClaims | str]:
        """By each edit's id. The edits share their requests, for revisions and for their first claims."""
        revisions = revisions_of(self._wiki, edits)
        found = {e.id: claims_of(self._wiki, e, revisions) for e in edits if is_served(e, revisions)}
        wanted = (
            self._wanted(edit, read) for edit in edits if isinstance(read := found.get(edit.id), EditClaims)
        )
        self._checker.prefetch([claim for own in wanted for claim in own[:CLAIMS_A_PREFETCH]][:MAX_PREPARED])
        return found

    def _wanted(self, edit: Edit, read: EditClaims) -> list[Claim]:
        is_late = self._is_late(edit)
        return [
            claim for is_changed, claim in read.ranked[: self._limits.claims] if is_changed or not is_late
        ]

    def _check_claims(self, edit: Edit, read: EditClaims, on_progress: Callable[[], None]) -> Outcome:
        outcome, wiki, (revision, ranked, _) = Outcome(), self._wiki, read
        whole = _as_article(wiki, revision) if ranked else None
        deadline = time.monotonic() + self._limits.seconds
        for number, (is_changed, claim) in enumerate(ranked):
            on_progress()
            if self._is_late(edit) and not is_changed:
                outcome.counts["claims.skipped.lag"] = len(ranked) - number
                break
            if number >= self._limits.claims or (number and time.monotonic() > deadline):
                outcome.counts["claims.skipped.size"] = len(ranked) - number
                break
            if not number % CLAIMS_A_PREFETCH:
                self._checker.prefetch(self._wanted(edit, read)[number : number + CLAIMS_A_PREFETCH])
            for finding in self._findings(claim, revision, whole):
                finding.revision, finding.edited_at = edit.revision, edit.edited_at
                finding.diff_url = wiki.diff_url(edit.revision, edit.parent)
                finding.is_changed_fact = is_changed
                outcome.findings.append(finding)
            outcome.counts["claims.checked"] += 1
        return outcome

    def _findings(self, claim: Claim, revision: Revision, whole: Article | None) -> list[Finding]:
        """Against other pages and against its own, as one finding where the two tell the same."""
        checker, wiki = self._checker, self._wiki

        def found(evidence: Evidence, score: float, *, is_strong: bool) -> Finding | None:
            article = statements_of(revision.text, revision.title, wiki.dialect) or []
            if finding := finding_for(wiki, claim, evidence, score, revision, article):
                finding.is_strong = is_strong
            return finding

        elsewhere = within = None
        if alarm := checker.alarm(claim):
            is_strong = alarm.conflict_score >= checker.alarm_threshold(TALK_FALSE_ALARM_RATE)
            elsewhere = found(alarm.evidence[0], alarm.conflict_score, is_strong=is_strong)
        if whole and (scored := checker.scored_within(claim, whole)):
            strong = self._strict.scored_within(claim, whole)
            score, evidence = (strong or scored)[0]
            within = found(evidence, score, is_strong=bool(strong))
        # A weak finding must not keep a strong one off the talk page.
        if elsewhere and within and elsewhere.is_strong >= within.is_strong:
            within = None if merge(elsewhere, within, wiki.language) else within
        return [each for each in (elsewhere, within) if each]

    def read_again(self, edit: Edit) -> None:
        """An edit may complete the one before, whose finding should not stand until the next report."""
        review(self._database, self._wiki, within_before(self._database, edit.page, edit.revision))

    def probe(self) -> None:
        """Does what any check needs, and so raises in an outage but not because of one edit."""
        if title := self._wiki.any_article():
            self._wiki.revisions([self._wiki.page(title).revision], text=True)
            if self._checker.wikidata:
                self._checker.wikidata.items.get(title, iter(()), fresh=True)
        self._checker.check(Claim(f"{title or 'This'} was founded in 1900."))

    def _is_late(self, edit: Edit) -> bool:
        return self._limits.lag is not None and time.time() - edit.edited_at > self._limits.lag


def _as_article(wiki: Wiki, revision: Revision) -> Article | None:
    """None if a part that the edit left alone is past the limits on wikitext."""
    try:
        statements = read_sentences(revision.text or "", revision.title, wiki.dialect)
    except InputError:
        return None
    return Article(revision.title, revision.id, wiki.revision_url(revision.id), tuple(statements))
