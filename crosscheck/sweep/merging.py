"""One finding a fact: a ship and its class may each turn up the same sides, or some of them."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator

from crosscheck.sweep.joining import Scored, SidePlace


class Merged:
    """A conflict that shares a side with a surer one adds its other sides to that, and is itself dropped.

    `conflicts` come the surest first. Only findings with a side in an article that `is_wanted` are kept.
    """

    def __init__(
        self, state: sqlite3.Connection, conflicts: Iterable[Scored], is_wanted: Callable[[str], bool]
    ) -> None:
        self._state = state
        state.executescript("""
            CREATE TEMP TABLE findings (id INTEGER PRIMARY KEY, score REAL, subject TEXT, is_wanted INTEGER);
            CREATE TEMP TABLE sides (finding INTEGER, title TEXT, position INTEGER, words TEXT,
                UNIQUE (title, position, words), UNIQUE (finding, title, position));
        """)
        for conflict in conflicts:
            finding = self._finding_for(conflict)
            rows = ((finding, *side) for side in conflict.sides)
            state.executemany("INSERT OR IGNORE INTO sides VALUES (?, ?, ?, ?)", rows)
            if any(is_wanted(side.title) for side in conflict.sides):
                state.execute("UPDATE findings SET is_wanted = 1 WHERE id = ?", (finding,))
        state.commit()

    def __len__(self) -> int:
        return int(self._state.execute("SELECT count(*) FROM findings WHERE is_wanted").fetchone()[0])

    def __iter__(self) -> Iterator[Scored]:
        findings = self._state.execute("SELECT id, score, subject FROM findings WHERE is_wanted ORDER BY id")
        for finding, score, subject in findings:
            sides = self._state.execute(
                "SELECT title, position, words FROM sides WHERE finding = ? ORDER BY rowid", (finding,)
            )
            yield Scored(score, subject, [SidePlace(*each) for each in sides])

    def _finding_for(self, conflict: Scored) -> int | None:
        holders = [
            finding
            for side in conflict.sides
            for (finding,) in self._state.execute(
                "SELECT finding FROM sides WHERE title = ? AND position = ? AND words = ?", side
            )
        ]
        if holders:
            return int(min(holders))
        row = conflict.score, conflict.subject
        return self._state.execute("INSERT INTO findings VALUES (NULL, ?, ?, 0)", row).lastrowid
