"""The revisions that a diff's address names. The address is only read, never fetched."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from crosscheck.errors import InputError

_SPECIAL_PAGE = re.compile(r"Special:(?:Mobile)?Diff/(?:(\d+)(?:/|\.\.\.))?(\w+)/?$", re.I)
_ID = re.compile(r"[0-9]{1,15}")


class DiffUrl(NamedTuple):
    """MediaWiki's parameters. `diff` is an id, or "prev", "next" or "cur" as seen from `oldid`."""

    host: str
    title: str
    diff: int | str
    oldid: int | None


def read_diff_url(url: str) -> DiffUrl:
    try:
        parts = urlsplit(url.strip() if "//" in url else f"//{url.strip()}")
    except ValueError:
        parts = urlsplit("")
    query = dict(parse_qsl(parts.query))
    title = query.get("title") or unquote(parts.path).partition("/wiki/")[2]
    oldid, diff = query.get("oldid", ""), query.get("diff", "")
    if special := _SPECIAL_PAGE.search(title or unquote(parts.path)):
        title, oldid, diff = "", special[1] or "", special[2]
    old = int(oldid) if _ID.fullmatch(oldid) else None
    if _ID.fullmatch(diff) and int(diff):
        return DiffUrl(host_of(parts.netloc), title, int(diff), old or None)
    if diff in ("prev", "next", "cur", "0") and (old or title):
        return DiffUrl(host_of(parts.netloc), title, "cur" if diff == "0" else diff, old or None)
    raise InputError("That is not the address of a diff. Copy one from the page's history.", "bad_diff_url")


def host_of(netloc: str) -> str:
    """en.m.wikipedia.org is en.wikipedia.org."""
    return re.sub(r"^www\.|(?<![^.])m\.|:(?:80|443)$", "", netloc.lower())
