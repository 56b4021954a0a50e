"""Page titles, as MediaWiki spells and links them."""

import re
from collections.abc import Callable
from urllib.parse import parse_qs, quote, unquote

from crosscheck.errors import InputError
from crosscheck.text import tidy

MAX_REDIRECT_HOPS = 10
_WIKILINK = re.compile(r"\[\[([^\[\]|]++)(?:\|[^\[\]]*+)?\]\]")
_ADDRESS = re.compile(r"https?://|[\w-]++(?:\.[\w-]++)++(?::\d++)?/(?:wiki/|w/index\.php)|/wiki/", re.I)
# After /wiki/ or index.php/ a title may hold slashes. Under any other short path it is the last part.
_TITLE_IN_PATH = re.compile(
    r"(?:/index\.php/|(?<!/)/wiki/(?!index\.php)|(?<!/)/(?=[^/]++$)(?!index\.php$))(.+)"
)
_QUALIFIER = re.compile(r" \([^()]*\)$")


def normalize_title(title: str, *, first_letter: bool = True) -> str:
    """The wiki's own spelling of a title. `first_letter` is off on a wiki that tells "apple" from "Apple"."""
    title = tidy(title.partition("#")[0].replace("_", " ")).removeprefix(":").lstrip()
    capital = title[:1].upper()
    # MediaWiki leaves alone a letter whose capital is two letters, such as ß.
    return capital + title[1:] if first_letter and len(capital) == 1 else title


def subject_of(title: str) -> str:
    """What a sentence would call the article's subject: "Mercury" for "Mercury (planet)"."""
    return _QUALIFIER.sub("", title)


def section_url(revision_url: str, section: str) -> str:
    anchor = quote(section.replace(" ", "_"), safe="(),:'")
    return f"{revision_url}#{anchor}" if anchor else revision_url


def loose_name(name: str) -> str:
    """Case is ignored only in names of several words: "Turkey" is not "TURKEY", nor "Aids" "AIDS"."""
    return name.casefold() if " " in name else name


def loose_names(title: str) -> set[str]:
    """What `loose_name` makes of a claim's words for this title, with its qualifier or without."""
    return {loose_name(title), loose_name(subject_of(title))}


def follow(title: str, redirect_of: Callable[[str], str | None]) -> str:
    """The end of a chain of redirects. In a loop that is another redirect, and so no article."""
    for _ in range(MAX_REDIRECT_HOPS):
        target = redirect_of(title)
        if target is None:
            break
        title = target
    return title


def title_in(text: str) -> str:
    """The title in an article's address or in a wikilink. Anything else is taken to be a title already."""
    if link := _WIKILINK.fullmatch(text):
        return link[1]
    if not _ADDRESS.match(text):
        return text
    path, _, query = text.partition("#")[0].partition("?")
    in_path = _TITLE_IN_PATH.search(path)
    title = "".join(parse_qs(query).get("title", ())[:1]) or (unquote(in_path[1]) if in_path else "")
    if not title:
        raise InputError(
            "The page's address does not hold its title. Give the title, or the article's address."
        )
    return title.replace("_", " ")
