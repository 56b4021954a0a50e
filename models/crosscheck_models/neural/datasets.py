"""Labelled claims from FEVER, SNLI and MNLI, whose files are told apart by their keys."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from crosscheck.errors import InputError
from crosscheck.results import Verdict
from crosscheck.rows import Fields, read_rows, text_field
from crosscheck.text import tidy
from crosscheck_models.fever.pages import numbered_sentences, page_files, read_pages
from crosscheck_models.fever.spelling import clean

HELD_OUT_ONE_IN = 8
_LABELS = {
    **{verdict.value: verdict for verdict in Verdict},
    **dict(zip(("ENTAILMENT", "CONTRADICTION", "NEUTRAL"), Verdict, strict=True)),
}
_NO_CONSENSUS = "-"

Pointer = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Labelled:
    """FEVER has no evidence for NOT ENOUGH INFO, so its rows need some sampled."""

    claim: str
    label: Verdict
    evidence: tuple[str, ...]
    is_fever: bool = True

    @property
    def topic(self) -> str:
        """FEVER's claims open with their subject, and SNLI's come in threes about one premise."""
        return " ".join(self.claim.lower().split()[:2]) if self.is_fever else self.evidence[0]

    @property
    def is_held_out(self) -> bool:
        """The reader never learns from these. They test it, and train the trees."""
        return not zlib.crc32(self.topic.encode()) % HELD_OUT_ONE_IN


def read_label(place: str, fields: Fields, key: str) -> Verdict:
    name = text_field(place, fields, key)
    if (label := _LABELS.get(name.strip().upper().replace("_", " "))) is None:
        raise InputError(f"{place} has the label {name!r}. Use {', '.join(Verdict)}.")
    return label


def read_labelled(files: Sequence[Path], wiki_pages: Path | None) -> list[Labelled]:
    """FEVER's official rows only point at their evidence, which is in `wiki_pages`."""
    rows = [row for file in files for row in _rows(file)]
    pointers = {each for _, evidence in rows for each in evidence if isinstance(each, tuple)}
    if pointers and not wiki_pages:
        raise InputError("FEVER's official file has no text for its evidence. Give --wiki-pages too.")
    texts = _look_up(pointers, wiki_pages) if pointers and wiki_pages else {}
    cleaned = lru_cache(maxsize=None)(clean)
    labelled = []
    for row, evidence in rows:
        found = (texts.get(each) if isinstance(each, tuple) else cleaned(each) for each in evidence)
        labelled.append(Labelled(row.claim, row.label, (*row.evidence, *filter(None, found)), row.is_fever))
    return [row for row in labelled if row.claim and (row.evidence or row.label is Verdict.NOT_ENOUGH_INFO)]


def _rows(file: Path) -> Iterator[tuple[Labelled, list[str | Pointer]]]:
    for place, fields in read_rows(file):
        if "gold_label" not in fields:
            claim, label = tidy(text_field(place, fields, "claim")), read_label(place, fields, "label")
            evidence = [] if label is Verdict.NOT_ENOUGH_INFO else _evidence(place, fields.get("evidence"))
            yield Labelled(claim, label, ()), evidence
        elif text_field(place, fields, "gold_label").strip() != _NO_CONSENSUS:
            premise, claim = (tidy(text_field(place, fields, key)) for key in ("sentence1", "sentence2"))
            yield Labelled(claim, read_label(place, fields, "gold_label"), (premise,), is_fever=False), []


def _evidence(place: str, value: Any) -> list[str | Pointer]:
    match value:
        case str():
            return [value]
        case {"text": str(text)}:
            return [text]
        case [int() | None, int() | None, str(page), int(number)]:
            return [(tidy(page), number)]
        case list():
            return [found for each in value for found in _evidence(place, each)]
    raise InputError(f'{place} has no usable "evidence". Give a list of sentences, or FEVER\'s own form.')


def _look_up(pointers: set[Pointer], wiki_pages: Path) -> dict[Pointer, str]:
    wanted = {page for page, _ in pointers}
    # FEVER's two kinds of file do not compose accents alike.
    pages = ((tidy(name), lines) for file in page_files([wiki_pages]) for name, lines in read_pages(file))
    texts = {
        (name, number): text
        for name, lines in pages
        if name in wanted
        for number, text in numbered_sentences(lines).items()
    }
    if not pointers & texts.keys():
        raise InputError(f"{wiki_pages} has none of the claims' evidence. Give all of FEVER's wiki-pages.")
    return texts
