"""Articles' text and titles as wikitext that does nothing."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from urllib.parse import quote

from crosscheck.findings.quotes import locate

NO_QUOTATION = "''(not quoted)''"

_ACTIVE = re.compile(
    r"""[&<>\[\]{}|~]                   # tags, links, templates, table cells and signatures
      | (?<!\w)'|'(?!\w)                # italics and bold
      | _(?=_)|(?<=_)_|^_|_$            # __NOINDEX__
      | :(?!\s)                         # https://, mailto: and news:
      | I(?=SBN)|R(?=FC)|P(?=MID)       # magic links
      | (?<=/)/                         # a URL without a protocol
    """,
    re.VERBOSE,
)


def inert(text: str) -> str:
    """Wikitext that shows as this very text and does nothing, anywhere but at the start of a line.

    Character references, because <nowiki> can be ended from inside, and other bots look through it.
    """
    # An override of direction would reverse the words that follow the quotation as well.
    shown = "".join(
        " " if each.isspace() else each
        for each in text
        if each.isspace() or not (unicodedata.category(each) in ("Cc", "Cs") or _is_direction(each))
    )
    return _ACTIVE.sub(lambda match: f"&#{ord(match[0])};", shown)


def _is_direction(character: str) -> bool:
    return "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"


def with_bold(text: str, phrases: Iterable[str]) -> str:
    spans = [span for phrase in phrases if (span := locate(phrase, text))]
    runs = groupby(enumerate(text), lambda each: any(start <= each[0] < end for start, end in spans))
    parts = ((is_bold, inert("".join(character for _, character in run))) for is_bold, run in runs)
    return "".join(f"'''{part}'''" if is_bold and part else part for is_bold, part in parts)


def page_link(title: str) -> str:
    # Without the colon, a title that looked like a category's or a file's would act as one.
    label = f"|{inert(title)}" if "''" in title or "__" in title else ""
    return f"[[:{title}{label}]]"


def url_link(url: str, label: str) -> str:
    return f"[{quote(url, safe=':/?&=#%(),+').replace('~', '%7E')} {label}]"
