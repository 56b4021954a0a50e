"""The small language of a templates file: "{1} of {name:number}", filled in from a template's arguments."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial

from crosscheck.wikitext.marks import (
    ATTRIBUTES_END,
    BREAK,
    BROKEN,
    DIGIT_GAP,
    FOOTNOTE,
    HOLE,
    ITEM,
    LOWERED,
    QUOTE,
    SOUND,
    UNCITED,
    first_citation,
    unmarked,
)
from crosscheck.wikitext.templates import dates, names, quantities
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.tags import superscript

_PLACEHOLDER = re.compile(r"\{([^{}:?]+)(\??)(?::([^{}]*))?\}")
_LINK = re.compile(r"\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\]")
_BULLET = re.compile(r"(?:^|\n)[*#:;]*+")


def _row(arguments: Arguments, columns: str) -> str:
    cells = (column.partition("=") for column in columns.split(";"))
    arguments.tables.add({header.strip(): _linked(form.strip(), arguments) for header, _, form in cells})
    return "\n\n"


def _caption(arguments: Arguments, form: str) -> str:
    arguments.tables.begin(fill(form, arguments))
    return "\n\n"


def _populations(arguments: Arguments) -> str:
    """Years and counts, given in turn or as 1900=412."""
    source = first_citation(*map(arguments.get, ("source", "footnote", "estref")))
    arguments.tables.begin(arguments.get("title") + source)
    years = [name for name in arguments.names() if re.fullmatch(r"(?:1\d|20)\d\d", name)]
    listed = [] if years and "1" not in arguments.names() else arguments.positional()
    pairs = (
        zip(listed[::2], listed[1::2], strict=False)
        if listed
        else ((year, arguments.get(year)) for year in years)
    )
    headers = arguments.vocabulary.lists["columns of populations"]
    for year, count in [*pairs, (arguments.get("estyear"), arguments.get("estimate"))]:
        arguments.tables.add(dict(zip(headers, (year, quantities.group_digits(count)), strict=True)))
    return "\n\n"


_FILTERS: dict[str, Callable[[str, Arguments], str]] = {
    "number": lambda text, _: quantities.group_digits(text),
    "ordinal": lambda text, arguments: arguments.dialect.language.ordinal(unmarked(text)),
    "scale": lambda text, arguments: arguments.vocabulary.spellings["scales"].get(text.lower(), ""),
    "month": lambda text, arguments: dates.month_name(text, arguments.dialect.language),
    "on": dates.with_preposition,
    "country": names.country,
    "sup": lambda text, arguments: superscript(text, arguments.vocabulary),
    "sub": lambda text, _: LOWERED + text,
    "small": lambda text, _: DIGIT_GAP + text + DIGIT_GAP,
    "lower": lambda text, _: text.lower(),
    "upper": lambda text, _: text.upper(),
    "capital": lambda text, _: text[:1].upper() + text[1:],
    "items": lambda text, _: _join(_BULLET.sub(BREAK, text).split(BREAK)),
    "quote": lambda text, _: f"\n{QUOTE}{_BULLET.sub(BREAK, text)}\n",
    "silent": lambda *_: "",
    "cell": lambda text, _: ATTRIBUTES_END + text,
}
# Templates that compute, named in a templates file as "@convert".
_RENDERERS: dict[str, Callable[[Arguments], str]] = {
    "@age": dates.age,
    "@as of": dates.as_of,
    "@audio": names.recording,
    "@birth from age": dates.birth_from_age,
    "@break": lambda _: BREAK,
    "@cell": lambda arguments: ATTRIBUTES_END + (arguments.get("1") or arguments.name.capitalize()),
    "@citation": lambda arguments: arguments.cite(arguments),
    "@citation needed": lambda arguments: arguments.get("text") + UNCITED,
    "@class of ships": names.ship_class,
    "@convert": quantities.convert,
    "@coord": quantities.coordinates,
    "@date": dates.date,
    "@date, day first": partial(dates.date, day_first=True),
    "@dates and places": dates.dates_and_places,
    "@days": dates.days,
    "@death date and age": dates.death_date_and_age,
    "@fraction": quantities.fraction,
    "@hole": lambda _: HOLE,
    "@interlanguage link": names.interlanguage_link,
    "@ipa": names.transcription,
    "@joined": lambda arguments: "".join(arguments.positional()),
    "@lines": lambda arguments: BREAK.join(arguments.positional()),
    "@list": lambda arguments: _join(arguments.positional()),
    "@percentage": quantities.percentage,
    "@populations": _populations,
    "@round": quantities.rounded,
    "@ship": names.ship,
    "@silent": lambda _: FOOTNOTE,
    "@sound": lambda _: SOUND,
    "@tag": lambda arguments: arguments.get("text") + FOOTNOTE,
    "@text": lambda arguments: arguments.get("text") or arguments.get("1") or HOLE,
    "@this year": lambda _: str(dates.today().year),
    "@uncited text": lambda arguments: (arguments.get("text") or arguments.get("1")) + UNCITED,
    "@val": quantities.value,
    "@years and days": partial(dates.elapsed, units=("year", "day")),
    "@years and months": partial(dates.elapsed, units=("year", "month")),
    "@years, months and days": partial(dates.elapsed, units=("year", "month", "day")),
    "@years, months, weeks and days": partial(dates.elapsed, units=("year", "month", "week", "day")),
}
# Those that a format follows, as in "@ship HMS".
_WITH_FORMAT: dict[str, Callable[[Arguments, str], str]] = {
    "@ship": names.ship,
    "@row": _row,
    "@caption": _caption,
}


def mistake(form: str) -> str | None:
    """What is wrong with a format, if anything."""
    renderer, _, rest = form.partition(" ")
    if form.startswith("@") and not (rest and renderer in _WITH_FORMAT):
        return None if form in _RENDERERS else f"there is no {form}; choose from {'; '.join(_RENDERERS)}"
    for *_, name in _PLACEHOLDER.findall(form):
        if name and name not in _FILTERS:
            return f"there is no filter :{name}; choose from {', '.join(_FILTERS)}"
    if re.search(r"[{}]", _PLACEHOLDER.sub("", form)):
        return "a brace is unpaired; write an argument as {1} or {name}"
    return None


def expand(forms: Iterable[str], arguments: Arguments) -> str:
    """The first of a template's formats whose arguments are all given, or else a hole."""
    for form in forms:
        if form in _RENDERERS:
            return _RENDERERS[form](arguments)
        renderer, _, rest = form.partition(" ")
        if renderer in _WITH_FORMAT:
            return _WITH_FORMAT[renderer](arguments, rest)
        if all(unmarked(arguments.get(name)) for name in required(form)):
            return _linked(form, arguments)
    return HOLE


def _linked(form: str, arguments: Arguments) -> str:
    first, *rest = _LINK.split(form)
    text = fill(first, arguments)
    for target, label, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        text += arguments.link(fill(target, arguments), fill(label or target, arguments)) + fill(
            after, arguments
        )
    return text


@cache
def required(form: str) -> tuple[str, ...]:
    """The arguments that a format cannot do without, each once and in order."""
    found = (name.strip().lower() for name, optional, _ in _PLACEHOLDER.findall(form) if not optional)
    return tuple(dict.fromkeys(found))


def fill(form: str, arguments: Arguments) -> str:
    def value(placeholder: re.Match[str]) -> str:
        text = arguments.get(placeholder[1])
        return _FILTERS[placeholder[3]](text, arguments) if text and placeholder[3] else text

    return _PLACEHOLDER.sub(value, form)


def _join(items: Iterable[str]) -> str:
    # What an unclosed footnote hides ends with its item.
    shown = (item.partition(BROKEN)[0].strip() for item in items)
    return ITEM.join(item.removesuffix(",") for item in shown if unmarked(item))
