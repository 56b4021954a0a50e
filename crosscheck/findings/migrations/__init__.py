"""The database's format is its Alembic revision: 0001, 0002 and so on."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from crosscheck.findings.errors import DatabaseError

FORMAT = "0003"
VERSION_TABLE = "crosscheck_format"


def stored_format(connection: Connection) -> str | None:
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    stored: str | None = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    return stored


def is_current(connection: Connection) -> bool:
    stored = stored_format(connection)
    if stored and stored > FORMAT:
        raise DatabaseError(
            f"The database has format {stored}, and this Crosscheck reads up to {FORMAT}. Upgrade Crosscheck."
        )
    return stored == FORMAT


def upgrade(connection: Connection) -> None:
    # Alembic is slow to import, and a health check has five seconds.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, FORMAT)
