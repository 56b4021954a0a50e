"""Single values and running totals in the database, shared by all the bot's processes."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from sqlalchemy import select
from sqlalchemy.dialects import mysql, sqlite
from sqlalchemy.orm import Session

from crosscheck.findings import Database
from crosscheck.findings.tables import Count, State

MINUTE, HOUR, DAY = 60, 3600, 86400


class Key(StrEnum):
    WIKI = "wiki"
    METHOD = "method"
    START = "start"  # no change before this is walked
    CURSOR = "cursor"  # the latest change stored
    FIRST_EDIT = "first_edit"
    READ_UP_TO = "read_up_to"  # like the cursor, but it moves on a quiet wiki too
    HEARTBEAT = "heartbeat"
    NEXT_REQUEST = "next_request"
    LAST_SAVE = "last_save"
    BROKER_PREFIX = "broker_prefix"
    TALK_PAUSED = "talk_paused"


def text(session: Session, key: Key) -> str | None:
    return session.scalar(select(State.value).where(State.name == key))


def moment(session: Session, key: Key) -> float | None:
    stored = text(session, key)
    return None if stored is None else float(stored)


def put(session: Session, key: Key, value: str | float) -> None:
    _upsert(session, State, key, str(value), str(value))


def put_once(session: Session, key: Key, value: str | float) -> str:
    """Stores the value unless there is one, and returns the one that counts."""
    _upsert(session, State, key, str(value), State.value)
    return str(text(session, key))


def note(database: Database, key: Key, value: str | float) -> None:
    with database.writing() as session:
        put(session, key, value)


def count(session: Session, amounts: Mapping[str, int]) -> None:
    for name, amount in sorted(amounts.items()):  # in one order, or two transactions could deadlock
        if amount:
            _upsert(session, Count, name, amount, Count.value + amount)


def counts(session: Session) -> dict[str, int]:
    return {row.name: row.value for row in session.scalars(select(Count).order_by(Count.name))}


def _upsert(session: Session, table: type[State | Count], name: str, first: Any, later: Any) -> None:
    row = {"name": name, "value": first}
    if session.get_bind().dialect.name == "sqlite":
        session.execute(sqlite.insert(table).values(row).on_conflict_do_update(set_={"value": later}))
    else:
        session.execute(mysql.insert(table).values(row).on_duplicate_key_update(value=later))
