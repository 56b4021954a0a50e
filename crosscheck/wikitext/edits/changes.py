"""The claims that an edit adds. Only the blocks that it touched are rendered."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from crosscheck.statements import Claim
from crosscheck.wikitext.claims import Skip, as_claim
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA, Dialect
from crosscheck.wikitext.edits.matching import (
    Found,
    rejoined_ids,
    swapped_statements,
    touched_statements,
    unmatched,
)
from crosscheck.wikitext.edits.pairing import pair
from crosscheck.wikitext.edits.skips import Known, unchanged_fields, why_skipped
from crosscheck.wikitext.marks import HOLE
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.page.outline import outline
from crosscheck.wikitext.reader import Outline

_LOOK_BACK = 10  # blocks, and sentences in each, beyond which nothing is context


class Skipped(NamedTuple):
    """A new or changed sentence that is no claim. `[…]` stands for a hole."""

    text: str
    reason: Skip


@dataclass(frozen=True, slots=True)
class Changes:
    claims: tuple[Claim, ...] = ()
    skipped: tuple[Skipped, ...] = ()


def added_claims(
    old: str, new: str, title: str | None = None, dialect: Dialect = ENGLISH_WIKIPEDIA
) -> list[Claim]:
    """Each new or changed sentence that can be checked, with what it replaces and its context."""
    return list(read_changes(old, new, title, dialect).claims)


def read_changes(
    old: str, new: str, title: str | None = None, dialect: Dialect = ENGLISH_WIKIPEDIA
) -> Changes:
    """The claims that an edit adds, and the changes that were passed over, each with its reason."""
    old, new = normalize(old), normalize(new)
    page, old_blocks = Outline(new, title, dialect), outline(old, dialect)
    before = list(touched_statements(page, old_blocks, page.blocks))
    after = [
        found for found in touched_statements(page, page.blocks, old_blocks) if not found.block.is_end_matter
    ]
    swapped = list(swapped_statements(before, after, page.language))
    removed, added = unmatched(before, after), unmatched(after, before)
    # Reordering can tear a table or a template that holds blank lines, and lay bare its inside.
    if _paragraphs(old) == _paragraphs(new):
        removed, added, after = [], [], []
    rejoined = rejoined_ids(removed, added) | rejoined_ids(added, removed)
    removed, added = ([found for found in side if id(found) not in rejoined] for side in (removed, added))
    texts = {found.statement.text for found in before}
    changed = {id(found) for found in (*added, *(new for _, new in swapped))}
    skipped = [
        _skipped(found, Skip.REFORMATTED)
        for found in after
        if id(found) not in changed and found.statement.text not in texts
    ]
    pairs = pair([found.wording for found in removed], [found.wording for found in added], page.language)
    edited = [(removed[pairs[index]] if index in pairs else None, found) for index, found in enumerate(added)]
    unchanged = unchanged_fields(edited, removed)
    known = Known(page, old_blocks)
    claims = []
    for overwritten, found in sorted(
        [*edited, *swapped], key=lambda both: (both[1].block_number, both[1].number)
    ):
        replaced = overwritten.statement if overwritten else None
        statement = page.placed(found.block)[found.number]
        reason = (
            Skip.REFORMATTED
            if id(found) in unchanged
            else why_skipped(statement, found.statement, replaced, page.language)
        )
        if reason is None and replaced is None:
            reason = Skip.COPIED if known.repeats(found.wording.words) else None
        if reason:
            skipped.append(_skipped(found, reason))
        else:
            replaces = replaced.text if replaced and not replaced.has_hole else None
            claims.append(as_claim(statement, title, _context(page, found), replaces))
    return Changes(tuple(claims), tuple(skipped))


def _paragraphs(wikitext: str) -> Counter[str]:
    return Counter(paragraph.strip("\n") for paragraph in wikitext.split("\n\n"))


def _context(page: Outline, found: Found) -> str | None:
    """The nearest readable sentence before, in the same section. For a cell, its table's caption."""
    if found.statement.field:
        return found.statement.caption or None
    for block_number in range(found.block_number, max(-1, found.block_number - _LOOK_BACK), -1):
        block = page.blocks[block_number]
        if block.part != found.block.part:
            break
        statements = page.read(block)
        end = found.number if block_number == found.block_number else len(statements)
        for statement in reversed(statements[max(0, end - _LOOK_BACK) : end]):
            if not statement.field and not statement.has_hole:
                return statement.text
    return None


def _skipped(found: Found, reason: Skip) -> Skipped:
    return Skipped(re.sub(f"{HOLE}+", "[…]", found.statement.text), reason)
