"""Items in a local index's folder: an SQLite file that is replaced whole, and never changed in place."""

import json
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from crosscheck.errors import LocalIndexError
from crosscheck.index.folder import IndexFolder
from crosscheck.titles import normalize_title
from crosscheck.wikidata.items import WIKIDATA_PAGES, Item

FORMAT = 1
_TABLES = f"""
CREATE TABLE items (id TEXT PRIMARY KEY, title TEXT UNIQUE, revision INTEGER, item BLOB);
CREATE TABLE sites (names TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
"""


class LocalItems:
    """`Items`. Each call opens the file, so it sees an update at once and survives a fork."""

    def __init__(self, folder: IndexFolder) -> None:
        self._folder = folder

    def get(self, title: str, others: Iterator[str], *, fresh: bool = False) -> Item | None:
        if not self._folder.items.exists():
            return None
        spellings = [
            normalize_title(title, first_letter=each) for each in (False, self._folder.first_letter())
        ]
        with _reading(self._folder.items) as database:
            query = "SELECT item FROM items WHERE title IN (?1, ?2) ORDER BY title != ?1"
            row = database.execute(query, spellings).fetchone()
            return _adapter().validate_json(row[0]) if row else None

    def page_pattern(self) -> str:
        return WIKIDATA_PAGES


def stored_sites(path: Path) -> list[str]:
    """The sites whose titles the items go by."""
    if not path.exists():
        return []
    with _reading(path) as database:
        return list(json.loads(database.execute("SELECT names FROM sites").fetchone()[0]))


class ItemWriter:
    def __init__(self, database: sqlite3.Connection, *, is_update: bool) -> None:
        self._database, self._is_update = database, is_update

    def is_held(self, item_id: str) -> bool:
        return self._is_update and self._revision(item_id) is not None

    def put(self, item: Item, title: str | None) -> bool:
        """Tells whether it was kept. One that has no article or no value any more is taken out."""
        if 0 < item.revision < (self._revision(item.id) or 0):
            return False
        if not title or not item.statements:
            self._database.execute("DELETE FROM items WHERE id = ? OR title = ?", (item.id, title))
            return False
        row = (item.id, title, item.revision, _adapter().dump_json(item))
        self._database.execute("REPLACE INTO items VALUES (?, ?, ?, ?)", row)
        return True

    def _revision(self, item_id: str) -> int | None:
        row = self._database.execute("SELECT revision FROM items WHERE id = ?", (item_id,)).fetchone()
        return int(row[0]) if row else None


@contextmanager
def writing(path: Path, former: Path, sites: Sequence[str]) -> Iterator[ItemWriter]:
    """A new file at `path`, which starts as a copy of `former` if there is one."""
    is_update = bool(stored_sites(former))
    if is_update:
        shutil.copyfile(former, path)
    try:
        with closing(sqlite3.connect(path)) as database, database:
            database.executescript("PRAGMA journal_mode = OFF;" + ("" if is_update else _TABLES))
            database.execute("REPLACE INTO sites (rowid, names) VALUES (1, ?)", (json.dumps(sites),))
            yield ItemWriter(database, is_update=is_update)
    except sqlite3.Error as error:
        raise LocalIndexError(f"Cannot write {path} ({error}). Check the free disk space.") from error


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as database:
            if (found := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise LocalIndexError(
                    f"{path} has format {found}, and this Crosscheck reads up to {FORMAT}. Upgrade it."
                )
            yield database
    except (sqlite3.Error, ValueError) as error:
        raise LocalIndexError(
            f"Cannot read Wikidata's items in {path}. Delete that file, and index the Wikidata dump again."
        ) from error


@cache
def _adapter() -> TypeAdapter[Item]:
    return TypeAdapter(Item)
