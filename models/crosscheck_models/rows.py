"""Rows of a data set that may be too large to hold: JSON Lines or tab-separated, plain or gzipped."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from crosscheck.errors import InputError

Fields = dict[str, Any]


def read_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, after its place for use in a message."""
    try:
        with path.open("rb") as file:
            opener = gzip.open if file.read(2) == b"\x1f\x8b" else open
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield f"{path}, line {number}", line.lstrip("\ufeff").rstrip("\n")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Unpack it, or save it as UTF-8.") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is truncated or damaged. Download it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_rows(path: Path) -> Iterator[tuple[str, Fields]]:
    """Keys are in lower case."""
    header: list[str] | None = None
    for count, (place, line) in enumerate(read_lines(path)):
        if not count and "\t" in line and not line.lstrip().startswith("{"):
            header = line.split("\t")
            continue
        # SNLI's tables quote nothing, and some of their rows end early.
        fields = dict(zip(header, line.split("\t"), strict=False)) if header else _json_object(place, line)
        yield place, {key.strip().lower(): value for key, value in fields.items()}


def _json_object(place: str, line: str) -> Fields:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError(f"{place} is not a JSON object. Write one a line.")
    return fields


def text_field(place: str, fields: Fields, key: str) -> str:
    if not isinstance(text := fields.get(key), str):
        raise InputError(f'{place} has no text under "{key}". Correct it.')
    return text
