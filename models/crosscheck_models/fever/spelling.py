"""FEVER's tokenised spelling, and the ordinary one that a wiki's sentences have."""

import re

from crosscheck.text import tidy

_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "-COLON-": ":",
}
_MENDS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\[ [^\[\]]* \]", ""),  # pronunciations, mostly garbled
        (r"\((?:\s*[,;])+", "("),
        (r"\(\s*\)", ""),
        (r"``\s*|\s*''", '"'),
        (r"`\s+", "'"),
        (r"(?<=\d) -- (?=\d{1,4}\b(?! [A-Z]))", "–"),
        (r" -- ", " – "),
        (r"\s+(?=[,.;:!?%)\]}]+(?:[\s\"]|$)|n't\b|'(?:s|re|ve|ll|d|m)?(?:\s|$))", ""),
        (r"(?<=[(\[{$£])\s+", ""),
    )
]


def _unescaped(text: str) -> str:
    for escape, character in _ESCAPES.items():
        text = text.replace(escape, character)
    return text


def clean(sentence: str) -> str:
    """Untokenised, and without the tags after a tab, which no wiki gives (WikiCheck's section 5.4.2)."""
    text = tidy(_unescaped(sentence.partition("\t")[0]))
    for pattern, replacement in _MENDS:
        text = pattern.sub(replacement, text)
    return tidy(text)


def page_title(page_id: str) -> str:
    return _unescaped(page_id).replace("_", " ")


def page_id(title: str) -> str:
    for escape, character in _ESCAPES.items():
        title = title.replace(character, escape)
    return title.replace(" ", "_")
