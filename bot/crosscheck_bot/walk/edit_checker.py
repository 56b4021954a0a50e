"""From one edit to its findings."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from crosscheck.checker import Checker
from crosscheck.findings import Database
from crosscheck.findings.alarms import finding_for, merge
from crosscheck.findings.articles import statements_of
from crosscheck.findings.review import review, within_before
from crosscheck.findings.tables import Edit, EditStatus, Finding
from crosscheck.sources.live import MAX_PREFETCHED
from crosscheck.statements import Claim
from crosscheck.wiki.client import Wiki, batches
from crosscheck.wiki.pages import Revision
from crosscheck_bot.walk.claim_checks import Alarm, Alarms, ClaimChecks, Job
from crosscheck_bot.walk.edit_claims import EditClaims, claims_of, is_served, revisions_of
from crosscheck_bot.walk.queue import Outcome

log = logging.getLogger(__name__)

CLAIMS_A_PREFETCH, CLAIMS_A_JOB = 10, 15
# The live source keeps the candidates of two groups of edits, and of one more prefetch.
MAX_PREPARED = (MAX_PREFETCHED - CLAIMS_A_PREFETCH) // 2


@dataclass(frozen=True, slots=True)
class Limits:
    """The claims and seconds that an edit may take. Past `lag` seconds, only changed facts are checked."""

    claims: int
    seconds: float
    lag: float | None = None


class Prepared(NamedTuple):
    """`read` is the claims, or the reason to skip the edit. `started` are jobs for them, in their order."""

    read: EditClaims | str
    started: Sequence[Future[list[Alarms]]] = ()


class EditChecker:
    """`submit` hands a job to another process."""

    def __init__(
        self,
        checker: Checker,
        wiki: Wiki,
        database: Database,
        limits: Limits,
        submit: Callable[[Job], Future[list[Alarms]]] | None = None,
    ) -> None:
        self._checker, self._wiki, self._database, self._limits = checker, wiki, database, limits
        self._checks, self._submit = ClaimChecks(checker), submit

    def check(self, edit: Edit, on_progress: Callable[[], None], prepared: Prepared | None = None) -> Outcome:
        read, started = prepared or Prepared(claims_of(self._wiki, edit, revisions_of(self._wiki, [edit])))
        if isinstance(read, str):
            return Outcome(EditStatus.SKIPPED, read)
        try:
            outcome = self._check_claims(edit, read, self._alarms(read, started), on_progress)
        finally:
            for each in started:
                each.cancel()
        for finding in outcome.findings:
            finding.is_living |= read.was_living  # the edit may have taken the category off
        return outcome

    def prepare(self, edits: Sequence[Edit]) -> dict[int, Prepared]:
        """By each edit's id. The edits share their requests, for revisions and for their first claims."""
        revisions, found, wanted = revisions_of(self._wiki, edits), {}, []
        for edit in (each for each in edits if is_served(each, revisions)):
            read = claims_of(self._wiki, edit, revisions)
            if isinstance(read, str):
                found[edit.id] = Prepared(read)
            else:
                claims = self._wanted(edit, read)
                found[edit.id] = Prepared(read, self._start(read.revision, claims))
                wanted += claims[:CLAIMS_A_PREFETCH]
        self._checker.prefetch(wanted[:MAX_PREPARED])
        return found

    def _start(self, revision: Revision, claims: Sequence[Claim]) -> list[Future[list[Alarms]]]:
        with self._going_on_alone():
            if submit := self._submit:
                return [submit(Job.of(self._wiki, revision, some)) for some in batches(claims, CLAIMS_A_JOB)]
        return []

    def _alarms(self, read: EditClaims, started: Sequence[Future[list[Alarms]]]) -> Iterator[Alarms]:
        """For each claim. Those that no other process has checked are checked here."""
        claims = deque(claim for _, claim in read.ranked)
        with self._going_on_alone():
            for alarms in chain.from_iterable(each.result() for each in started):
                claims.popleft()
                yield alarms
        yield from self._checks.each(Job.of(self._wiki, read.revision, claims))

    @contextmanager
    def _going_on_alone(self) -> Iterator[None]:
        try:
            yield
        except BrokenExecutor:
            if self._submit:
                log.warning("A checking process died, perhaps for lack of memory. Going on with one core.")
            self._submit = None

    def _wanted(self, edit: Edit, read: EditClaims) -> list[Claim]:
        is_late = self._is_late(edit)
        return [
            claim for is_changed, claim in read.ranked[: self._limits.claims] if is_changed or not is_late
        ]

    def _check_claims(
        self, edit: Edit, read: EditClaims, alarms: Iterator[Alarms], on_progress: Callable[[], None]
    ) -> Outcome:
        outcome, wiki, (revision, ranked, _) = Outcome(), self._wiki, read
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
            for finding in self._findings(claim, revision, next(alarms)):
                finding.revision, finding.edited_at = edit.revision, edit.edited_at
                finding.diff_url = wiki.diff_url(edit.revision, edit.parent)
                finding.is_changed_fact = is_changed
                outcome.findings.append(finding)
            outcome.counts["claims.checked"] += 1
        return outcome

    def _findings(self, claim: Claim, revision: Revision, alarms: Alarms) -> list[Finding]:
        """Against other pages and against its own, as one finding where the two tell the same."""
        wiki = self._wiki

        def found(alarm: Alarm) -> Finding | None:
            article = statements_of(revision.text, revision.title, wiki.dialect) or []
            if finding := finding_for(wiki, claim, alarm.evidence, alarm.score, revision, article):
                finding.is_strong = alarm.is_strong
            return finding

        elsewhere, within = (found(each) if each else None for each in alarms)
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
