"""Why a changed statement may be no claim."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from crosscheck.language import Language, Words
from crosscheck.statements import Statement
from crosscheck.wikitext.claims import Skip, why_uncheckable
from crosscheck.wikitext.edits.matching import (
    Found,
    words_in,
)
from crosscheck.wikitext.marks import HOLE
from crosscheck.wikitext.page.outline import Block
from crosscheck.wikitext.page.rendered import Rendered
from crosscheck.wikitext.reader import Outline

_MANY_FIELDS = 3
_MANY_SENTENCES = 50  # past which one pass over the page is quicker than one for each
_NAMED_FIGURE = re.compile(r"[^\W\d]{3}(?::|\W++[^\W\d]{3})")


def why_skipped(
    new: Statement, found: Rendered, replaced: Rendered | None, language: Language
) -> Skip | None:
    if HOLE in new.text:
        return Skip.HOLE
    reason = why_uncheckable(new, language)
    if replaced is None or reason is Skip.TOO_LONG:
        return reason
    # Who said it and when can be checked, though what they said cannot.
    if (
        reason is Skip.QUOTATION
        and new.kind != "quote"
        and _changes_number(replaced.text, new.text, language)
    ):
        return None
    # An item such as "Ada Voss (1850–1920), teacher" is no sentence, but its figure can be checked.
    if (
        reason is Skip.FRAGMENT
        and _NAMED_FIGURE.search(new.text)
        and _changes_number(replaced.text, new.text, language)
    ):
        return None
    if replaced.field and found.field and replaced.field[:2] == found.field[:2]:
        was, now = (
            sorted(map(language.words_of, each.value.split("; "))) for each in (replaced.field, found.field)
        )
        if was == now or language.is_reordered(replaced.field.value, found.field.value):
            return Skip.REFORMATTED
        if set(now) < set(was):
            return Skip.SHORTENED
    return reason or (Skip.SHORTENED if language.is_shortened(replaced.text, new.text) else None)


def unchanged_fields(edited: Sequence[tuple[Found | None, Found]], removed: list[Found]) -> set[int]:
    """The ids of fields and cells that read differently only because something beside them changed."""
    return (
        _only_renamed(edited) | _only_requalified(edited) | _only_rekeyed(removed, [new for _, new in edited])
    )


class Known:
    """What a page has said. Taking all its sentences apart would cost more than the rest of a diff."""

    def __init__(self, page: Outline, blocks: list[Block]) -> None:
        self._page, self._blocks = page, blocks
        self._words: set[Words] = set()
        self._asked = 0

    @cached_property
    def _unread(self) -> dict[Rendered, str]:
        shown = (block for block in self._blocks if not block.is_end_matter)
        return {
            each: self._page.language.lettering(each.row_name + " " + each.text)
            for block in shown
            for each in self._page.read(block)
        }

    def repeats(self, words: Words) -> bool:
        """Whether the page has these words, which it then does."""
        self._asked += 1
        clue = self._page.language.spelt_word(words) if self._asked <= _MANY_SENTENCES else ""
        for statement in [each for each, letters in self._unread.items() if clue in letters]:
            self._words.add(words_in(statement, self._page.language))
            del self._unread[statement]
        is_known = words in self._words
        self._words.add(words)
        return is_known


def _changes_number(old: str, new: str, language: Language) -> bool:
    before, after = (set(re.findall(r"\d+", language.outside_quotations(text))) for text in (old, new))
    return bool(before - after and after - before)


def _only_renamed(edited: Sequence[tuple[Found | None, Found]]) -> set[int]:
    """The ids of fields that kept their value and their meaning under another label."""
    labels = {
        id(new): {
            re.sub(r"\W", "", field.label.lower()) for field in (old.statement.field, new.statement.field)
        }
        for old, new in edited
        if old and old.statement.field and new.statement.field and old.wording.field != new.wording.field
    }
    # One new label may change the fact, as from birth place to death place. Many are a new template.
    return {key for key, both in labels.items() if len(both) == 1 or len(labels) >= _MANY_FIELDS}


def _only_requalified(edited: Sequence[tuple[Found | None, Found]]) -> set[int]:
    """The ids of fields whose qualifier changed only because another field did, which is the claim."""
    values = {new.statement.field.value for _, new in edited if new.statement.field}
    in_use = {new.statement.field[:2] for _, new in edited if new.statement.field}
    ids = set()
    for old, new in edited:
        was, now = old and old.statement.field, new.statement.field
        if was and now and (was.label, was.value) == (now.label, now.value) and was[:2] not in in_use:
            fresh = set(now.qualifiers) - set(was.qualifiers)
            # A second career or a longer list of belligerents says nothing new of the figures beside it.
            if fresh <= values or not any(re.search(r"\d", qualifier) for qualifier in fresh):
                ids.add(id(new))
    return ids


def _only_rekeyed(removed: list[Found], added: list[Found]) -> set[int]:
    """The ids of cells whose row has a new first column, so that its old name is now one of its values."""
    cells = {(found.statement.row_name, found.statement.text) for found in removed}
    names = {name for name, _ in cells if name}
    renamed = {
        (found.statement.row_name, field.value)
        for found in added
        if (field := found.statement.field) and field.value in names
    }
    old_names: defaultdict[str, list[str]] = defaultdict(list)
    for name, old_name in sorted(renamed):
        old_names[name].append(old_name)
    return {
        id(found)
        for found in added
        if any(
            (name, found.statement.text) in cells
            for name in old_names[found.statement.row_name][:_MANY_SENTENCES]
        )
    }
