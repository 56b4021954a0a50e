"""The one place where the bot writes to the wiki."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests

from crosscheck.errors import CrosscheckError, WikiError, WikiUnavailableError
from crosscheck.findings import Database
from crosscheck.wiki.api import SECONDS_BETWEEN_REQUESTS
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import TALK, USER, Page
from crosscheck_bot import state
from crosscheck_bot.report.user_pages import is_switched_on
from crosscheck_bot.state import Key
from crosscheck_bot.wiki.account import Account, Secrets
from crosscheck_bot.wiki.login import logged_in_site
from crosscheck_bot.wiki.rate_limit import RateLimit

_CONFLICTS = ("editconflict", "articleexists", "missingtitle", "pagedeleted", "nosuchrevid")
_PAGE_REFUSALS = ("protected", "cascadeprotected", "abusefilter", "spam", "titleblacklist", "contenttoobig")
_PASSING = ("maxlag", "ratelimited", "readonly", "internal_api_error")


class StoppedError(CrosscheckError):
    """The bot's Run page does not read `true`."""

    code = "stopped"


class ConflictError(WikiError):
    """Someone else got there first. That may have been this bot, in a request whose reply was lost."""


class RefusedError(WikiError):
    """The wiki will not take this edit to this page. Other pages may be fine."""


class Editor:
    """Call `ready`, then read the page, then `save`: so nothing goes stale during the wait."""

    def __init__(
        self,
        database: Database,
        wiki: Wiki,
        account: Account,
        secrets: Secrets,
        throttle: float,
    ) -> None:
        self.account = account
        self._database, self._wiki = database, wiki
        self._login = (wiki.api.url, wiki.api.user_agent, account, secrets)
        self._throttle = throttle
        self._rate_limit = RateLimit(database)
        self._site: Any = None

    def check_running(self) -> None:
        switch = self.account.page("Run")
        if not is_switched_on(self._wiki.page(switch).text or ""):
            raise StoppedError(f"Posting is off, because {switch} does not read: true")

    def ready(self) -> None:
        """Logs in, waits out the throttle, and raises `StoppedError` if the bot has been switched off."""
        if self._site is None:
            with self._exchange():
                self._site = logged_in_site(*self._login)
        with self._database.reading() as session:
            since = time.time() - (state.moment(session, Key.LAST_SAVE) or 0)
        time.sleep(min(max(self._throttle - since, 0), self._throttle))
        self.check_running()

    def save(self, page: Page, text: str, summary: str) -> None:
        """Replaces the whole text as of `page.revision`, so a repeated request cannot add a section twice."""
        is_own = page.namespace == USER and page.title.partition(":")[2].startswith(f"{self.account.name}/")
        if not (is_own or page.namespace == TALK):
            raise RefusedError(f"{page.title} is neither an article's talk page nor the bot's own.")
        if page.id and page.text is None:
            raise RefusedError(f"The text of {page.title} could not be read.")
        base = {"baserevid": page.revision, "nocreate": True} if page.id else {"createonly": True}
        state.note(self._database, Key.LAST_SAVE, time.time())
        try:
            with self._exchange(page.title):
                # pywikibot adds assert=user and maxlag.
                reply = self._site.simple_request(
                    action="edit",
                    title=page.title,
                    text=text,
                    summary=summary,
                    notminor=True,
                    bot=True,
                    watchlist="nochange",
                    assertuser=self.account.name,
                    token=self._site.tokens["csrf"],
                    **base,
                ).submit()
        finally:
            state.note(self._database, Key.LAST_SAVE, time.time())
        if reply.get("edit", {}).get("result") != "Success":
            raise WikiError(
                f"The wiki did not save {page.title}, and may want a CAPTCHA. "
                f"Ask for {self.account.name} to be confirmed."
            )

    @contextmanager
    def _exchange(self, title: str = "") -> Iterator[None]:
        with self._rate_limit.take():
            try:
                yield
            except Exception as error:
                if isinstance(error, CrosscheckError) or not (explained := _explained(error, title)):
                    raise
                raise explained from None  # pywikibot's errors carry the request
            finally:
                asked = self._site.throttle.retry_after if self._site else 0
                self._rate_limit.pause(max(asked, SECONDS_BETWEEN_REQUESTS))


def _explained(error: Exception, title: str) -> WikiError | None:
    # Not isinstance: importing pywikibot before it is configured would make it look for its files.
    is_pywikibots = type(error).__module__.startswith("pywikibot")
    if not (is_pywikibots or isinstance(error, requests.RequestException | ConnectionError)):
        return None
    code = str(getattr(error, "code", ""))
    if not code or code.startswith(_PASSING):
        return WikiUnavailableError(
            f"The wiki is down, lagged or throttling ({code or type(error).__name__}). Try again later."
        )
    cause = f"{code}: {str(getattr(error, 'info', ''))[:200].rstrip('.')}"
    if code in _CONFLICTS:
        return ConflictError(f"{title} changed meanwhile ({code}).")
    # A block from some pages has the same code as one from the whole site.
    if getattr(error, "other", {}).get("blockinfo", {}).get("blockpartial", False) is not False:
        return RefusedError(f"The bot is blocked from {title}.")
    if code.startswith(_PAGE_REFUSALS):
        return RefusedError(f"The wiki refused the edit to {title} ({code}).")
    return WikiError(f"The wiki refused the bot ({cause}). Check its block log and its grants.")
