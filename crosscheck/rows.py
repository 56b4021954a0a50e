"""Files of rows, read a line at a time: JSON Lines, a JSON array or a table."""

import csv
import gzip
import json
import re
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

import click

from crosscheck.errors import InputError
from crosscheck.text import tidy

MAX_ROW_LENGTH = 1_000_000
# A table of one column has no delimiter, so any character that text lacks will do.
NO_DELIMITER = "\x1f"

Fields = dict[str, Any]
# Lines have their numbers, and keep their ends.
Lines = Iterable[tuple[int, str]]
# A row that cannot be read carries its error, so that the rest can go on.
Record = tuple[int, Fields | InputError]

_JSON = json.JSONDecoder(parse_constant=lambda _nan: None)
# What stands between rows. Text that was copied from a chat or a README has a code fence round it.
_SPACE = re.compile(r"(?:[\s\ufeff\u200b]++|```\w*+$)*+", re.M)


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """A UTF-8 file, gzipped if it is named *.gz, or standard input for `-`."""
    try:
        is_packed = path.suffix.lower() == ".gz"
        with (gzip.open if is_packed else click.open_file)(path, "rt", encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError as error:
        advice = 'Unpack it, or save it as UTF-8 (from a spreadsheet, as "CSV UTF-8").'
        raise InputError(f"{path} is not UTF-8 text. {advice}") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is truncated or damaged ({error}). Download it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    with open_text(path) as file:
        yield from ((number, line) for number, line in enumerate(file, 1) if not is_blank(line))


def read_rows(path: Path) -> Iterator[tuple[str, Fields]]:
    """Each row of a data set, after its place for use in a message. The first bad row is raised."""
    lines = read_lines(path)
    if not (first := next(lines, None)):
        return
    is_table = "\t" in first[1] and not first[1].lstrip().startswith("{")
    every = chain([first], lines)
    for number, fields in table_rows(every, "\t") if is_table else json_lines(every):
        if isinstance(fields, InputError):
            raise InputError(f"{path}: {fields}", fields.code)
        yield f"{path}, line {number}", fields


def text_field(place: str, fields: Fields, key: str) -> str:
    if not isinstance(text := fields.get(key), str):
        raise InputError(f'{place} has no text under "{key}". Correct it.')
    return text


def is_blank(line: str) -> bool:
    return _SPACE.fullmatch(line) is not None


def key_name(key: str) -> str:
    return tidy(key[:100]).strip("'\"").lower()


def json_lines(lines: Lines) -> Iterator[Record]:
    for number, line in lines:
        if len(line) > MAX_ROW_LENGTH:
            message = f"Line {number} is longer than {MAX_ROW_LENGTH:,} characters. Shorten it."
            yield number, InputError(message, "bad_row")
        elif not is_blank(line):
            try:
                yield number, json_fields(f"Line {number}", _JSON.decode(line.lstrip("\ufeff")))
            except (ValueError, RecursionError) as error:
                cause = error.msg if isinstance(error, json.JSONDecodeError) else "too deep or too long"
                message = f"Line {number} is not a JSON object ({cause}). Write one a line."
                yield number, InputError(message, "bad_json")


def json_items(text: str) -> list[object]:
    """The items of an array, or values that follow each other on lines of their own, as `jq` prints them."""
    items: list[object] = []
    end = 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            value, end = _JSON.raw_decode(text, space.end())
            items += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise InputError(f"The JSON cannot be read: {error}. Correct it.", "bad_json") from error
    return items


def json_fields(place: str, value: object) -> Fields | InputError:
    if not isinstance(value, dict):
        return InputError(f"{place} is not a JSON object. Write each row as one.", "bad_json")
    # A key that is spelt exactly wins over one in another case.
    exact = {key: field for key, field in value.items() if key == key.strip().lower()}
    return {key_name(key): field for key, field in value.items() if key not in exact} | exact


def table_rows(lines: Lines, delimiter: str) -> Iterator[Record]:
    """The first line is the header. Empty rows and repeats of the header are no rows."""
    header: list[str] = []
    for number, cells in _cells(lines, delimiter):
        if isinstance(cells, InputError):
            yield number, cells
        elif not header:
            header = [key_name(cell) for cell in cells]
        elif any(cell.strip() for cell in cells[len(header) :]):
            problem = f"Line {number} has {len(cells)} cells under a header of {len(header)}."
            advice = f"Put a cell that holds {delimiter!r} in quotation marks."
            yield number, InputError(f"{problem} {advice}", "bad_row")
        elif not is_blank("".join(cells)) and not (
            len(cells) == len(header) and all(map(_is_name, cells, header))
        ):
            yield number, dict(zip(header, cells, strict=False))


def _is_name(cell: str, name: str) -> bool:
    return key_name(cell) == name


def _cells(lines: Lines, delimiter: str) -> Iterator[tuple[int, list[str] | InputError]]:
    """A quoted cell may span lines. A stray quotation mark spoils its own line, and takes no others along."""
    source = iter(lines)
    unread: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def take() -> str | None:
        if line := unread.popleft() if unread else next(source, None):
            taken.append(line)
        return line[1] if line else None

    while True:
        taken.clear()
        reader = csv.reader(iter(take, None), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells: list[str] | InputError = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            unread.extendleft(reversed(taken[1:]))
            number, line = taken[0]
            # Only spreadsheets quote between tabs. People and SNLI's tables mean the marks as text.
            cells = line.rstrip("\n").split(delimiter)
            if delimiter not in ("\t", NO_DELIMITER):
                cells = InputError(f"Line {number}: {error}. Check its quotation marks.", "bad_row")
        yield taken[0][0], cells
