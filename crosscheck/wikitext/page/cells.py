"""What a table's cells show."""

import re

from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.marks import unmarked
from crosscheck.wikitext.page.grid import Cell
from crosscheck.wikitext.page.values import MAX_LABEL, label_text, values

Row = list[Cell | None]
FIGURE = re.compile(r"[\W\d_]++(?:[a-z]{1,2}|(?<=\d )[A-Za-z]{2,3}(?<=[a-z]))?\W*+|\W?\d++\.\d.{0,9}")
YEARS = re.compile(r"(?<![\d,.])(?:1\d|20)\d\d(?:[–/-]\d{2,4})?(?![\ds]|[,.]\d)")
BOLD = re.compile(r"\W{0,3}'''")


class Cells:
    """Cleans each cell once, however many places it spans. `plain` is its first value, without links."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect, self.vocabulary = dialect, dialect.vocabulary
        self._values: dict[Cell | None, list[str]] = {None: []}
        self._labels: dict[Cell | None, str] = {None: ""}

    def get(self, cell: Cell | None) -> list[str]:
        if cell and cell not in self._values:
            self._values[cell] = values(cell.text, self.dialect)
        return self._values[cell]

    def label(self, cell: Cell | None) -> str:
        if cell and cell not in self._labels:
            self._labels[cell] = label_text(cell.text, self.dialect)
        return self._labels[cell]

    def plain(self, cell: Cell | None) -> str:
        return next((unmarked(value[: 2 * MAX_LABEL]) for value in self.get(cell)), "")

    def is_figure(self, text: str) -> bool:
        return bool(FIGURE.fullmatch(text)) or self.vocabulary.matches("time", text)


def banner_of(row: Row) -> Cell | None:
    """The one cell of a row that is a title, the heading of a group of rows, or a note."""
    return row[0] if len(set(row)) == 1 else None
