"""FEVER's wiki-pages files: the lead of each article, as numbered sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.rows import read_rows, text_field
from crosscheck_models.fever.spelling import clean


def page_files(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the files in it, but for the hidden ones that FEVER's archive also holds."""
    files = []
    for path in paths:
        if not (found := sorted(path.glob("[!.]*.jsonl*")) if path.is_dir() else [path]):
            raise InputError(f"{path} holds no .jsonl file. Give the folder that wiki-pages.zip unpacks to.")
        files += found
    return files


def read_pages(file: Path) -> Iterator[tuple[str, str]]:
    """Each page's id and its lines."""
    for place, fields in read_rows(file):
        lines = text_field(place, fields, "lines")
        if name := text_field(place, fields, "id"):  # the first page has none
            yield name, lines


def numbered_sentences(lines: str) -> dict[int, str]:
    """Some numbers have no sentence, and a line break inside a tag leaves a line with no number."""
    parts = (line.partition("\t") for line in lines.split("\n"))
    return {int(number): text for number, _, rest in parts if number.isdecimal() and (text := clean(rest))}
