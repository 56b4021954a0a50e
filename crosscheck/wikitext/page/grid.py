"""Tables cut out of a page, and a table's cells placed in rows and columns.

mwparserfromhell does not resolve spans, and wikitextparser, which does, allots whatever a span asks for.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from crosscheck.errors import InputError
from crosscheck.wikitext.marks import ATTRIBUTES_END, BROKEN, HOLE, NOTHING, TABLE, unmarked

MAX_SPAN = 65_534  # HTML's limit for rows, and far above its 1,000 for columns
MAX_COLUMNS = 200
# Spans let a few characters fill many places. Real tables fill fewer places than they have characters.
_PLACES_PER_CHARACTER = 2

CUT_TABLE = re.compile(rf"{TABLE}(\d++)")
_EDGE = re.compile(
    r"\n[: \t]*+(\{\|)|<(table)\b([^<>]*+)>|\n[ \t]*+(?:\|\}(?!\})|\{\{end\}\})|</table\s*+>", re.I
)
_HTML = re.compile(r"<(/?)(tr|td|th|caption|thead|tbody|tfoot)\b([^<>]*+)>", re.I)
_HTML_OPENERS = {"tr": "\n|-{}\n", "td": "\n| {} |", "th": "\n! {} |", "caption": "\n|+ {} |"}
_SPAN = re.compile(r"""(row|col)span\s{0,9}=[\s"']{0,9}0*+(\d{1,9})""", re.I)
_HUGE_SPAN = re.compile(r"""span\s{0,9}=[\s"']{0,9}0*+(\d{5,9})""", re.I)
_HEADER_GAP = re.compile(r"!!|\|\|")
_STYLE = re.compile(r"""\s*+(?:[\w-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"']++)[\s;]*+)*+""")


@dataclass(eq=False, slots=True)
class Cell:
    """A cell that spans several places is one object in each of them."""

    text: str
    is_header: bool
    rows: int = 1
    columns: int = 1


@dataclass
class Grid:
    caption: str = ""
    rows: list[list[Cell | None]] = field(default_factory=list)


def cut_tables(text: str) -> tuple[str, list[str]]:
    """The text with a numbered mark in place of each table, and the tables, whose own are cut out in turn."""
    text = "\n" + text
    if "{|" not in text and "<" not in text:
        return text, []
    tables: list[str] = []
    levels: list[list[str]] = [[]]
    position = 0
    for edge in _EDGE.finditer(text):
        if edge[1] or edge[2]:
            levels[-1].append(text[position : edge.start()])
            levels.append([f"{edge[3]}\n"] if edge[2] else [])
        elif len(levels) > 1:
            tables.append(_checked("".join([*levels.pop(), text[position : edge.start()]])))
            levels[-1].append(f"\n\n{TABLE}{len(tables) - 1}\n\n")
        else:
            continue
        position = edge.end()
    levels[-1].append(text[position:])
    return f"\n\n{BROKEN}".join(map("".join, levels)), tables


def read_grid(rendered: str) -> Grid:
    """A rendered table's cells in their places. It has no rows if its spans fill too many."""
    grid = Grid()
    spanning: dict[int, tuple[Cell, int]] = {}  # by column, a cell from above and the row at which it ends
    written = [cells for cells in _rows(rendered, grid) if cells]
    # A title is often given colspan=100, to be sure that it spans the table.
    width = min(
        max((sum(cell.columns for cell in cells) for cells in written if cells[1:]), default=1), MAX_COLUMNS
    )
    places = _PLACES_PER_CHARACTER * len(rendered) + MAX_COLUMNS
    for number, cells in enumerate(written):
        spanning = {column: above for column, above in spanning.items() if above[1] > number}
        row: list[Cell | None] = []
        for cell in cells:
            while len(row) in spanning and spanning[len(row)][1] > number:
                row.append(spanning[len(row)][0])
            for column in range(len(row), min(len(row) + min(cell.columns, width), MAX_COLUMNS)):
                row.append(cell)
                if cell.rows > 1:
                    spanning[column] = cell, number + cell.rows
        row += (
            spanning[column][0] if column in spanning else None
            for column in range(len(row), max(spanning, default=-1) + 1)
        )
        grid.rows.append(row)
        places -= len(row)
        if places < 0:
            return Grid()
    return grid


def _checked(table: str) -> str:
    if any(int(span[1]) > MAX_SPAN for span in _HUGE_SPAN.finditer(table)):
        raise InputError(
            f"A table's cell spans more than {MAX_SPAN:,} rows or columns. Correct its colspan or rowspan.",
            "table_too_large",
        )
    return _HTML.sub(_as_wikitext, table) if "<" in table else table


def _as_wikitext(tag: re.Match[str]) -> str:
    return "" if tag[1] else _HTML_OPENERS.get(tag[2].lower(), "").format(" ".join(tag[3].split()))


def _rows(rendered: str, grid: Grid) -> Iterator[list[Cell]]:
    row: list[Cell] = []
    # A cell runs on to the next line that opens one. What comes before the first is the table's own style.
    _, *entries = re.split(rf"\n[ \t{NOTHING}]*+(?=[|!])", rendered)
    for entry in entries:
        if entry.startswith("|-"):
            yield row
            row = []
        elif entry.startswith("|+"):
            grid.caption = _cell(entry[2:], is_header=False).text
        else:
            parts = _HEADER_GAP.split(entry[1:]) if entry[0] == "!" else entry[1:].split("||")
            row += (_cell(part, is_header=entry[0] == "!") for part in parts)
    yield row


def _cell(written: str, *, is_header: bool) -> Cell:
    line, newline, more = written.partition("\n")
    attributes, pipe, text = line.replace(ATTRIBUTES_END, "|").partition("|")
    if not pipe:
        attributes, text = (line, "") if "=" in line and _STYLE.fullmatch(line) else ("", line)
    # An unknown template on a line of its own is a row, or the end of one.
    if not text.strip() or unmarked(more).strip(f"{HOLE} \n") or HOLE not in more:
        text += newline + more
    spans = (
        {kind.lower(): max(1, int(count)) for kind, count in _SPAN.findall(attributes)} if attributes else {}
    )
    return Cell(text.strip().lstrip("|"), is_header, spans.get("row", 1), spans.get("col", 1))
