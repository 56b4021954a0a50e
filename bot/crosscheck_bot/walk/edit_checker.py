"""From one edit to its findings."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from crosscheck.checker import Checker
from crosscheck.errors import InputError, WikiError
from crosscheck.findings import Database
from crosscheck.findings.alarms import finding_for, merge
from crosscheck.findings.articles import statements_of
from crosscheck.findings.review import review, within_before
from crosscheck.findings.tables import Edit, EditStatus, Finding
from crosscheck.language import Language
from crosscheck.results import Evidence
from crosscheck.statements import Article, Claim
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Revision, names_living_category
from crosscheck.wikitext import is_disambiguation, read_changes, read_sentences, redirect_target
from crosscheck_bot.walk.feed import skip_for_tags
from crosscheck_bot.walk.queue import Outcome

# At the default 0.5%, English Wikipedia's talk pages would get hundreds of false alarms a day.
TALK_FALSE_ALARM_RATE = 0.001
REPLICA_LAG_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Limits:
    """The claims and seconds that an edit may take. Past `lag` seconds, only changed facts are checked."""

    claims: int
    seconds: float
    lag: float | None = None


def changes_fact(claim: Claim, language: Language) -> bool:
    """Whether it overwrote a date, a quantity or a name, or reversed what the sentence said."""
    if not claim.replaces:
        return False
    old, new = language.parse(claim.replaces), language.parse(claim.text)
    gone = [slot for slot in old.slots if not new.holds(slot)]
    if any(slot.comparable(other) for slot in new.slots if not old.holds(slot) for other in gone):
        return True
    added = {word.key for word in new.words} - {word.key for word in old.words}
    is_reversed = any(language.opposites_of(word.text) & added for word in old.words)
    return is_reversed or len(old.negations) != len(new.negations)


class EditChecker:
    def __init__(self, checker: Checker, wiki: Wiki, database: Database, limits: Limits) -> None:
        self._checker, self._wiki, self._database, self._limits = checker, wiki, database, limits
        self._strict = replace(checker, false_alarm_rate=TALK_FALSE_ALARM_RATE)

    def check(self, edit: Edit, on_progress: Callable[[], None]) -> Outcome:
        wanted = [edit.revision, edit.parent] if edit.parent else [edit.revision]
        revisions = self._wiki.revisions(wanted, text=True)
        if len(revisions) < len(wanted):
            if edit.attempts == 1 and time.time() - edit.edited_at < REPLICA_LAG_SECONDS:
                raise WikiError(f"Revision {edit.revision} is hidden, or has not reached this replica yet.")
            return Outcome(EditStatus.SKIPPED, "hidden")
        new = revisions[edit.revision]
        old_text = revisions[edit.parent].text if edit.parent else ""
        if new.text is None or old_text is None:
            return Outcome(EditStatus.SKIPPED, "unreadable")
        try:
            # A revert that comes with a reason has been let through by the worker.
            if reason := skip_for_tags(new.tags, checks_reverts=bool(edit.reason)) or _why_no_article(
                new.text
            ):
                return Outcome(EditStatus.SKIPPED, reason)
            claims = read_changes(old_text, new.text, new.title, self._wiki.dialect).claims
        except InputError:
            return Outcome(EditStatus.SKIPPED, "unreadable")
        outcome = self._check_claims(edit, replace(new, saved_at=edit.edited_at), claims, on_progress)
        for finding in outcome.findings:
            finding.is_living |= names_living_category(old_text)  # the edit may have taken the category off
        return outcome

    def _check_claims(
        self, edit: Edit, revision: Revision, claims: Sequence[Claim], on_progress: Callable[[], None]
    ) -> Outcome:
        outcome, wiki = Outcome(), self._wiki
        whole = _as_article(wiki, revision) if claims else None
        ranked = sorted(((changes_fact(each, wiki.language), each) for each in claims), key=_urgency)
        self._checker.prefetch([claim for _, claim in ranked[: self._limits.claims]])
        deadline = time.monotonic() + self._limits.seconds
        for number, (is_changed, claim) in enumerate(ranked):
            on_progress()
            if self._is_late(edit) and not is_changed:
                outcome.counts["claims.skipped.lag"] = len(ranked) - number
                break
            if number >= self._limits.claims or (number and time.monotonic() > deadline):
                outcome.counts["claims.skipped.size"] = len(ranked) - number
                break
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


def _urgency(ranked: tuple[bool, Claim]) -> tuple[bool, bool]:
    """Changed values first, and then whatever has a figure."""
    is_changed, claim = ranked
    return not is_changed, not re.search(r"\d", claim.text)


def _why_no_article(wikitext: str) -> str | None:
    if redirect_target(wikitext):
        return "redirect"
    return "disambiguation" if is_disambiguation(wikitext) else None
