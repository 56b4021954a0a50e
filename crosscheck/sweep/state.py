"""A sweep's saved work, in SQLite. It is a cache, and keeps on disk all that grows with the wiki."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_cache_path
from pydantic_core import from_json, to_json

from crosscheck.errors import CrosscheckError
from crosscheck.sweep.joining import Scored, SidePlace

_APPLICATION_ID = 0x43535750
_TABLES = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA temp_store = FILE;
    CREATE TABLE IF NOT EXISTS joined (key TEXT PRIMARY KEY, run BLOB, digest BLOB) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS conflicts (key TEXT, score REAL, subject TEXT, sides BLOB);
    CREATE INDEX IF NOT EXISTS conflicts_of ON conflicts (key);
"""


class StateError(CrosscheckError):
    code = "sweep_state_unusable"


def default_state(index: Path) -> Path:
    name = hashlib.sha256(bytes(index.resolve())).hexdigest()[:16]
    return user_cache_path("crosscheck", appauthor=False) / "sweeps" / f"{name}.sqlite"


@contextmanager
def open_state(path: Path | None) -> Iterator[sqlite3.Connection]:
    """For one sweep at a time. Without a path, nothing is kept."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path or "", timeout=0)) as state:
            state.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
            is_ours = state.execute("PRAGMA application_id").fetchone() == (_APPLICATION_ID,)
            if not is_ours and state.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise StateError(f"{path} is some other database. Give --state a new path.")
            state.executescript(_TABLES)
            yield state
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise StateError(f"Another sweep is using {path}. Wait, or give --state another path.") from None
        raise StateError(
            f"Cannot keep the sweep's work in {path or 'a temporary file'} ({error}). "
            "Check the free disk space, or give --state a new path."
        ) from error


def saved(state: sqlite3.Connection, key: str) -> tuple[bytes, bytes]:
    """The run that last saw a subject, and the digest of what was joined for it."""
    return state.execute("SELECT run, digest FROM joined WHERE key = ?", (key,)).fetchone() or (b"", b"")


def mark(state: sqlite3.Connection, key: str, run: bytes, digest: bytes) -> None:
    state.execute("REPLACE INTO joined VALUES (?, ?, ?)", (key, run, digest))


def replace_conflicts(state: sqlite3.Connection, key: str, conflicts: Iterable[Scored]) -> None:
    state.execute("DELETE FROM conflicts WHERE key = ?", (key,))
    rows = ((key, each.score, each.subject, to_json(each.sides)) for each in conflicts)
    state.executemany("INSERT INTO conflicts VALUES (?, ?, ?, ?)", rows)


def planned_conflicts(state: sqlite3.Connection) -> Iterator[Scored]:
    """Those of the subjects in the plan, the surest first. Of equals, a subject with an article leads."""
    rows = state.execute(
        "SELECT score, subject, sides FROM conflicts JOIN plan USING (key) "
        "ORDER BY score DESC, is_article DESC, subject, sides"
    )
    for score, subject, sides in rows:
        yield Scored(score, subject, [SidePlace(*each) for each in from_json(sides)])


def forget_unplanned(state: sqlite3.Connection) -> None:
    for table in ("joined", "conflicts"):
        state.execute(f"DELETE FROM {table} WHERE key NOT IN (SELECT key FROM plan)")
    state.commit()
