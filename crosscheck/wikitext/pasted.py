"""Text as people paste it, from the rendered page or from its source."""

import re
from collections.abc import Iterator

from crosscheck.statements import Statement
from crosscheck.text import tidy
from crosscheck.wikitext.dialect import ENGLISH_WIKIPEDIA, Dialect
from crosscheck.wikitext.marks import HOLE, escape
from crosscheck.wikitext.page.hidden import normalize
from crosscheck.wikitext.reader import Outline, read_sentences

_WIKITEXT = re.compile(
    r"\[\[[^\[\]\n]++\]\]|\{\{[^{}]*+\}\}|<!--|</?(?:ref|br|small|sup|sub|span|nowiki|p|b|i)\b[^<>]*+>|&(?:nbsp|[nm]dash);"
    r"|(?<![\w'])''++[^'\s][^'\n]*+''|^(?:==[^\n]{1,200}==[ \t]*+$|\{\|)|\[https?://",
    re.M,
)
_BULLET = re.compile(r"(?:[*#•◦▪‣·]++ ?|[-–] |\d{1,2}[.)] (?=[A-Z][a-z]))")
_ENDED = re.compile(r"[.!?][\"'”’)\]]{0,3}$")
_NOTE, _TAG = "<ref/>", "{{citation needed}}"
_WRAP_WIDTHS = range(20, 200)
_FULL_LINE = 0.85  # of the widest, since a proportional font wraps unevenly
_HEADING_WORDS = 10


def pasted_statements(
    text: str, title: str | None = None, dialect: Dialect = ENGLISH_WIKIPEDIA
) -> list[Statement]:
    """The statements of pasted text, without its footnote marks, and with its headings as their sections."""
    return read_sentences(_as_wikitext(normalize(text), dialect), title, dialect)


def unread_pasted(text: str, dialect: Dialect = ENGLISH_WIKIPEDIA) -> list[str]:
    """What `pasted_statements` leaves out: sentences with a hole, shown as "…", and those of end matter."""
    page = Outline(_as_wikitext(normalize(text), dialect), None, dialect)
    left_out = (
        each for block in page.blocks for each in page.read(block) if each.has_hole or block.is_end_matter
    )
    return [re.sub(f"{HOLE}+", "…", each.text) for each in left_out]


def clean_pasted(text: str, dialect: Dialect = ENGLISH_WIKIPEDIA) -> str:
    """One claim without footnote marks, headings and markup. Clean text comes back as it is."""
    marks = (dialect.vocabulary.matches(name, text) for name in ("footnote mark", "tag mark", "edit mark"))
    if not ("\n" in text.strip() or _WIKITEXT.search(text) or ("[" in text and any(marks))):
        return text
    page = Outline(_as_wikitext(normalize(text), dialect), None, dialect)
    found = [each for block in page.blocks for each in page.read(block)]
    # Part of a claim must not pass for the whole of it.
    return (
        " ".join(each.text for each in found) if found and not any(each.has_hole for each in found) else text
    )


def _as_wikitext(text: str, dialect: Dialect) -> str:
    if _WIKITEXT.search(text):
        return text.lstrip()
    return "\n".join(_lines(text, dialect))


def _lines(text: str, dialect: Dialect) -> Iterator[str]:
    """Plain text's lines as wikitext. A line break is a space, unless it ends a heading or an item."""
    patterns = dialect.vocabulary.patterns
    written = [tidy(line) for line in _headings_apart(text, dialect).split("\n")]
    bare = [patterns["tag mark"].sub("", patterns["footnote mark"].sub("", line)).strip() for line in written]
    width, has_several = max(map(len, written)), len(list(filter(None, bare))) > 1
    is_wrapped = width in _WRAP_WIDTHS and any(line[:1].islower() for line in bare[1:])
    opens, in_list = True, False  # whether the line opens a sentence, and follows an item or a colon
    joined: list[str] = []
    for line, plain, following in zip(written, bare, [*bare[1:], ""], strict=True):
        # Had the next word fitted, the line would not have been broken before it.
        is_full = len(line) + 1 + len(following.partition(" ")[0]) > width * (_FULL_LINE if is_wrapped else 1)
        is_full &= is_wrapped or (width in _WRAP_WIDTHS and not in_list)
        is_ended = _ENDED.search(plain[-4:]) is not None
        is_heading = dialect.vocabulary.matches("edit mark", line)
        runs_on = not (is_heading or is_ended) and _runs_on(plain, following, dialect, is_full=is_full)
        bullet = _BULLET.match(line) if opens and has_several else None
        if opens and plain and has_several and not (runs_on or is_ended or bullet or plain.endswith(":")):
            is_heading |= _is_heading(plain, dialect)
        if is_heading or bullet:
            yield " ".join(joined)
            joined = ["*"] if bullet and not is_heading else []
        if is_heading:
            yield f"== {escape(patterns['edit mark'].sub('', plain))} =="
        else:
            joined.append(_marked_up(line[bullet.end() if bullet else 0 :], dialect))
        if not (runs_on or (is_ended and following and joined[:1] != ["*"])):
            yield " ".join(joined) + "\n"
            joined = []
        opens, in_list = not runs_on, bool(plain) and not (runs_on or is_ended or is_heading)


def _headings_apart(text: str, dialect: Dialect) -> str:
    """Puts each heading that its edit link gives away on a line of its own."""
    pieces, position = [], 0
    for mark in dialect.vocabulary.patterns["edit mark"].finditer(text):
        before = text[position : mark.start()].rstrip()
        start = max(
            (
                end.end()
                for end in re.finditer(r"\n|[a-z\d)\"]{2}[.!?](?:\[[^\[\]]{1,30}\])*+ ?(?=[A-Z\d])", before)
            ),
            default=0,
        )
        pieces += [before[:start], "\n", before[start:], mark[0], "\n"]
        position = mark.end()
    return "".join([*pieces, text[position:]])


def _runs_on(line: str, following: str, dialect: Dialect, *, is_full: bool) -> bool:
    """Whether a line was broken inside a sentence."""
    if not (line and following):
        return False
    if line.endswith(",") or line.rpartition(" ")[2] in dialect.language.function_words:
        return not following.startswith(("*", "•"))
    if _BULLET.match(following) or dialect.language.opens_sentence(following):
        return False
    return is_full or following[0].islower() or following[0] in "(,;"


def _is_heading(line: str, dialect: Dialect) -> bool:
    return len(line.split()) <= _HEADING_WORDS and dialect.language.is_fragment(line, in_list=True)


def _marked_up(line: str, dialect: Dialect) -> str:
    patterns = dialect.vocabulary.patterns
    return _TAG.join(
        _NOTE.join(map(escape, patterns["footnote mark"].split(part)))
        for part in patterns["tag mark"].split(line)
    )
