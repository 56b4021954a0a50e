"""The bot's client for reading: paced across its processes, and logged in if it has an account."""

import logging
import time
from collections.abc import Mapping
from typing import Any

from requests_oauthlib import OAuth1  # type: ignore[import-untyped]

from crosscheck.errors import CrosscheckError
from crosscheck.findings import Database
from crosscheck.wiki.api import ActionApi, ApiError
from crosscheck_bot.wiki.account import Account, Secrets
from crosscheck_bot.wiki.login import session_cookies
from crosscheck_bot.wiki.rate_limit import RateLimit

log = logging.getLogger(__name__)

SECONDS_BETWEEN_LOGINS = 3600
_LOGGED_OUT = ("assertuserfailed", "mwoauth-invalid-authorization")


class SharedApi(ActionApi):
    """Reading needs no account, so without a working login it goes on at an anonymous client's pace."""

    def __init__(
        self, url: str, contact: str | None, database: Database, login: tuple[Account, Secrets] | None = None
    ) -> None:
        super().__init__(url, contact)
        self._rate_limit, self._login = RateLimit(database), login
        self._is_logged_in, self._next_login = False, 0.0

    def request(self, parameters: Mapping[str, Any]) -> dict[str, Any]:
        with self._rate_limit.take():
            try:
                return self._as_account(parameters) or super().request(parameters)
            finally:
                self._rate_limit.pause(self._not_before - time.monotonic())

    def _as_account(self, parameters: Mapping[str, Any]) -> dict[str, Any] | None:
        if self._login and not self._is_logged_in and time.monotonic() >= self._next_login:
            self._log_in(*self._login)
        if not self._is_logged_in:
            return None
        try:
            return super().request({**parameters, "assert": "user"})
        except ApiError as error:
            if not error.api_code.startswith(_LOGGED_OUT):
                raise
            log.warning("Reading without a login for now (%s).", error.cause)
        self._session.auth, self._is_logged_in, self._has_higher_limit = None, False, False
        self._session.cookies.clear()
        return None

    def _log_in(self, account: Account, secrets: Secrets) -> None:
        self._next_login = time.monotonic() + SECONDS_BETWEEN_LOGINS
        try:
            if secrets.oauth:
                self._session.auth = OAuth1(*secrets.oauth)
            else:
                self._session.cookies.update(session_cookies(self.url, self.user_agent, account, secrets))
        except CrosscheckError as error:
            log.warning("Reading without a login for now. %s", error)
        else:
            self._is_logged_in = self._has_higher_limit = True
