"""A client for the Action API that keeps to Wikimedia's rules for robots."""

import ipaddress
import json
import re
import threading
import time
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlencode, urlsplit

import requests
import urllib3

from crosscheck.errors import SettingsError, WikiError, WikiUnavailableError
from crosscheck.wiki.contact import user_agent

# Wikimedia allows an anonymous client 200 requests a minute, and asks for a rest after a slow one.
SECONDS_BETWEEN_REQUESTS = 0.3
# An established account is allowed 2,000, but a robot is asked to keep to ten a second.
SECONDS_BETWEEN_REQUESTS_LOGGED_IN = 0.1
SLOW_SECONDS, REST_SECONDS = 1.0, 5.0

ATTEMPTS = 5
FIRST_BACKOFF_SECONDS = 0.25
THROTTLED_SECONDS = 5.0  # when a wiki says to slow down but not for how long
MAX_CONTINUATIONS = 60
MAX_REPLY_BYTES = 32 * 2**20  # Wikimedia stops at 12 MiB, before escaping
MAX_QUERY_STRING = 4000

_READING_ACTIONS = ("query", "wbgetentities")
_THROTTLED_CODES = ("maxlag", "ratelimited")
_PASSING_CODES = (
    "cirrussearch-too-busy-error",
    "cirrussearch-backend-error",
    "readonly",
    "internal_api_error",
)
# A search that gave up says so only in a warning, whose default format has English words and no code.
_TIMED_OUT = re.compile(r"timed.out")


class ApiError(WikiError):
    """An error that the API itself reported, under `api_code`. `cause` has its own words."""

    def __init__(self, message: str, api_code: str, cause: str) -> None:
        super().__init__(message)
        self.api_code, self.cause = api_code, cause


class _SetbackError(Exception):
    """A failure that may pass. `wait` is how long the wiki asked to be left alone."""

    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class ActionApi:
    """Sends one request at a time, however many threads share it.

    `timeout` bounds one exchange. `patience` bounds the waiting before a request's last attempt;
    the default outlasts the 60 seconds that Wikimedia's gateway asks for with a 429.
    """

    def __init__(
        self,
        url: str,
        contact: str | None = None,
        *,
        maxlag: int | None = 5,
        timeout: float = 30,
        patience: float = 65,
    ) -> None:
        self.url, self._contact = url.strip(), contact
        self._is_local = _is_loopback(_host(self.url))
        parts = urlsplit(self.url)
        self._shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"  # no password
        self._common = {"format": "json", "formatversion": 2} | ({} if maxlag is None else {"maxlag": maxlag})
        self._timeout, self._patience = timeout, patience
        self._session = requests.Session()
        self.user_agent = user_agent(contact, required=not self._is_local)
        self._session.headers["User-Agent"] = self.user_agent
        self._session.trust_env = not self._is_local  # a proxy's loopback is not ours
        self._turn = threading.Lock()
        self._not_before = 0.0
        self._has_higher_limit = False

    def for_repository(self, url: str) -> "ActionApi":
        """A client for the Wikibase repository that this wiki names.

        It sends no `maxlag`: Wikidata counts its query service's lag, which reading does not add to.
        """
        is_weaker = self.url.startswith("https:") and not url.startswith("https:")
        if not self._is_local and (is_weaker or _is_private(_host(url))):
            raise WikiError(
                f"The wiki at {self._shown} names a repository at a private or insecure address. "
                "Tell the wiki's operator."
            )
        return ActionApi(url, self._contact, maxlag=None, timeout=self._timeout, patience=self._patience)

    def query(self, **parameters: str | int) -> Iterator[dict[str, Any]]:
        """The `query` part of each reply that it takes to complete one batch of pages."""
        continuation: dict[str, Any] = {}
        for _ in range(MAX_CONTINUATIONS):
            reply = self.request({"action": "query", **parameters, **continuation})
            part, continuation = reply.get("query", {}), reply.get("continue", {})
            is_answer = reply.keys() & {"query", "continue", "batchcomplete"}
            if not (is_answer and isinstance(part, dict) and isinstance(continuation, dict)):
                raise self.not_understood()
            yield part
            # An offset alone offers the next page of search results, which nobody asked for.
            if all(key == "continue" or key.endswith("offset") for key in continuation):
                return
        raise WikiError(f"The wiki at {self._shown} never finished its reply. Tell the wiki's operator.")

    def request(self, parameters: Mapping[str, Any]) -> dict[str, Any]:
        """One reply. Retries are made here, since urllib3's would skip the pacing and miss `maxlag`."""
        deadline = time.monotonic() + self._patience
        reason, cause = "it asked for a pause", None
        if not self._turn.acquire(timeout=self._patience):
            raise self._unavailable("earlier requests are still waiting")
        try:
            for attempt in range(ATTEMPTS):
                backoff = FIRST_BACKOFF_SECONDS * 2 ** (attempt - 1) if attempt else 0
                wait = max(self._not_before - time.monotonic(), backoff)
                if time.monotonic() + wait > deadline:
                    break
                time.sleep(wait)
                try:
                    return self._paced({**parameters, **self._common})
                except _SetbackError as setback:
                    reason, cause = str(setback), setback.__cause__
                    # Kept past this request, so that the next claim does not break the pause.
                    self._not_before = max(self._not_before, time.monotonic() + setback.wait)
            raise self._unavailable(reason) from cause
        finally:
            self._turn.release()

    def not_understood(self) -> WikiError:
        return WikiError(
            f"{self._shown} does not answer as MediaWiki's API does. Set --wiki to its api.php address."
        )

    def _unavailable(self, reason: str) -> WikiUnavailableError:
        pause = self._not_before - time.monotonic()
        advice = f"Try again in {pause:.0f} s" if pause > REST_SECONDS else "Check --wiki, or try again later"
        return WikiUnavailableError(f"The wiki at {self._shown} is unavailable: {reason}. {advice}.")

    def _paced(self, parameters: Mapping[str, Any]) -> dict[str, Any]:
        started = time.monotonic()
        try:
            return self._decoded(*self._exchange(parameters))
        finally:
            if not self._is_local:
                ended = time.monotonic()
                was_slow = ended - started > SLOW_SECONDS
                self._not_before = ended + REST_SECONDS if was_slow else started + self._interval()

    def _interval(self) -> float:
        return SECONDS_BETWEEN_REQUESTS_LOGGED_IN if self._has_higher_limit else SECONDS_BETWEEN_REQUESTS

    def _exchange(self, parameters: Mapping[str, Any]) -> tuple[requests.Response, bytearray]:
        deadline = time.monotonic() + self._timeout
        # A login or an edit must be a POST, and a password must never stand in a URL.
        fits = parameters.get("action") in _READING_ACTIONS and len(urlencode(parameters)) <= MAX_QUERY_STRING
        body = bytearray()
        try:
            with self._session.request(
                "GET" if fits else "POST",
                self.url,
                params=parameters if fits else None,
                data=None if fits else parameters,
                timeout=self._timeout,
                allow_redirects=False,  # only the operator chooses the host
                stream=True,
            ) as response:
                # The timeout above is for one read, so it would never end a reply that trickles.
                while chunk := response.raw.read1(2**16, decode_content=True):
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise self.not_understood()
                    if time.monotonic() > deadline:
                        raise requests.Timeout
        except (requests.Timeout, urllib3.exceptions.TimeoutError) as error:
            raise self._unavailable(f"no answer in {self._timeout:g} s") from error
        except requests.exceptions.SSLError as error:
            raise WikiError(
                f"No secure connection to {self._shown}. Check the address and the wiki's certificate."
            ) from error
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise _SetbackError("the connection failed") from error
        return response, body

    def _decoded(self, response: requests.Response, body: bytearray) -> dict[str, Any]:
        self._check_status(response)
        try:
            reply = json.loads(body)
        except (ValueError, RecursionError) as error:
            # At the right address, that is a proxy's or PHP's error page.
            if self._shown.endswith("/api.php"):
                raise _SetbackError("its reply was not JSON") from error
            raise self.not_understood() from error
        if not isinstance(reply, dict) or not isinstance(failure := reply.get("error", {}), dict):
            raise self.not_understood()
        if failure:
            code = _one_line(failure.get("code"))
            if code in _THROTTLED_CODES:
                raise _SetbackError(f"it is overloaded ({code})", _retry_after(response, THROTTLED_SECONDS))
            if code.startswith(_PASSING_CODES):
                raise _SetbackError(f"it reported {code}", _retry_after(response, 0))
            cause = f"{code}: {_one_line(failure.get('info')).rstrip('.')}"
            raise ApiError(
                f"The wiki at {self._shown} refused a request ({cause}). "
                "Check that it lets anyone read and search, or use --index.",
                code,
                cause,
            )
        if _TIMED_OUT.search(str(reply.get("warnings", ""))):
            raise _SetbackError("its search timed out")
        return reply

    def _check_status(self, response: requests.Response) -> None:
        status = response.status_code
        if status == 429:
            self._has_higher_limit = False  # a new account is allowed no more than anyone
            raise _SetbackError("too many requests (HTTP 429)", _retry_after(response, THROTTLED_SECONDS))
        if status >= 500 or status == 408:
            raise _SetbackError(f"HTTP {status}", _retry_after(response, 0))
        if response.is_redirect:
            target = _one_line(response.headers["Location"].partition("?")[0])
            raise WikiError(f"{self._shown} redirects to {target}. Set --wiki to its api.php address.")
        if status in (401, 403):
            raise WikiError(
                f"The wiki at {self._shown} refused access (HTTP {status}). Check --wiki and --contact."
            )
        if status != 200:
            raise self.not_understood()


def _host(url: str) -> str:
    try:
        parts = urlsplit(requests.Request("GET", url).prepare().url or "")
    except ValueError:  # requests' errors for a bad URL are ValueErrors too
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise SettingsError(
            "The wiki's address is not a URL. Set --wiki to one like https://wiki.example/w/api.php."
        )
    return parts.hostname


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return host == "localhost"


def _retry_after(response: requests.Response, default: float) -> float:
    try:
        return urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", ""))
    except urllib3.exceptions.InvalidHeader:
        return default


def _one_line(text: object) -> str:
    """A server's words, made fit for a message."""
    return " ".join("".join(each if each.isprintable() else " " for each in str(text)[:200]).split())
