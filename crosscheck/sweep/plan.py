"""Which subjects a sweep joins: each article, and each title that several articles speak of."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from crosscheck.index.layouts import StoredLayout
from crosscheck.index.subjects import SubjectIndex
from crosscheck.sweep.scope import Scope

TITLES_AT_ONCE = 100_000


class Plan(NamedTuple):
    """`size` is about how many statements the subjects have. `outdated` articles have no layout."""

    articles: int
    outdated: int
    subjects: int
    size: int


def make_plan(
    state: sqlite3.Connection, index: SubjectIndex, scope: Scope, on_progress: Callable[[int, int], None]
) -> Plan:
    """Fills the table `plan`. An article's statement may be disputed under any subject that it speaks of."""
    state.executescript("""
        CREATE TEMP TABLE spoken (title TEXT PRIMARY KEY, articles INTEGER) WITHOUT ROWID;
        CREATE TEMP TABLE plan (
            key TEXT PRIMARY KEY, is_article INTEGER, articles INTEGER, size INTEGER
        ) WITHOUT ROWID;
    """)
    total = index.article_count() if scope.keys is None else len(scope.keys)
    spoken: Counter[str] = Counter()
    outdated = 0
    for done, (key, stored) in enumerate(_articles(index, scope), 1):
        spoken.update({key, *(stored.spoken_of if stored else ())})
        outdated += not stored
        if len(spoken) >= TITLES_AT_ONCE or done == total:
            state.executemany(
                "INSERT INTO spoken VALUES (?, ?) "
                "ON CONFLICT (title) DO UPDATE SET articles = articles + excluded.articles",
                sorted(spoken.items()),
            )
            spoken.clear()
        on_progress(done, 2 * total)
    (titles,) = state.execute("SELECT count(*) FROM spoken").fetchone()
    for done, (title, articles) in enumerate(state.execute("SELECT * FROM spoken"), 1):
        key, page = index.final(title)
        if page is None or page.kind in ("article", "unreadable"):
            state.execute(
                "INSERT INTO plan VALUES (?, ?, ?, 0) "
                "ON CONFLICT (key) DO UPDATE SET articles = articles + excluded.articles",
                (key, bool(page and page.kind == "article"), articles),
            )
        on_progress(total + total * done // titles, 2 * total)
    if scope.keys is None:  # else the other articles that speak of a title have not been counted
        state.execute("DELETE FROM plan WHERE NOT is_article AND articles < 2")
    state.create_function("size_of", 1, index.size_of)
    state.execute("UPDATE plan SET size = 1 + size_of(key)")
    state.commit()
    return Plan(
        total, outdated, *state.execute("SELECT count(*), coalesce(sum(size), 0) FROM plan").fetchone()
    )


def planned(state: sqlite3.Connection) -> Iterator[tuple[str, int]]:
    """Each subject's key and size."""
    return state.execute("SELECT key, size FROM plan ORDER BY key")


def _articles(index: SubjectIndex, scope: Scope) -> Iterator[tuple[str, StoredLayout | None]]:
    if scope.keys is None:
        return ((page.key, stored) for page, stored in index.articles())
    return ((key, index.layout(key)) for key in scope.keys)
