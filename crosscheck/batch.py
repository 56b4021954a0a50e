"""Claims as programs write them: JSON Lines, or plain text with one claim a line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from crosscheck.errors import InputError
from crosscheck.statements import KINDS, Claim
from crosscheck.text import tidy

MAX_ROW_LENGTH = 1_000_000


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

    def to_claim(self) -> Claim:
        # `crosscheck diff` writes the kind of sentence here; other programs use the key for their own ends.
        kind = self.kind if self.kind in KINDS else "prose"
        where = self.page, self.context, self.replaces, self.section, self.links or ()
        return Claim(self.claim, *where, kind, self.subject, self.field, self.cited)


@dataclass(frozen=True)
class Row:
    """`id` is the row's own, or else its line number."""

    id: Any
    claim: Claim | InputError


def read_rows(text: str, *, plain: bool, page: str | None = None) -> Iterator[Row]:
    """A bad row carries its error, and the rest go on. Blank lines are no rows. `page` is a default."""
    for number, line in _lines(text):
        yield _row(str(number), line.lstrip("\ufeff"), plain, page)


def count_rows(text: str) -> int:
    return sum(1 for _ in _lines(text))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    # Not splitlines(), which also breaks at characters that JSON allows inside a string.
    for number, line in enumerate(re.finditer(r"^.*", text, re.M), 1):
        if tidy(line[0]):
            yield number, line[0]


def _row(number: str, line: str, plain: bool, page: str | None) -> Row:
    fields: dict[str, Any] = {}
    try:
        fields = {"claim": line} if plain else _json_object(number, line)
        row = ClaimFields.model_validate(fields | {"page": fields.get("page") or page})
        claim: Claim | InputError = row.to_claim()
    except ValidationError as error:
        problem = error.errors()[0]
        claim = InputError(f'Line {number}: "{problem["loc"][0]}": {problem["msg"].lower()}.', "bad_row")
    except InputError as error:
        claim = error
    return Row(number if fields.get("id") is None else fields["id"], claim)


def _json_object(number: str, line: str) -> dict[str, Any]:
    if len(line) > MAX_ROW_LENGTH:
        raise InputError(
            f"Line {number} is longer than {MAX_ROW_LENGTH:,} characters. Shorten it.", "bad_row"
        )
    try:
        value = json.loads(line, parse_constant=lambda _nan: None)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise InputError(
            f"Line {number} is not a JSON object. Write one a line, or name a file of plain claims *.txt.",
            "bad_json",
        )
    # A key that is spelt exactly wins over one in another case.
    return {key.strip().lower(): field for key, field in value.items()} | value
