"""How a failure looks to a visitor, and what the log may say of it."""

import logging
import traceback
from dataclasses import dataclass

from werkzeug.exceptions import HTTPException

from crosscheck.errors import (
    CrosscheckError,
    InputError,
    LocalIndexError,
    UnknownTitleError,
    WikiError,
    WikiUnavailableError,
)
from crosscheck.findings import DatabaseError
from crosscheck.wiki.api import ApiError
from crosscheck_service.limits import MAX_BODY_BYTES, RETRY_OUTAGE_SECONDS

log = logging.getLogger("gunicorn.error")


@dataclass(eq=False)
class ServiceError(Exception):
    """A failure in words that are fit for anyone. `retry_after` is in seconds."""

    status: int
    code: str
    message: str
    retry_after: int | None = None

    @property
    def body(self) -> dict[str, dict[str, str]]:
        return {"error": {"code": self.code, "message": self.message}}


_HTTP = {
    404: ("not_found", "There is no such route. /openapi.json lists them."),
    405: ("method_not_allowed", "This route does not take that method. The Allow header lists its own."),
    413: ("body_too_large", f"The body is larger than {MAX_BODY_BYTES >> 20} MB. Send less at once."),
    414: ("url_too_long", "The URL is too long. Shorten the claim, or send it with POST."),
    431: ("headers_too_large", "The request's headers are too large. Send fewer."),
}


def http_error(status: int) -> ServiceError:
    code, message = _HTTP.get(status, ("bad_request", "The request is incomplete, or not valid HTTP."))
    return ServiceError(status, code, message)


def explain(error: BaseException) -> ServiceError:
    """The core's own messages name paths, addresses and flags, so only the log gets those."""
    if isinstance(error, ServiceError):
        return error
    if isinstance(error, InputError):
        return ServiceError(400, error.code, str(error))
    if isinstance(error, UnknownTitleError):
        return ServiceError(404, error.code, str(error))
    if isinstance(error, HTTPException) and error.code and error.code < 500:
        return http_error(error.code)
    log.error("%s", _without_visitors_text(error))
    if isinstance(error, WikiUnavailableError):
        message = "The wiki is not answering, so nothing could be checked. Try again later."
        return ServiceError(503, error.code, message, RETRY_OUTAGE_SECONDS)
    if isinstance(error, WikiError):
        return ServiceError(502, error.code, "The wiki refused the service's request. Tell the operator.")
    if isinstance(error, LocalIndexError):
        message = "The service cannot read its index, so nothing could be checked. Tell the operator."
        return ServiceError(503, error.code, message, RETRY_OUTAGE_SECONDS)
    if isinstance(error, DatabaseError):
        message = "The service cannot read the bot's findings. Try again later."
        return ServiceError(503, error.code, message, RETRY_OUTAGE_SECONDS)
    return ServiceError(500, "internal_error", "The service failed on this request. Tell the operator.")


def _without_visitors_text(error: BaseException) -> str:
    """A wiki, a search engine or any library may quote the claim in its message."""
    if isinstance(error, ApiError):
        return f"{error.code}: the wiki answered {error.api_code}"
    if isinstance(error, WikiError | DatabaseError):
        return f"{error.code}: {error}"
    name = error.code if isinstance(error, CrosscheckError) else type(error).__name__
    return f"{name}, raised at:\n{''.join(traceback.format_tb(error.__traceback__)).rstrip()}"
