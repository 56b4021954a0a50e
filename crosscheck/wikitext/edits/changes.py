"""The claims that an edit adds. Only the blocks that it touched are rendered."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

from crosscheck.language import Language, Words
from crosscheck.statements import Claim, Statement
from crosscheck.wikitext.claims import Skip, as_claim, why_uncheckable
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA, Dialect
from crosscheck.wikitext.edits.pairing import Wording, pair
from crosscheck.wikitext.marks import HOLE
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.page.outline import Block, outline
from crosscheck.wikitext.page.rendered import Rendered
from crosscheck.wikitext.reader import Outline

_EDGE = 80  # characters of the next block that are enough to tell a place by
_LOOK_BACK = 10  # blocks, and sentences in each, beyond which nothing is context
_MANY_FIELDS = 3
_MANY_SENTENCES = 50  # past which one pass over the page is quicker than one for each
_NAMED_FIGURE = re.compile(r"[^\W\d]{3}(?::|\W++[^\W\d]{3})")

_Item = TypeVar("_Item")
_Placed = tuple[Hashable, Hashable]  # some content, and where it stands


class Skipped(NamedTuple):
    """A new or changed sentence that is no claim. `[…]` stands for a hole."""

    text: str
    reason: Skip


@dataclass(frozen=True, slots=True)
class Changes:
    claims: tuple[Claim, ...] = ()
    skipped: tuple[Skipped, ...] = ()


class _Found(NamedTuple):
    """A statement of a block that only one of the two revisions has."""

    statement: Rendered
    wording: Wording
    block: Block
    block_number: int
    number: int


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
    before = list(_touched(page, old_blocks, page.blocks))
    after = [found for found in _touched(page, page.blocks, old_blocks) if not found.block.is_end_matter]
    swapped = list(_swapped(before, after, page.language))
    removed, added = _unmatched(before, after), _unmatched(after, before)
    # Reordering can tear a table or a template that holds blank lines, and lay bare its inside.
    if _paragraphs(old) == _paragraphs(new):
        removed, added, after = [], [], []
    rejoined = _rejoined(removed, added) | _rejoined(added, removed)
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
    unchanged = _only_renamed(edited) | _only_requalified(edited)
    known = _Known(page, old_blocks)
    claims = []
    for overwritten, found in sorted(
        [*edited, *swapped], key=lambda both: (both[1].block_number, both[1].number)
    ):
        replaced = overwritten.statement if overwritten else None
        statement = page.placed(found.block)[found.number]
        reason = (
            Skip.REFORMATTED
            if id(found) in unchanged
            else _why_skipped(statement, found.statement, replaced, page.language)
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


def _touched(page: Outline, blocks: list[Block], others: list[Block]) -> Iterator[_Found]:
    """The statements of the blocks that have no twin in the other revision."""
    places, other_places = (
        [((block.wikitext, block.section), None) for block in side] for side in (blocks, others)
    )
    edges = ["", *(block.wikitext for block in blocks), ""]
    for block_number in _surplus(places, other_places):
        block = blocks[block_number]
        statements = page.read(block)
        words = [_words(statement, page.language) for statement in statements]
        around = [edges[block_number][-_EDGE:], *words, edges[block_number + 2][:_EDGE]]
        for number, statement in enumerate(statements):
            neighbours = ("after", around[number]), ("before", around[number + 2])
            row, field = _row(statement), statement.field
            label, value = ((row, field.label), (row, field.value)) if field else (None, None)
            wording = Wording(words[number], block.section, label, value, neighbours)
            yield _Found(statement, wording, block, block_number, number)


def _row(statement: Rendered) -> str:
    """A cell is told by its subject. A field is not, or renaming an infobox would change every one."""
    return statement.subject if statement.kind == "table" else ""


def _words(statement: Rendered, language: Language) -> Words:
    return language.words_of(f"{_row(statement)} {statement.text}".lstrip())


def _swapped(
    before: list[_Found], after: list[_Found], language: Language
) -> Iterator[tuple[_Found, _Found]]:
    """Like statements that changed places between two sections or two boxes, and so changed subjects."""
    left, came = (
        [
            side[index]
            for index in _surplus(
                *([((each.wording.words, _owner(each)), None) for each in found] for found in (side, other))
            )
        ]
        for side, other in ((before, after), (after, before))
    )
    origins, destinations = ({found.wording.words: _owner(found) for found in side} for side in (left, came))
    exchanges: defaultdict[Hashable, tuple[list[_Found], list[_Found]]] = defaultdict(lambda: ([], []))
    for side, (moved, elsewhere) in enumerate(((left, destinations), (came, origins))):
        for found in moved:
            if found.wording.words in elsewhere:
                exchanges[_owner(found), elsewhere[found.wording.words]][side].append(found)
    for olds, news in exchanges.values():
        for index, other in pair(
            [each.wording for each in olds], [each.wording for each in news], language
        ).items():
            old, new = olds[other].wording, news[index].wording
            figures_differ = [word for word in old.words if word.isalpha()] == [
                word for word in new.words if word.isalpha()
            ]
            same_verb = language.refers_back(news[index].statement.text) and old.words[1:2] == new.words[1:2]
            if figures_differ or same_verb or (new.field and new.field == old.field):
                yield olds[other], news[index]


def _owner(found: _Found) -> Hashable:
    return found.block.section, found.statement.subject if found.statement.field else ""


def _unmatched(side: list[_Found], other: list[_Found]) -> list[_Found]:
    places, other_places = (
        [(found.wording.words, (found.block.section, found.wording.neighbours[0])) for found in statements]
        for statements in (side, other)
    )
    return [side[index] for index in _surplus(places, other_places)]


def _surplus(items: Sequence[_Placed], others: Sequence[_Placed]) -> list[int]:
    """The indices of the items left over once each has been matched with an equal among `others`.

    Those in the same place match first, so that of two equal sentences the one that changed is left.
    """
    in_place = Counter(others)
    moved = [index for index, item in enumerate(items) if not _take(in_place, item)]
    anywhere = Counter(content for content, _ in in_place.elements())
    return [index for index in moved if not _take(anywhere, items[index][0])]


def _take(stock: Counter[_Item], item: _Item) -> bool:
    left = stock.get(item, 0)
    if left:
        stock[item] = left - 1
    return left > 0


def _rejoined(parts: list[_Found], wholes: list[_Found]) -> set[int]:
    """The ids of sentences that were only split or joined: two `parts` in a row, and their whole."""
    by_words = {found.wording.words: found for found in wholes}
    ids: set[int] = set()
    for first, second in pairwise(parts):
        if whole := by_words.get(first.wording.words + second.wording.words):
            ids |= {id(first), id(second), id(whole)}
    return ids


def _only_renamed(edited: Sequence[tuple[_Found | None, _Found]]) -> set[int]:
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


def _only_requalified(edited: Sequence[tuple[_Found | None, _Found]]) -> set[int]:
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


def _why_skipped(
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


def _changes_number(old: str, new: str, language: Language) -> bool:
    before, after = (set(re.findall(r"\d+", language.outside_quotations(text))) for text in (old, new))
    return bool(before - after and after - before)


class _Known:
    """What a page has said. Taking all its sentences apart would cost more than the rest of a diff."""

    def __init__(self, page: Outline, blocks: list[Block]) -> None:
        self._page, self._blocks = page, blocks
        self._words: set[Words] = set()
        self._asked = 0

    @cached_property
    def _unread(self) -> dict[Rendered, str]:
        shown = (block for block in self._blocks if not block.is_end_matter)
        return {
            each: self._page.language.lettering(_row(each) + " " + each.text)
            for block in shown
            for each in self._page.read(block)
        }

    def repeats(self, words: Words) -> bool:
        """Whether the page has these words, which it then does."""
        self._asked += 1
        clue = self._page.language.spelt_word(words) if self._asked <= _MANY_SENTENCES else ""
        for statement in [each for each, letters in self._unread.items() if clue in letters]:
            self._words.add(_words(statement, self._page.language))
            del self._unread[statement]
        is_known = words in self._words
        self._words.add(words)
        return is_known


def _context(page: Outline, found: _Found) -> str | None:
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


def _skipped(found: _Found, reason: Skip) -> Skipped:
    return Skipped(re.sub(f"{HOLE}+", "[…]", found.statement.text), reason)
