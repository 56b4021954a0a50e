"""The papers' methods are for study. What they find is kept apart, and never posted."""

from crosscheck.errors import SettingsError
from crosscheck.findings import Database
from crosscheck_bot import state
from crosscheck_bot.state import Key


def bind_method(database: Database, method: str) -> None:
    """A finding does not say which method found it, so a database holds those of only one."""
    with database.writing() as session:
        is_older = state.text(session, Key.START) is not None  # than the choice of methods
        owner = state.put_once(session, Key.METHOD, "default" if is_older else method)
    if owner != method:
        raise SettingsError(
            f"The database holds the findings of the {owner} method, not {method}. Give each its own --db."
        )


def require_postable(database: Database, method: str) -> None:
    with database.reading() as session:
        found_by = state.text(session, Key.METHOD) or "default"
    for name in (method, found_by):
        if name != "default":
            raise SettingsError(f"The findings of the {name} method are never posted. Use --post none.")
