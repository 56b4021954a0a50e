"""From edits to the claims that they add."""

import re
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from crosscheck.errors import InputError, WikiError
from crosscheck.findings.tables import Edit
from crosscheck.language import Language
from crosscheck.statements import Claim
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Revision, names_living_category
from crosscheck.wikitext import is_disambiguation, read_changes, redirect_target
from crosscheck_bot.walk.feed import skip_for_tags

REPLICA_LAG_SECONDS = 30


class EditClaims(NamedTuple):
    """`ranked` has each claim after whether it changed a fact, the most urgent first."""

    revision: Revision
    ranked: Sequence[tuple[bool, Claim]]
    was_living: bool


def revisions_of(wiki: Wiki, edits: Iterable[Edit]) -> dict[int, Revision]:
    return wiki.revisions(
        (each for edit in edits for each in (edit.revision, edit.parent) if each), text=True
    )


def is_served(edit: Edit, revisions: Mapping[int, Revision]) -> bool:
    return all(each in revisions for each in (edit.revision, edit.parent) if each)


def claims_of(wiki: Wiki, edit: Edit, revisions: Mapping[int, Revision]) -> EditClaims | str:
    """Or else the reason to skip the edit."""
    if not is_served(edit, revisions):
        if edit.attempts == 1 and time.time() - edit.edited_at < REPLICA_LAG_SECONDS:
            raise WikiError(f"Revision {edit.revision} is hidden, or has not reached this replica yet.")
        return "hidden"
    new = revisions[edit.revision]
    old_text = revisions[edit.parent].text if edit.parent else ""
    if new.text is None or old_text is None:
        return "unreadable"
    try:
        # A revert that comes with a reason has been let through by the worker.
        if reason := skip_for_tags(new.tags, checks_reverts=bool(edit.reason)) or _why_no_article(new.text):
            return reason
        claims = read_changes(old_text, new.text, new.title, wiki.dialect).claims
    except InputError:
        return "unreadable"
    ranked = sorted(((changes_fact(each, wiki.language), each) for each in claims), key=_urgency)
    return EditClaims(replace(new, saved_at=edit.edited_at), ranked, names_living_category(old_text))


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


def _urgency(ranked: tuple[bool, Claim]) -> tuple[bool, bool]:
    """Changed values first, and then whatever has a figure."""
    is_changed, claim = ranked
    return not is_changed, not re.search(r"\d", claim.text)


def _why_no_article(wikitext: str) -> str | None:
    if redirect_target(wikitext):
        return "redirect"
    return "disambiguation" if is_disambiguation(wikitext) else None
