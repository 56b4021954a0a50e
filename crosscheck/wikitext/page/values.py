"""The values in an infobox's field or a table's cell, and the statements that they make."""

import re
from collections.abc import Iterator, Sequence

from crosscheck.statements import MAX_TITLE_LENGTH
from crosscheck.text import tidy
from crosscheck.wikitext.cleanup import clean, strip_emphasis
from crosscheck.wikitext.dialect import Dialect
from crosscheck.wikitext.fields import Field
from crosscheck.wikitext.marks import BREAK, BROKEN, DIGIT_GAP, HOLE, ITEM, QUOTE, unmarked
from crosscheck.wikitext.page.rendered import Rendered, locate_links, titles
from crosscheck.wikitext.templates.render import Renderer

MAX_LABEL = 200
# A longer list gives a statement for each value, since the reader takes in only so much at once.
_MAX_JOINED = 400
_ITEM_GAP = re.compile(rf"[{BREAK}{QUOTE}{ITEM}]|\n(?:-{{4,}}+|[ *#:;]*+)|^[*#;:]++")
_PLAIN = re.compile(r"[A-Za-z0-9]++(?:(?:[,.-]|,? )[A-Za-z0-9]++)*+")
_CONTENT = re.compile(rf"[^\W_]|{HOLE}")
_YEAR = re.compile(r"\d{3,4}\b")


def lines(marked: str, dialect: Dialect) -> list[str]:
    """Each line or list item, cleaned. It keeps the marks of its links and holes."""
    if _PLAIN.fullmatch(marked):  # as most cells are
        return [marked]
    found: list[str] = []
    for written in _ITEM_GAP.split(marked.partition(BROKEN)[0]):
        # In prose an unknown template that stands alone is a banner. Here it is the value.
        line = written.strip() and (clean(strip_emphasis(written), dialect) or HOLE * (HOLE in written))
        if unmarked(line):
            is_small_year = (
                found
                and written.lstrip(" '").startswith(DIGIT_GAP)
                and dialect.vocabulary.matches("time", line)
            )
            found.append(f"({line})" if is_small_year else line)
    return found


def values(marked: str, dialect: Dialect) -> list[str]:
    """The lines, with those joined that were broken only to fit."""
    vocabulary, runs = dialect.vocabulary, list[list[str]]()
    before = ""
    for line in lines(marked, dialect):
        plain = unmarked(line)
        if before and (
            vocabulary.matches("ends unfinished", before[-8:])
            or vocabulary.matches("continues a value", plain)
            or (_YEAR.match(plain) and before.rpartition(" ")[2] in dialect.language.months)
        ):
            runs[-1].append(line)
        else:
            runs.append([line])
        before = plain
    joined = (" ".join(run).rstrip(",;: ") for run in runs)
    return [value for value in joined if _is_value(unmarked(value), dialect)]


def label_text(marked: str, dialect: Dialect) -> str:
    """A label, a header or a caption on one line, less whatever cannot be rendered."""
    escaped = "&#35;" + marked[1:] if marked.startswith("#") else marked  # "# of seats" is no list
    text = " ".join(unmarked(line) for line in lines(escaped, dialect)).replace(HOLE, "")
    return tidy(text[:MAX_LABEL]).strip(":•·– ").removeprefix("- ")


def name_in(value: str, renderer: Renderer) -> tuple[str, str]:
    """The article that a value links to if it is only a name, and the name as shown."""
    text, links = locate_links(value, renderer.targets)
    shown = text[:MAX_TITLE_LENGTH]
    # In "Sir [[Ada Voss]]" the link is the name. In "Bridge over the [[Orvane]]" it is not.
    link = next(iter(links), None)
    if link is None or link.target.is_section or any(word.islower() for word in text[: link.start].split()):
        return "", shown
    is_whole = (
        link.end - link.start >= len(re.split(r" \(|, ", text[link.end :] + " (")[0]) and link.start <= 25
    )
    return link.target.title if is_whole else "", shown


def field_statements(
    template: Rendered, label: str, qualifiers: Sequence[str], found: Sequence[str], renderer: Renderer
) -> Iterator[Rendered]:
    """The statements of one field's values. `template` has what they share, and the qualifiers' links."""
    whole = [value for value in found if HOLE not in value] or list(found[:1])
    groups = ["; ".join(whole)] if whole else []
    if groups and len(groups[0]) > _MAX_JOINED:
        groups = whole
    for group in groups:
        text, links = locate_links(group, renderer.targets)
        spans = [(0, len(text))]
        if len(text) > _MAX_JOINED:
            spans = list(renderer.dialect.language.sentence_spans(text, [link[:2] for link in links]))
        position = 0
        for start, end in spans:
            first = position
            while position < len(links) and links[position].start < end:
                position += 1
            field = Field(label, tuple(qualifiers), text[start:end])
            linked = tuple(dict.fromkeys((*template.links, *titles(links[first:position]))))
            yield template._replace(text=tidy(field.text), links=linked, field=field)


def _is_value(plain: str, dialect: Dialect) -> bool:
    vocabulary = dialect.vocabulary
    return bool(_CONTENT.search(plain)) and not (
        vocabulary.matches("points elsewhere", plain) or vocabulary.matches("no value", plain)
    )
