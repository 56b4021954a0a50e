"""The bot's account. Its secrets come from variables only, since anyone can list a process's flags."""

import os
from dataclasses import dataclass, field

from crosscheck.errors import SettingsError
from crosscheck.titles import normalize_title
from crosscheck_bot.wiki import NO_TITLE_HAS

PASSWORD_VARIABLE = "CROSSCHECK_BOT_PASSWORD"
OAUTH_VARIABLES = tuple(
    f"CROSSCHECK_OAUTH_{name}" for name in ("CONSUMER_KEY", "CONSUMER_SECRET", "ACCESS_KEY", "ACCESS_SECRET")
)
_NO_NAME_HAS = NO_TITLE_HAS | set("#/:")


@dataclass(frozen=True, slots=True)
class Account:
    """`app` is what follows the @ in the name of a bot password."""

    name: str
    app: str = ""

    @classmethod
    def parse(cls, text: str) -> "Account":
        name, _, app = text.strip().partition("@")
        if _NO_NAME_HAS & set(name) or not text.strip().isprintable() or not normalize_title(name):
            raise SettingsError("That is no user name. Set --bot-user to Name@app, or to Name for OAuth.")
        return cls(normalize_title(name), app)

    def page(self, subpage: str) -> str:
        return f"User:{self.name}/{subpage}"

    def marks_page(self, token: str) -> str:
        """A talk page, since on Wikipedia only those can be created without an account."""
        return f"User talk:{self.name}/Marks/{token}"


@dataclass(frozen=True, slots=True)
class Secrets:
    """One of the two is empty."""

    password: str = field(default="", repr=False)
    oauth: tuple[str, ...] = field(default=(), repr=False)

    @classmethod
    def from_environment(cls, account: Account) -> "Secrets":
        password = os.environ.get(PASSWORD_VARIABLE, "").strip()
        oauth = {name: os.environ.get(name, "").strip() for name in OAUTH_VARIABLES}
        if any(oauth.values()):
            if missing := [name for name, value in oauth.items() if not value]:
                raise SettingsError(f"OAuth needs all four of its variables. Set {' and '.join(missing)}.")
            return cls(oauth=tuple(oauth.values()))
        if not password:
            raise SettingsError(
                f"Posting needs a login. Set {PASSWORD_VARIABLE}, or the four CROSSCHECK_OAUTH_* variables."
            )
        if not account.app:
            raise SettingsError(
                "A bot password goes with a name like Name@app. "
                "Make one at Special:BotPasswords, and set --bot-user to its name."
            )
        return cls(password=password)
