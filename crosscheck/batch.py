"""A file of claims, as programs, spreadsheets and people write them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from crosscheck import rows
from crosscheck.errors import InputError
from crosscheck.rows import Fields, Record
from crosscheck.statements import KINDS, MAX_CLAIM_LENGTH, Claim
from crosscheck.text_claims import MAX_TEXT_LENGTH, cleaned
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA, Dialect

# How far down a header, or a line that tells the format, is looked for, and how much of each line is read.
HEAD_LINES = 20
HEAD_WIDTH = 10_000
DELIMITERS = ("\t", ",", ";", "|")
PAGE_KEYS = ("page", "title", "article")

_JSON_LINE = re.compile(r"""[\s\ufeff\[,]*+\{\s*(?:["'}]|$)""")
_JSON_ARRAY = re.compile(r'\s*\[\s*(?:[{"\]]|$)')
# Prose has a space after its commas, but for those in a number or before a closing quotation mark.
_CELL_BORDER = re.compile(r"""\S *\t\s*\S|[,;|](?!["”’']?(?:\s|$|\[)|(?<=\d,)\d{3}(?!\d))""")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class ClaimFields(BaseModel, strict=True):
    """The keys of a row. Others are ignored."""

    claim: str
    page: str | None = None
    context: str | None = None
    replaces: str | None = None
    section: str | None = None
    links: list[str] | None = None
    kind: Any = None
    subject: str | None = None
    field: str | None = None
    cited: bool | None = None

    def without_marks(self, dialect: Dialect) -> Self:
        """As people paste it. A row of a known `kind` comes from an article, whose own "[1]" is text."""
        if self.kind in KINDS:
            return self
        texts = {key: cleaned(getattr(self, key), dialect) for key in ("claim", "context", "replaces")}
        return self.model_copy(update=texts)

    def to_claim(self) -> Claim:
        if len(self.claim) > MAX_TEXT_LENGTH:  # no tidying could make it fit, so none is spent on it
            problem = f"The claim has {len(self.claim):,} characters."
            raise InputError(f"{problem} Shorten it to {MAX_CLAIM_LENGTH:,} or fewer.", "claim_too_long")
        # `crosscheck diff` writes the kind of sentence here; other programs use the key for their own ends.
        kind = self.kind if self.kind in KINDS else "prose"
        where = self.page, self.context, self.replaces, self.section, self.links or ()
        return Claim(self.claim, *where, kind, self.subject, self.field, self.cited)


@dataclass(frozen=True)
class Row:
    """`id` is the row's own, or else its line number, or its place in a JSON array."""

    id: Any
    claim: Claim | InputError


@dataclass(frozen=True)
class Batch:
    """The format is told by the text, since files are often named for another. `page` is a default.

    A bad row carries its error, and the rest go on. What would spoil every row is raised.
    """

    text: str
    suffix: str = ""
    page: str | None = None
    dialect: Dialect = ENGLISH_WIKIPEDIA

    def __iter__(self) -> Iterator[Row]:
        return (self._row(str(number), fields) for number, fields in self._records())

    def count(self) -> int:
        return sum(1 for _ in self._records())

    def _lines(self) -> Iterator[tuple[int, str]]:
        # Not splitlines(), which also breaks at characters that JSON allows inside a string.
        return enumerate((line[0] for line in re.finditer(r".*\n|.+", self.text)), 1)

    def _filled_lines(self) -> Iterator[tuple[int, str]]:
        return ((number, line) for number, line in self._lines() if not rows.is_blank(line))

    def _records(self) -> Iterator[Record]:
        head = {number: line[:HEAD_WIDTH] for number, line in islice(self._filled_lines(), HEAD_LINES)}
        if not head:
            return iter(())
        first, *rest = head.values()
        has_objects = any(map(_JSON_LINE.match, head.values()))
        is_bad_first_row = any(map(_JSON_LINE.match, rest)) and first.rstrip().endswith("]")
        if first.strip() == "{" or (_JSON_ARRAY.match(first) and not is_bad_first_row):
            return map(_item, enumerate(rows.json_items(self.text), 1))
        if not _JSON_LINE.match(first) and (header := _header(head)):
            number, delimiter = header
            return _table(rows.table_rows(islice(self._lines(), number - 1, None), delimiter))
        if self.suffix in (".jsonl", ".ndjson", ".json") or has_objects:
            return rows.json_lines(self._lines())
        if self.suffix in (".csv", ".tsv") or _is_table(list(head.values())):
            problem = f'This is a table, and no column is headed "claim": it begins {first.strip()[:60]!r}.'
            raise InputError(f"{problem} Add a header row, such as: claim,page", "no_claim_column")
        return ((number, {"claim": line}) for number, line in self._filled_lines())

    def _row(self, number: str, fields: Fields | InputError) -> Row:
        if isinstance(fields, InputError):
            return Row(number, fields)
        page = next((fields[key] for key in PAGE_KEYS if key in fields), None)
        titles = {"page": _title(page) or self.page, "subject": _title(fields.get("subject"))}
        if isinstance(links := fields.get("links"), list):
            titles["links"] = [_title(link) for link in links]
        claim: Claim | InputError
        try:
            claim = ClaimFields.model_validate(fields | titles).without_marks(self.dialect).to_claim()
        except ValidationError as error:
            problem = error.errors()[0]
            claim = InputError(f'Row {number}: "{problem["loc"][0]}": {problem["msg"].lower()}.', "bad_row")
        except InputError as error:
            claim = error
        return Row(number if fields.get("id") is None else fields["id"], claim)


def _title(value: object) -> object:
    """Programs that convert a table write the title 1984 as a number."""
    return str(value).removesuffix(".0") if type(value) in (int, float) else value


def _item(numbered: tuple[int, object]) -> Record:
    number, value = numbered
    return number, {"claim": value} if isinstance(value, str) else rows.json_fields(f"Item {number}", value)


def _names(line: str, delimiter: str) -> list[str]:
    return [rows.key_name(cell) for cell in next(csv.reader([line], delimiter=delimiter))]


def _header(head: dict[int, str]) -> tuple[int, str] | None:
    """The line number and delimiter of a header, which may stand under a title or Excel's `sep=;`."""
    for number, line in head.items():
        for delimiter in (rows.NO_DELIMITER, *DELIMITERS):
            names = _names(line, delimiter)
            # A sentence may list a claim among other things, but ends with a full stop.
            if "claim" not in names or names[-1].endswith("."):
                continue
            if twice := [key for key in ("id", *ClaimFields.model_fields) if names.count(key) > 1]:
                raise InputError(f'Line {number} has two columns headed "{twice[0]}". Rename one.')
            return number, delimiter
    return None


def _is_table(lines: list[str]) -> bool:
    """Whether lines that have no `claim` header are cells all the same, and so no plain claims."""
    known = {"id", *PAGE_KEYS, *ClaimFields.model_fields}
    for delimiter in DELIMITERS:
        if len(names := _names(lines[0], delimiter)) > 1 and known & {*names} and "." not in names[-1]:
            return True
    bordered = sum(bool(_CELL_BORDER.search(line)) for line in lines)
    return 2 * bordered > len(lines) and (len(lines) > 1 or "\t" in lines[0])


def _table(records: Iterator[Record]) -> Iterator[Record]:
    for number, cells in records:
        if isinstance(cells, InputError):
            yield number, cells
        elif not all(re.fullmatch(r"[-:\s]*", cell) for cell in cells.values()):  # Markdown's rule
            yield number, {key: _cell(key, cell.strip()) for key, cell in ({"claim": ""} | cells).items()}


def _cell(key: str, text: str) -> object:
    if key == "links":
        return re.split(r"[|\n]", text)  # no title holds either
    if key == "cited" and text:
        return _TRUTHS.get(text.lower(), text)
    return text if text or key == "claim" else None
