"""From one edit to its findings."""

import time
from collections.abc import Callable

from crosscheck.checker import Checker
from crosscheck.errors import InputError, WikiError
from crosscheck.findings.tables import Edit, EditStatus, Finding, Status
from crosscheck.language import ENGLISH
from crosscheck.results import Result
from crosscheck.statements import Claim
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import names_living_category
from crosscheck.wikitext import is_disambiguation, read_changes, redirect_target
from crosscheck_bot import records
from crosscheck_bot.standing import Disagreement, Rewrite, still_standing
from crosscheck_bot.walk.feed import skip_for_tags
from crosscheck_bot.walk.queue import Outcome

# At the default 0.5%, English Wikipedia's talk pages would get hundreds of false alarms a day.
TALK_FALSE_ALARM_RATE = 0.001
REPLICA_LAG_SECONDS = 30


def changes_fact(claim: Claim) -> bool:
    """Whether it overwrote a date, a quantity or a name, or reversed what the sentence said."""
    if not claim.replaces:
        return False
    old, new = ENGLISH.parse(claim.replaces), ENGLISH.parse(claim.text)
    gone = [slot for slot in old.slots if not new.holds(slot)]
    if any(slot.comparable(other) for slot in new.slots if not old.holds(slot) for other in gone):
        return True
    added = {word.key for word in new.words} - {word.key for word in old.words}
    return len(old.negations) != len(new.negations) or any(
        ENGLISH.opposites_of(w.text) & added for w in old.words
    )


class EditChecker:
    """Of an edit that is older than `max_lag` seconds, only the changed facts are checked."""

    def __init__(self, checker: Checker, wiki: Wiki, max_lag: float | None = None) -> None:
        self._checker, self._wiki, self._max_lag = checker, wiki, max_lag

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
            if reason := skip_for_tags(new.tags) or _why_no_article(new.text):
                return Outcome(EditStatus.SKIPPED, reason)
            claims = read_changes(old_text, new.text, new.title, self._wiki.dialect).claims
        except InputError:
            return Outcome(EditStatus.SKIPPED, "unreadable")
        # The edit itself may have taken the category off.
        was_living = names_living_category(old_text) or names_living_category(new.text)
        outcome = Outcome()
        for claim in sorted(claims, key=lambda claim: not changes_fact(claim)):
            on_progress()
            if self._is_late(edit) and not changes_fact(claim):
                outcome.counts["claims.skipped.lag"] += 1
                continue
            alarm = self._checker.alarm(claim)
            outcome.counts["claims.checked"] += 1
            if alarm and (finding := self._finding(edit, new.title, claim, alarm)):
                finding.is_living |= was_living
                outcome.findings.append(finding)
        return outcome

    def probe(self) -> None:
        """Does what any check needs, and so raises in an outage but not because of one edit."""
        if title := self._wiki.any_article():
            self._wiki.revisions([self._wiki.page(title).revision], text=True)
        self._checker.check(Claim(f"{title or 'This'} was founded in 1900."))

    def _is_late(self, edit: Edit) -> bool:
        return self._max_lag is not None and time.time() - edit.edited_at > self._max_lag

    def _finding(self, edit: Edit, title: str, claim: Claim, result: Result) -> Finding | None:
        evidence = result.evidence[0]
        differences = tuple((each.claim, each.evidence) for each in evidence.differences)
        found: Disagreement | None = Disagreement(claim.text, evidence.text, differences)
        pages = self._wiki.pages([title, evidence.title], text=True, redirects=True)
        page, other = pages[title], pages[evidence.title]
        revision, url, section = evidence.revision, evidence.url.partition("#")[0], evidence.section
        if other.id == edit.page_id:
            return None  # a local index had the article under its former title
        if found and other.is_article:
            # A local index may be behind the wiki, whose revision is the one to quote and link.
            now = Rewrite(None, self._wiki.statements(other.text, other.title))
            if other.revision != revision or evidence.text in now.texts:
                found = still_standing(found, Rewrite.unchanged(claim.text), now)
                section = now.section_of(found.evidence) if found else ""
            revision, url = other.revision, self._wiki.revision_url(other.revision)
        if not found:
            return None
        other_id = other.id if other.is_article else None
        return Finding(
            token=records.digest(edit.revision, claim.text),
            status=Status.OPEN,
            page=title,
            page_id=edit.page_id,
            revision=edit.revision,
            diff_url=self._wiki.diff_url(edit.revision, edit.parent),
            claim_revision=edit.revision,
            evidence_title=other.title if other_id else evidence.title,
            evidence_page_id=other_id,
            evidence_revision=revision,
            evidence_url=url,
            evidence_section=section,
            **records.wording(found, edit.page_id, other_id),
            conflict_score=result.conflict_score,
            is_strong=result.conflict_score >= self._checker.alarm_threshold(TALK_FALSE_ALARM_RATE),
            is_changed_fact=changes_fact(claim),
            # Nobody can tell whom an article is about once it has left the wiki.
            is_living=page.is_living or other.is_living or not other_id,
            edited_at=edit.edited_at,
            # A walk that is catching up can meet evidence that is younger than the edit.
            worded_at=max(edit.edited_at, other.saved_at),
            found_at=time.time(),
            audited_at=time.time(),
        )


def _why_no_article(wikitext: str) -> str | None:
    if redirect_target(wikitext):
        return "redirect"
    return "disambiguation" if is_disambiguation(wikitext) else None
