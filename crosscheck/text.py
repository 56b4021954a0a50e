"""One spelling for text that looks the same."""

import re
import unicodedata
from typing import Literal

# Unicode's own limit for stream-safe text (UAX #15). Normalising sorts a run of marks in quadratic time.
MAX_COMBINING_MARKS = 30

# Controls, soft hyphens, zero-width spaces, direction marks and overrides, byte-order marks, lone surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ufeff\ud800-\udfff]"
)
# `re` has no class for marks, so long runs of other characters than Latin ones are looked at more closely.
_MAY_BE_MARKS = re.compile(f"[^\x00-\u02ff][^\x00-\u02ff]{{{MAX_COMBINING_MARKS},}}+")


def tidy(text: str) -> str:
    """One spelling for text that looks the same: composed accents, single spaces, nothing invisible."""
    if text.isprintable() and "  " not in text:  # as nearly all text is
        return normalized("NFC", text).strip()
    return " ".join(normalized("NFC", _INVISIBLE.sub("", text)).split())


def normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Text in one of Unicode's normal forms, less the marks that are piled on a letter past the limit."""
    return text if text.isascii() else unicodedata.normalize(form, _MAY_BE_MARKS.sub(_few_marks, text))


def _few_marks(run: re.Match[str]) -> str:
    kept, piled = [], 0
    for character in run[0]:
        # A few characters, such as Tibetan vowel signs, become marks only when they are decomposed.
        piled = piled + 1 if unicodedata.combining(unicodedata.normalize("NFKD", character)[0]) else 0
        if piled <= MAX_COMBINING_MARKS:
            kept.append(character)
    return "".join(kept)
