"""From rendered markup to plain text: emphasis, entities, and the punctuation that omissions leave behind."""

import html
import re
from typing import TYPE_CHECKING

from crosscheck.text import tidy
from crosscheck.wikitext.marks import (
    ANY_MARK,
    ATTRIBUTES_END,
    BREAK,
    CITATION,
    DIGIT_GAP,
    FOOTNOTE,
    HOLE,
    ITEM,
    LINK,
    LINK_END,
    LOWERED,
    NOTHING,
    NUMBERED,
    QUOTE,
    SOUND,
    UNCITED,
    unmarked,
)

if TYPE_CHECKING:
    from crosscheck.wikitext.dialect import Dialect

_APOSTROPHES = re.compile(r"(''+)")
_POSSESSIVE = re.compile(r"s\b")
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_RESIDUE = re.compile(r"\{\{|\}\}|\[\[|\]\]|\|(?=\s?[\w -]{1,30}=)")
_SWITCH = re.compile(r"__[A-Z][A-Z_]{1,30}__|__(?i:notoc|toc|forcetoc|noeditsection)__")
# An editor's changes to a quotation, as in "[t]he bridge [...] fell", which would part its words.
_EDITORIAL = re.compile(rf"\[(?!sic\])((?:[A-Za-z'’ .…,{LINK_END}-]|{LINK}.|\b\d{{4}}){{1,80}}+)\]")
_FOOTNOTES = re.compile(f"{FOOTNOTE}+")
_GAPS = f"[{DIGIT_GAP}{LOWERED}{NOTHING}]*+"
_SUBSCRIPT = re.compile(rf"(?<=\d){LOWERED}(\d++)")
_LOWERED_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SMALL_YEAR = re.compile(rf"(?<=\d){DIGIT_GAP}{_GAPS}((?:1\d|20)\d\d){DIGIT_GAP}")
_BETWEEN_NUMBERS = re.compile(rf"(?<=\d){DIGIT_GAP}{_GAPS}(?=\d)|(?<=[\w{LINK_END}]){DIGIT_GAP}{_GAPS}(?=\()")
_ASIDE = re.compile(r"(?:^| )\(((?:[^()]++|\([^()]*+\))*+)\)")
_PLAIN_MARKS = [
    (BREAK, " "),
    (QUOTE, " "),
    (ITEM, ", "),
    (CITATION, FOOTNOTE),
    (UNCITED, FOOTNOTE),
    (ATTRIBUTES_END, ""),
]
_SEPARATORS = re.compile(r"[,;:](?: ?[,;])++")
_HOLE_AT_SEAM = re.compile(rf"(^|[.!?][\"”’')]?)( ?){HOLE}[{HOLE} ]*+")
_DEBRIS = re.compile(r"[,;:.()](?:(?<=[ (,;:][,;:.)])|(?<=\() |(?<=\.\.))")
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r" (?=[,;]|[:.](?:[\"”)]?(?: (?!\.)|$)))(?<!\. )", ""),
        (r"\. (?=[,;])", "."),
        (r"\([ ,;:]++", "("),
        (r"(?<![ ,;:])[ ,;:]++\)", ")"),
        (r"(?:^| )\(\)", ""),
        (r"[,;]\.(?![.\w])", "."),
        (r"(?<![.\s])\.\.(?![./])", "."),
        (r"^[ ,;:]++", ""),
    ]
]


def strip_emphasis(line: str) -> str:
    """A line without bold and italics, with the apostrophes that only look like them."""
    if "''" not in line:
        return line
    parts = _APOSTROPHES.split(line)
    italic = bold = False
    bolds = []
    for index in range(1, len(parts), 2):
        length = len(parts[index])
        if length == 3 and italic and not bold and _POSSESSIVE.match(parts[index + 1]):
            markup = 2
        else:
            markup = 3 if length == 4 else min(length, 5)
        parts[index] = "'" * (length - markup)
        italic ^= markup != 3
        bold ^= markup != 2
        if markup == 3:
            bolds.append(index)
    if italic and bold:
        # MediaWiki then reads one bold as an apostrophe and an italic, best after one letter: l'''eau''.
        attached = [index for index in bolds if parts[index - 1][-1:].strip()]
        elided = [index for index in attached if not parts[index - 1][-2:-1].strip()]
        for index in (elided or attached)[:1]:
            parts[index] += "'"
    return "".join(parts)


def clean(text: str, dialect: "Dialect") -> str:
    """One paragraph's text, in which only the marks of holes and links remain."""
    # The tests with `in` spare plain prose, which is most of any wiki, a scan by each pattern.
    patterns = dialect.vocabulary.patterns
    if "[" in text or "]" in text or "{" in text or "}" in text or "|" in text:
        text = _RESIDUE.sub(HOLE, text)
    if "__" in text:
        text = _SWITCH.sub("", text)
    text = decode_entities(text)
    text = tidy(_without_layout(text) if not text.isascii() and ANY_MARK.search(text) else text)
    if "[" in text or "{" in text or "listen)" in text or "info)" in text:
        for name in ("footnote mark", "tag mark", "edit mark"):
            text = patterns[name].sub(FOOTNOTE, text)
        if any(mark in text for mark in '"“‘'):
            text = " ".join(_EDITORIAL.sub(_unbracketed, text).split())
    if FOOTNOTE in text:
        text = " ".join(_FOOTNOTES.sub(_gap, text).split())
    if SOUND in text:
        text = " ".join(patterns["pronunciation"].sub(_sound, text).split())
    if HOLE in text:
        text = patterns["clause with a hole"].sub("", _ASIDE.sub(_aside, text))
        text = _HOLE_AT_SEAM.sub(lambda hole: _seam(hole, dialect), text).strip()
    if _DEBRIS.search(text) or text.startswith((",", ";", ":")):
        # One repair can uncover another, as in "Name ( (); ) ,".
        repaired = _repaired(text)
        text = _repaired(repaired) if _DEBRIS.search(repaired) and repaired != text else repaired
    return text


def decode_entities(text: str) -> str:
    # html.unescape alone would also take "&not" out of "R&notes".
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def _without_layout(text: str) -> str:
    text = NUMBERED.sub("", text) if CITATION in text else text
    for mark, plain in _PLAIN_MARKS:
        text = text.replace(mark, plain)
    if DIGIT_GAP in text or LOWERED in text:
        text = _SUBSCRIPT.sub(lambda digits: digits[1].translate(_LOWERED_DIGITS), text)
        text = _BETWEEN_NUMBERS.sub(" ", _SMALL_YEAR.sub(r" (\1)", text))
        text = text.replace(DIGIT_GAP, "").replace(LOWERED, "")
    return text


def _repaired(text: str) -> str:
    text = _SEPARATORS.sub(lambda run: ";" if ";" in run[0] else ",", text)
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    return text


def _aside(brackets: re.Match[str]) -> str:
    """A sentence is true without what stands in brackets, so a hole there costs only its own part."""
    if HOLE not in brackets[1]:
        return brackets[0]
    parts = [] if "(" in brackets[1] else brackets[1].split("; ")
    kept = "; ".join(part for part in parts if HOLE not in part)
    return f" ({kept})" if kept else ""


def _unbracketed(change: re.Match[str]) -> str:
    return change[1] if change[1].strip(". …") else " ... "


def _gap(footnote: re.Match[str]) -> str:
    """A footnote's raised number parts two words as a space would."""
    text, (start, end) = footnote.string, footnote.span()
    before, after = text[start - 1 : start], text[end : end + 2]
    opens = after[:1].isalnum() or after[:1] in (LINK, "(", "“") or (after[:1] == '"' and after[1:].isalnum())
    closes = before.isalnum() or before in (*".,;:!?)”", LINK_END)
    quoted = before == '"' and text[max(0, start - 2) : start - 1].strip(" (")
    return " " if opens and (closes or quoted) else ""


def _sound(sound: re.Match[str]) -> str:
    """A pronunciation is an aside after a name or a bracket. After an ordinary word it is the point."""
    before = sound.string[max(0, sound.start() - 60) : sound.start()]
    if before.count("(") > before.count(")"):
        return ""
    last_word = unmarked("".join(before.split()[-1:]))
    runs_on = sound.string[sound.end() : sound.end() + 2].strip().islower()
    is_subject = runs_on and (not last_word or last_word.endswith((",", ".")))
    return HOLE if is_subject or (last_word.isalpha() and last_word.islower()) else ""


def _seam(hole: re.Match[str], dialect: "Dialect") -> str:
    """An unknown template between two whole sentences is a tag or a banner, and a hole in neither."""
    stop, space = hole.groups()
    following = hole.string[hole.end() : hole.end() + 30]
    first = following[2:3] if following.startswith(LINK) else following.lstrip('"“')[:1]
    hangs_on_stop = stop and not space and (first.isupper() or first.isdigit())
    if not following or hangs_on_stop or dialect.language.opens_sentence(following):
        return f"{stop} "
    return f"{stop} {HOLE}{' ' * hole[0].endswith(' ')}"
