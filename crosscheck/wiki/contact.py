"""The User-Agent of every request to a wiki.

Wikimedia counts requests by the contact that it finds there, and allows 10 a minute where it finds none.
"""

import re
import string
from importlib.metadata import version
from urllib.parse import quote

from crosscheck.errors import SettingsError

MAX_CONTACT_LENGTH = 200
MAX_HEADER_LENGTH = 480  # Wikimedia reads none of over 512, and pywikibot adds its own name

_ADVICE = (
    "Set --contact or CROSSCHECK_CONTACT to your email address, like you@example.org, "
    "or to your user page, like https://en.wikipedia.org/wiki/User:YOU."
)
_EMAIL = re.compile(r"[\w.+-]@[\w-]*[a-z][\w-]*\.[a-z]{2}", re.A | re.I)
_URL = re.compile(r"(?P<site>https?://[a-z\d][^\s/?#;,()]*)(?P<path>[^\s?#;]*)(?P<query>\?)?", re.I)
_USER = re.compile(
    r"(?:\(?\w+:[\w-]+; *)?(?:\[\[)?user: *(?P<name>[\w .-]+(?:\([\w .-]+\))?)(?:\]\])?\)?", re.A | re.I
)
# A header is ASCII, a bracket or a backslash would end its comment early, and pywikibot fills in braces.
_SAFE = " " + "".join(sorted(set(string.punctuation) - set("(){}\\")))


def user_agent(contact: str | None, *, required: bool = True) -> str:
    """Where a contact is `required`, one that would not count as the operator's own is refused."""
    contact = (contact or "").strip()
    if not contact.isprintable() or len(contact) > MAX_CONTACT_LENGTH:
        raise SettingsError(
            f"The contact must be one line of at most {MAX_CONTACT_LENGTH} characters. {_ADVICE}"
        )
    client = f"Crosscheck/{version('wiki-crosscheck')}"
    if user := _USER.fullmatch(contact):
        return f"{client} ([[User:{user['name'].strip()}]])"
    sent = quote(_URL.sub(_whole_url, contact), safe=_SAFE)
    header = f"{client} ({sent})" if sent else client
    url = _URL.search(sent)
    # Without its query, which is not counted, a URL is one that strangers give too.
    counts = (_EMAIL.search(sent) or (url and not url["query"])) and len(header) <= MAX_HEADER_LENGTH
    if required and not counts:
        problem = (
            "Wikimedia would not recognise that contact" if contact else "A wiki must be able to reach you"
        )
        raise SettingsError(f"{problem}. {_ADVICE}")
    return header


def _whole_url(url: re.Match[str]) -> str:
    """Wikimedia reads a URL up to its first other mark, so every …/wiki/User:Name would be one contact."""
    return url["site"].lower() + quote(url["path"], safe="/%").replace("~", "%7E") + (url["query"] or "")
