"""Templates that draw a table, or one row of it."""

import re
from dataclasses import dataclass, field

from crosscheck.wikitext.marks import BREAK


@dataclass
class DrawnTables:
    """The rows that a block's templates have drawn, as rendered tables."""

    _tables: list[list[str]] = field(default_factory=list)
    _headers: tuple[str, ...] = ()
    _caption: str = ""

    def begin(self, caption: str) -> None:
        self._caption, self._headers = _on_one_line(caption), ()

    def add(self, cells: dict[str, str]) -> None:
        if tuple(cells) != self._headers:
            self._headers = tuple(cells)
            self._tables.append([f"\n|+ {self._caption}\n! {' !! '.join(cells)}"])
        self._tables[-1].append(f"\n|-\n| {' || '.join(map(_on_one_line, cells.values()))}")

    def rendered(self) -> list[str]:
        return ["".join(table) for table in self._tables]


def _on_one_line(text: str) -> str:
    return re.sub(r"\n[*#:;]*+", BREAK, text)
