"""From settings to the wiki that a database belongs to."""

from contextlib import suppress
from pathlib import Path

from crosscheck.errors import SettingsError
from crosscheck.findings import Database
from crosscheck.settings import Settings
from crosscheck.wiki.client import Wiki
from crosscheck.wikitext import Dialect
from crosscheck_bot import state
from crosscheck_bot.state import Key
from crosscheck_bot.wiki.account import Account, Secrets
from crosscheck_bot.wiki.shared_api import SharedApi


def open_wiki(settings: Settings, database: Database, bot_user: str | None = None) -> Wiki:
    """It reads as `bot_user`, if the variables hold that account's secrets."""
    if not settings.wiki:
        raise SettingsError("The bot needs a wiki. Set --wiki or CROSSCHECK_WIKI to its api.php address.")
    dialect = Dialect.load(Path(settings.templates) if settings.templates else None)
    return Wiki(SharedApi(settings.wiki, settings.contact, database, _login(bot_user)), dialect)


def _login(bot_user: str | None) -> tuple[Account, Secrets] | None:
    """A dry run may name its account and have no secrets. Only posting needs them, and says what is amiss."""
    with suppress(SettingsError):
        if bot_user:
            return (account := Account.parse(bot_user)), Secrets.from_environment(account)
    return None


def bind(database: Database, wiki: Wiki) -> float:
    """Ties the database to this wiki, since on another its ids mean other pages. Returns the wiki's time."""
    wiki_id, now = wiki.identity()
    with database.writing() as session:
        owner = state.put_once(session, Key.WIKI, wiki_id)
    if owner != wiki_id:
        raise SettingsError(
            f"The database belongs to the wiki {owner!r}, not {wiki_id!r}. Give each its own --db."
        )
    return now
