"""A table's cells as statements: the column gives the field, and the row the subject."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice, zip_longest

from crosscheck.wikitext.marks import CITATION, HOLE, LINK_END, first_citation, unmarked
from crosscheck.wikitext.page.cells import BOLD, YEARS, Cells, Row, banner_of
from crosscheck.wikitext.page.grid import Cell, read_grid
from crosscheck.wikitext.page.headers import (
    SAMPLE,
    Column,
    Keys,
    is_header_row,
    key_columns,
    lists_fields,
    named_columns,
    opens_with_labels,
)
from crosscheck.wikitext.page.rendered import Origin, Rendered, locate_links, titles
from crosscheck.wikitext.page.values import MAX_LABEL, field_statements, label_text, name_in
from crosscheck.wikitext.rules import name_key
from crosscheck.wikitext.templates.render import Renderer

_MAX_HEADER_ROWS = 4
# A cell that spans many rows is repeated for each, so what a table says is capped by what it is made of.
_TEXT_PER_CHARACTER = 100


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
        self._cells = Cells(renderer.dialect)
        self._shared: set[str] = set()
        self._rows = [row for row in grid.rows if any(cell and cell.text for cell in row)]
        self._caption, self._citation = label_text(grid.caption, self._dialect), first_citation(grid.caption)
        self._rows_read = 0
        while (
            self._rows
            and (banner := banner_of(self._rows[0]))
            and len(self._rows) > 1
            and not self._is_one_column()
        ):
            self._caption = self._caption or self._cells.label(banner)
            self._citation = self._citation or first_citation(banner.text)
            self._rows = self._rows[1:]
            if len(grid.rows) - len(self._rows) > _MAX_HEADER_ROWS:
                break
        # A note under the table gives the source of it all.
        notes = (note.text for row in self._rows[-2:] if (note := banner_of(row)))
        self._citation = self._citation or first_citation(*notes)

    def statements(self) -> Iterator[Rendered]:
        if not self._rows:
            return
        if not (
            is_header_row(self._cells, self._rows[0], is_first=True)
            or opens_with_labels(self._cells, self._rows)
        ):
            yield from self._labelled_rows(self._rows, has_header=False)
            return
        headers: list[Row] = []
        flags = (
            number == 0 or is_header_row(self._cells, row, is_first=False)
            for number, row in enumerate(self._rows)
        )
        for is_header, run in groupby(zip(flags, self._rows, strict=True), lambda flagged: flagged[0]):
            rows = [row for _, row in run]
            if is_header:
                headers = rows[:_MAX_HEADER_ROWS]
            else:
                yield from self._body(headers, rows)

    def _is_one_column(self) -> bool:
        return all(len(row) == 1 for row in self._rows)

    def _labelled_rows(self, rows: list[Row], *, has_header: bool) -> Iterator[Rendered]:
        """A table of two columns with a label beside each value, as in a box made by hand."""
        for row in rows:
            own = [cell for cell in dict.fromkeys(row) if cell]
            if len(own) != 2 or not (label := self._cells.label(own[0])):
                continue
            if (
                has_header
                or own[0].is_header
                or BOLD.match(own[0].text)
                or unmarked(own[0].text).endswith(":")
            ):
                citation = first_citation(own[1].text, own[0].text) or self._citation
                template = Rendered(
                    "", (), "table", bool(citation), caption=self._caption, origin=Origin(citation)
                )
                yield from field_statements(template, label, (), self._cells.get(own[1]), self._renderer)

    def _body(self, headers: list[Row], rows: list[Row]) -> Iterator[Rendered]:
        # A picture beside the table is a header that spans all its rows.
        above = {cell for row in headers for cell in row}
        rows = [[None if cell in above else cell for cell in row] for row in rows]
        if len(headers) == 1 and lists_fields(self._cells, headers[0], rows):
            if len(headers[0]) == 2 and not self._cells.is_figure(self._cells.label(headers[0][1])):
                yield from self._labelled_rows(rows, has_header=True)
                return
            turned = [
                list(column) for column in zip_longest(*headers, *(row for row in rows if not banner_of(row)))
            ]
            headers, rows = turned[:1], turned[1:]
        stacks = [tuple(dict.fromkeys(filter(None, column))) for column in zip_longest(*headers)]
        labels = [
            " ".join(dict.fromkeys(filter(None, map(self._cells.label, stack))))[:MAX_LABEL].strip()
            for stack in stacks
        ]
        # A long list is often set as two tables side by side, under the same headers.
        width = next(
            n
            for n in range(1, len(labels) + 1)
            if (n > 1 or not labels[1:]) and labels == labels[:n] * (len(labels) // n)
        )
        if width == 2 and labels[0] and not labels[1]:
            labels[1] = self._vocabulary.phrase("unlabelled column")
        columns = named_columns(labels[:width], stacks[:width])
        body = [row[start : start + width] for start in range(0, len(labels), width) for row in rows]
        keys = key_columns(
            self._cells, columns, list(islice((row for row in body if len(set(row)) > 1), SAMPLE))
        )
        self._shared = self._shared_links(body, keys.subject)
        years = YEARS.findall(self._caption)
        period = (
            years[0] if len(years) == 1 and not self._vocabulary.matches("open period", self._caption) else ""
        )
        group = ""
        for row in body:
            if banner := banner_of(row):
                group = self._cells.label(banner)
            elif row:
                caption = ": ".join(filter(None, (self._caption, group)))
                yield from self._row(row, columns, keys, caption, group if YEARS.fullmatch(group) else period)

    def _row(
        self, row: Row, columns: list[Column], keys: Keys, caption: str, period: str
    ) -> Iterator[Rendered]:
        named, key = (row[n] if n is not None and n < len(row) else None for n in keys)
        if keys.subject is not None and (not self._cells.get(named) or HOLE in self._cells.plain(named)):
            return
        subject, links, qualifier = self._about(
            named, key, "" if keys.qualifier is None else columns[keys.qualifier].label
        )
        # A footnote on the row's name, or in a cell of its own, is for the whole row.
        footnoted = (cell for cell in row if cell and CITATION in cell.text)
        of_row = first_citation(
            *(cell.text for cell in footnoted if cell in (named, key) or not self._cells.get(cell))
        )
        self._rows_read += 1
        row_names = self._row_names(row, columns, keys)
        if len(row) < len(columns):
            # An unknown template may stand for several cells, which leaves those after it out of place.
            row = row[: next((n for n, cell in enumerate(row) if self._cells.get(cell) == [HOLE]), len(row))]
        for cell, run in groupby(zip(row, columns, strict=False), lambda placed: placed[0]):
            spanned = [column for _, column in run]
            label = " / ".join(dict.fromkeys(filter(None, (column.label for column in spanned))))[
                :MAX_LABEL
            ].strip()
            if not (cell and label and self._cells.get(cell)) or self._vocabulary.matches(
                "column of no facts", label
            ):
                continue
            if (cell is key and keys.subject is None) or (cell is named and not self._says_more(cell)):
                continue
            if self._cells.plain(cell) == label:
                continue  # the headers again, in plain cells
            when = qualifier if cell is not key else ""
            holds_anywhere = name_key(label) in self._dialect.rules.columns
            if YEARS.search(self._cells.plain(cell)) and holds_anywhere:
                when = when if keys.subject is None else ""
            elif not (when or cell is key or YEARS.search(label + subject)):
                when = period
            citation = first_citation(cell.text) or of_row or spanned[0].citation or self._citation
            template = Rendered(
                "",
                links,
                "table",
                bool(citation),
                "" if subject == self._title else subject,
                caption=caption,
                row_name=self._cells.plain(named),
                origin=Origin(citation, self._rows_read, row_names),
            )
            yield from field_statements(
                template, label, [when] if when else [], self._cells.get(cell), self._renderer
            )

    def _row_names(self, row: Row, columns: list[Column], keys: Keys) -> tuple[tuple[str, str], ...]:
        places = sorted({n for n in keys if n is not None and n < len(row)})
        named = ((columns[n].label, self._cells.plain(row[n])) for n in places)
        return tuple((label, text) for label, text in named if text and HOLE not in text)

    def _about(
        self, named: Cell | None, key: Cell | None, key_label: str
    ) -> tuple[str, tuple[str, ...], str]:
        """A row's subject, links and qualifier. One that a year or a number heads is about the page."""
        qualifier = (
            self._cells.plain(key)[:MAX_LABEL]
            if key is not named and HOLE not in self._cells.plain(key)
            else ""
        )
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
        first = next(iter(self._cells.get(cell)), "")[: 4 * MAX_LABEL]
        link, shown = name_in(first, self._renderer)
        if not link or link in self._shared or self._vocabulary.matches("points elsewhere", link):
            return "" if only_linked else shown.strip(), titles(
                locate_links(first, self._renderer.targets)[1]
            )
        return link, (link,)

    def _shared_links(self, rows: list[Row], column: int | None) -> set[str]:
        """Articles that rows of different names link to, as each convoy does to its series."""
        named = {cell for row in rows for cell in row[column:][:1]} if column is not None else set()
        names = {
            name_in(value[: 4 * MAX_LABEL], self._renderer)
            for cell in named
            for value in self._cells.get(cell)[:1]
        }
        counts = Counter(link for link, _ in {(link, shown.partition(" (")[0]) for link, shown in names})
        return {link for link, count in counts.items() if count > 1}

    def _says_more(self, name: Cell | None) -> bool:
        """Whether the cell that names a row has a figure beside the name, as in "Ada Voss (1850–1920)"."""
        first, *more = self._cells.get(name)
        return any(re.search(r"\d{3}", unmarked(text)) for text in (*more, first.partition(LINK_END)[2]))
