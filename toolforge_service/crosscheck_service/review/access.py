"""Who may read the review page, and who may decide on it."""

import secrets
from urllib.parse import urlsplit

from flask import request

from crosscheck_service.errors import ServiceError

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
# No wiki allows this name, since it holds a bracket.
OPERATOR = "[operator]"


class Access:
    """Anyone reads, and nobody decides."""

    offers_login = False
    is_private = False

    def admit(self) -> None:
        """Runs before every request."""

    def user(self) -> str | None:
        return None

    def form_token(self) -> str:
        return ""

    def refuse_if_blocked(self, user: str) -> None:
        """Runs before every decision."""

    def reviewer(self) -> str:
        """The user who has posted this form from the page itself."""
        if not (user := self.user()):
            message = "Log in to decide." if self.offers_login else "This review page is read-only."
            raise ServiceError(403, "not_logged_in", message)
        origin = request.headers.get("Origin")
        is_own_origin = origin is None or origin.partition("://")[2] == request.host
        site = request.headers.get("Sec-Fetch-Site")
        # A proxy may have changed the host, so the browser's own word counts first.
        is_from_here = site == "same-origin" if site else is_own_origin
        sent = request.form.get("token", "").encode(errors="replace")
        if not (is_from_here and secrets.compare_digest(sent, self.form_token().encode())):
            message = "Nothing was changed, since that form was out of date or another site's. Try again."
            raise ServiceError(403, "bad_form_token", message)
        return user


class LoopbackAccess(Access):
    """One person decides, on their own machine. A browser there also runs other sites' scripts."""

    is_private = True

    def __init__(self) -> None:
        # No cookie, since a browser would send it to every port of this machine.
        self._token = secrets.token_urlsafe()

    def admit(self) -> None:
        # A site can point its own name at this machine, and would then be the page's origin.
        if urlsplit(f"//{request.host}").hostname not in LOOPBACK_NAMES:
            raise ServiceError(403, "wrong_host", "Open this page at 127.0.0.1 or localhost.")
        is_other_site = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        if is_other_site and not is_link:
            raise ServiceError(403, "other_site", "No other site may use this page.")

    def user(self) -> str:
        return OPERATOR

    def form_token(self) -> str:
        return self._token
