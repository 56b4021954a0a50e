"""A login to a wiki, for saving the gadget's pages."""

import json
from urllib.parse import quote, urljoin

import click

from crosscheck.wiki.api import ActionApi, ApiError
from crosscheck.wiki.client import Wiki
from crosscheck.wiki.pages import Page
from crosscheck.wikitext import Dialect

TIMEOUT_SECONDS = 120
SUMMARY = "Install or update Crosscheck"


def says(page: Page, text: str) -> bool:
    """MediaWiki lays JSON out anew when it saves it."""
    if page.text and page.title.endswith(".json"):
        return bool(json.loads(page.text) == json.loads(text))
    return page.text == text


class WikiSession:
    """`name` is the account's, as the wiki spells it."""

    def __init__(self, url: str, user: str, password: str) -> None:
        contact = urljoin(url, "/wiki/User:" + quote(user.partition("@")[0].replace(" ", "_")))
        self._wiki = Wiki(ActionApi(url, contact, maxlag=None, timeout=TIMEOUT_SECONDS), Dialect())
        reply = self._do("login", lgname=user, lgpassword=password, lgtoken=self._token("login"))
        if reply["result"] != "Success":
            reason = reply.get("reason", reply["result"])
            raise click.ClickException(
                f"The wiki refused the login: {reason} Use a name and password from Special:BotPasswords."
            )
        self.name = reply["lgusername"]

    def has_gadgets(self) -> bool:
        parts = self._wiki.query(meta="siteinfo", siprop="extensions")
        return any(each.name == "Gadgets" for part in parts for each in part.extensions)

    def read(self, titles: list[str]) -> dict[str, Page]:
        """Raises if the account may not edit them all, so that nothing is left half installed."""
        for title in titles:
            [part] = self._wiki.api.query(titles=title, prop="info", intestactions="edit")
            if not part["pages"][0].get("actions", {}).get("edit"):
                raise click.ClickException(
                    f"{self.name} may not edit {title}. A site gadget takes an interface administrator, "
                    "and a bot password needs the grants that docs/gadget.md lists."
                )
        return self._wiki.pages(titles, text=True)

    def save(self, page: Page, text: str) -> None:
        guard = {"baserevid": page.revision} if page.revision else {"createonly": 1}
        token = self._token("csrf")
        reply = self._do("edit", title=page.title, text=text, summary=SUMMARY, token=token, **guard)
        if reply["result"] != "Success":
            raise click.ClickException(f"The wiki did not save {page.title}: {reply}. Save it by hand.")

    def _token(self, kind: str) -> str:
        [part] = self._wiki.api.query(meta="tokens", type=kind)
        if "tokens" not in part:
            raise self._wiki.api.not_understood()
        return str(part["tokens"][f"{kind}token"])

    def _do(self, action: str, **parameters: object) -> dict[str, str]:
        try:
            return dict(self._wiki.api.request({"action": action, **parameters})[action])
        except ApiError as error:
            raise click.ClickException(f"The wiki refused to {action} ({error.cause}).") from error
