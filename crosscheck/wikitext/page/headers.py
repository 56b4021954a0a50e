"""Which rows of a table name its fields, and which columns name its subjects."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from crosscheck.wikitext.marks import HOLE, LINK, first_citation
from crosscheck.wikitext.page.cells import BOLD, FIGURE, YEARS, Cells, Row, banner_of
from crosscheck.wikitext.page.grid import MAX_COLUMNS, Cell
from crosscheck.wikitext.rules import name_key

SAMPLE = 30  # rows that tell what a column holds
_NAMES_WITHIN = 4  # columns from the left, past which a "Name" is some other thing's
_SHORT_LABEL = 40


class Column(NamedTuple):
    label: str
    citation: str


class Keys(NamedTuple):
    """The columns that name a row's subject, and that tell the row from others about the same subject."""

    subject: int | None
    qualifier: int | None


def is_header_row(cells: Cells, row: Row, *, is_first: bool) -> bool:
    own = [cell for cell in dict.fromkeys(row) if cell and cell.text]
    if banner_of(row) or not own:
        return False
    marked = sum(
        bool(cell.is_header or (BOLD.match(cell.text) and (is_first or own[0].rows > 1))) for cell in own
    )
    # One header in a long first row is often left a plain cell by mistake.
    if len(own) - marked > (is_first and len(own) > 3):
        return False
    # A row of totals is often set in header cells, and so is a first row of years.
    if cells.vocabulary.matches("row of a total", cells.label(own[0])):
        return False
    figures = [
        label for cell in own if FIGURE.fullmatch(label := cells.label(cell)) and not YEARS.fullmatch(label)
    ]
    return is_first or (len(own) > 1 and 2 * len(figures) < len(own))


def opens_with_labels(cells: Cells, table: list[Row]) -> bool:
    """Whether the first row is a header in plain cells: short words, above figures or above links."""
    first, *rows = table[:SAMPLE]
    corner, *labels = map(cells.label, first)
    are_words = all(
        0 < len(label) <= _SHORT_LABEL and (YEARS.fullmatch(label) or not cells.is_figure(label))
        for label in labels
    )
    if (
        len(rows) < 2
        or not are_words
        or corner.endswith(":")
        or any(cell and cell.is_header for cell in first)
    ):
        return False
    columns = list(zip_longest(*(row[: len(first)] for row in rows if not banner_of(row))))
    if any(3 * sum(cells.is_figure(cells.plain(cell)) for cell in own) > 2 * len(own) for own in columns[1:]):
        return True
    has_links = [any(cell and LINK in cell.text for cell in row) for row in (first, *rows)]
    return len(labels) > 1 and not has_links[0] and 3 * sum(has_links) > 2 * len(rows)


def lists_fields(cells: Cells, header: Row, rows: list[Row]) -> bool:
    """Whether the table is turned: a subject for each column, and a field for each row."""
    corner, *across = map(cells.label, header)
    if len(rows) > MAX_COLUMNS:
        return False
    if cells.vocabulary.matches("column of fields", corner):
        return True
    if cells.vocabulary.matches("column of years", corner) and all(label[:1].isdigit() for label in across):
        return True
    down = [cells.label(row[0]) for row in rows[:SAMPLE] if not banner_of(row)]
    is_turned = sum(_is_field(cells, label) for label in down) >= max(2, len(down) / 3)
    return is_turned and len(across) > 1 and not any(_is_field(cells, label) for label in across)


def named_columns(labels: list[str], stacks: Sequence[tuple[Cell, ...]]) -> list[Column]:
    columns: list[Column] = []
    owners: dict[str, tuple[Cell, ...]] = {}
    last_new = ""
    for label, stack in zip(labels, stacks, strict=True):
        # In "Candidate, Votes, Opponent, Votes" the second count is the opponent's.
        is_repeat = label and owners.setdefault(label, stack) != stack
        last_new = last_new if is_repeat else label
        citation = first_citation(*(cell.text for cell in stack))
        columns.append(Column(f"{last_new} {label}".strip() if is_repeat else label, citation))
    return columns


def key_columns(cells: Cells, columns: list[Column], sample: list[Row]) -> Keys:
    kinds = [
        _kind(cells, column.label, [row[n] for row in sample if n < len(row)])
        for n, column in enumerate(columns)
    ]
    filled = [n for n, kind in enumerate(kinds) if kind != "empty"]
    headed = [n for n in filled if 2 * sum(_is_header(row, n) for row in sample) > len(sample)]
    named = [
        n
        for n in filled[:_NAMES_WITHIN]
        if kinds[n] == "words" and cells.vocabulary.matches("column of names", columns[n].label)
    ]
    first = [n for n in filled if kinds[n] != "position"][:1]
    # A number in a row's header, such as an oxidation state, is what the row is for. A rank is not.
    labels = (columns[n].label for n in headed[:1] if kinds[n] == "position")
    if any(label and not cells.vocabulary.matches("column of positions", label) for label in labels):
        first = headed[:1]
    subject = next((n for n in (*headed[::-1], *named, *first) if kinds[n] == "words"), None)
    if subject is None:
        return Keys(None, next(iter([*first, *filled]), None))
    times = (
        n
        for n in filled
        if kinds[n] == "time"
        and (n < subject or cells.vocabulary.matches("column of years", columns[n].label))
    )
    return Keys(subject, next(times, None))


def _is_header(row: Row, column: int) -> bool:
    return any(cell and cell.is_header for cell in row[column : column + 1])


def _is_field(cells: Cells, label: str) -> bool:
    key, rules = name_key(label.partition(" (")[0]), cells.dialect.rules
    return key in rules.columns or (
        len(key.split()) <= 4 and cells.vocabulary.matches("name of a field", key)
    )


def _kind(cells: Cells, label: str, own: Row) -> str:
    texts = [text for cell in own if (text := cells.plain(cell)) and HOLE not in text]
    if not texts:
        return "empty"
    if cells.vocabulary.matches("column of positions", label):
        return "position"
    if cells.vocabulary.matches("column of times", label) or 2 * sum(
        cells.vocabulary.matches("time", text) for text in texts
    ) > len(texts):
        return "time"
    if 2 * sum(bool(FIGURE.fullmatch(text)) for text in texts) <= len(texts):
        return "words"
    return "position" if all(len(text) <= 4 for text in texts) else "figures"
