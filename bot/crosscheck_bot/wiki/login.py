"""A pywikibot Site that needs no user-config.py, no password file and no terminal."""

import hashlib
import logging
import os
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_cache_path

from crosscheck.errors import CrosscheckError, SettingsError, WikiError
from crosscheck.wiki.api import SECONDS_BETWEEN_REQUESTS
from crosscheck_bot.wiki.account import Account, Secrets

MAXLAG_SECONDS = 5
RETRIES = 2  # pywikibot's 15 would block for half an hour, and the next scheduled run tries again anyway
FIRST_RETRY_SECONDS = 5


class LoginError(WikiError):
    code = "login_failed"


def logged_in_site(url: str, user_agent: str, account: Account, secrets: Secrets) -> Any:
    """Reuses the last run's cookies, and logs in only if they have expired."""
    if not urlsplit(url).path.endswith("/api.php"):
        raise SettingsError("Posting needs the wiki's own api.php. Set --wiki to an address that ends so.")
    _configure(_folder(url, account, secrets), user_agent)
    import pywikibot  # type: ignore[import-untyped]
    from pywikibot.login import ClientLoginManager  # type: ignore[import-untyped]

    pywikibot.config.authenticate.clear()
    if secrets.oauth:
        pywikibot.config.authenticate[urlsplit(url).netloc] = secrets.oauth

    class BotSite(pywikibot.site.APISite):  # type: ignore[misc]
        def login(self, *_: Any, cookie_only: bool = False, **__: Any) -> None:
            """pywikibot also calls this when a login expires. Its own would ask at the terminal."""
            super().login(cookie_only=True)
            if cookie_only or self.logged_in():
                return
            manager = ClientLoginManager(secrets.password, self, f"{account.name}@{account.app}")
            try:
                manager.login_to_site()
            except pywikibot.exceptions.APIError as error:
                raise _refused(account, error.info) from None
            manager.storecookiedata()
            super().login(cookie_only=True)
            if not self.logged_in():
                raise _refused(account, "it did not keep the login")
            # An edit that is being retried renews the kind of token last asked for, which is a login's.
            self.tokens["csrf"]

    try:
        # Given the URL of a Wikimedia wiki, pywikibot would first log in as nobody, which OAuth refuses.
        family = pywikibot.family.AutoFamily("crosscheck", url)
        site = pywikibot.Site(family.code, family, user=account.name, interface=BotSite)
        site.login()
    except pywikibot.exceptions.NoUsernameError as error:
        raise _refused(account, str(error)) from None
    return site


def session_cookies(url: str, user_agent: str, account: Account, secrets: Secrets) -> CookieJar:
    """Of a bot password's login, for another client to send."""
    try:
        logged_in_site(url, user_agent, account, secrets)
    except CrosscheckError:
        raise
    except Exception as error:  # pywikibot's errors carry the request, and so the password
        raise LoginError(f"The login of {account.name} failed ({type(error).__name__}).") from None
    from pywikibot.comms import http  # type: ignore[import-untyped]

    cookies: CookieJar = http.cookie_jar
    return cookies


def _refused(account: Account, reason: str) -> LoginError:
    return LoginError(
        f"The wiki refused the login of {account.name} ({reason[:200].rstrip('.')}). "
        "Check --bot-user and the password or OAuth variables."
    )


def _folder(url: str, account: Account, secrets: Secrets) -> Path:
    """For cookies and pywikibot's cache. A changed password gets a new one, and so a new login."""
    secret = "\n".join((secrets.password, *secrets.oauth)).encode(errors="replace")
    name = hashlib.pbkdf2_hmac("sha256", secret, f"{url} {account.name}@{account.app}".encode(), 50_000)
    # On Toolforge only the tool's own folder outlives a job.
    lasting = os.environ.get("TOOL_DATA_DIR")
    cache = Path(lasting, ".cache", "crosscheck") if lasting else user_cache_path("crosscheck", False)
    folder = cache / "logins" / name.hex()[:16]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Without this file pywikibot ignores PYWIKIBOT_DIR and writes to the working directory.
    (folder / "user-config.py").touch(mode=0o600)
    (folder / "throttle.ctrl").touch(mode=0o600)  # a process that has used another folder fails without it
    return folder


def _configure(folder: Path, user_agent: str) -> None:
    os.environ["PYWIKIBOT_DIR"] = str(folder)  # read on import
    os.environ.pop("PYWIKIBOT_NO_USER_CONFIG", None)
    # Its log holds tracebacks and whole requests, a login's among them.
    log = logging.getLogger("pywiki")
    log.disabled, log.propagate = True, False
    from pywikibot import config

    config.base_dir = str(folder)
    config.max_retries, config.retry_wait = RETRIES, FIRST_RETRY_SECONDS
    config.write_maxlag = config.read_maxlag = MAXLAG_SECONDS
    config.minthrottle = SECONDS_BETWEEN_REQUESTS
    config.put_throttle = 0  # `Editor` keeps the throttle in the database, where it outlasts a run
    # Without pywikibot's own comments, whose link to the bot's page would be counted in the contact's place.
    config.user_agent_format = f"{user_agent} {{pwb}}"
