"""Templates that show a date or an age."""

import calendar
import datetime
import re
from functools import cache
from typing import NamedTuple

from crosscheck.language import Language
from crosscheck.wikitext.marks import HOLE, ITEM, unmarked
from crosscheck.wikitext.templates.arguments import Arguments

_ISO = re.compile(r"(-?\d{4})-(\d\d?)(?:-(\d\d?))?")
_FIELDS = ("year", "month", "day")


class _Date(NamedTuple):
    """A month or a day of 0 is not known."""

    year: int
    month: int = 0
    day: int = 0


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def month_name(text: str, language: Language) -> str:
    number = _month_numbers(language).get(unmarked(text).lower())
    return language.months[number - 1] if number else HOLE


def with_preposition(text: str, arguments: Arguments) -> str:
    """Puts "on" before a day, and "in" before a month, a year or a place."""
    plain, language = unmarked(text), arguments.dialect.language
    if arguments.vocabulary.matches("has a preposition", plain):
        return text
    is_day = language.day_first.match(plain) or language.month_first.match(plain) or _ISO.match(plain)
    return arguments.vocabulary.phrase("on a day" if is_day else "in a time or place", text)


def date(arguments: Arguments, *, day_first: bool = False) -> str:
    parts = _parts(arguments)
    styles = arguments.plain("format").lower(), arguments.plain("2").lower()
    day_first = arguments.is_on("df") or "dmy" in styles or (day_first and "mdy" not in styles)
    if re.search(r"[^\W\d_]", parts[0]):
        return arguments.get("1")  # already written out
    if len(parts) == 3 and len(parts[0]) <= 2 and len(parts[2]) == 4:
        parts, day_first = parts[::-1], "mdy" not in styles  # as {{dts}} once took them
    return _spelt(_read(parts[:3], arguments), arguments, day_first=day_first)


def dates_and_places(arguments: Arguments) -> str:
    """{{film date}}: a year, a month, a day and a place for each release."""
    parts, shown = _parts(arguments), []
    if len(parts) <= 3:
        return date(arguments)
    for start in range(0, len(parts), 4):
        if parts[start]:
            when = _spelt(
                _read(parts[start : start + 3], arguments), arguments, day_first=arguments.is_on("df")
            )
            place = arguments.get(str(start + 4))
            shown.append((f"{when} ({place})" if place else when) + arguments.get(f"ref{start // 4 + 1}"))
    return ITEM.join(shown)


def death_date_and_age(arguments: Arguments) -> str:
    dates = _two_dates(arguments)
    if dates is None:
        return date(arguments)
    death, birth = dates
    day_first = arguments.is_on("df") or bool(
        arguments.dialect.language.day_first.match(arguments.plain("1"))
    )
    died = _spelt(death, arguments, day_first=day_first)
    return arguments.vocabulary.phrase("aged", died, _years_between(birth, death))


def birth_from_age(arguments: Arguments) -> str:
    """The two years of birth that an age in a given year allows."""
    age, year = arguments.plain("1"), arguments.plain("2")
    if not re.fullmatch(r"\d{1,3} \d{4}", f"{age} {year}"):
        return HOLE
    return arguments.vocabulary.phrase("either", int(year) - int(age) - 1, int(year) - int(age))


def age(arguments: Arguments) -> str:
    """Whole years between two dates, or from one date until today."""
    if dates := _two_dates(arguments):
        return _years_between(*dates)
    start, now = _read(_parts(arguments), arguments), today()
    return _years_between(start, _Date(now.year, now.month, now.day)) if start else HOLE


def days(arguments: Arguments) -> str:
    period = _period(arguments)
    return f"{(period[1] - period[0]).days:,}" if period else HOLE


def elapsed(arguments: Arguments, units: tuple[str, ...]) -> str:
    """The time between two days, or from one until today, as "3 years, 12 days"."""
    period = _period(arguments)
    if period is None:
        return HOLE
    start, end = period
    months = 12 * (end.year - start.year) + end.month - start.month - (end.day < start.day)
    if "month" not in units:
        months -= months % 12
    year, month = divmod(12 * start.year + start.month - 1 + months, 12)
    reached = datetime.date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))
    rest = (end - reached).days
    weeks, rest = divmod(rest, 7) if "week" in units else (0, rest)
    counts = {"year": months // 12, "month": months % 12, "week": weeks, "day": rest}
    shown = [unit for unit in units if counts[unit]] or units[-1:]
    return ", ".join(
        arguments.vocabulary.phrase(unit + "s" * (counts[unit] != 1), counts[unit]) for unit in shown
    )


def as_of(arguments: Arguments) -> str:
    if arguments.plain("alt"):
        return arguments.get("alt")
    words = (
        ""
        if arguments.is_on("bare")
        else arguments.vocabulary.phrase("since" if arguments.is_on("since") else "as of")
    )
    found = _read(_parts(arguments)[:3], arguments)
    when = _spelt(found, arguments, day_first=arguments.plain("df").lower() != "us")
    pieces = (words.lower() if arguments.is_on("lc") else words, arguments.get("pre"), when)
    return " ".join(filter(None, pieces)) + arguments.get("post")


@cache
def _month_numbers(language: Language) -> dict[str, int]:
    return {
        spelling: number
        for number, name in enumerate(language.months, 1)
        for spelling in (name.lower(), name[:3].lower(), str(number), f"{number:02}")
    }


def _spelt(found: _Date | None, arguments: Arguments, *, day_first: bool) -> str:
    if found is None:
        return HOLE
    year = arguments.vocabulary.phrase("before the era", -found.year) if found.year < 0 else str(found.year)
    if not found.month:
        return year
    month = arguments.dialect.language.months[found.month - 1]
    if not found.day:
        return f"{month} {year}"
    return f"{found.day} {month} {year}" if day_first else f"{month} {found.day}, {year}"


def _period(arguments: Arguments) -> tuple[datetime.date, datetime.date] | None:
    parts = [part for part in _parts(arguments) if part]
    try:
        if dates := _two_dates(arguments):
            start, end = (datetime.date(*each) for each in dates)
        elif len(parts) <= 3 and (found := _read(parts, arguments)):
            start, end = datetime.date(*found), today()
        else:
            return None
    except ValueError:  # no such day, or only a year or a month
        return None
    return (start, end) if start <= end else None


def _parts(arguments: Arguments) -> list[str]:
    serials = "12" if arguments.plain("year2") else "1" if arguments.plain("year1") else [""]
    return arguments.plain_positional() or [arguments.plain(name + n) for n in serials for name in _FIELDS]


def _read(parts: list[str], arguments: Arguments) -> _Date | None:
    language = arguments.dialect.language
    first, months = "".join(parts[:1]), _month_numbers(language)
    if iso := _ISO.fullmatch(first):
        parts = list(iso.groups(""))
    elif written := language.day_first.fullmatch(first):
        parts = list(written.groups("")[::-1])
    elif written := language.month_first.fullmatch(first):
        parts = [written[3] or "", written[1], written[2]]
    year, month, day = [*parts, "", "", ""][:3]
    if not (re.fullmatch(r"-?\d{1,4}", year) and re.fullmatch(r"\d{0,2}", day)):
        return None
    if month.strip("0") and month.lower() not in months:
        return None
    return _Date(int(year), months.get(month.lower(), 0), int(day or 0))


def _two_dates(arguments: Arguments) -> tuple[_Date, _Date] | None:
    """Two dates, given as three arguments each or as one each."""
    parts = _parts(arguments)
    if any(parts[3:]):
        halves = parts[:3], parts[3:6]
    elif (
        len(parts) > 1
        and len(parts[1]) > 2
        and parts[1].lower() not in _month_numbers(arguments.dialect.language)
    ):
        halves = parts[:1], parts[1:2]
    else:
        return None
    first, second = (_read(half, arguments) for half in halves)
    return (first, second) if first and second else None


def _years_between(start: _Date, end: _Date) -> str:
    years = end.year - start.year
    if not (start.month and end.month):
        return f"{years - 1}–{years}" if years > 0 else str(years)
    return str(years - (end[1:] < start[1:]))
