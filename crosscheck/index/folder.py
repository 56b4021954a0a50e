"""A local index's folder: who may write to it, and when it counts as an index."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import filelock
import tantivy

from crosscheck.errors import LocalIndexError
from crosscheck.index.schema import ANALYZER, ANALYZER_NAME, FORMAT, READABLE_FORMATS, SCHEMA

COMMIT = "meta.json"
_MANIFEST = "crosscheck.json"
_DRAFT = "crosscheck.draft"
_LOCK = "crosscheck.lock"
_DOCUMENTS = "crosscheck.tantivy"
_UNFINISHED = ".new"
_ITEMS = "crosscheck.wikidata"
_ITEMS_LOCK = "crosscheck.wikidata.lock"
_OWN_FILES = {_MANIFEST + _UNFINISHED, _DRAFT, _LOCK, _DOCUMENTS, _ITEMS, _ITEMS + _UNFINISHED, _ITEMS_LOCK}


@dataclass(frozen=True, slots=True)
class Manifest:
    """`first_letter`: the wiki ignores the case of a title's first letter.

    An index that began in format 1 has no tables until its export is indexed again.
    """

    first_letter: bool
    has_tables: bool


@dataclass(frozen=True, slots=True)
class IndexFolder:
    """The manifest is written after the first commit, so an unfinished index is no index."""

    path: Path

    @property
    def documents(self) -> Path:
        return self.path / _DOCUMENTS

    @property
    def draft(self) -> Path:
        return self.path / _DRAFT

    @property
    def items(self) -> Path:
        """Wikidata's, if a dump of them has been indexed."""
        return self.path / _ITEMS

    def is_index(self) -> bool:
        # Some other program's crosscheck.json has no documents beside it.
        return (self.path / _MANIFEST).is_file() and self.documents.is_dir()

    def manifest(self) -> Manifest:
        if not self.is_index():
            raise LocalIndexError(
                f"There is no index at {self.path}. Build one: crosscheck index DUMP --index NEW_FOLDER"
            )
        try:
            fields = json.loads((self.path / _MANIFEST).read_bytes())
            if fields["format"] not in READABLE_FORMATS:
                raise LocalIndexError(
                    f"The index at {self.path} has format {fields['format']}, and this Crosscheck reads "
                    f"up to {FORMAT}. Upgrade Crosscheck, or run crosscheck index again into a new folder."
                )
            return Manifest(bool(fields["first_letter"]), bool(fields.get("has_tables")))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self.unreadable(error) from error

    def first_letter(self) -> bool:
        return self.manifest().first_letter

    def last_commit(self) -> bytes:
        """A value that every commit changes."""
        try:
            return (self.documents / COMMIT).read_bytes()
        except OSError as error:
            raise self.unreadable(error) from error

    def open(self) -> tantivy.Index:
        try:
            return open_documents(self.documents)
        except ValueError as error:
            raise self.unreadable(error) from error

    def unreadable(self, error: BaseException) -> LocalIndexError:
        cause = " ".join(str(error).split())[:200]
        return LocalIndexError(
            f"Cannot read the index at {self.path} ({cause}). "
            "Check its permissions, or run crosscheck index again into a new folder."
        )

    @contextmanager
    def writing(self, *, first_letter: bool, adds_tables: bool = False) -> Iterator[tantivy.Index]:
        """The index, for its only writer. A new one is removed again if the block fails."""
        with self._changing(), self._locked(_LOCK):
            if self.is_index():
                before = self.manifest()
                yield self.open()
                self._write_manifest(replace(before, has_tables=before.has_tables or adds_tables))
            else:
                with self._new(first_letter):
                    yield self.open()

    @contextmanager
    def replacing_items(self) -> Iterator[Path]:
        """A path to write to, which becomes `items` at the end of the block. Pages may change meanwhile."""
        new = self.items.with_name(_ITEMS + _UNFINISHED)
        with self._changing(), self._locked(_ITEMS_LOCK):
            new.unlink(missing_ok=True)  # what a killed run left
            try:
                yield new
                new.replace(self.items)
            finally:
                new.unlink(missing_ok=True)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        existed = True
        try:
            self._refuse_other_files()
            existed = self.path.exists()
            yield
        except (OSError, ValueError) as error:  # Tantivy raises ValueError for everything
            raise LocalIndexError(
                f"Cannot write the index at {self.path} ({error}). "
                "Check its permissions and the free disk space."
            ) from error
        finally:
            if not existed and not self.is_index():
                with suppress(OSError):  # another writer has got in
                    self.path.rmdir()

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        try:
            with filelock.FileLock(self.path / name, blocking=False):
                try:
                    yield
                finally:
                    if not self.is_index():
                        (self.path / name).unlink()
        except filelock.Timeout as error:
            raise LocalIndexError(
                f"Another process is writing to the index at {self.path}. Wait for it to finish."
            ) from error

    @contextmanager
    def _new(self, first_letter: bool) -> Iterator[None]:
        documents = self.documents
        shutil.rmtree(documents, ignore_errors=True)  # what a killed first run left
        documents.mkdir()
        try:
            tantivy.Index(SCHEMA, str(documents))
            yield
            self._write_manifest(Manifest(first_letter, has_tables=True))
        except BaseException:
            shutil.rmtree(documents, ignore_errors=True)
            raise

    def _write_manifest(self, manifest: Manifest) -> None:
        write_whole(self.path / _MANIFEST, json.dumps({"format": FORMAT, **asdict(manifest)}))

    def _refuse_other_files(self) -> None:
        if self.is_index() or not self.path.exists():
            return
        if not self.path.is_dir() or {each.name for each in self.path.iterdir()} - _OWN_FILES:
            raise LocalIndexError(
                f"{self.path} exists and is not an index. Give --index a new path or an empty folder."
            )


def open_documents(documents: Path) -> tantivy.Index:
    index = tantivy.Index.open(str(documents))
    index.config_reader("manual")
    index.register_tokenizer(ANALYZER_NAME, ANALYZER)
    return index


def write_whole(path: Path, text: str) -> None:
    """A reader, or a crash, finds either the old text or the new."""
    with (new := path.with_name(path.name + _UNFINISHED)).open("w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    new.replace(path)
