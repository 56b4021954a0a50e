"""The labelled sets in a data folder."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from crosscheck.batch import ClaimFields
from crosscheck.errors import InputError
from crosscheck.results import Verdict
from crosscheck.rows import read_rows
from crosscheck_models.training.sound_rows import page_group

CORPUS = "articles.xml.bz2"
LINKED_CORPUS = "linked.xml.bz2"
# The stage for meaning learns nothing from the pages that these sets name.
MEASURED = ("edits", "found", "linked_edits", "real_conflicts")
FOLDS = 4
HARD_KINDS = ("agrees", "lookalike", "reworded")

Row = TypeVar("Row", bound=BaseModel)


class Quotation(BaseModel):
    title: str
    text: str


class EditRow(ClaimFields, strict=False):
    id: str
    page: str
    kind: str
    label: Literal["CONFLICT", "OK"]
    evidence: list[Quotation]

    @property
    def conflict(self) -> bool:
        return self.label == "CONFLICT"

    @property
    def fold(self) -> int:
        return fold_of(self.page)


class FeverRow(ClaimFields, strict=False):
    """Any one group of `evidence` settles the claim."""

    id: str
    label: Verdict
    evidence: list[list[Quotation]]

    @property
    def fold(self) -> int:
        # A claim with no evidence names no page, but opens with its subject.
        return fold_of(self.evidence[0][0].title if self.evidence else " ".join(self.claim.split()[:2]))


class PairRow(BaseModel):
    """`title` is the evidence's article, if that is known. `table` is the evidence as an infobox's rows."""

    set: str
    claim: str
    evidence: str
    label: Verdict
    title: str | None = None
    table: list[tuple[str, str]] | None = None

    @property
    def fold(self) -> int:
        # Symmetric's rows come in fours, which share only their first words.
        return fold_of(self.title or " ".join(self.claim.split()[:2]))


def fold_of(page: str) -> int:
    return page_group(page, FOLDS, salt="x")


class Data:
    """Only edits.jsonl and fever.jsonl are required."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.edits = list(_rows(folder / "edits.jsonl", EditRow))
        self.fever = list(_rows(folder / "fever.jsonl", FeverRow))
        self.found = list(_rows(path, EditRow)) if (path := folder / "found.jsonl").exists() else []
        self.pairs = list(_rows(path, PairRow)) if (path := folder / "pairs.jsonl").exists() else []
        self.measured = [path for name in MEASURED if (path := folder / f"{name}.jsonl").exists()]
        self.linked = path if (path := folder / LINKED_CORPUS).exists() else None
        self.wikitext = sorted(folder.glob("wikitext/*.xml*"))

    def labelled_pairs(self, name: str) -> list[PairRow]:
        path = self.folder / "labelled" / f"{name}.jsonl.gz"
        return list(_rows(path, PairRow)) if path.exists() else []

    @property
    def labelled(self) -> list[EditRow | FeverRow]:
        return [*self.edits, *self.fever]


def fingerprint(row: ClaimFields) -> str:
    """Enough to know a training row again, in whatever file."""
    return fingerprint_of(row.to_claim().text)


def fingerprint_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def _rows(path: Path, shape: type[Row]) -> Iterator[Row]:
    for place, fields in read_rows(path):
        try:
            yield shape.model_validate(fields)
        except ValidationError as error:
            problem = error.errors()[0]
            raise InputError(f'{place}: "{problem["loc"][0]}": {problem["msg"]}. Correct it.') from error
