"""Wikidata's JSON dumps, read as a stream: an entity on each line, in an array or not."""

import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic_core import from_json  # several times as fast as json

from crosscheck.errors import InputError
from crosscheck.wiki.exports import PACKING_ERRORS, bytes_read, unpacked

MAX_LINE = 64 * 2**20  # Wikidata's largest entities take about 5 MB
_OPENING = re.compile(r"\s*+[\[{]")
_ID = re.compile(r'"id": ?"(Q\d+)"')

Entity = dict[str, Any]


def is_dump(path: Path) -> bool:
    """Told by its text. What is wrong with any other file is for the reader of exports to say."""
    with suppress(InputError, UnicodeError, *PACKING_ERRORS):
        if path.is_file():
            with path.open("rb") as file:
                return bool(_OPENING.match(_text(file).read(1000)))
    return False


def read_entities(
    file: io.BufferedReader,
    sites: Sequence[str],
    is_held: Callable[[str], bool],
    on_progress: Callable[[int], None],
) -> Iterator[Entity]:
    """Those that may have an article on one of the sites, or are held already. Most are neither."""
    marks = [f'"{site}"' for site in sites]
    is_open, count = False, 0
    lines = _lines(file, on_progress)
    for number, line in lines:
        text = line.strip(" \t\r\n,\ufeff")
        if text in ("", "[", "]"):
            is_open = text == "[" if text else is_open
            continue
        if text == "{" and not count:
            yield from _entities(_indented("[{" if is_open else "{", lines), file.name, number)
            return
        count += 1
        found = _ID.search(text)
        is_plain = count > 1 and line.endswith("\n") and text[0] + text[-1] == "{}"
        if not is_plain or any(mark in text for mark in marks) or (found and is_held(found[1])):
            yield from _entities(text, file.name, number)
    if is_open:
        raise InputError(f'{file.name} is truncated: it does not end with "]". Download it again.')


def _indented(opening: str, lines: Iterator[tuple[int, str]]) -> str:
    """JSON that is spread over lines cannot be streamed, so no more is read than a line may hold."""
    text = io.StringIO()
    for _, line in lines:
        text.write(line)
        if text.tell() > MAX_LINE:
            break
    return opening + text.getvalue()


def _entities(text: str, name: str, number: int) -> list[Entity]:
    """A line may also hold a small array, or what Special:EntityData gives."""
    try:
        value = from_json(text)
    except ValueError as error:
        raise InputError(
            f"{name} is truncated or no Wikidata dump: line {number:,} is not whole JSON. "
            "Give a dump with one entity on each line."
        ) from error
    if isinstance(value, dict) and isinstance(value.get("entities"), dict):
        value = [each for each in value["entities"].values() if "missing" not in each]
    entities = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) and {"id", "type"} <= each.keys() for each in entities):
        raise InputError(
            f"{name} is not a MediaWiki export or a Wikidata dump: line {number:,} is no entity. "
            "Give an XML export, or Wikidata's JSON."
        )
    return entities


def _lines(file: io.BufferedReader, on_progress: Callable[[int], None]) -> Iterator[tuple[int, str]]:
    try:
        text = _text(file)
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise InputError(
                    f"Line {number:,} of {file.name} is over {MAX_LINE >> 20} MB. "
                    "Give a dump with one entity on each line."
                )
            yield number, line
            on_progress(bytes_read(file, text.buffer))
        text.detach()  # the file is its opener's to close
    except (UnicodeError, *PACKING_ERRORS) as error:
        raise InputError(f"{file.name} is truncated or damaged ({error}). Download it again.") from error


def _text(file: io.BufferedReader) -> io.TextIOWrapper:
    stream: Any = unpacked(file)
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]))
