"""One spelling for text that looks the same."""

import re
import unicodedata

# Controls, soft hyphens, zero-width spaces, direction marks, byte-order marks and lone surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)


def tidy(text: str) -> str:
    """One spelling for text that looks the same: composed accents, single spaces, nothing invisible."""
    if text.isprintable() and "  " not in text:  # as nearly all text is
        return unicodedata.normalize("NFC", text).strip()
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
