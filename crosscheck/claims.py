"""What goes into a check."""

import re
import unicodedata
from dataclasses import dataclass

from crosscheck.errors import InputError

# Some 300 words, which is more than the reader takes in.
MAX_CLAIM_LENGTH = 2000
MAX_TITLE_LENGTH = 255  # MediaWiki's own limit
MAX_LINKS = 200
KINDS = ("prose", "list", "infobox", "quote")

# Controls, soft hyphens, zero-width spaces, direction marks, byte-order marks and lone surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)


def tidy(text: str) -> str:
    """One spelling for text that looks the same: composed accents, single spaces, nothing invisible."""
    if text.isprintable() and "  " not in text:  # as nearly all text is
        return unicodedata.normalize("NFC", text).strip()
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


@dataclass(frozen=True, slots=True)
class Sentence:
    """A statement as a reader of the article sees it. `section` is empty in the lead."""

    text: str
    section: str = ""
    links: tuple[str, ...] = ()
    kind: str = "prose"


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence to check, with whatever is known of where it stands.

    `page` is the claim's own article, which is never evidence. `context` is the sentence before,
    `replaces` the sentence that an edit overwrote, and `links` the titles that the sentence links to.
    """

    text: str
    page: str | None = None
    context: str | None = None
    replaces: str | None = None
    section: str | None = None
    links: tuple[str, ...] = ()
    kind: str = "prose"

    def __post_init__(self) -> None:
        text = _within("claim", self.text, MAX_CLAIM_LENGTH, "claim_too_long")
        if not any(character.isalnum() for character in text):
            raise InputError("The claim is empty. Give one sentence to check.", "empty_claim")
        if len(self.links) > MAX_LINKS:
            raise InputError(f"The claim has {len(self.links)} links. Give at most {MAX_LINKS}.")
        links = (_within("link", link, MAX_TITLE_LENGTH) for link in self.links)
        object.__setattr__(self, "text", text)
        object.__setattr__(self, "links", tuple(filter(None, links)))
        for name in ("page", "context", "replaces", "section"):
            limit = MAX_TITLE_LENGTH if name == "page" else MAX_CLAIM_LENGTH
            object.__setattr__(self, name, _within(name, getattr(self, name) or "", limit) or None)


def _within(name: str, text: str, limit: int, code: str = "bad_input") -> str:
    text = tidy(text)
    if len(text) > limit:
        raise InputError(f"The {name} has {len(text):,} characters. Shorten it to {limit:,} or fewer.", code)
    return text
