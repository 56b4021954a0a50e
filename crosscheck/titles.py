"""Page titles, as MediaWiki spells and links them."""

import re
from collections.abc import Callable
from urllib.parse import quote

from crosscheck.text import tidy

MAX_REDIRECT_HOPS = 10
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
