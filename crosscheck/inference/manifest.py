"""The record of what a models folder holds."""

import hashlib
import json
from pathlib import Path

from pydantic import BaseModel

from crosscheck.errors import ModelsError

FORMAT = 2
MANIFEST = "manifest.json"
ROLES = ("reader", "ranker", "tagger")


class FileRecord(BaseModel, frozen=True):
    size: int
    sha256: str

    @classmethod
    def of(cls, path: Path) -> "FileRecord":
        with path.open("rb") as file:
            return cls(size=path.stat().st_size, sha256=hashlib.file_digest(file, "sha256").hexdigest())


class Probe(BaseModel, frozen=True):
    """An input, and the logits that the fp32 model gave for it."""

    first: str
    second: str | None
    logits: list[list[float]]


class Origin(BaseModel, frozen=True):
    """All that decides a model's output."""

    source: str
    revision: str
    recipe: str

    def __str__(self) -> str:
        return f"{self.source} (revision {self.revision[:8]}, recipe {self.recipe})"


class ModelRecord(Origin, frozen=True):
    licence: str
    labels: list[str]
    files: dict[str, FileRecord]
    probes: list[Probe]
    agreement: float
    compared_on: int

    @property
    def origin(self) -> Origin:
        return Origin(source=self.source, revision=self.revision, recipe=self.recipe)


class Manifest(BaseModel, frozen=True):
    format_version: int
    models: dict[str, ModelRecord]


def rebuild(folder: Path, problem: str) -> ModelsError:
    return ModelsError(f"{problem}. Run `crosscheck-models build --models {folder}`.")


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise rebuild(folder, f"There are no models in {folder}")
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if (version := fields["format_version"]) != FORMAT:
            raise rebuild(
                folder, f"The models are in format {version}, and this release reads format {FORMAT}"
            )
        manifest = Manifest.model_validate(fields)
    except (ValueError, KeyError, TypeError) as error:
        raise rebuild(folder, f"The models' {MANIFEST} is damaged") from error
    if missing := [role for role in ROLES if role not in manifest.models]:
        raise rebuild(folder, f"The models lack a {missing[0]}")
    return manifest


def check_files(folder: Path, record: ModelRecord, *, thorough: bool = False) -> None:
    """Hashing takes longer than a check, so unless `thorough` only files touched since the build get it."""
    built = (folder / MANIFEST).stat().st_mtime_ns
    for name, expected in record.files.items():
        path = folder / name
        if not path.is_file():
            raise rebuild(folder, f"The model file {name} is missing")
        status = path.stat()
        suspect = thorough or status.st_mtime_ns > built or status.st_size != expected.size
        if suspect and FileRecord.of(path) != expected:
            raise rebuild(folder, f"The model file {name} does not match its checksum")
