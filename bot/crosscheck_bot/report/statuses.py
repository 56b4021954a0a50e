"""A status as reports write it, and as editors type it."""

import re

from crosscheck.findings.tables import Finding, Status

OPEN, ON_TALK_PAGE = "open", "on a talk page"
MARKS = {OPEN: Status.OPEN, "fixed": Status.FIXED, "false alarm": Status.FALSE_ALARM}
WORDS = {Status.FALSE_ALARM.value: "false alarm", Status.HIDDEN.value: "withdrawn"}
_SYNONYMS = {
    "done": "fixed",
    "falsealarm": "false alarm",
    "false positive": "false alarm",
    "hidden": "withdrawn",
}
_QUOTES = r"""[\s"'“”‘’{}]*+"""
# The word must stand alone, or end at a mark or a signature: "fixed the one" and "false alarm or not" do not.
_TYPED = re.compile(
    rf"""{_QUOTES}(?P<word>open|fixed|done|false[ _-]?alarm|false[ _-]positive|resolved|withdrawn|hidden
        |expired|duplicate|on\ a\ talk\ page){_QUOTES}
        (?:(?P<alone>[.!]?{_QUOTES}$)|[.,;:!(–—]|-[ -]|\[\[|<span)""",
    re.I | re.VERBOSE,
)


def status_word(finding: Finding) -> str:
    return WORDS.get(finding.status, finding.status)


def read_status(typed: str) -> str:
    """The status that an editor's or the bot's words give, or nothing if they are no plain one."""
    match = _TYPED.match(typed)
    word = re.sub("[_-]", " ", match["word"].lower()) if match else ""
    return _SYNONYMS.get(word, word)


def is_true(typed: str, word: str) -> bool:
    """An editor's own word, such as "asking", may stand on a report for as long as that is open."""
    return (read_status(typed) or OPEN) == word


def remark_in(typed: str) -> str:
    """What must be kept of an editor's words when the status is put right."""
    match = _TYPED.match(typed)
    return "" if match and match["alone"] is not None else typed.strip()
