"""A table's cells as statements: the column gives the field, and the row the subject."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, zip_longest
from typing import NamedTuple

from crosscheck.wikitext.marks import CITATION, HOLE, LINK_END, unmarked
from crosscheck.wikitext.page.grid import Cell, read_grid
from crosscheck.wikitext.page.rendered import Rendered, locate_links, titles
from crosscheck.wikitext.page.values import MAX_LABEL, field_statements, label_text, name_in, values
from crosscheck.wikitext.rules import name_key
from crosscheck.wikitext.templates.render import Renderer

Row = list[Cell | None]

_NAMES_WITHIN = 4  # columns from the left, past which a "Name" is some other thing's
_SAMPLE = 30  # rows that tell what a column holds
_MAX_HEADER_ROWS = 4
# A cell that spans many rows is repeated for each, so what a table says is capped by what it is made of.
_TEXT_PER_CHARACTER = 100
_FIGURE = re.compile(r"[\W\d_]++(?:[a-z]{1,2}|(?<=\d )[A-Za-z]{2,3}(?<=[a-z]))?\W*+|\W?\d++\.\d.{0,9}")
_YEARS = re.compile(r"(?<![\d,.])(?:1\d|20)\d\d(?:[–/-]\d{2,4})?(?!\d|[,.]\d)")
_BOLD = re.compile(r"\W{0,3}'''")


class _Column(NamedTuple):
    label: str
    is_cited: bool


class _Keys(NamedTuple):
    """The columns that name a row's subject, and that tell the row from others about the same subject."""

    subject: int | None
    qualifier: int | None


def table_statements(rendered: str, title: str, renderer: Renderer) -> Iterator[Rendered]:
    """A table without headers only lays things out, and gives none."""
    room = _TEXT_PER_CHARACTER * len(rendered)
    for statement in _Table(rendered, title, renderer).statements():
        room -= len(statement.text) + len(statement.subject)
        if room < 0:
            return
        yield statement


class _Table:
    def __init__(self, rendered: str, title: str, renderer: Renderer) -> None:
        grid = read_grid(rendered)
        self._title, self._renderer = title, renderer
        self._dialect, self._vocabulary = renderer.dialect, renderer.dialect.vocabulary
        self._values: dict[Cell | None, list[str]] = {None: []}
        self._labels: dict[Cell | None, str] = {None: ""}
        self._rows = [row for row in grid.rows if any(cell and cell.text for cell in row)]
        self._caption, self._is_cited = label_text(grid.caption, self._dialect), CITATION in grid.caption
        while (
            self._rows
            and (banner := self._banner(self._rows[0]))
            and len(self._rows) > 1
            and not self._is_one_column()
        ):
            self._caption = self._caption or self._label(banner)
            self._is_cited |= CITATION in banner.text
            self._rows = self._rows[1:]
            if len(grid.rows) - len(self._rows) > _MAX_HEADER_ROWS:
                break
        # A note under the table gives the source of it all.
        self._is_cited |= any(CITATION in note.text for row in self._rows[-2:] if (note := self._banner(row)))

    def statements(self) -> Iterator[Rendered]:
        if not self._rows:
            return
        if not self._is_header(self._rows[0], is_first=True):
            yield from self._labelled_rows()
            return
        headers: list[Row] = []
        flags = (number == 0 or self._is_header(row, is_first=False) for number, row in enumerate(self._rows))
        for is_header, run in groupby(zip(flags, self._rows, strict=True), lambda flagged: flagged[0]):
            rows = [row for _, row in run]
            if is_header:
                headers = rows[:_MAX_HEADER_ROWS]
            else:
                yield from self._body(headers, rows)

    def _get(self, cell: Cell | None) -> list[str]:
        if cell and cell not in self._values:
            self._values[cell] = values(cell.text, self._dialect)
        return self._values[cell]

    def _label(self, cell: Cell | None) -> str:
        if cell and cell not in self._labels:
            self._labels[cell] = label_text(cell.text, self._dialect)
        return self._labels[cell]

    def _plain(self, cell: Cell | None) -> str:
        return next((unmarked(value[: 2 * MAX_LABEL]) for value in self._get(cell)), "")

    def _is_one_column(self) -> bool:
        return all(len(row) == 1 for row in self._rows)

    def _banner(self, row: Row) -> Cell | None:
        """The one cell of a row that is a title, the heading of a group of rows, or a note."""
        return row[0] if len(set(row)) == 1 else None

    def _is_header(self, row: Row, *, is_first: bool) -> bool:
        cells = [cell for cell in dict.fromkeys(row) if cell and cell.text]
        if self._banner(row) or not cells:
            return False
        if not all(
            cell.is_header or (_BOLD.match(cell.text) and (is_first or cells[0].rows > 1)) for cell in cells
        ):
            return False
        # A row of totals is often set in header cells, and so is a first row of years.
        if self._vocabulary.matches("row of a total", self._label(cells[0])):
            return False
        figures = [
            label
            for cell in cells
            if _FIGURE.fullmatch(label := self._label(cell)) and not _YEARS.fullmatch(label)
        ]
        return is_first or (len(cells) > 1 and 2 * len(figures) < len(cells))

    def _labelled_rows(self) -> Iterator[Rendered]:
        """A table of two columns with a header beside each value, as in a box made by hand."""
        for row in self._rows:
            match [cell for cell in dict.fromkeys(row) if cell]:
                case [header, cell] if (header.is_header or _BOLD.match(header.text)) and self._label(header):
                    is_cited = self._is_cited or CITATION in header.text + cell.text
                    template = Rendered("", (), "table", is_cited, caption=self._caption)
                    yield from field_statements(
                        template, self._label(header), (), self._get(cell), self._renderer
                    )

    def _body(self, headers: list[Row], rows: list[Row]) -> Iterator[Rendered]:
        if len(headers) == 1 and self._lists_fields(headers[0], rows):
            turned = [
                list(column)
                for column in zip_longest(
                    *headers, *(row for row in rows[:MAX_LABEL] if not self._banner(row))
                )
            ]
            headers, rows = turned[:1], turned[1:]
        stacks = [tuple(dict.fromkeys(filter(None, column))) for column in zip_longest(*headers)]
        labels = [
            " ".join(dict.fromkeys(filter(None, map(self._label, stack))))[:MAX_LABEL].strip()
            for stack in stacks
        ]
        # A long list is often set as two tables side by side, under the same headers.
        width = next(
            n
            for n in range(1, len(labels) + 1)
            if (n > 1 or not labels[1:]) and labels == labels[:n] * (len(labels) // n)
        )
        columns = self._columns(labels[:width], stacks[:width])
        body = [row[start : start + width] for start in range(0, len(labels), width) for row in rows]
        keys = self._keys(columns, list(islice((row for row in body if len(set(row)) > 1), _SAMPLE)))
        period = "".join(years) if len(years := _YEARS.findall(self._caption)) == 1 else ""
        group = ""
        for row in body:
            if banner := self._banner(row):
                group = self._label(banner)
            elif row:
                caption = ": ".join(filter(None, (self._caption, group)))
                yield from self._row(
                    row, columns, keys, caption, group if _YEARS.fullmatch(group) else period
                )

    def _lists_fields(self, header: Row, rows: list[Row]) -> bool:
        """Whether the table is turned: a subject for each column, and a field for each row."""
        corner, *across = map(self._label, header)
        if self._vocabulary.matches("column of years", corner) and all(
            label[:1].isdigit() for label in across
        ):
            return True
        down = [self._label(row[0]) for row in rows[:_SAMPLE] if not self._banner(row)]
        is_turned = sum(map(self._is_field, down)) >= max(2, len(down) / 3)
        return is_turned and len(across) > 1 and not any(map(self._is_field, across))

    def _is_field(self, label: str) -> bool:
        key, rules = name_key(label.partition(" (")[0]), self._dialect.rules
        return key in rules.columns or self._vocabulary.matches("name of a field", key)

    def _columns(self, labels: list[str], stacks: Sequence[tuple[Cell, ...]]) -> list[_Column]:
        columns: list[_Column] = []
        owners: dict[str, tuple[Cell, ...]] = {}
        last_new = ""
        for label, stack in zip(labels, stacks, strict=True):
            # In "Candidate, Votes, Opponent, Votes" the second count is the opponent's.
            is_repeat = label and owners.setdefault(label, stack) != stack
            last_new = last_new if is_repeat else label
            is_cited = self._is_cited or any(CITATION in cell.text for cell in stack)
            columns.append(_Column(f"{last_new} {label}".strip() if is_repeat else label, is_cited))
        return columns

    def _keys(self, columns: list[_Column], sample: list[Row]) -> _Keys:
        kinds = [
            self._kind(column.label, [row[n] for row in sample if n < len(row)])
            for n, column in enumerate(columns)
        ]
        filled = [n for n, kind in enumerate(kinds) if kind != "empty"]
        headed = [
            n
            for n in filled
            if kinds[n] == "words"
            and 2 * sum(bool(n < len(row) and (cell := row[n]) and cell.is_header) for row in sample)
            > len(sample)
        ]
        named = [
            n
            for n in filled[:_NAMES_WITHIN]
            if kinds[n] != "time" and self._vocabulary.matches("column of names", columns[n].label)
        ]
        first = [n for n in filled if kinds[n] != "position"][:1]
        subject = next(iter([*headed[-1:], *named, *(n for n in first if kinds[n] == "words")]), None)
        if subject is None:
            return _Keys(None, next(iter([*first, *filled]), None))
        times = (
            n
            for n in filled
            if kinds[n] == "time"
            and (n < subject or self._vocabulary.matches("column of years", columns[n].label))
        )
        return _Keys(subject, next(times, None))

    def _kind(self, label: str, cells: Row) -> str:
        texts = [text for cell in cells if (text := self._plain(cell)) and HOLE not in text]
        if not texts or (self._vocabulary.matches("column of no facts", label) and len(label) > 1):
            return "empty"
        if self._vocabulary.matches("column of positions", label):
            return "position"
        if self._vocabulary.matches("column of times", label) or 2 * sum(
            self._vocabulary.matches("time", text) for text in texts
        ) > len(texts):
            return "time"
        if 2 * sum(bool(_FIGURE.fullmatch(text)) for text in texts) <= len(texts):
            return "words"
        return "position" if all(len(text) <= 4 for text in texts) else "figures"

    def _row(
        self, row: Row, columns: list[_Column], keys: _Keys, caption: str, period: str
    ) -> Iterator[Rendered]:
        named, key = (row[n] if n is not None and n < len(row) else None for n in keys)
        if keys.subject is not None and (not self._get(named) or HOLE in self._plain(named)):
            return
        subject, links, qualifier = self._about(
            named, key, "" if keys.qualifier is None else columns[keys.qualifier].label
        )
        # A footnote on the row's name, or in a cell of its own, is for the whole row.
        is_cited = any(
            cell and CITATION in cell.text and (cell in (named, key) or not self._get(cell)) for cell in row
        )
        if len(row) < len(columns):
            # An unknown template may stand for several cells, which leaves those after it out of place.
            row = row[: next((n for n, cell in enumerate(row) if self._get(cell) == [HOLE]), len(row))]
        for cell, run in groupby(zip(row, columns, strict=False), lambda placed: placed[0]):
            spanned = [column for _, column in run]
            label = " / ".join(dict.fromkeys(filter(None, (column.label for column in spanned))))[
                :MAX_LABEL
            ].strip()
            if not (cell and label and self._get(cell)) or self._vocabulary.matches(
                "column of no facts", label
            ):
                continue
            if (cell is key and keys.subject is None) or (cell is named and not self._says_more(cell)):
                continue
            when = qualifier if cell is not key else ""
            holds_anywhere = name_key(label) in self._dialect.rules.columns
            if _YEARS.search(self._plain(cell)) and holds_anywhere:
                when = when if keys.subject is None else ""
            elif not (when or cell is key or _YEARS.search(label)):
                when = period
            cited = is_cited or spanned[0].is_cited or CITATION in cell.text
            template = Rendered(
                "", links, "table", cited, "" if subject == self._title else subject, caption=caption
            )
            yield from field_statements(
                template, label, [when] if when else [], self._get(cell), self._renderer
            )

    def _about(
        self, named: Cell | None, key: Cell | None, key_label: str
    ) -> tuple[str, tuple[str, ...], str]:
        """A row's subject, links and qualifier. One that a year or a number heads is about the page."""
        qualifier = self._plain(key)[:MAX_LABEL] if key is not named and HOLE not in self._plain(key) else ""
        if named:
            subject, links = self._subject(named)
            is_total = self._vocabulary.matches("row of a total", subject)
            return ("", (), subject[:MAX_LABEL]) if is_total else (subject, links, qualifier)
        link, links = self._subject(key, only_linked=True)
        if qualifier and not self._vocabulary.matches("time", qualifier):
            qualifier = f"{key_label} {qualifier}".strip()
        return "" if self._vocabulary.matches("time", link) else link, links, qualifier

    def _subject(self, cell: Cell | None, *, only_linked: bool = False) -> tuple[str, tuple[str, ...]]:
        """The subject that a cell names, and its link."""
        first = next(iter(self._get(cell)), "")[: 4 * MAX_LABEL]
        link, shown = name_in(first, self._renderer)
        if not link or self._vocabulary.matches("points elsewhere", link):
            return "" if only_linked else shown.strip(), titles(
                locate_links(first, self._renderer.targets)[1]
            )
        return link, (link,)

    def _says_more(self, name: Cell) -> bool:
        """Whether the cell that names a row has a figure beside the name, as in "Ada Voss (1850–1920)"."""
        first, *more = self._get(name)
        return any(re.search(r"\d{3}", unmarked(text)) for text in (*more, first.partition(LINK_END)[2]))
