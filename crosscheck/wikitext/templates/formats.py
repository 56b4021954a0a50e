"""The small language of the table: "{1} of {name:number}", filled in from a template's arguments."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from crosscheck.wikitext.marks import BREAK, BROKEN, FOOTNOTE, HOLE, QUOTE, SOUND, unmarked
from crosscheck.wikitext.templates import dates, quantities
from crosscheck.wikitext.templates.arguments import Arguments
from crosscheck.wikitext.templates.tags import superscript

_PLACEHOLDER = re.compile(r"\{([^{}:]+)(?::([^{}]*))?\}")
_BULLET = re.compile(r"(?:^|\n)[*#:;]*+")


def _lines(text: str) -> str:
    return _BULLET.sub(BREAK, text)


def _interlanguage_link(arguments: Arguments) -> str:
    # Until 2016 the language's code came before the title.
    code_first = re.fullmatch(r"[a-z]{2,3}", arguments.plain("1"))
    return arguments.get("lt") or arguments.get("2" if code_first else "1") or HOLE


def _transcription(arguments: Arguments) -> str:
    """{{IPA}} gives a name's pronunciation, but also the single sounds that a sentence may be about."""
    is_word = arguments.plain("2") or re.fullmatch(r"[/\[][^,]{4,}[/\]]", arguments.plain("1"))
    return SOUND if is_word else arguments.get("1") or HOLE


def _recording(arguments: Arguments) -> str:
    """The label of a sound file is either the name that is spoken or an invitation to play it."""
    invites = re.fullmatch(
        r"|[/\[].*|.*\b(?:listen|pronunciation|pronounced|play|audio)\b.*", arguments.plain("2"), re.I
    )
    return SOUND if invites else arguments.get("2")


_FILTERS: dict[str, Callable[[str], str]] = {
    "number": quantities.group_digits,
    "ordinal": quantities.ordinal,
    "month": dates.month_name,
    "on": dates.with_preposition,
    "sup": superscript,
    "lower": str.lower,
    "upper": str.upper,
    "capital": lambda text: text[:1].upper() + text[1:],
    "items": lambda text: _join(_lines(text).split(BREAK)),
    "quote": lambda text: f"\n{QUOTE}{_lines(text)}\n",
}
# Templates that compute, named in the table as "@convert".
_RENDERERS: dict[str, Callable[[Arguments], str]] = {
    "@age": dates.age,
    "@as of": dates.as_of,
    "@audio": _recording,
    "@convert": quantities.convert,
    "@coord": quantities.coordinates,
    "@date": dates.date,
    "@date, day first": partial(dates.date, day_first=True),
    "@days": dates.days,
    "@death date and age": dates.death_date_and_age,
    "@fraction": quantities.fraction,
    "@hole": lambda _: HOLE,
    "@interlanguage link": _interlanguage_link,
    "@ipa": _transcription,
    "@joined": lambda arguments: "".join(arguments.positional()),
    "@list": lambda arguments: _join(arguments.positional()),
    "@percentage": quantities.percentage,
    "@round": quantities.rounded,
    "@silent": lambda _: FOOTNOTE,
    "@sound": lambda _: SOUND,
    "@text": lambda arguments: arguments.get("text") or arguments.get("1") or HOLE,
    "@this year": lambda _: str(dates.today().year),
    "@val": quantities.value,
    "@years and days": partial(dates.elapsed, units=("year", "day")),
    "@years and months": partial(dates.elapsed, units=("year", "month")),
    "@years, months and days": partial(dates.elapsed, units=("year", "month", "day")),
}


def mistake(form: str) -> str | None:
    """What is wrong with a format, if anything."""
    if form.startswith("@"):
        return None if form in _RENDERERS else f"there is no {form}; choose from {'; '.join(_RENDERERS)}"
    for _, name in _PLACEHOLDER.findall(form):
        if name and name not in _FILTERS:
            return f"there is no filter :{name}; choose from {', '.join(_FILTERS)}"
    if re.search(r"[{}]", _PLACEHOLDER.sub("", form)):
        return "a brace is unpaired; write an argument as {1} or {name}"
    return None


def expand(forms: Iterable[str], arguments: Arguments) -> str:
    """The first of a template's formats whose arguments are all given, or else a hole."""
    for form in forms:
        text = _RENDERERS[form](arguments) if form in _RENDERERS else fill(form, arguments.get)
        if text is not None:
            return text
    return HOLE


def fill(form: str, lookup: Callable[[str], str]) -> str | None:
    """A format with its placeholders filled in, or None if one of them has no value."""
    if not all(unmarked(lookup(name)) for name, _ in _PLACEHOLDER.findall(form)):
        return None
    return _PLACEHOLDER.sub(lambda match: _FILTERS.get(match[2], str)(lookup(match[1])), form)


def _join(items: Iterable[str]) -> str:
    # What an unclosed footnote hides ends with its item.
    shown = (item.partition(BROKEN)[0].strip() for item in items)
    return ", ".join(item.removesuffix(",") for item in shown if unmarked(item))
