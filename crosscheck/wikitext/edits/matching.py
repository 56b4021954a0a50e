"""Which statements only one of two revisions has. A move is no change, unless it is a swap."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from crosscheck.language import Language, Words
from crosscheck.wikitext.edits.pairing import Wording, pair
from crosscheck.wikitext.page.outline import Block
from crosscheck.wikitext.page.rendered import Rendered
from crosscheck.wikitext.reader import Outline

_EDGE = 80  # characters of the next block that are enough to tell a place by
_Item = TypeVar("_Item")
_Placed = tuple[Hashable, Hashable]  # some content, and where it stands


class Found(NamedTuple):
    """A statement of a block that only one of the two revisions has."""

    statement: Rendered
    wording: Wording
    block: Block
    block_number: int
    number: int


def touched_statements(page: Outline, blocks: list[Block], others: list[Block]) -> Iterator[Found]:
    """The statements of the blocks that have no twin in the other revision."""
    places, other_places = (
        [((block.wikitext, block.section), None) for block in side] for side in (blocks, others)
    )
    edges = ["", *(block.wikitext for block in blocks), ""]
    for block_number in _surplus(places, other_places):
        block = blocks[block_number]
        statements = page.read(block)
        words = [words_in(statement, page.language) for statement in statements]
        around = [edges[block_number][-_EDGE:], *words, edges[block_number + 2][:_EDGE]]
        for number, statement in enumerate(statements):
            neighbours = ("after", around[number]), ("before", around[number + 2])
            row, field = statement.row_name, statement.field
            label, value = ((row, field.label), (row, field.value)) if field else (None, None)
            wording = Wording(words[number], block.section, label, value, neighbours)
            yield Found(statement, wording, block, block_number, number)


def words_in(statement: Rendered, language: Language) -> Words:
    # A cell is told by its row's name. A field is not, or renaming an infobox would change every one.
    return language.words_of(f"{statement.row_name} {statement.text}".lstrip())


def unmatched(side: list[Found], other: list[Found]) -> list[Found]:
    places, other_places = (
        [(found.wording.words, (found.block.section, found.wording.neighbours[0])) for found in statements]
        for statements in (side, other)
    )
    return [side[index] for index in _surplus(places, other_places)]


def swapped_statements(
    before: list[Found], after: list[Found], language: Language
) -> Iterator[tuple[Found, Found]]:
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
    exchanges: defaultdict[Hashable, tuple[list[Found], list[Found]]] = defaultdict(lambda: ([], []))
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


def rejoined_ids(parts: list[Found], wholes: list[Found]) -> set[int]:
    """The ids of sentences that were only split or joined: two `parts` in a row, and their whole."""
    by_words = {found.wording.words: found for found in wholes}
    ids: set[int] = set()
    for first, second in pairwise(parts):
        if whole := by_words.get(first.wording.words + second.wording.words):
            ids |= {id(first), id(second), id(whole)}
    return ids


def _owner(found: Found) -> Hashable:
    return found.block.section, found.statement.subject if found.statement.kind == "infobox" else ""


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
