"""Logging in with the wiki's OAuth 2. Only the user's name is kept, in a signed cookie."""

import hmac
import logging
import os
import secrets
from dataclasses import dataclass, field
from datetime import timedelta

import requests
from flask import Flask, request, session
from oauthlib.oauth2 import OAuth2Error, WebApplicationClient, is_secure_transport  # type: ignore[import-untyped]
from pydantic import BaseModel, ValidationError
from requests_oauthlib import OAuth2Session  # type: ignore[import-untyped]

from crosscheck.errors import SettingsError
from crosscheck.wiki.client import Wiki
from crosscheck_service.errors import ServiceError
from crosscheck_service.review.access import Access

log = logging.getLogger("gunicorn.error")

# Variables only, since anyone can list a process's flags.
VARIABLES = ("CROSSCHECK_REVIEW_CLIENT_ID", "CROSSCHECK_REVIEW_CLIENT_SECRET")
LOGIN_LIFETIME = timedelta(hours=12)
WIKI_SECONDS = 10
MIN_SECRET_LENGTH = 32  # MediaWiki's have 40 characters
_VERIFIER_LENGTH = 64


@dataclass(frozen=True, slots=True)
class Client:
    """The service, as it is registered on the wiki."""

    id: str
    secret: str = field(repr=False)

    @classmethod
    def from_environment(cls, wiki: str | None) -> "Client | None":
        id, secret = (os.environ.get(name, "").strip() for name in VARIABLES)
        if bool(id) != bool(secret):
            raise SettingsError(
                f"The review page's login needs both {' and '.join(VARIABLES)}. Set the other."
            )
        if 0 < len(secret) < MIN_SECRET_LENGTH:  # it also signs the cookies
            raise SettingsError(f"{VARIABLES[1]} is too short to be the wiki's. Set it to the whole secret.")
        if id and not (wiki and is_secure_transport(wiki.strip())):
            raise SettingsError(
                "The review page's login needs a wiki. Set --wiki to its api.php, with https."
            )
        return cls(id, secret) if id else None


class _Profile(BaseModel):
    """A suppressed account has no name."""

    username: str = ""
    blocked: bool


class _User(BaseModel):
    userid: int = 0
    blockid: int | None = None


class _Users(BaseModel):
    users: tuple[_User]


class LoginAccess(Access):
    """Anyone reads, and those decide who have logged in and are not blocked."""

    offers_login = True

    def __init__(self, client: Client, wiki: Wiki, app: Flask) -> None:
        self._client, self._wiki = client, wiki
        self._endpoints = f"{wiki.api.url.rpartition('/')[0]}/rest.php/oauth2"
        is_secure = self._endpoints.startswith("https:")
        app.config.update(
            # So every worker has the same one, and a new secret logs everyone out.
            SECRET_KEY=hmac.digest(self._client.secret.encode(), b"review cookie", "sha256"),
            # The prefix keeps a neighbouring tool from setting it.
            SESSION_COOKIE_NAME="__Host-review" if is_secure else "review",
            SESSION_COOKIE_SECURE=is_secure,
            SESSION_COOKIE_SAMESITE="Lax",
            PERMANENT_SESSION_LIFETIME=LOGIN_LIFETIME,
        )

    def user(self) -> str | None:
        return session.get("user")

    def form_token(self) -> str:
        return str(session.get("token", ""))

    def refuse_if_blocked(self, user: str) -> None:
        """A block may be younger than the login."""
        asked = {"action": "query", "list": "users", "ususers": user, "usprop": "blockinfo"}
        try:
            [account] = _Users.model_validate(self._wiki.api.request(asked).get("query")).users
        except ValidationError as error:
            raise self._wiki.api.not_understood() from error
        if account.blockid is not None or not account.userid:
            raise _blocked()

    def begin(self, back: str) -> str:
        """Where to send the browser. The wiki returns it to the address that was registered."""
        oauth = WebApplicationClient(self._client.id)
        state, verifier = secrets.token_urlsafe(), oauth.create_code_verifier(_VERIFIER_LENGTH)
        session["login"] = {"state": state, "verifier": verifier, "back": back}
        url: str = oauth.prepare_request_uri(
            f"{self._endpoints}/authorize",
            state=state,
            code_challenge=oauth.create_code_challenge(verifier, "S256"),
            code_challenge_method="S256",
        )
        return url

    def take_answer(self) -> tuple[str | None, str, str]:
        """The wiki's code, or None if the user declined; the verifier; and the query to return to."""
        begun = session.pop("login", None)
        state = request.args.get("state", "").encode(errors="replace")
        if not (begun and secrets.compare_digest(state, begun["state"].encode())):
            raise ServiceError(
                403, "bad_login", "That login did not begin here, or is too old. Log in again."
            )
        return request.args.get("code"), begun["verifier"], begun["back"]

    def identify(self, code: str, verifier: str) -> str:
        """The user's name. The access token is not kept."""
        try:
            with OAuth2Session(self._client.id) as oauth:
                oauth.headers["User-Agent"] = self._wiki.api.user_agent
                oauth.fetch_token(
                    f"{self._endpoints}/access_token",
                    code=code,
                    code_verifier=verifier,
                    include_client_id=True,
                    client_secret=self._client.secret,
                    timeout=WIKI_SECONDS,
                )
                reply = oauth.get(f"{self._endpoints}/resource/profile", timeout=WIKI_SECONDS)
            profile = _Profile.model_validate_json(reply.content)
        except (OAuth2Error, requests.RequestException, ValueError) as error:
            log.error("login_failed: %s", getattr(error, "error", type(error).__name__))
            message = "The wiki did not confirm the login. Try again, or tell the operator."
            raise ServiceError(502, "login_failed", message) from error
        if profile.blocked or not profile.username:
            raise _blocked()
        return profile.username

    def log_in(self, user: str) -> None:
        session.clear()
        session.update(user=user, token=secrets.token_urlsafe())

    def log_out(self) -> None:
        session.clear()


def _blocked() -> ServiceError:
    return ServiceError(
        403, "blocked", "Your account is blocked on the wiki, so it cannot decide on findings."
    )
